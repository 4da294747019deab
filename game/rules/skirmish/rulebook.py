"""The rulebook: rulebook.md, with its tables filled in from the numbers that the rules really use."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from pathlib import Path

from game.core.keys import Key
from game.core.scenario import Tables
from game.rules.skirmish.muster import squad_keys
from game.rules.skirmish.tables import LOCATIONS

_NOTES = {"two_handed": "two-handed", "second_rank": "S8", "wooden": "S9", "couched": "S14"}


def write_rulebook(tables: Tables, switches: Sequence[Key]) -> str:
    text = Path(__file__).with_name("rulebook.md").read_text(encoding="utf-8")
    keys = {"switches": _keys("switch", switches), "keys": _keys("key", squad_keys(tables))}
    return text.format(**_melee(tables), **_movement(tables), **_archery(tables), **_beasts(tables), **keys)


def _melee(tables: Tables) -> dict[str, str]:
    harm = tables["harm"]
    margins = [
        ("below 0", "miss"),
        (0, "stun"),
        (harm["wound"], "wound"),
        (harm["unhorse"], "wound, and a rider is thrown"),
        (f"{harm['kill']} or more", "dead"),
    ]
    skills = [(name, _signed(row["attack"]), _signed(row["defence"])) for name, row in tables["skill"].items()]
    shock = tables["skill"]["shock"]
    skills.append(("shock, berserk", _signed(shock["berserk_attack"]), _signed(shock["berserk_defence"])))
    weapons = [
        (
            name,
            *(_signed(row.get(column)) for column in ("normal", "braced", "charge")),
            Fraction(row["range"]),
            ", ".join(note for flag, note in _NOTES.items() if row.get(flag)),
        )
        for name, row in tables["weapon"].items()
    ]
    return {
        "harm": _table(("margin", "result"), margins),
        "armour": _table(("armour", "number"), [(name, row["number"]) for name, row in tables["armour"].items()]),
        "shields": _table(("shield", "defence"), [(n, _signed(r["defence"])) for n, r in tables["shield"].items()]),
        "skills": _table(("skill", "attack", "defence"), skills),
        "weapons": _table(("weapon", "Normal", "Braced", "Charge", "range", "notes"), weapons),
    }


def _movement(tables: Tables) -> dict[str, str]:
    fatigue = tables["fatigue"]
    gaits = [
        (name, *(f'{row[gait]}", fatigue {row[f"{gait}_cost"]}' for gait in ("walk", "run", "sprint")))
        for name, row in tables["armour"].items()
    ]
    activities = {"rest": "no combat", "archery": "archery", "second_rank": "striking over a friend", "melee": "melee"}
    bands = [(band["from"], _signed(band["attack"]), _signed(band["defence"])) for band in fatigue["bands"]]
    return {
        "gaits": _table(("armour", "walk", "run", "sprint"), gaits),
        "activities": _table(("activity", "fatigue"), [(name, _signed(fatigue[k])) for k, name in activities.items()]),
        "weariness": _table(("fatigue from", "attack", "defence"), bands),
    }


def _archery(tables: Tables) -> dict[str, str]:
    bows = tables["bow"]
    skills = [(skill, *(_signed(bow["skill"][skill]) for bow in bows.values())) for skill in tables["skill"]]
    bands = [
        (name, fire, f'{band["under"]}"', band["number"], Fraction(band["rate"]))
        for name, bow in bows.items()
        for fire in ("aimed", "area")
        for band in bow[fire]
    ]
    return {
        "bow_skills": _table(("skill", *bows), skills),
        "bands": _table(("bow", "fire", "under", "number", "rate"), bands),
    }


def _beasts(tables: Tables) -> dict[str, str]:
    paces = [(load, *(f'{inches}"' for inches in row.values())) for load, row in enumerate(tables["riding"]["paces"])]
    dragons = tables["dragon"]
    body = [
        (location, *(f"{d[location]['armour']}; {d[location]['str']} / {d[location]['cap']}" for d in dragons.values()))
        for location in LOCATIONS
    ]
    body.append(("total", *(dragon["life"] for dragon in dragons.values())))
    return {
        "paces": _table(("load", "walk", "trot", "run", "sprint"), paces),
        "horses": _table(("horse", "front", "side"), [(n, r["front"], r["side"]) for n, r in tables["horse"].items()]),
        "dragons": _table(("location", *(f"{name}: armour; Str / Cap" for name in dragons)), body),
        "locations": _table(("2d6", "location"), enumerate(tables["dragons"]["locations"], 2)),
    }


def _keys(heading: str, keys: Sequence[Key]) -> str:
    return _table((heading, "values", "meaning"), [(f"`{key.name}`", _values(key), key.help) for key in keys])


def _values(key: Key) -> str:
    if isinstance(key.default, bool):
        return "false, true"
    first = key.choices or (str(key.default),)
    return ", ".join(first) + (f", or {key.span[0]:g} to {key.span[1]:g}" if key.span else "")


def _signed(number: int | None) -> str:
    return "none" if number is None else f"{number:+}" if number else "0"


def _table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Markdown whose columns line up, so that it reads in a terminal too."""
    cells = [[str(cell) for cell in row] for row in (headings, *rows)]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in cells)
