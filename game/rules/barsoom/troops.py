"""The tables, and the fighters that a squad's keys make from them."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from game.core.keys import Key, Value
from game.core.ruleset import Profile
from game.core.scenario import Tables
from game.table.fog.setting import FOG
from game.table.morale.setting import LEADER, MORALE, Heart
from game.table.referee import BREAK_POINT

USUAL = "usual"
COLUMNS = 6

SWITCHES = (
    Key("table", "race", "Which table gives the roll that kills in melee (B4).", ("race", "class")),
    Key("modifiers", True, "Charging, surprise and the advantage of terrain add to the roll in melee (B5)."),
    Key("code_of_arms", True, "Nobody shoots at a worse-armed squad until it has attacked (B8)."),
    MORALE,
    FOG,
    BREAK_POINT,
)


def own_tables() -> Tables:
    return tomllib.loads(Path(__file__).with_name("tables.toml").read_text(encoding="utf-8"))


def squad_keys(tables: Tables) -> tuple[Key, ...]:
    own = "For a troop of your own: its {}, in place of the troop's (B3)."
    return (
        Key("troop", "red-warrior", "Its people and its arm (B1).", tuple(tables["troop"])),
        Key("quality", "average", "Which face of the die it throws again (B6).", tuple(tables["quality"])),
        Key("gun", "none", "What it shoots with (B7).", ("none", *tables["gun"])),
        Key("unaware", False, "It does nothing until it is alerted (B5)."),
        Key("attack", USUAL, own.format("attack"), (USUAL,), (-3, 6)),
        Key("defence", USUAL, own.format("defence"), (USUAL,), (-3, 6)),
        Key("move", USUAL, own.format("move in inches"), (USUAL,), (1, 50)),
        LEADER,
    )


def heart(keys: Mapping[str, Value], tables: Tables) -> Heart:
    return Heart(tables["quality"][keys["quality"]].get("morale", 0))


def troop_of(keys: Mapping[str, Value], tables: Tables) -> dict[str, Any]:
    """A squad's row of the troops' table, with any numbers of its own in place."""
    own = {name: keys[name] for name in ("attack", "defence", "move") if keys[name] != USUAL}
    return {**tables["troop"][keys["troop"]], **own}


def muster(keys: Mapping[str, Value], tables: Tables) -> Profile:
    keys = {key.name: keys.get(key.name, key.default) for key in squad_keys(tables)}
    troop, usual = troop_of(keys, tables), tables["troop"][keys["troop"]]
    armed = keys["gun"] != "none"
    gifts = troop["attack"] - usual["attack"] + troop["defence"] - usual["defence"]
    points = troop["points"] + tables["quality"][keys["quality"]]["points"] + 3 * gifts
    points += tables["gun"][keys["gun"]]["points"] if armed else 0
    weapon = {"none": "sword", "bow": "longbow"}.get(str(keys["gun"]), keys["gun"])
    model = ("barsoom/thoat",) * troop["mounted"] + (f"barsoom/{troop['people']}", f"weapon/{weapon}")
    words = [str(keys["troop"]).replace("-", " "), *[str(keys["gun"])] * armed]
    words += [str(keys["quality"])] * (keys["quality"] != "average")
    figures = {name: round(usual[name]) for name in ("attack", "defence", "move")}
    shown = {"move": f'{troop["move"]:g}"', "attack": f"{troop['attack']:+}", "defence": f"{troop['defence']:+}"}
    shown |= {"range": f'{tables["gun"][keys["gun"]]["range"]:g}"'} if armed else {}
    radius = 0.75 if troop["mounted"] else 0.5
    return Profile(keys, " · ".join(words), (model,), radius, max(points, 1), figures, numbers=shown)
