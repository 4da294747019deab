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
from game.files.storage.disk import is_file, read_bytes
from game.files.storage.output import numbered, whole_file
from game.files.versions import FORMAT
from game.lab.army_lists import GUARD, QUICK, ArmyList

SIZES = {"small": (3, 0.55), "medium": (5, 1.0), "large": (7, 1.9)}
"""Each size's squads a side, and its multiple of the army list's points."""

# Draws, and trial battles for each pair of armies. Rules in ordinary Python can afford fewer.
_COMPILED_EFFORT, _PLAIN_EFFORT = (3, 60), (1, 16)
_ADJUSTMENTS = 4
_SPARE_DRAWS = 4  # for when the armies do not fit the table
_FIRST_STEP = 0.12  # the logarithm of what one side's budget first gains and the other's loses
_MOST_TILT = 0.3  # armies that need more are no match for each other, however even the score
_EVEN, _FAIR = 0.1, 0.17  # how far from a half a side's score may be: to stop adjusting, and to keep a draw
_HOLD_TURNS = 4


@dataclass(frozen=True)
class QuickBattle:
    name: str
    """For its file."""
    text: str
    """A scenario, as TOML."""
    scenario: Scenario
    score: float
    """The first side's, in the trial battles. A draw counts a half."""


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


def saved_quick_battle(registry: Registry, ruleset: str, seed: int, size: str) -> Path:
    """Draw one and keep it as a scenario file. No other file is ever replaced. Raises BadInput."""
    drawn = quick_battle(registry, ruleset, seed, size)
    text, paths = drawn.text.encode(), numbered(home() / "quick" / f"{drawn.name}.toml")
    path = next(path for path in paths if not is_file(path) or read_bytes(path) == text)
    with whole_file(path) as file:
        file.write(text)
    return path


def _bias(battle: QuickBattle) -> float:
    return abs(battle.score - 0.5)


class _Draw:
    """A field, an objective and each side's troops. Only the squads' sizes are left to settle."""

    def __init__(self, registry: Registry, ruleset: str, seed: int, size: str, dice: random.Random) -> None:
        self._registry, self._ruleset, self._seed, self._size = registry, registry[ruleset], seed, size
        self._list = ArmyList(self._ruleset)
        fields = tomllib.loads((QUICK / "fields.toml").read_text(encoding="utf-8"))
        self._field: dict[str, Any] = dice.choice(fields["field"])
        self._names: list[str] = dice.choice(fields["sides"])
        guards = any(troop.role == GUARD for troop in self._list.troops)
        self._aim = dice.choice(["rout", "hold", *["slay"] * guards])
        self._troops = [self._list.pick(dice, SIZES[size][0], self._aim == "slay") for _ in self._names]
        self._zones = dice.sample(["west", "east"], 2)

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
        scenario = validate(Document(data), QUICK, self._registry)
        results = self._ruleset.fight(scenario, range(trials), (DOCTRINES[-1], DOCTRINES[-1]))
        score = sum(0.5 if r.outcome.winner is None else r.outcome.winner == 0 for r in results) / trials
        data["briefing"] = tomlkit.string(data["briefing"], multiline=True)
        return QuickBattle(f"{self._ruleset.name}-{self._size}-{self._seed}", tomlkit.dumps(data), scenario, score)

    def _data(self, armies: list[list[dict[str, Any]]]) -> dict[str, Any]:
        ground, sides = self._field["ground"], []
        for side, (name, zone, squads) in enumerate(zip(self._names, self._zones, armies, strict=True)):
            aims: dict[str, dict[str, Any]] = {
                "hold": {"hold": ground, "turns": _HOLD_TURNS},
                "slay": {"slay": self._troops[1 - side][-1].name},
            }
            objective = {"objective": [aims[self._aim]]} if self._aim in aims else {}
            sides.append({"name": name, "zone": zone, **objective, "squad": squads})
        task = {
            "rout": "Neither army has any errand but to break the other.",
            "hold": f"Hold the {ground} alone for {_HOLD_TURNS} turns running, or break the enemy.",
            "slay": "Each army has a guard round its banner. Slay the enemy's to the last, or break the army.",
        }[self._aim]
        boxed = self._aim == "hold" and "box" in self._field
        return {
            "format": FORMAT,
            "title": f"{' and '.join(self._names)} at {self._field['name']}",
            "ruleset": self._ruleset.name,
            "map": self._field["map"],
            "turn_limit": 30,
            "briefing": f"The {self._names[0]} comes from the {self._zones[0]} to meet the {self._names[1]}. {task}",
            "rulings": self._list.rulings,
            **({"zones": {ground: self._field["box"]}} if boxed else {}),
            "side": sides,
        }
