"""A Quick Battle: a map, two armies and an objective drawn from a seed, and evened out by fighting it."""

import math
import random
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tomlkit

from game.core.battle import DOCTRINES
from game.core.faults import BadInput
from game.core.folders import home
from game.core.ruleset import Registry
from game.core.scenario import Scenario
from game.files.documents import Document
from game.files.scenario import validate
from game.files.storage.output import keep_whole
from game.files.versions import FORMAT
from game.lab.quick.army_lists import GUARD, QUICK, ArmyList
from game.lab.quick.fields import draw_field
from game.lab.quick.terms import aims_for, terms_of
from game.terrain_box.keeping import keep_landscape
from game.terrain_box.landscape import Landscape

SIZES = {"small": (3, 0.55), "medium": (5, 1.0), "large": (7, 1.9)}
"""Each size's squads a side, and its multiple of the army list's points."""

# Draws, and trial battles for each pair of armies. Rules in ordinary Python can afford fewer.
_COMPILED_EFFORT, _PLAIN_EFFORT = (3, 60), (1, 16)
_ADJUSTMENTS = 4
_SPARE_DRAWS = 4  # for when the armies do not fit the table
_FIRST_STEP = 0.12  # the logarithm of what one side's budget first gains and the other's loses
_MOST_TILT = 0.3  # armies that need more are no match for each other, however even the score
_EVEN, _FAIR = 0.1, 0.17  # how far from a half a side's score may be: to stop adjusting, and to keep a draw


@dataclass(frozen=True)
class QuickBattle:
    name: str
    """For its file."""
    text: str
    """A scenario, as TOML."""
    scenario: Scenario
    score: float
    """The first side's, in the trial battles. A draw counts a half."""
    land: Landscape | None = None
    """The table, if it was laid for this battle. The text names its map, which has yet to be written."""


def quick_battle(registry: Registry, ruleset: str, seed: int, size: str = "medium") -> QuickBattle:
    """The same arguments give the same battle, for as long as the rules, points and captains stay the same.

    It waits for compiled rules. Raises BadInput if the ruleset has no army list.
    """
    registry[ruleset].prepare(wait=True)
    dice = random.Random(f"{ruleset} {size} {seed}")
    tried: list[QuickBattle] = []
    draws, trials = _COMPILED_EFFORT if registry[ruleset].compiled else _PLAIN_EFFORT
    for drawn in range(1, draws + _SPARE_DRAWS + 1):
        tried += _Draw(registry, ruleset, seed, size, dice).adjustments(trials)
        if tried and (drawn >= draws or min(map(_bias, tried)) <= _FAIR):
            break
    if not tried:
        raise BadInput("These armies do not fit the tables that were drawn. Try another seed, or a smaller size.")
    return min(tried, key=_bias)


def quick_folder() -> Path:
    return home() / "quick"


def saved_quick_battle(
    registry: Registry, ruleset: str, seed: int, size: str, fog: bool = False, secret: bool = False
) -> Path:
    """Draw one and keep it as a scenario file. No other file is ever replaced. Raises BadInput.

    Fog, and a secret temper for each side, are added to armies that were evened out without them.
    """
    drawn = quick_battle(registry, ruleset, seed, size)
    data: Any = tomlkit.parse(drawn.text).unwrap()
    data["briefing"], folder = tomlkit.string(data["briefing"], multiline=True), quick_folder()
    if fog:
        data["rulings"]["fog"] = True
    for side in data["side"] if secret else ():
        side["temper"] = "secret"
    if drawn.land:
        data["map"] = f"maps/{keep_landscape(drawn.land, folder / 'maps' / str(data['map'])).name}"
    return keep_whole(folder / f"{drawn.name}.toml", tomlkit.dumps(data).encode())


def _bias(battle: QuickBattle) -> float:
    return abs(battle.score - 0.5)


