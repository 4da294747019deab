"""Random scenarios, drawn from a ruleset's own keys, switches and numbers.

Each is written as a user would write it, and is legal because the game's own validator lets it through.
"""

import itertools
import json
import random
import string
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from game.api.maps import new_map
from game.core.faults import BadInput
from game.core.scenario import PLANS, TEMPERS, Scenario
from game.core.terrain import CELL, Ground, Terrain
from game.files.documents import Document
from game.files.forms import Report, silent
from game.files.objectives import DETAILS, missions_of
from game.files.plans import POSTS
from game.files.scenario import review
from game.files.storage.sources import Sources
from game.rules import RULESETS
from tests.soak.maps import MAPS, tiled_map

LAID = "laid"
"""How the name of a map from the terrain box begins."""
_TRIES = 40
_GRASS = ((7, 4), (4.3, 30.7), (200, 4), (2_000, 2_000), (36.25, 24.1), (96, 72))
_SOURCES = Sources()
# The least and most squads to a side, and the most figures to a squad: a duel, a scuffle, a battle and a crush.
_SIZES, _SIZE_ODDS = ((1, 1, 1), (1, 3, 4), (1, 5, 10), (1, 6, 40)), (1, 8, 9, 2)
_HOST = 12, 24, 80


@dataclass(frozen=True)
class Trial:
    scenario: Scenario
    data: dict
    """What its file would hold."""
    house_rules: list[str]
    """As `--set` takes them."""


def has_hosts(name, number):
    """Whether that scenario has about a thousand figures."""
    return RULESETS[name].compiled and number >= MAPS and number % 60 == 0


def small_scenarios(name, count):
    """The first that are quick even in plain Python, cut to six turns."""
    with TemporaryDirectory() as folder:
        drawn = (draw(name, number, Path(folder)).scenario for number in itertools.count())
        small = (each for each in drawn if 4 <= each.figures <= 40 and each.terrain.width <= 48 and each.turn_limit > 1)
        return [replace(each, turn_limit=min(each.turn_limit, 6)) for each in itertools.islice(small, count)]


def draw(name, number, folder):
    """A ruleset's scenario of that number. Its map is written in the folder."""
    chance, rules = random.Random(f"{name} {number}"), RULESETS[name]
    if has_hosts(name, number):
        return _draw_on(chance, rules, *_map(number, folder), folder, _HOST)
    # The first round of the maps leaves none out.
    kind = chance.choices(("grass", "laid", "sketched"), (1, 2, 7))[0] if number >= MAPS else "sketched"
    if kind == "laid":
        table, terrain = _laid(chance, number, folder)
    else:
        table, terrain = _grass(chance) if kind == "grass" else _map(number % MAPS, folder)
    try:
        return _draw_on(chance, rules, table, terrain, folder)
    except BadInput:
        # A narrow maze has no room for two bands or two armies.
        return _draw_on(chance, rules, *_grass(chance, _GRASS[-2:]), folder)


def _draw_on(chance, rules, table, terrain, folder, size=None):
    house_rules, tables = _house_rules(chance, rules) if chance.random() < 0.3 else ([], rules.tables())
    least, most, figures = size or chance.choices(_SIZES, _SIZE_ODDS)[0]
    recruiter = _Recruiter(chance, rules, tables, terrain)
    armies = {
        side: [
            recruiter.squad(f"{side} {letter}", figures)
            for letter in string.ascii_uppercase[: chance.randint(least, most)]
        ]
        for side in ("West", "East")
    }
    for _ in range(_TRIES):
        data = {
            "ruleset": rules.name,
            **table,
            **_terms(chance, rules),
            "side": _sides(chance, rules, armies, list(terrain.zones)),
        }
        report = Report(silent)
        scenario = review(Document(data), folder, RULESETS, report, _SOURCES, house_rules).scenario
        if not report.faults:
            return Trial(scenario, data, house_rules)
        # Only the squads at fault shrink or go, so a small table is left about as full as it can be.
        blamed = " ".join(fault.place for fault in report.faults)
        for army in armies.values():
            for squad in [squad for squad in army if squad["name"] in blamed]:
                if len(army) > 1 and chance.random() < 0.3:
                    army.remove(squad)
                else:
                    army[army.index(squad)] = recruiter.squad(squad["name"], squad["count"])
        if chance.random() < 0.2:
            recruiter.placed = 1
            # The room may all be taken by a squad that is not at fault.
            army = chance.choice(list(armies.values()))
            army[:] = [recruiter.squad(squad["name"], squad["count"]) for squad in army]
    raise BadInput(f"none of {_TRIES} scenarios was legal. The last had these faults:", *report.faults)


