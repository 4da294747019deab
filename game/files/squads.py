"""A squad, from a scenario's table or a roster's row."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from unicodedata import normalize

from game.core.checking.limits import MAX_FIGURES, MAX_TURNS
from game.core.checking.read_only import read_only
from game.core.faults import BadInput
from game.core.geometry import Point
from game.core.keys import Key, Value, is_flag, key_of, plain
from game.core.ruleset import Profile, Ruleset
from game.core.scenario import Squad, Tables
from game.core.terrain import Terrain
from game.files.figures import read_figures
from game.files.forms import Form
from game.files.plans import with_plan
from game.files.troops import Troops, lay_type, shipped_troops

COMMON_KEYS = ("name", "type", "count", "at", "facing", "ranks", "arrives", "names", "plan", "post", "until")

_SPAN = re.compile(r"\s*(\d{1,9})\s*(?:[-‐‑–—−~]|\.\.\.?|…|to)\s*(\d{1,9})\s*", re.IGNORECASE)
_DATE = re.compile(r"\d{1,4}([-/.])\d{1,2}\1\d{1,4}.*|\d{1,2}[-/. ]+[^\W\d]{3,}.*|[^\W\d]{3,}[-/. ]\d{1,2}")


@dataclass(frozen=True)
class Armoury:
    """What a squad may be, under one ruleset's tables."""

    ruleset: Ruleset
    tables: Tables
    doubtful: Collection[str] = ()
    """Entries of house rules that are at fault. A squad that uses one is not judged, rather than blamed too."""
    rulings: Mapping[str, Value] = field(default_factory=dict)
    housed: Troops | None = None
    """The troop types, if house rules have changed them."""

    @property
    def troops(self) -> Troops:
        return self.housed or shipped_troops(self.ruleset.name)

    def muster(self, keys: Mapping[str, Value]) -> Profile:
        """Raises BadInput."""
        if (kind := tuple(keys.items())) not in self._profiles:
            self._profiles[kind] = self.ruleset.muster_under(keys, self.tables, self.rulings)
        return self._profiles[kind]

    @cached_property
    def _profiles(self) -> dict[tuple[tuple[str, Value], ...], Profile]:
        return {}

    @cached_property
    def keys(self) -> tuple[Key, ...]:
        return self.ruleset.squad_keys(self.tables)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return (*COMMON_KEYS, *["wounds"] * self.ruleset.wounds, *(key.name for key in self.keys))


def read_squad(form: Form, armoury: Armoury, terrain: Terrain | None) -> Squad:
    """The squad that a form describes. If the form has faults, it is only as much as could be read."""
    if not form.has("name"):
        form.fault("name", "the squad has no name. Give it one.")
    if plain(str(form.values.get("type"))) not in armoury.doubtful:
        lay_type(form, armoury.troops)
    facing = form.number("facing", -360, 360)
    name, count = form.name(), form.whole("count", 1, MAX_FIGURES)
    keys, profile = _fighter(form, armoury)
    at, ranks, (arrives, arrives_by) = _position(form, terrain), form.whole("ranks", 1, MAX_FIGURES), _arrival(form)
    # A count that is at fault is no reason to blame the names too.
    figures = read_figures(form, count or 1, profile) if count or not form.has("count") else ()
    facing = None if facing is None else facing % 360
    return with_plan(form, Squad(name, count or 1, keys, at, facing, ranks, arrives, figures, arrives_by))


def read_arrival(typed: object) -> tuple[int, int]:
    """A Squad's `arrives` and `arrives_by`. Raises ValueError with the mend."""
    turn = Key("arrives", 0, span=(0, MAX_TURNS))
    span = _SPAN.fullmatch(normalize("NFKC", typed)) if isinstance(typed, str) else None
    ends = span.groups() if span else typed if isinstance(typed, list | tuple) and len(typed) == 2 else (typed, typed)
    if not span and _DATE.fullmatch(str(typed)):
        raise ValueError(f'arrives is "{typed}", which looks like a span that became a date. Write it as "3 to 6".')
    try:
        first, last = (int(turn.read(end)) for end in ends)
    except ValueError as error:
        raise ValueError(f'{error} Or give a span of turns, as "3-6".') from None
    if first > last:
        raise ValueError(f'arrives cannot run from turn {first} back to {last}. Write it as "{last}-{first}".')
    return (last, 0) if max(first, 1) >= last else (max(first, 1), last)


