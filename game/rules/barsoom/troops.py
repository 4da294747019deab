"""The tables, and the fighters that a squad's keys make from them."""

import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from game.core.faults import Fault
from game.core.keys import Key, Value, suggest
from game.core.ruleset import Profile
from game.core.scenario import Tables
from game.table.referee import BREAK_POINT

USUAL = "usual"
COLUMNS = 6

SWITCHES = (
    Key("table", "race", "Which table gives the roll that kills in melee (B4).", ("race", "class")),
    Key("modifiers", True, "Charging, surprise and the advantage of terrain add to the roll in melee (B5)."),
    Key("code_of_arms", True, "Nobody shoots at a worse-armed squad until it has attacked (B8)."),
    BREAK_POINT,
)

_SMALL, _INCHES, _POINTS = (-9, 9), (0.0, 200.0), (-100.0, 1_000.0)


def read_tables() -> Tables:
    return tomllib.loads(Path(__file__).with_name("tables.toml").read_text(encoding="utf-8"))


def squad_keys(tables: Tables) -> tuple[Key, ...]:
    own = "For a troop of your own: its {}, in place of the troop's (B3)."
    return (
        Key("troop", "red-warrior", "Its people and its arm (B1).", tuple(tables["troops"])),
        Key("quality", "average", "Which face of the die it throws again (B6).", tuple(tables["qualities"])),
        Key("gun", "none", "What it shoots with (B7).", ("none", *tables["guns"])),
        Key("unaware", False, "It does nothing until it is alerted (B5)."),
        Key("attack", USUAL, own.format("attack"), (USUAL,), (-3, 6)),
        Key("defence", USUAL, own.format("defence"), (USUAL,), (-3, 6)),
        Key("move", USUAL, own.format("move in inches"), (USUAL,), (1, 50)),
    )


def troop_of(keys: Mapping[str, Value], tables: Tables) -> dict[str, Any]:
    """A squad's row of the troops' table, with any numbers of its own in place."""
    own = {name: keys[name] for name in ("attack", "defence", "move") if keys[name] != USUAL}
    return {**tables["troops"][keys["troop"]], **own}


def muster(keys: Mapping[str, Value], tables: Tables) -> Profile:
    keys = {key.name: keys.get(key.name, key.default) for key in squad_keys(tables)}
    troop, usual = troop_of(keys, tables), tables["troops"][keys["troop"]]
    armed = keys["gun"] != "none"
    gifts = troop["attack"] - usual["attack"] + troop["defence"] - usual["defence"]
    points = troop["points"] + tables["qualities"][keys["quality"]]["points"] + 3 * gifts
    points += tables["guns"][keys["gun"]]["points"] if armed else 0
    weapon = {"none": "sword", "bow": "longbow"}.get(str(keys["gun"]), keys["gun"])
    model = ("barsoom/thoat",) * troop["mounted"] + (f"barsoom/{troop['people']}", f"weapon/{weapon}")
    words = [str(keys["troop"]).replace("-", " "), *[str(keys["gun"])] * armed]
    words += [str(keys["quality"])] * (keys["quality"] != "average")
    return Profile(keys, " · ".join(words), (model,), 0.75 if troop["mounted"] else 0.5, max(points, 1))


def check_tables(tables: Tables) -> list[Fault]:
    classes = tuple(read_tables()["classes"])
    rows = {
        "troops": (
            *(Key(name, 0, span=_SMALL) for name in ("attack", "defence")),
            Key("move", 0, span=(1.0, 50.0)),
            Key("mounted", False),
            Key("class", "", choices=classes),
            Key("column", 0, span=(1, COLUMNS)),
            Key("people", ""),
            Key("points", 0, span=_POINTS),
        ),
        "classes": tuple(Key(name, 0, span=_SMALL) for name in classes),
        "qualities": (Key("rerolls", 0, span=(0, 6)), Key("kills_only", False), Key("points", 0, span=_POINTS)),
        "guns": (
            Key("kills_on", 0, span=_SMALL),
            Key("range", 0, span=_INCHES),
            Key("rank", 0, span=(1, 99)),
            Key("points", 0, span=_POINTS),
        ),
    }
    melee = [Key(name, 0, span=_INCHES if "inches" in name else _SMALL) for name in read_tables()["melee"]]
    single = {"melee": tuple(melee), "shooting": (Key("cover", 0, span=_SMALL),)}
    faults = [
        Fault(f"there is no such table. {suggest(n, rows | single)}", n) for n in tables if n not in rows | single
    ]
    for name, keys in single.items():
        faults += _check_row(tables[name], keys, name)
    for name, keys in rows.items():
        if not isinstance(tables[name], Mapping):
            faults.append(Fault("this must be a table of named rows.", name))
            continue
        for row, cells in tables[name].items():
            faults += _check_row(cells, keys, f"{name}.{row}")
            if (name, row) == ("guns", "none"):
                faults.append(Fault('"none" means no gun. Give this one another name.', "guns.none"))
    return faults


def _check_row(cells: object, keys: tuple[Key, ...], place: str) -> Iterator[Fault]:
    names = [key.name for key in keys]
    if not isinstance(cells, Mapping):
        yield Fault(f"this must be a table, with {', '.join(names)}.", place)
        return
    for name in cells.keys() - set(names):
        yield Fault(f"there is no such number. {suggest(name, names)}", f"{place}.{name}")
    for key in keys:
        where, values = f"{place}.{key.name}", cells.get(key.name)
        if values is None:
            yield Fault(f"it is missing. Give each of {', '.join(names)}.", where)
        elif key.name == "kills_on" and not (isinstance(values, list) and len(values) == COLUMNS):
            yield Fault(f"this must be a list of {COLUMNS} numbers, one for each column.", where)
        else:
            for value in values if key.name == "kills_on" else [values]:
                try:
                    if key.read(value) != value:
                        yield Fault(
                            f"write it as {key.read(value)!r}.".replace("True", "true").replace("False", "false"), where
                        )
                except ValueError as error:
                    yield Fault(str(error), where)