def _map(number, folder):
    path = folder / f"map-{number}.tmj"
    if not path.exists():
        path.write_text(json.dumps(tiled_map(number)))
    return _on(path)


def _laid(chance, number, folder):
    path, size = folder / f"{LAID}-{number}.tmx", chance.choice((None, (36, 30), (96, 60)))
    new_map(path, seed=number, table=size, overwrite=True)
    return _on(path)


def _on(path):
    return {"map": path.name}, _SOURCES.survey(_SOURCES.map(path), {}, silent)


def _grass(chance, sizes=_GRASS):
    width, height = chance.choice(sizes)
    zones = {"west": [0, 0, width / 2, height], "east": [width / 2, 0, width / 2, height]}
    return {"table": [width, height], "zones": zones}, Terrain(width, height, zones=dict.fromkeys(zones))


def _terms(chance, rules):
    terms = {
        "turn_limit": chance.choice((1, 4, 8, 8, 12, 12, 16, 16, 25, 40)),
        "rulings": {key.name: _value(chance, key) for key in rules.switches() if chance.random() < 0.5},
    }
    if chance.random() < 0.2:
        terms["visibility"] = chance.choice((1, 4.5, 12, 30))
    if chance.random() < 0.15:
        terms["limit_winner"] = chance.choice(("West", "East"))
    return terms


def _value(chance, key):
    if isinstance(key.default, bool):
        return chance.random() < 0.5
    if key.choices and (not key.span or chance.random() < 0.2):
        return chance.choice(key.choices)
    low, high = key.span
    usual = low if isinstance(key.default, str) else key.default
    near = min(max(usual + chance.randint(-3, 6), low), high)
    return chance.choices((near, low, high, chance.randint(int(low), int(high))), (14, 2, 1, 3))[0]


def _house_rules(chance, rules):
    """Changes to single numbers, each kept if the ruleset will play by it, and the tables that they give."""
    tables, changes = rules.tables(), {}
    for section in chance.choices(list(tables), k=chance.choice((1, 4, 12))):
        if numbers := list(_numbers(tables, section, f"tables.{section}")):
            holder, key, dotted = chance.choice(numbers)
            old = holder[key]
            others = (not old,) if isinstance(old, bool) else (0, 1, old - 1, old + 1, old / 2, old * 2, old * 10, -old)
            holder[key] = type(old)(chance.choice(others))
            if rules.check_tables(tables):
                holder[key] = old
            else:
                changes[dotted] = holder[key]
    return [f"{dotted}={value}" for dotted, value in changes.items()], tables


def _numbers(holder, key, dotted):
    value = holder[key]
    if isinstance(value, int | float):
        yield holder, key, dotted
    elif isinstance(value, dict):
        for inner in value:
            yield from _numbers(value, inner, f"{dotted}.{inner}")
    elif isinstance(value, list):
        for inner in range(len(value)):
            yield from _numbers(value, inner, f"{dotted}.{inner + 1}")


