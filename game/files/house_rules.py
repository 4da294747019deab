"""House rules: a TOML file, and `--set tables.KEY=VALUE`, laid over a ruleset's own numbers."""

import math
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from game.core.faults import BadInput, Fault, Warn
from game.core.keys import Key, Value, nearest, plain, recognise, suggest
from game.core.ruleset import Registry, Ruleset
from game.core.scenario import Tables
from game.core.shipped import HOUSE_RULES
from game.files.catalogue import DEFAULT_RULESET, ruleset_named, shipped_in
from game.files.documents import Address, Document
from game.files.forms import Form, Report, peek, silent
from game.files.settings import Settings
from game.files.squads import Armoury
from game.files.troops import housed_troops, shipped_troops
from game.files.versions import check_format

DEEPEST = 12
MOST_ENTRIES = 1_000
LARGEST = 10**9
"""Far above any rule's number, and small enough that compiled arithmetic cannot overflow."""

_NO_TABLES = ("format", "ruleset", "rulings", "type", "theme")

Origin = Callable[[str], Fault]
"""Makes a fault of a message, placed where a value was typed."""


@dataclass(frozen=True)
class _Spot:
    """Where a table that is being merged stands."""

    document: Document
    address: Address = ()
    prefix: str = ""
    examples: Mapping[str, Any] = field(default_factory=dict)
    """Its neighbours' fields, any of which it may take on: a sword may be made `two_handed`."""


class HouseRules:
    """A ruleset's tables, as they are changed."""

    def __init__(self, ruleset: Ruleset, report: Report) -> None:
        self.tables: dict[str, Any] = dict(ruleset.tables())
        self.changed: dict[str, Origin] = {}
        """By dotted key."""
        self.added: set[str] = set()
        """The plain spelling of each new entry, such as a weapon."""
        self.rulings: dict[str, Value] = {}
        """Those that hold unless a scenario says otherwise."""
        self._ruleset, self._report = ruleset, report
        self._top: Form | None = None
        self._sound = True

    def lay_file(self, document: Document) -> None:
        """Merge a file: a table into a table, and anything else in place of what was there."""
        header = {key: value for key, value in document.data.items() if plain(key) in _NO_TABLES}
        form = Form(self._report, document).fill(header, _NO_TABLES)
        check_format(form)
        if form.has("ruleset") and not recognise(form.text("ruleset"), [self._ruleset.name]):
            form.fault("ruleset", f"these house rules are for {form.text('ruleset')}, not {self._ruleset.name}.")
            return
        self._top, switches = form, self._ruleset.switches()
        rulings = form.table("rulings", [key.name for key in switches])
        self.rulings = {key.name: value for key in switches if (value := rulings.read(key)) is not None}
        changes = {key: value for key, value in document.data.items() if key not in header}
        self._merge(self.tables, changes, _Spot(document))

    def lay_settings(self, settings: Settings, file: str) -> None:
        """Change the single values that `--set tables.` names. A list's members count from 1."""
        for setting, dotted in settings.under("tables"):
            origin = _origin(file, f"--set {setting.typed}")
            try:
                holder, key, old, name = _find(self.tables, dotted.split("."))
                holder[key] = _like(old, setting.value, name)
                self.changed[name] = origin
            except ValueError as error:
                self._fault(origin(str(error)))

    def armoury(self) -> Armoury:
        """What squads may be. If the tables are at fault it has the ruleset's own, and doubts what was added."""
        ruleset, top = self._ruleset, self._top
        if (tables := self._checked()) is None:
            types = top.values.get("type") if top else None
            return Armoury(ruleset, ruleset.tables(), {*self.added, *map(plain, types if type(types) is dict else ())})
        troops = housed_troops(top, shipped_troops(ruleset.name), ruleset, tables) if top else None
        return Armoury(ruleset, tables, rulings=self.rulings, housed=troops)

    def _checked(self) -> Tables | None:
        """The tables, if the ruleset can play by them."""
        for fault in self._ruleset.check_tables(self.tables) if self.changed else ():
            # The ruleset names a dotted key. Blame the change that shares most of it.
            culprit = max(self.changed, key=lambda name: _likeness(name, fault.place.split(",")[0]))
            message = f"{fault.place}: {fault.message}" if fault.place else fault.message
            self._fault(self.changed[culprit](message))
        return self.tables if self._sound else None

    def _merge(self, table: dict[str, Any], changes: Mapping[str, Any], spot: _Spot) -> None:
        examples, fields = {**spot.examples, **table}, _fields(table)
        known = {plain(key): key for key in examples}
        if len(changes) > MOST_ENTRIES:
            origin = _origin(spot.document.file, spot.document.line(spot.address))
            self._fault(origin(f"a table may have {MOST_ENTRIES:,} entries. Remove the rest."))
            return
        for spelling, value in changes.items():
            key = known.get(plain(spelling)) or _canonical(spelling)
            name, address = spot.prefix + key, (*spot.address, spelling)
            origin = _origin(spot.document.file, spot.document.line(address))
            if isinstance(table.get(key), dict) and isinstance(value, Mapping):
                # The top-level tables are not alike, so one says nothing of another's keys.
                self._merge(table[key], value, _Spot(spot.document, address, f"{name}.", fields if spot.prefix else {}))
                continue
            try:
                if key in examples:
                    table[key] = _like(examples[key], value, name)
                else:
                    _check_new(spelling, value, examples, spot.prefix)
                    self.added.add(plain(key))
                    table[key] = _entry(value, table, fields, name)
                self.changed[name] = origin
            except ValueError as error:
                self._fault(origin(str(error)))

    def _fault(self, fault: Fault) -> None:
        self._sound = False
        self._report.add(fault)


