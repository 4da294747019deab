"""The shape of a ruleset's tables, and the one check of house rules against it.

Importing pydantic is slow, so a ruleset that needs no typed tables imports this only when it is asked to check.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from game.core.faults import BadInput, Fault
from game.core.keys import Key, plain, recognise, suggest
from game.core.scenario import Tables

_KINDS = {"boolean": "true or false", "string": "a name", "object": "a table of keys and values"}

Schema = Mapping[str, Any]


class Row(BaseModel):
    """A table of fixed keys. Give every number both its ends, so that a fault can name them."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)


class Shape(Row):
    """A whole tables.toml. A table of named entries is called as the squad key that chooses from it."""

    def conflicts(self) -> Iterable[Fault]:
        """Numbers of the right shape that cannot stand together."""
        return ()

    @classmethod
    def read(cls, tables: Tables) -> Self:
        """The tables, typed. Raises BadInput with every fault, each placed by its dotted key."""
        try:
            typed = cls.model_validate(dict(tables))
        except ValidationError as error:
            schema = _schema(cls)
            faults = (_misshapen(schema, each["type"], each["loc"], each["input"]) for each in error.errors())
            raise BadInput(*dict.fromkeys(faults)) from None
        if conflicts := list(typed.conflicts()):
            raise BadInput(*conflicts)
        return typed

    @classmethod
    def respelt(cls, typed: Tables) -> dict[str, Any]:
        """The data with its keys, choices, numbers and flags as `read` wants them, however they were typed."""
        data: dict[str, Any] = _respelt(_schema(cls), (), typed)
        return data

    @classmethod
    def check(cls, tables: Tables) -> list[Fault]:
        """What `Ruleset.check_tables` gives."""
        try:
            cls.read(tables)
        except BadInput as error:
            return list(error.faults)
        return []


def misnamed(place: str, names: Iterable[str], needed: Collection[str] = (), optional: bool = False) -> Iterator[Fault]:
    """Entries that a squad's key could not tell apart, and `needed` ones that are missing.

    If the key is `optional`, "none" means having none.
    """
    seen = {"none": "none"} if optional else {}
    for name in names:
        if not plain(name) or plain(name) in seen:
            yield Fault(f'This reads the same as "{seen.get(plain(name), "")}". Rename it.', f"{place}.{name}")
        seen.setdefault(plain(name), name)
    yield from (Fault(f'The rules need an entry "{name}".', place) for name in needed if name not in seen.values())


def unknown(place: str, what: str, name: str, known: Collection[str]) -> Iterator[Fault]:
    """A name that one table uses and another lacks."""
    if name not in known:
        yield Fault(f"There is no {what} {_shown(name)}. {suggest(name, known)}", place)


def unsorted(place: str, what: str, numbers: Sequence[float]) -> Iterator[Fault]:
    if list(numbers) != sorted(numbers):
        listed = ", ".join(f"{number:g}" for number in numbers)
        yield Fault(f"{what} must go from the least to the greatest, not {listed}.", place)


@cache
def _schema(shape: type[Shape]) -> Schema:
    return shape.model_json_schema()


def _respelt(schema: Schema, path: tuple[str | int, ...], typed: object) -> Any:
    """What cannot be made out is left as it is, for `read` to name."""
    wanted = _part(schema, path)
    if isinstance(typed, Mapping) and wanted.get("type") == "object":
        fields = wanted.get("properties")
        table = {}
        for spelling, value in typed.items():
            key = (
                spelling if fields is None or spelling in fields else recognise(spelling, fields.keys() - typed.keys())
            )
            table[key or spelling] = value if key is None else _respelt(schema, (*path, key), value)
        return table
    if isinstance(typed, list) and wanted.get("type") == "array":
        return [_respelt(schema, (*path, 0), member) for member in typed]
    if not isinstance(typed, str | int | float):
        return typed
    if wanted.get("type") == "string":
        word = str(typed).lower() if isinstance(typed, bool) else str(typed)
        return recognise(word, wanted.get("enum", ())) or word
    with suppress(ValueError):
        if wanted.get("type") == "boolean":
            return Key("", False).read(typed)
        if "minimum" in wanted and not isinstance(typed, bool):
            kind = int if wanted["type"] == "integer" else float
            return Key("", 0, span=(kind(wanted["minimum"]), kind(wanted["maximum"]))).read(typed)
    return typed


def _misshapen(schema: Schema, kind: str, path: Sequence[str | int], value: object) -> Fault:
    """One of pydantic's errors, with its mend. A list's members count from 1, as they do for `--set`."""
    if path and path[-1] == "[key]":
        kind, path = "extra_forbidden", path[:-1]
    place = ".".join(str(step + 1 if isinstance(step, int) else step) for step in path)
    if kind == "extra_forbidden":
        holder = _part(schema, path[:-1])
        known = holder.get("properties") or holder["propertyNames"]["enum"]
        return Fault(f"There is no key {_shown(path[-1])} here. {suggest(str(path[-1]), known)}", place)
    wanted = _part(schema, path)
    if kind == "missing":
        return Fault(f"This is missing. Give it {_wanted(wanted)}.", place)
    if "enum" in wanted:
        return Fault(f"{_shown(value)} will not do. {suggest(str(value), wanted['enum'])}", place)
    return Fault(f"{_shown(value)} will not do. Use {_wanted(wanted)}.", place)


def _part(schema: Schema, path: Sequence[str | int]) -> Schema:
    """The part of a JSON schema that describes the value at a path."""

    def resolved(part: Schema) -> Schema:
        part = part["anyOf"][0] if "anyOf" in part else part
        return schema["$defs"][part["$ref"].rpartition("/")[2]] if "$ref" in part else part

    part = schema
    for step in path:
        fields = part.get("properties")
        part = resolved(fields[step] if fields else part.get("items") or part["additionalProperties"])
    return part


def _wanted(part: Schema) -> str:
    if part["type"] == "array":
        least, most = part.get("minItems", 0), part["maxItems"]
        return f"a list of {least if least == most else f'{least} to {most}'} entries"
    if "minimum" in part:
        number = "a whole number" if part["type"] == "integer" else "a number"
        return f"{number} from {part['minimum']:g} to {part['maximum']:g}"
    if "maxLength" in part:
        return f"a text of {part.get('minLength', 0)} to {part['maxLength']:,} characters"
    ends = (("least", "minProperties"), ("most", "maxProperties"))
    return _KINDS[part["type"]] + "".join(f", at {end} {part[key]}" for end, key in ends if key in part)


def _shown(value: object) -> str:
    if isinstance(value, str):
        return f'"{value[:40]}"'
    return "This" if isinstance(value, list | Mapping) else str(value).lower()[:40]
