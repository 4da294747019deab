"""What a fighter is worth, in the house's points: to buy, and as a part of its side's strength (T13)."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from game.core.keys import Value
from game.core.scenario import Tables

USUAL_ARROWS = 6
"""A bow's own points are for so many. They are assumed where there are no rulings."""

_PARTS = ("armour", "shield", "weapon", "skill", "horse")


def price(keys: Mapping[str, Value], tables: Tables, arrows: Value = USUAL_ARROWS) -> float:
    """To the nearest half, and never less than 1."""
    return max(1.0, math.floor(2 * worth(keys, tables, arrows) + 0.5) / 2)


def worth(keys: Mapping[str, Value], tables: Tables, arrows: Value) -> float:
    """Arms add up, and what keeps him alive to use them multiplies their sum. A bow is reckoned apart."""
    gifts = int(keys["attack"]) + 2 * int(keys["defence"])
    spear: float = tables["thrown"].get("points", 0) if keys["thrown"] else 0
    if keys["dragon"] != "none":
        return float(tables["dragon"][keys["dragon"]].get("points", 0) + gifts)
    # A lancer on foot draws a sword (S14).
    drawn = tables["weapon"][keys["weapon"]].get("couched") and keys["horse"] == "none"
    rows = [tables[part].get("sword" if part == "weapon" and drawn else keys[part], {}) for part in _PARTS]
    times: float = math.prod(row.get("times", 1) for row in rows)
    times *= tables["skill"][keys["skill"]].get("berserk_times", 1) if keys["berserk"] else 1
    return times * (math.fsum(row.get("points", 0) for row in rows) + spear) + _bow(keys, tables, arrows) + gifts


def flat(tables: Tables) -> dict[str, Any]:
    """Tables that were stored when points were a plain sum, so spelt that they still give it."""
    plain = {"times": 1}
    spelt = {part: {name: plain | dict(row) for name, row in tables[part].items()} for part in _PARTS}
    spelt["skill"] = {name: {"berserk_times": 1} | row for name, row in spelt["skill"].items()}
    worthless = {"worth": {"aim": 0, "armour": 0, "quiver": []}}
    return {**tables, **spelt, "bow": {name: worthless | dict(row) for name, row in tables["bow"].items()}}


def _bow(keys: Mapping[str, Value], tables: Tables, arrows: Value) -> float:
    if keys["bow"] == "none":
        return 0.0
    bow, armours = tables["bow"][keys["bow"]], tables["armour"]
    rates = bow.get("worth", {})
    aim = 1 + rates.get("aim", 0) * bow.get("skill", {}).get(keys["skill"], 0)
    cover = 1 + rates.get("armour", 0) * (armours[keys["armour"]]["number"] - armours["none"]["number"])
    return float(bow.get("points", 0) * max(aim, 0) * max(cover, 0) * _quiver(rates.get("quiver", ()), arrows))


def _quiver(bands: Sequence[Tables], arrows: Value) -> float:
    """On a straight line between the bands. There is no time to loose more than the last band's."""
    if not bands:
        return 1.0
    for low, high in pairwise([{"arrows": 0, "times": 0}, *bands]):
        if arrows != "unlimited" and int(arrows) < high["arrows"]:
            part = (int(arrows) - low["arrows"]) / (high["arrows"] - low["arrows"])
            return float(low["times"] + part * (high["times"] - low["times"]))
    return float(bands[-1]["times"])