def housed(document: Document, ruleset: Ruleset, warn: Warn = silent) -> Armoury:
    """The ruleset's tables and troops under one file of house rules. Raises BadInput with all its faults."""
    report = Report(warn)
    house_rules = HouseRules(ruleset, report)
    house_rules.lay_file(document)
    armoury = house_rules.armoury()
    report.close()
    return armoury


def ruleset_for(document: Document, registry: Registry, typed: str | None) -> Ruleset:
    """The one that was typed, or else the one that a file of house rules names. Raises BadInput."""
    if typed:
        return ruleset_named(typed, registry)
    try:
        return ruleset_named(peek(document.data, "ruleset") or DEFAULT_RULESET, registry)
    except BadInput as error:
        raise BadInput(error.faults[0].within(document.file)) from None


def shipped_sets() -> dict[str, Path]:
    return shipped_in(HOUSE_RULES)


def _origin(file: str, place: str) -> Origin:
    return lambda message: Fault(message, place, file)


def _canonical(spelling: str) -> str:
    return re.sub(r"\s+", "-", spelling.strip().lower())


def _fields(table: Mapping[str, Any]) -> dict[str, Any]:
    """An example of each field that a table's entries have."""
    return {key: value for entry in table.values() if isinstance(entry, dict) for key, value in entry.items()}


def _check_new(spelling: str, value: object, own: Collection[str], prefix: str) -> None:
    """Refuse a new key that can only be a slip. Whether it is a whole entry is for the ruleset to say."""
    if not prefix:
        raise ValueError(f'the rules have no table "{spelling[:80]}". {suggest(spelling, [*own, *_NO_TABLES[2:]])}')
    if not plain(spelling):
        raise ValueError(f"an entry of {prefix[:-1]} has no name. Give it one.")
    if not isinstance(value, Mapping) and (close := nearest(spelling, own, cutoff=0.8)):
        raise ValueError(f'{prefix[:-1]} has no "{spelling[:80]}". Did you mean "{close}"?')


def _entry(value: object, table: Mapping[str, Any], fields: Mapping[str, Any], name: str) -> Any:
    """A new entry, its fields spelt as its neighbours spell them."""
    if not isinstance(value, Mapping):
        among_numbers = isinstance(value, str) and {type(other) for other in table.values()} <= {int, float}
        return _like(0, value, name) if among_numbers and table else _plain_data(value, name)
    entry = {}
    for spelling, member in value.items():
        key = recognise(spelling, fields) or _canonical(spelling)
        inner = f"{name}.{key}"
        entry[key] = _like(fields[key], member, inner) if key in fields else _plain_data(member, inner)
    return entry


def _like(old: object, typed: object, name: str) -> Any:
    """The typed value, read as the kind of thing that it replaces."""
    if isinstance(old, bool):
        return Key(name, old).read(typed)
    if isinstance(old, int | float):
        number = float(Key(name, old, span=(-float(LARGEST), float(LARGEST))).read(typed))
        return int(number) if isinstance(old, int) and number.is_integer() else number
    if isinstance(old, str):
        return Key(name, old).read(typed)
    if isinstance(old, dict) and not isinstance(typed, Mapping):
        raise ValueError(f"{name} is a table. Change one of its keys: {', '.join(old)}.")
    if isinstance(old, list) and not isinstance(typed, list):
        raise ValueError(f"{name} is a list, such as {old}. With --set, change one member: {name}.1 is the first.")
    return _plain_data(typed, name)


def _plain_data(value: object, name: str, depth: int = 0) -> Any:
    """A copy of the value, if a record could store it."""
    if depth > DEEPEST:
        raise ValueError(f"{name} is nested too deeply.")
    if isinstance(value, Mapping):
        return {key: _plain_data(member, name, depth + 1) for key, member in value.items()}
    if isinstance(value, list):
        return [_plain_data(member, name, depth + 1) for member in value]
    if isinstance(value, str) or (isinstance(value, int | float) and abs(value) <= LARGEST and math.isfinite(value)):
        return value
    raise ValueError(f"{name} takes text, true or false, or numbers no larger than {LARGEST:,}.")


def _find(tables: dict[str, Any], parts: list[str]) -> tuple[Any, str | int, Any, str]:
    """For a dotted key: the table or list that holds it, its key there, a value of its kind, and its true spelling."""
    holder: Any = None
    value: Any = tables
    path: list[str] = []
    key: str | int = ""
    for part in parts:
        where = ".".join(path) or "tables"
        if isinstance(value, list):
            members = {str(number): member for number, member in enumerate(value, 1)}
        elif isinstance(value, dict):
            optional = len(parts) - 1 == len(path) > 1 and isinstance(holder, dict)
            members = (_fields(holder) if optional else {}) | value
        else:
            raise ValueError(f'{where} is a single value, and has no "{part}".')
        found = recognise(part, members)
        if found is None:
            raise ValueError(f'{where} has no "{part}". {suggest(part, members)}')
        holder, key, value = value, int(found) - 1 if isinstance(value, list) else found, members[found]
        path.append(found)
    return holder, key, value, ".".join(path)


def _likeness(first: str, second: str) -> int:
    pairs = list(zip(first.split("."), second.split("."), strict=False))
    return next((depth for depth, (a, b) in enumerate(pairs) if a != b), len(pairs))