class _Recruiter:
    """Draws the squads of one scenario."""

    def __init__(self, chance, rules, tables, terrain):
        self._chance, self._rules, self._tables, self._terrain = chance, rules, tables, terrain
        keys = {key.name: key for key in rules.squad_keys(tables)}
        self._defaults = {name: key.default for name, key in keys.items()}
        # maiden-saga has one scale for the whole battle.
        self._shared = {"scale": _value(chance, keys.pop("scale"))} if "scale" in keys else {}
        self._keys = [key for key in keys.values() if isinstance(key.default, bool) or key.choices or key.span]
        self.placed = chance.choice((0, 0.7, 1, 1))
        # Armies that start all round one spot come to blows at once, however large the table.
        self._spot = self._place(False, None) if chance.random() < 0.4 else None

    def squad(self, name, most):
        chance, arms = self._chance, self._arms()
        if "joins" in self._defaults and not name.endswith("A") and chance.random() < 0.15:
            return {"name": name, "count": 1, **arms, "joins": f"{name[:-1]}A"}
        if self._rules.name == "mail-and-steel":
            most = 1
        elif {arms.get("dragon", "none"), arms.get("vessel", "none")} != {"none"}:
            most = min(most, 2)
        afloat = arms.get("vessel") == "ship"
        placing = {
            "at": (afloat or self.placed, self._place(afloat, self._spot)),
            "facing": (0.5, chance.choice((0, 90, 180, 270, round(chance.uniform(0, 360), 1)))),
            "ranks": (0.4, chance.randint(1, 5)),
            "arrives": (0.15, chance.choice((1, 2, 2, 3, 5, 30, "1-3", "2-5"))),
        }
        chosen = {key: value for key, (odds, value) in placing.items() if chance.random() < odds}
        return {"name": name, "count": chance.randint(1, most), **arms, **chosen}

    def _arms(self):
        """One key's value is held while the rest are drawn again, or arms that go with little else would be rare."""
        chance, key = self._chance, self._chance.choice(self._keys)
        held = {key.name: _value(chance, key)} | self._shared
        for _ in range(30):
            share = chance.choice((0.1, 0.3, 0.5))
            arms = {key.name: _value(chance, key) for key in self._keys if chance.random() < share} | held
            with suppress(BadInput):
                self._rules.muster(self._defaults | arms, self._tables)
                return arms
        return self._shared

    def _place(self, afloat, near):
        """Ground that could be stood on, if a few tries find any. Half inches fall on the cells' edges."""
        chance, size = self._chance, (self._terrain.width, self._terrain.height)
        for _ in range(20):
            at = np.mod(
                [chance.gauss(inches, 8) for inches in near or ()] or [chance.uniform(0, s) for s in size], size
            )
            at = (at // CELL * CELL if chance.random() < 0.5 else at.round(2)).tolist()
            ground = self._terrain.ground_at(at)
            if ground != Ground.WALL and (ground == Ground.WATER) == afloat:
                break
        return at


def _sides(chance, rules, armies, zones):
    sides = []
    for name, enemy in itertools.permutations(armies):
        objectives = [
            _objective(chance, rules, armies[name], armies[enemy], zones)
            for _ in range(chance.choice((0, 0, 0, 0, 0, 1, 2, 3)))
        ]
        zone = chance.choices(({}, {"zone": name.lower()}, {"zone": chance.choice(zones)}), (4, 5, 1))[0]
        temper = {"temper": chance.choice(TEMPERS)} if chance.random() < 0.2 else {}
        squads = [squad | _plan(chance, squad, armies[name], armies[enemy], zones) for squad in armies[name]]
        sides.append({"name": name, **zone, **temper, "squad": squads, "objective": objectives})
    return sides


def _plan(chance, squad, own, enemy, zones):
    if chance.random() < 0.85:
        return {}
    plan = chance.choice(PLANS[1:])
    names = {"zone": zones, "friend": [s["name"] for s in own if s is not squad], "enemy": [s["name"] for s in enemy]}
    post = chance.choice(["", *(name for kind in POSTS.get(plan, ()) for name in names[kind])])
    return {"plan": plan, "until": chance.choice((0, 0, 3, "near", "hurt"))} | ({"post": post} if post else {})


def _objective(chance, rules, own, enemy, zones):
    goal, (zone, home) = chance.choice(missions_of(rules)), chance.sample(zones, 2)
    points = {"points": chance.randint(1, 3)} if chance.random() < 0.5 else {}
    if goal in ("slay", "defeat"):
        return {goal: chance.choice(enemy)["name"], **points}
    details = {"count": chance.randint(1, 5), "turns": chance.randint(1, 5), "to": home}
    details |= {"squad": chance.choice(own)["name"]} if chance.random() < 0.3 else {}
    return {goal: zone, **{key: value for key, value in details.items() if key in DETAILS[goal]}, **points}