def spell_arrival(squad: Squad) -> int | str:
    return f"{squad.arrives}-{squad.arrives_by}" if squad.arrives_by else squad.arrives


def _arrival(form: Form) -> tuple[int, int]:
    try:
        return read_arrival(form.values["arrives"]) if form.has("arrives") else (0, 0)
    except ValueError as error:
        form.fault("arrives", str(error))
        return 0, 0


def check_names(squads: list[tuple[Form, Squad]]) -> None:
    """Orders, objectives and `--set` find a squad by name, so those of one side must differ."""
    seen = set()
    for form, squad in squads:
        if squad.name and plain(squad.name) in seen:
            form.fault("name", f'this side already has a squad named "{squad.name}". Rename one of them.')
        seen.add(plain(squad.name))


def too_many_squads(squads: int, ruleset: Ruleset) -> str:
    """Why there is no use in reading so many, each of which has a figure; empty if there may be."""
    if squads <= ruleset.most_figures:
        return ""
    return f"there are {squads:,} squads, and {ruleset.name} takes at most {ruleset.most_figures:,}. Field fewer."


def check_figures(squads: list[tuple[Form, Squad]]) -> None:
    figures = sum(squad.count for _, squad in squads)
    if figures > MAX_FIGURES:
        largest, _ = max(squads, key=lambda pair: pair[1].count)
        largest.fault("count", f"there are {figures:,} figures in all, and the limit is {MAX_FIGURES:,}. Field fewer.")


def _fighter(form: Form, armoury: Armoury) -> tuple[Mapping[str, Value], Profile | None]:
    given = [key for key in armoury.keys if form.has(key.name)]
    values = {key.name: _value(form, key, armoury) for key in given}
    keys = {name: value for name, value in values.items() if value is not None}
    if len(keys) < len(given):
        return keys, None
    try:
        profile = armoury.muster(keys)
    except BadInput as error:
        culprit = next((name for name in keys if form.overridden(name)), "")
        for fault in error.faults:
            form.fault(culprit or fault.place, fault.message)
        return keys, None
    for name, why in armoury.ruleset.idle_gear(profile.keys, armoury.tables, armoury.rulings).items():
        form.report.warn(f"{form.document.file}, {form.place(name)}: {why}")
    return read_only(profile.keys), profile


def _value(form: Form, key: Key, armoury: Armoury) -> Value | None:
    typed = form.values[key.name]
    if isinstance(typed, str) and plain(typed) in armoury.doubtful:
        return None
    typed = form.values[key.name] = armoury.troops.usual_word(typed, key)
    if key.name == "leader" and key.default is False and isinstance(typed, str) and not is_flag(typed):
        form.fault(key.name, f'leader is true or false. Give his name as names = ["{typed}"], with leader = true.')
        return None
    if key.choices and not key.span and not key_of(typed, [key]) and (other := key_of(typed, armoury.keys)):
        form.fault(key.name, f'{key.name} cannot be "{typed}". That is a choice of {other}: put it under that key.')
        return None
    return form.read(key)


def _position(form: Form, terrain: Terrain | None) -> Point | None:
    numbers = form.numbers("at", "[x, y]")
    if numbers is None:
        return None
    x, y = numbers
    if terrain and not terrain.holds((x, y)):
        bounds = f"x from 0 to {terrain.width:g} and y from 0 to {terrain.height:g}"
        form.fault("at", f"at = [{x:g}, {y:g}] is off the table. Use {bounds}.")
    return x, y
