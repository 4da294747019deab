"""Running rules uncompiled at a bearable speed.

Reading a field of a numpy record from Python costs some fifty times as much as reading an ordinary object's. So for
one call the records become objects, and other arrays become memoryviews, which give Python's own numbers.
"""

import dataclasses
import itertools
import operator
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

Arrays = TypeVar("Arrays")
Returned = TypeVar("Returned")

_Loan = tuple[NDArray[Any], list[Any]]


def run_plainly(function: Callable[..., Returned], *arguments: Any) -> Returned:
    """Call a rule, with the same effect as calling it directly."""
    loans: list[_Loan] = []
    returned = function(*(_lend(argument, loans) for argument in arguments))
    for array, records in loans:
        fields = operator.attrgetter(*array.dtype.names or ())
        array[:] = np.array([fields(record) for record in records], array.dtype)
    return returned


def plain(arrays: Arrays) -> Arrays:
    """A NamedTuple of arrays that hold no records, for rules to use from Python for as long as they like."""
    return cast(Arrays, _lend(arrays, []))


def as_objects(records: NDArray[Any]) -> list[Any]:
    """Copies of records, as ordinary objects with the same fields."""
    return list(itertools.starmap(_object_class(records.dtype.names), records.tolist()))


def _lend(value: Any, loans: list[_Loan]) -> Any:
    if isinstance(value, tuple) and hasattr(value, "_make"):
        return value._make(_lend(part, loans) for part in value)
    if not isinstance(value, np.ndarray):
        return value
    if value.dtype.names is None:
        return value.data if value.size else value
    records = as_objects(value)
    loans.append((value, records))
    return records


@cache
def _object_class(fields: tuple[str, ...]) -> Callable[..., Any]:
    return dataclasses.make_dataclass("Record", fields, slots=True, eq=False, repr=False)
