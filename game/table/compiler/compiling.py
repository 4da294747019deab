"""Rules that run both as plain Python and compiled by numba, with identical bits.

A rule keeps to int64 and float64, takes its geometry from + - * / and sqrt, does no arithmetic on bools,
and never makes or returns an array: it works on records that were laid out before the battle. `lending`
says what it may do with an array.
"""

import copy
from collections.abc import Callable
from enum import IntEnum
from operator import itemgetter, setitem
from typing import Any, NewType, Protocol, TypeVar, cast, get_type_hints

import numpy as np
from numpy.typing import NDArray

Function = TypeVar("Function", bound=Callable[..., Any])
Record = TypeVar("Record")
Row = TypeVar("Row", covariant=True)

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

RULES: set[Callable[..., Any]] = set()
"""Every rule so far. numba is told of them, and imported, only when it is needed."""


def rule(function: Function) -> Function:
    """Mark a function that compiled code may call."""
    RULES.add(function)
    return function


def lowest_bit(bits: int) -> int:
    """The place of the lowest bit that is set. Compiled, it is one instruction."""
    return int(bits & -bits).bit_length() - 1


def prefetch(record: Any) -> None:
    """Compiled, it has the processor start to bring a record from memory, for use very soon."""


def copy_row(target: Any, row: int, source: Any, source_row: int) -> None:
    """Make one record the same as another of its kind."""
    target[row] = copy.copy(source[source_row])


class Rows(Protocol[Row]):
    """An array of records, as the type checker should see it."""

    def __getitem__(self, index: int, /) -> Row: ...

    def __len__(self) -> int: ...


def rows(record: Callable[..., Record], count: int) -> Rows[Record]:
    """That many records, all zero, with the fields that the class annotates: int, float, bool or an IntEnum."""
    return cast(Rows[Record], np.zeros(count, _dtype(cast(type, record))))


def columns(records: Rows[Any]) -> NDArray[Any]:
    """The same records as numpy knows them, for Python code that works on a whole field at once."""
    return cast("NDArray[Any]", records)


class _Record(np.void):  # type: ignore[misc]
    """A row of any array of records, with a property for each field: six times as quick to read as `np.record`."""

    __slots__ = ()


def _field(name: str) -> property:
    return property(itemgetter(name), lambda row, value: setitem(row, name, value))


_DTYPES: dict[type, np.dtype[Any]] = {}


def _dtype(record: type) -> np.dtype[Any]:
    if record not in _DTYPES:
        fields = [(name, _field_type(kind)) for name, kind in get_type_hints(record).items()]
        if hidden := [name for name, _ in fields if hasattr(np.record, name)]:
            raise TypeError(f"{record.__name__}: numpy hides fields named {hidden}; rename them")
        for name, _ in fields:
            setattr(_Record, name, _field(name))
        _DTYPES[record] = np.dtype((_Record, np.dtype(fields, align=True)))
    return _DTYPES[record]


def _field_type(kind: Any) -> type:
    if isinstance(kind, NewType) or issubclass(kind, IntEnum):
        return np.int64
    return {bool: np.bool_, int: np.int64, float: np.float64}[kind]