class _Draw:
    """A field, an objective and each side's troops. Only the squads' sizes are left to settle."""

    def __init__(self, registry: Registry, ruleset: str, seed: int, size: str, dice: random.Random) -> None:
        self._registry, self._ruleset, self._seed, self._size = registry, registry[ruleset], seed, size
        self._list = ArmyList(self._ruleset)
        fields = tomllib.loads((QUICK / "fields.toml").read_text(encoding="utf-8"))
        self._field, self._land, self._sources = draw_field(fields, size, dice)
        self._names: list[str] = dice.choice(fields["sides"])
        guards = any(troop.role == GUARD for troop in self._list.troops)
        self._aim = dice.choice(aims_for(self._ruleset, guards))
        self._troops = [self._list.pick(dice, SIZES[size][0], self._aim == "slay") for _ in self._names]
        self._zones = dice.sample(["west", "east"], 2)
        self._leaders = dict(zip(self._names, dice.sample(fields["leaders"], 2), strict=True))

    def adjustments(self, trials: int) -> Iterator[QuickBattle]:
        """From equal budgets, moving points to whichever side loses, by less once it has gone too far."""
        tilt, step, last = 0.0, _FIRST_STEP, 0.0
        for _ in range(1 + _ADJUSTMENTS):
            try:
                battle = self._tried(tilt, trials)
            except BadInput:  # an army has outgrown its zone
                return
            yield battle
            if _bias(battle) <= max(_EVEN, 0.5 / math.sqrt(trials)):  # or within its own sampling error
                return
            way = 1.0 if battle.score < 0.5 else -1.0
            step /= 2 if way == -last or step < _FIRST_STEP else 1
            tilt, last = tilt + way * step, way
            if abs(tilt) > _MOST_TILT:
                return

    def _tried(self, tilt: float, trials: int) -> QuickBattle:
        budget = self._list.points * SIZES[self._size][1]
        budgets = (round(budget * math.exp(tilt)), round(budget * math.exp(-tilt)))
        armies = [self._list.raise_army(troops, own) for troops, own in zip(self._troops, budgets, strict=True)]
        data = self._data([squads for squads, _ in armies])
        costs = " and ".join(f"{name} {cost:.0f}" for name, (_, cost) in zip(self._names, armies, strict=True))
        data["briefing"] += f"\n\nA {self._size} Quick Battle, drawn from seed {self._seed}. Points: {costs}."
        scenario = validate(Document(data), QUICK, self._registry, sources=self._sources)
        results = self._ruleset.fight(scenario, range(trials), (DOCTRINES[-1], DOCTRINES[-1]))
        score = sum(0.5 if r.outcome.winner is None else r.outcome.winner == 0 for r in results) / trials
        data["briefing"] = tomlkit.string(data["briefing"], multiline=True)
        name = f"{self._ruleset.name}-{self._size}-{self._seed}"
        return QuickBattle(name, tomlkit.dumps(data), scenario, score, self._land)

    def _data(self, armies: list[list[dict[str, Any]]]) -> dict[str, Any]:
        guards = [troops[-1].name for troops in self._troops]
        terms = terms_of(
            self._aim, self._field, self._zones, guards, [sum(s.get("count", 1) for s in a) for a in armies]
        )
        sides = [
            {"name": name, "zone": zone, **({"objective": goals} if goals else {}), "squad": self._led(name, squads)}
            for name, zone, goals, squads in zip(self._names, self._zones, terms.objectives, armies, strict=True)
        ]
        meeting = f"The {self._names[0]} comes from the {self._zones[0]} to meet the {self._names[1]}."
        return {
            "format": FORMAT,
            "title": f"{' and '.join(self._names)} at {self._field['name']}",
            "ruleset": self._ruleset.name,
            "map": self._field["map"],
            "turn_limit": terms.turn_limit,
            "briefing": f"{meeting} {terms.task}",
            "rulings": self._list.rulings,
            **({"zones": terms.zones} if terms.zones else {}),
            "side": sides,
        }

    def _led(self, side: str, squads: list[dict[str, Any]]) -> list[dict[str, Any]]:
        """Under morale, its guard or else its first squad has a leader in it."""
        if not self._list.rulings.get("morale"):
            return squads
        own = len(squads) - 1 if self._aim == "slay" else 0
        leader = {"leader": True, "names": [self._leaders[side]]}
        return [squad | leader if nth == own else squad for nth, squad in enumerate(squads)]
