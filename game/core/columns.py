"""Many objects of one class, field by field. A large battle has too many events and pieces to handle one by one."""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import MISSING, fields, make_dataclass
from functools import cache
from itertools import accumulate, count, repeat
from operator import attrgetter
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)


def in_bulk(model: type[Item], many: int, **given: Any) -> list[Item]:
    """So many of a frozen dataclass with slots, in a fifth of the time that its constructor takes.

    A field that is given as a list has a value for each. Any other value, or a default, is shared by all.
    """
    kind: Any = model
    held = (defaults(kind) | given).values()
    if any(own is MISSING or (isinstance(own, list) and len(own) != many) for own in held):
        raise TypeError(f"Each {model.__name__} needs a value for each of its fields.")
    # Freezing is what slows a constructor, so they are made as a like class that is not frozen.
    items = list(map(_thawed(kind), *(each(own, many) for own in held)))
    deque(map(setattr, items, repeat("__class__"), repeat(model)), maxlen=0)
    return items


def amended(items: Sequence[Item], **changes: Any) -> list[Item]:
    """`dataclasses.replace` for each, with the changes given as to `in_bulk`."""
    if not items:
        return []
    model: Any = type(items[0])
    return in_bulk(model, len(items), **{name: column(items, name) for name in defaults(model)} | changes)


def each(held: Any, many: int) -> Iterable[Any]:
    """A list as it is, or any other value so many times."""
    return held if isinstance(held, list) else repeat(held, many)


def column(items: Iterable[object], *names: str) -> list[Any]:
    """One field of each; or several, as tuples."""
    return list(map(attrgetter(*names), items))


def distinct(keys: Iterable[Key]) -> tuple[list[Key], NDArray[np.int64]]:
    """The keys that differ, as they first come; and the place among those of every key."""
    places: dict[Key, int] = defaultdict(count().__next__)
    found = np.fromiter(map(places.__getitem__, keys), np.int64)
    return list(places), found


def runs(items: Sequence[Item], counts: Iterable[int]) -> list[tuple[Item, ...]]:
    """The items, cut into tuples of these lengths."""
    ends = list(accumulate(counts))
    return list(map(tuple(items).__getitem__, map(slice, [0, *ends], ends)))


def grouped(items: NDArray[np.int64], keys: NDArray[np.int64]) -> dict[int, tuple[int, ...]]:
    """The items that have each key, in their own order, from the least key up."""
    found, counts = np.unique(keys, return_counts=True)
    groups = runs(items[np.argsort(keys, kind="stable")].tolist(), counts.tolist())
    return dict(zip(found.tolist(), groups, strict=True))


@cache
def defaults(model: Any) -> dict[str, Any]:
    """Of every field of a dataclass, in order, with MISSING for one that has none."""
    return {f.name: f.default if f.default_factory is MISSING else f.default_factory() for f in fields(model)}


@cache
def _thawed(model: Any) -> Any:
    return make_dataclass(model.__name__, list(defaults(model)), slots=True, eq=False, repr=False)
