"""Laying the tables and the switches out as records, for the kinds of fighter that one battle has."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from game.core.scenario import Tables
from game.rules.skirmish.movement.fatigue import tire
from game.rules.skirmish.muster import FOOT_RADIUS, Keys, radius, weapon_in_hand
from game.rules.skirmish.state import Band, Fighter, Horse, Kit, Law, Mark, Part, Weariness
from game.rules.skirmish.tables import LOCATIONS
from game.table.compiler.compiling import Rows, columns, rows

_STRIKES = {"best": Mark.BEST, "rider": Mark.FIGURE, "horse": Mark.HORSE}
_OF_A_WEAPON = ("normal", "braced", "charge", "range", "second_rank", "couched", "wooden")


@dataclass(frozen=True)
class Arms:
    """The words for a Kit."""

    keys: Keys
    weapon: str
    skill: str


class Book:
    """The numbers of one battle, which never change. Kind k has the kits 2k, as mustered, and 2k + 1, on foot."""

    def __init__(self, tables: Tables, rulings: Keys, kinds: Sequence[Keys]) -> None:
        self.tables = tables
        self.laws = rows(Law, 1)
        self.law = self.laws[0]
        _lay_down(self.law, tables, rulings)
        self.scatter = np.array(tables["archery"]["scatter"], np.float64)
        self.locations = np.array([LOCATIONS.index(name) for name in tables["dragon_combat"]["locations"]], np.int64)
        self.weariness = _weariness(tables["fatigue"]["bands"])
        self.bands, self._first_bands = _bands(tables["bow"])
        self.kits = rows(Kit, 2 * len(kinds))
        self.arms: list[Arms] = []
        firsts: dict[tuple[object, ...], int] = {}
        for row, keys in zip(range(0, len(self.kits), 2), kinds, strict=True):
            if (first := firsts.setdefault(tuple(keys.items()), row)) == row:
                self._add_kit(keys, mounted=keys["horse"] != "none")
                self._add_kit(keys, mounted=False)
            self.arms += self.arms[first : first + 2] * (first != row)
        kits, own = columns(self.kits), np.arange(len(self.kits))
        kits[:] = kits[np.repeat([firsts[tuple(keys.items())] for keys in kinds], 2).astype(int) + own % 2]
        kits["saddled"], kits["afoot"] = own - own % 2, own | 1

    def enlist(self, kinds: Sequence[int], counts: Sequence[int]) -> tuple[Rows[Fighter], Rows[Part]]:
        """So many fresh fighters of each of these kinds, and the bodies of those that are dragons."""
        samples = rows(Fighter, len(kinds))
        for row, kind in enumerate(kinds):
            self._enlist(samples[row], 2 * kind)
        fighters = np.repeat(columns(samples), counts)
        dragons = np.flatnonzero(columns(self.kits)["dragon"][fighters["kit"]])
        # The first rows are a stand-in, so that every mark of every fighter has a part to be handed to a rule.
        parts = rows(Part, len(Mark) + len(LOCATIONS) * len(dragons))
        for number, dragon in enumerate(dragons):
            body = fighters["body"][dragon] = len(Mark) + len(LOCATIONS) * number
            numbers = self.tables["dragon"][self.arms[fighters["kit"][dragon]].keys["dragon"]]
            for row, location in enumerate(LOCATIONS, body):
                part = parts[row]
                part.armour, part.strength, part.cap = (numbers[location][key] for key in ("armour", "str", "cap"))
        return fighters, parts

    def _enlist(self, fighter: Fighter, kit: int) -> None:
        keys = self.arms[kit].keys
        fighter.kit = kit
        fighter.unaware = bool(keys["unaware"])
        fighter.spear = bool(keys["thrown"])
        fighter.horse = Horse.NONE if keys["horse"] == "none" else Horse.SOUND
        if self.law.tracks_fatigue:
            tire(fighter, self.weariness, int(keys["fatigue"]))

    def _add_kit(self, keys: Keys, mounted: bool) -> None:
        row, tables = len(self.arms), self.tables
        kit = self.kits[row]
        weapon = weapon_in_hand(keys, tables, mounted)
        self.arms.append(Arms(keys, weapon, "berserk" if keys["berserk"] else str(keys["skill"])))
        kit.radius = radius(keys, tables) if mounted or keys["dragon"] != "none" else FOOT_RADIUS
        _train(kit, keys, tables)
        _arm(kit, tables["weapon"][weapon])
        _copy(kit, tables["armour"][keys["armour"]], "walk", "run", "sprint", "walk_cost", "run_cost", "sprint_cost")
        kit.trot = kit.run
        if keys["bow"] != "none":
            _string(kit, tables["bow"][keys["bow"]], str(keys["skill"]), self._first_bands[str(keys["bow"])])
        if mounted:
            _saddle(kit, keys, tables)
        if keys["dragon"] != "none":
            _hatch(kit, tables["dragon"][keys["dragon"]], weapon)


def _lay_down(law: Law, tables: Tables, rulings: Keys) -> None:
    numbers = {f"{section}_{key}": number for section in tables for key, number in tables[section].items()}
    for name in Law.__annotations__:
        setattr(law, name, numbers[name])
    law.tie = -1 if rulings["tie"] == "misses" else 0
    law.tracks_fatigue = rulings["fatigue"] == "tracked"
    law.limits_sprints = rulings["fatigue"] == "simple"
    law.rests_horses = rulings["fatigue"] != "off"
    law.shields_stop_arrows = bool(rulings["shields_stop_arrows"])
    law.quiver = -1 if rulings["arrows"] == "unlimited" else int(rulings["arrows"])
    law.rolls_locations = rulings["dragon_hits"] == "rolled"


def _weariness(table: Sequence[Tables]) -> Rows[Weariness]:
    bands = rows(Weariness, len(table))
    for row, numbers in enumerate(table):
        bands[row].start = numbers["from"]
        _copy(bands[row], numbers, "attack", "defence")
    return bands


def _bands(bows: Tables) -> tuple[Rows[Band], dict[str, int]]:
    table: list[Tables] = []
    firsts = {}
    for name, bow in bows.items():
        firsts[name] = len(table)
        table += [*bow["aimed"], *bow["area"]]
    bands = rows(Band, len(table))
    for row, numbers in enumerate(table):
        band = bands[row]
        _copy(band, numbers, "under", "number")
        band.arrows = max(1, int(numbers["rate"]))
        band.reload = max(0, round(1 / numbers["rate"]) - 1)
    return bands, firsts


def _train(kit: Kit, keys: Keys, tables: Tables) -> None:
    skill = tables["skill"][keys["skill"]]
    kit.skill_attack, kit.skill_defence = skill["attack"], skill["defence"]
    if keys["berserk"]:
        kit.skill_attack, kit.skill_defence = skill["berserk_attack"], skill.get("berserk_defence", skill["defence"])
    kit.gift_attack, kit.gift_defence = int(keys["attack"]), int(keys["defence"])
    kit.fearless = bool(keys["berserk"])
    kit.strike = _STRIKES[str(keys["strike"])]
    kit.armour = tables["armour"][keys["armour"]]["number"]
    kit.shield = tables["shield"][keys["shield"]]["defence"]


def _arm(kit: Kit, weapon: Tables) -> None:
    kit.armed = True
    kit.can_brace = "braced" in weapon
    _copy(kit, {"braced": 0, "second_rank": False, "couched": False, "wooden": False} | dict(weapon), *_OF_A_WEAPON)


def _string(kit: Kit, bow: Tables, skill: str, first_band: int) -> None:
    kit.archer = True
    kit.bow_skill = bow.get("skill", {}).get(skill, 0)
    kit.moving_rate = bow["moving"]
    kit.aimed_bands = first_band
    kit.area_bands = first_band + len(bow["aimed"])
    kit.bands_end = kit.area_bands + len(bow["area"])
    kit.aimed_reach, kit.area_reach = (max((b["under"] for b in bow[fire]), default=0) for fire in ("aimed", "area"))


def _saddle(kit: Kit, keys: Keys, tables: Tables) -> None:
    """A rider takes his horse's paces, which their load slows (S23)."""
    horse, paces = tables["horse"][keys["horse"]], tables["riding"]["paces"]
    load = tables["armour"][keys["armour"]]["load"] + horse["load"]
    _copy(kit, paces[min(load, len(paces) - 1)], "walk", "trot", "run", "sprint")
    kit.mounted = True
    kit.second_rank = False
    kit.horse_front, kit.horse_side = horse["front"], horse["side"]
    kit.blinders = bool(keys["blinders"])


def _hatch(kit: Kit, dragon: Tables, weapon: str) -> None:
    """A dragon has its own might, life and paces, and no fear (S32)."""
    kit.dragon = kit.fearless = True
    kit.might, kit.life = dragon["attack"], dragon["life"]
    kit.walk = dragon["walk"]
    kit.trot = kit.run = kit.sprint = dragon["run"]
    kit.armed = weapon != "unarmed"
    kit.second_rank = kit.wooden = False


def _copy(record: Any, numbers: Tables, *names: str) -> None:
    for name in names:
        setattr(record, name, numbers[name])
