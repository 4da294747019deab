"""A line of a record into its classes, with every type checked and no unknown field let through."""

import json
from collections.abc import Hashable
from functools import cache
from typing import Any, TypeVar, cast

from game.core.faults import BadInput

Line = TypeVar("Line")


def decode(line: bytes, model: type[Line]) -> Line:
    """Raises BadInput, naming the first field at fault."""
    try:
        decoded: Line = strict_adapter(cast(Hashable, model)).validate_json(b"[" + line + b"]")[0]
    except ValueError as error:
        raise BadInput(_first_fault(error)) from None
    return decoded


def parsed(line: bytes) -> Any:
    """A line's JSON, unchecked; or None if it is not JSON."""
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


@cache
def strict_adapter(model: Any) -> Any:
    """For a tuple of one `model`. It lets through no wrong type and no unknown field."""
    # Imported late: a battle that is only being written never needs it.
    from pydantic import ConfigDict, TypeAdapter

    # pydantic takes settings for plain dataclasses only from a type that holds them, hence the tuple of one.
    held: Any = tuple[model]
    return TypeAdapter(held, config=ConfigDict(strict=True, extra="forbid", allow_inf_nan=False))


def _first_fault(error: Any) -> str:
    fault = error.errors(include_url=False, include_input=False)[0]
    place = ".".join(str(part)[:40] for part in fault["loc"][1:])
    if not place:
        return "it is not a JSON object"
    if fault["type"] == "missing":
        return f"{place} is missing"
    if fault["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
        return f"{place} is no field of a record"
    return f"{place} {fault['msg'].removeprefix('Input ')}"
