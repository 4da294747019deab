"""The ruleset's numbers: reading tables.toml, and checking them once house rules are laid over it."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from game.core.faults import Fault
from game.core.keys import plain, suggest
from game.core.scenario import Tables

LOCATIONS = ("head", "neck", "belly", "back", "arms", "legs", "tail")


def own_tables() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("tables.toml").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class _Number:
    """Whole, if its ends are."""

    low: float
    high: float


@dataclass(frozen=True)
class _List:
    entry: object
    least: int
    most: int


@dataclass(frozen=True)
class _Named:
    """A table to which house rules may add entries under names of their own."""

    entry: object


@dataclass(frozen=True)
class _Optional:
    shape: object


_MODIFIER, _COUNT, _POSITIVE = _Number(-99, 99), _Number(0, 99), _Number(1, 9999)
_INCHES, _PACE, _REACH = _Number(0.0, 3000.0), _Number(0.5, 100.0), _Number(0.0, 12.0)
_FLAG, _LOOKS, _POINTS = _Optional(bool), _Optional(str), _Optional(_Number(-99, 9999))
_BANDS = _List({"under": _INCHES, "number": _MODIFIER, "rate": _Number(0.1, 6.0)}, 0, 12)

_SHAPE: dict[str, object] = {
    "armour": _Named(
        {"number": _COUNT, "load": _COUNT, "points": _POINTS, "looks": _LOOKS}
        | dict.fromkeys(("walk", "run", "sprint"), _PACE)
        | dict.fromkeys(("walk_cost", "run_cost", "sprint_cost"), _COUNT)
    ),
    "shield": _Named({"defence": _COUNT, "points": _POINTS, "looks": _LOOKS}),
    "weapon": _Named(
        {"normal": _MODIFIER, "braced": _Optional(_MODIFIER), "charge": _MODIFIER, "range": _Number(0.0, 99.0)}
        | dict.fromkeys(("two_handed", "second_rank", "couched", "wooden"), _FLAG)
        | {"points": _POINTS, "looks": _LOOKS}
    ),
    "second_rank": {"normal": _MODIFIER, "charge": _MODIFIER, "range": _Number(0.0, 99.0), "reach": _REACH},
    "thrown": {"normal": _MODIFIER, "charge": _MODIFIER, "reach": _Number(0.0, 60.0), "points": _POINTS},
    "skill": _Named(
        {"attack": _MODIFIER, "defence": _MODIFIER, "points": _POINTS}
        | dict.fromkeys(("berserk_attack", "berserk_defence"), _Optional(_MODIFIER))
    ),
    "melee": dict.fromkeys(("behind", "unexpected", "height"), _MODIFIER)
    | dict.fromkeys(("double_speed", "run_up", "alert_range"), _INCHES)
    | {"charge_speed": _Number(1.0, 3000.0), "bearer_reach": _REACH},
    "harm": dict.fromkeys(("wound", "unhorse", "kill", "wounds"), _Number(1, 99)),
    "fatigue": dict.fromkeys(("rest", "archery", "second_rank", "melee"), _MODIFIER)
    | {"sprints": _POSITIVE, "bands": _List({"from": _POSITIVE, "attack": _MODIFIER, "defence": _MODIFIER}, 0, 12)},
    "archery": {"cover": _MODIFIER, "scatter": _List(_Number(-12.0, 12.0), 6, 6)},
    "bow": _Named(
        {"moving": _Number(0, 6), "skill": _Optional(_Named(_MODIFIER)), "aimed": _BANDS, "area": _BANDS}
        | {"points": _POINTS, "looks": _LOOKS}
    ),
    "horse": _Named({"front": _COUNT, "side": _COUNT, "load": _COUNT, "points": _POINTS, "looks": _LOOKS}),
    "riding": dict.fromkeys(("running_defence", "down_defence", "fast_fall", "blinders_fall"), _MODIFIER)
    | {"throw": _Number(1, 99), "lame": _Number(1, 99), "fall_speed": _INCHES}
    | {"paces": _List(dict.fromkeys(("walk", "trot", "run", "sprint"), _PACE), 1, 24)},
    "dragons": {"range": _Number(0.0, 99.0), "crippled": _MODIFIER, "locations": _List(LOCATIONS, 11, 11)},
    "dragon": _Named(
        {"life": _POSITIVE, "attack": _MODIFIER, "walk": _PACE, "run": _PACE, "base": _Number(2.0, 6.0)}
        | {"points": _POINTS, "looks": _LOOKS}
        | {location: {"armour": _COUNT, "str": _POSITIVE, "cap": _POSITIVE} for location in LOCATIONS}
    ),
    "morale": {"number": _MODIFIER},
}

# The rules fall back on these entries, so house rules may change them but not do without them.
_NEEDED = {"weapon": ("sword", "club", "unarmed"), "armour": ("none",), "shield": ("none",), "skill": ("line",)}


def check_tables(tables: Tables) -> list[Fault]:
    """Everything that would stop a battle from being fought with these numbers."""
    return list(_misshapen(tables, _SHAPE, "")) or list(_senseless(tables))


def _misshapen(value: object, shape: object, place: str) -> Iterator[Fault]:
    match shape:
        case _Optional(inner):
            yield from _misshapen(value, inner, place)
        case _Number(low, high):
            kinds, what = ((int,), "a whole number") if isinstance(low, int) else ((int, float), "a number")
            if isinstance(value, bool) or not isinstance(value, kinds) or not low <= value <= high:
                yield Fault(f"{_shown(value)} will not do. Use {what} from {low:g} to {high:g}.", place)
        case _List(entry, least, most):
            if not isinstance(value, list) or not least <= len(value) <= most:
                many = least if least == most else f"{least} to {most}"
                yield Fault(f"This must be a list of {many} entries.", place)
                return
            for number, item in enumerate(value, 1):
                yield from _misshapen(item, entry, f"{place}, entry {number}")
        case _Named() | dict() if not isinstance(value, Mapping):
            yield Fault(f"{_shown(value)} will not do. This must be a table of keys and values.", place)
        case _Named(entry) if isinstance(value, Mapping):
            for name, item in value.items():
                yield from _misshapen(item, entry, f"{place}.{name}")
        case dict() if isinstance(value, Mapping):
            yield from _misshapen_table(value, shape, place)
        case tuple() if value not in shape:
            yield Fault(f"{_shown(value)} will not do. {suggest(str(value), shape)}", place)
        case type() if not isinstance(value, shape):
            yield Fault(f"{_shown(value)} will not do. Use {'true or false' if shape is bool else 'a name'}.", place)


def _misshapen_table(table: Mapping[str, object], shape: dict[str, object], place: str) -> Iterator[Fault]:
    for name, value in table.items():
        within = f"{place}.{name}" if place else name
        if name in shape:
            yield from _misshapen(value, shape[name], within)
        else:
            yield Fault(f'There is no key "{name}" here. {suggest(name, shape)}', within)
    if missing := [name for name, part in shape.items() if name not in table and not isinstance(part, _Optional)]:
        yield Fault(f"Give it a value for {', '.join(missing)}.", place)


def _shown(value: object) -> str:
    return f'"{value[:40]}"' if isinstance(value, str) else str(value).lower()[:40]


def _senseless(tables: Tables) -> Iterator[Fault]:
    """Numbers of the right shape that cannot stand together."""
    for section in ("armour", "shield", "weapon", "skill", "bow", "horse", "dragon"):
        yield from _misnamed(section, list(tables[section]))
    for name, armour in tables["armour"].items():
        yield from _falling([armour[gait] for gait in ("walk", "run", "sprint")], "Its gaits", f"armour.{name}")
    for number, row in enumerate(tables["riding"]["paces"], 1):
        gaits = [row[gait] for gait in ("walk", "trot", "run", "sprint")]
        yield from _falling(gaits, "Its gaits", f"riding.paces, entry {number}")
    yield from _falling([band["from"] for band in tables["fatigue"]["bands"]], "The bands", "fatigue.bands")
    yield from _falling([tables["harm"]["wound"], tables["harm"]["kill"]], "wound and kill", "harm")
    yield from _falling([tables["riding"]["throw"], tables["riding"]["lame"]], "throw and lame", "riding")
    for name, bow in tables["bow"].items():
        yield from _senseless_bow(bow, list(tables["skill"]), f"bow.{name}")
    for name, dragon in tables["dragon"].items():
        yield from _falling([dragon["walk"], dragon["run"]], "Its gaits", f"dragon.{name}")
        for location in LOCATIONS:
            part = dragon[location]
            yield from _falling([part["str"], part["cap"]], "str and cap", f"dragon.{name}.{location}")


def _misnamed(section: str, names: list[str]) -> Iterator[Fault]:
    seen = {"none": "none"} if section in ("bow", "horse", "dragon") else {}
    for name in names:
        if not plain(name) or plain(name) in seen:
            yield Fault(f'This reads the same as "{seen.get(plain(name), "")}". Rename it.', f"{section}.{name}")
        seen[plain(name)] = name
    for name in _NEEDED.get(section, ()):
        if name not in names:
            yield Fault(f'The rules need an entry "{name}".', section)


def _senseless_bow(bow: Tables, skills: list[str], place: str) -> Iterator[Fault]:
    for skill in bow.get("skill", {}):
        if skill not in skills:
            yield Fault(f'There is no skill "{skill}". {suggest(skill, skills)}', f"{place}.skill.{skill}")
    for fire in ("aimed", "area"):
        yield from _falling([band["under"] for band in bow[fire]], "The bands", f"{place}.{fire}")
        if any(band["rate"] > 1 and band["rate"] % 1 for band in bow[fire]):
            yield Fault("A rate is a whole number of arrows, or a fraction such as 0.5.", f"{place}.{fire}")


def _falling(numbers: list[float], what: str, place: str) -> Iterator[Fault]:
    if numbers != sorted(numbers):
        yield Fault(f"{what} must go from the least to the greatest, not {', '.join(map(str, numbers))}.", place)
