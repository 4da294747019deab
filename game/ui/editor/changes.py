"""Changes to a draft that touch more than one key, so that the rest of it still agrees."""

import itertools
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from game.core.keys import Key, Value, plain, recognise
from game.core.ruleset import Ruleset
from game.core.scenario import MISSIONS
from game.files.description import squad_data
from game.files.documents import Address
from game.files.drafts.draft import Draft
from game.files.forms import Report, peek
from game.files.objectives import DETAILS, QUARRIES
from game.files.rosters.roster import read_roster, roster_forms
from game.files.squads import COMMON_KEYS, Armoury
from game.files.troops import lay_type
from game.ui.editor.layout import Slot, profile_of

SIDE_NAMES = ("Blue", "Orange")

Row = dict[str, object]


def unused(name: str, taken: Iterable[str]) -> str:
    """The name; or, if that is taken, the same with the first number that is not."""
    names, stem = set(map(plain, taken)), re.sub(r" \d+$", "", name)
    offers = itertools.chain([name], (f"{stem} {n}" for n in itertools.count(2)))
    return next(offer for offer in offers if plain(offer) not in names)


def fill_sides(draft: Draft) -> None:
    while len(sides := draft.members("side")) < 2:
        draft.append(("side",), {"name": unused(SIDE_NAMES[len(sides)], (peek(side, "name") for side in sides))})


def add_squads(draft: Draft, side: int, rows: Sequence[Mapping[str, object]], taken: Iterable[str] = ()) -> Slot:
    """Each is renamed if its name is the draft's already, or is `taken`. Returns the first one's slot."""
    there = draft.members("side", side, "squad")
    names, squads = [*taken, *(peek(squad, "name") for squad in there)], []
    for row in rows:
        names.append(unused(peek(row, "name") or "Company", names))
        squads.append({"name": names[-1]} | {key: value for key, value in row.items() if plain(key) != "name"})
    draft.append(("side", side, "squad"), *squads)
    return side, len(there)


def rename_squad(draft: Draft, slot: Slot, name: str, keys: Sequence[Key]) -> None:
    """Objectives follow it, and so does any of the ruleset's `keys` that takes a friend's name."""
    side, n = slot
    old = draft.get("side", side, "squad", n, "name")
    draft.put(("side", side, "squad", n, "name"), name)
    if not _mentions(draft, side, "squad", ["name"], old):
        free = [key.name for key in keys if key.default == "" and not key.choices]
        quarries = _mentions(draft, 1 - side, "objective", QUARRIES, old)
        quarries += _mentions(draft, side, "objective", ("squad",), old)
        quarries += [address for each in range(2) for address in _mentions(draft, each, "squad", ["post"], old)]
        for address in quarries + _mentions(draft, side, "squad", free, old):
            draft.put(address, name)


def remove_squad(draft: Draft, slot: Slot) -> None:
    """An objective that names it is left, as a fault, for the designer to decide."""
    draft.remove(("side", slot[0], "squad", slot[1]))


def rename_side(draft: Draft, side: int, name: str) -> None:
    if _same(draft.get("limit_winner"), draft.get("side", side, "name")):
        draft.put(("limit_winner",), name)
    draft.put(("side", side, "name"), name)


def rename_zone(draft: Draft, old: str, name: str) -> None:
    draft.rename(("zones", old), name)
    for side in range(2):
        if _same(draft.get("side", side, "zone"), old):
            draft.put(("side", side, "zone"), name)
        keys = [*(kind for kind in MISSIONS if kind not in QUARRIES), "to"]
        for address in _mentions(draft, side, "objective", keys, old) + _mentions(draft, side, "squad", ["post"], old):
            draft.put(address, name)


def set_goal(draft: Draft, objective: Address, goal: str, target: str) -> None:
    """Make an objective one of this kind, and of no other."""
    draft.put((*objective, goal), target)
    draft.remove(*_others(draft, objective, (goal, "points", *DETAILS[goal])))


def set_table(draft: Draft, table: Path | tuple[float, ...]) -> None:
    """A map, or the size of an open table."""
    key, value = ("map", draft.reference(table)) if isinstance(table, Path) else ("table", list(table))
    if draft.get(key) != value:
        draft.remove(("terrain",))
    draft.put((key,), value)
    draft.remove(("table" if key == "map" else "map",))


def take_ends(draft: Draft, mapped: Sequence[str]) -> None:
    """On a new map with these zones, a side that has lost its zone, or has no place yet, takes `west` or `east`."""
    zones = [*mapped, *draft.table("zones")]
    typed = [str(draft.get("side", side, "zone") or "") for side in range(2)]
    free = [end for end in ("west", "east") if end in mapped and recognise(end, typed) is None]
    for side in range(2):
        placed = any(recognise("at", squad) for squad in draft.members("side", side, "squad"))
        if free and (recognise(typed[side], zones) is None if typed[side] else not placed):
            draft.put(("side", side, "zone"), free.pop(-side))


def set_ruleset(draft: Draft, ruleset: Ruleset, massed: bool) -> None:
    """Squads keep their names and places, and whatever else the new rules understand."""
    armoury = Armoury(ruleset, ruleset.tables())
    common = [name for name in COMMON_KEYS if name != "type" and (massed or name not in ("count", "ranks", "names"))]
    draft.put(("ruleset",), ruleset.name)
    lost = [("house_rules",), *_others(draft, ("rulings",), readable(draft.table("rulings"), ruleset.switches()))]
    for side in range(2):
        for n, squad in enumerate(draft.members("side", side, "squad")):
            keys = readable(squad, armoury.keys)
            kept = [*common, *(keys if profile_of(keys, armoury) else ())]
            lost += _others(draft, ("side", side, "squad", n), kept)
    draft.remove(*lost)


def readable(typed: Mapping[str, object], keys: Sequence[Key]) -> dict[str, Value]:
    """The canonical value of each of these keys that is typed and can be read."""
    values = {}
    for key in keys:
        if (spelling := recognise(key.name, typed)) and str(typed[spelling]).strip():
            with suppress(ValueError):
                values[key.name] = key.read(typed[spelling])
    return values


def roster_rows(path: Path, armoury: Armoury) -> tuple[list[Row], list[str]]:
    """A roster's squads with only the keys that it gives, and its warnings. Raises BadInput."""
    warnings: list[str] = []
    rows: list[Row] = []
    squads = read_roster(path, armoury, warnings.append)
    for form, squad in zip(roster_forms(path, armoury, Report()), squads, strict=True):
        values = squad_data(squad)
        lay_type(form, armoury.troops)
        rows.append({name: value for name, value in values.items() if form.has(name)})
    return rows, warnings


def _others(draft: Draft, table: Address, names: Iterable[str]) -> list[Address]:
    """The keys of a table that are none of these."""
    kept = set(map(plain, names))
    return [(*table, key) for key in draft.table(*table) if plain(key) not in kept]


def _mentions(draft: Draft, side: int, kind: str, keys: Sequence[str], name: object) -> list[Address]:
    """Where a side's squads or objectives give that name, under one of these keys."""
    members = range(len(draft.members("side", side, kind)))
    addresses: list[Address] = [("side", side, kind, n, key) for n in members for key in keys]
    return [address for address in addresses if _same(draft.get(*address), name)]


def _same(first: object, second: object) -> bool:
    return first is not None and second is not None and plain(str(first)) == plain(str(second))
