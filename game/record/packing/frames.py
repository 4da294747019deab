"""Lines of JSON in which a long list may be written as columns, compressed together with the bytes of their numbers.

A writer chooses the columns. A reader needs to know nothing of them, and gets the plain JSON back.
"""

import base64
import binascii
import json
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import chain
from operator import attrgetter
from typing import Any

import numpy as np
import zstandard
from numpy.typing import ArrayLike, NDArray

from game.core.checking.limits import MAX_FILE_BYTES
from game.core.columns import defaults, distinct, runs
from game.core.faults import BadInput
from game.record.format import encode

Column = Any
"""A list, or an object that stands for one."""

_LARGEST = 4 * MAX_FILE_BYTES
_LEVEL = 3
_LONG = 64  # numbers in a list, from which it is kept as bytes
_MOST_PLACES = 3
_COLUMNS = ("$integers", "$decimals", "$doubles", "$picks", "$runs", "$tuples", "$some", "$objects")
_SMALL = 2**30  # so that the difference of two fits in 32 bits


class Frame:
    def __init__(self) -> None:
        # Each run of bytes, and where it begins. A checkpoint's x and y are the view's, and so are kept once.
        self._starts: dict[bytes, int] = {}
        self._size = 0

    def numbers(self, values: ArrayLike) -> Column:
        """Integers or floats, to the last bit."""
        array = np.asarray(values)
        if len(array) < _LONG:
            return array.tolist()
        small = bool(np.abs(array).max() < _SMALL / 10**_MOST_PLACES)
        if array.dtype.kind != "f":
            return {"$integers": self._steps(array)} if small else array.tolist()
        for places in range(_MOST_PLACES + 1) if small else ():
            scaled = np.rint(array * 10**places).astype(np.int64)
            if (scaled / 10**places).tobytes() == array.tobytes():
                return {"$decimals": [*self._steps(scaled), places]}
        return {"$doubles": self._planes(array.astype("<f8"))}

    def picks(self, values: Sequence[object], places: NDArray[np.int64]) -> Column:
        return {"$picks": [values, self.numbers(places)]}

    def few(self, values: Iterable[Hashable]) -> Column:
        """For a list with few values that differ."""
        return self.picks(*distinct(values))

    def runs(self, lengths: ArrayLike, items: Column) -> Column:
        """Lists of these lengths, given all their items as one column."""
        return {"$runs": [items, self.numbers(lengths)]}

    def tuples(self, table: NDArray[Any]) -> Column:
        """The rows of a table of numbers."""
        return {"$tuples": list(map(self.numbers, table.T))}

    def some(self, optional: Sequence[object], present: Column) -> Column:
        """A list with nulls in it, given the rest as a column."""
        return {"$some": [present, self.numbers(np.array([item is not None for item in optional], np.int64))]}

    def objects(self, fields: Mapping[str, Column], shared: Column | None = None) -> Column:
        """From a column for each field, and perhaps one of objects that hold their other fields."""
        return {"$objects": [fields, shared]}

    def instances(self, model: type, items: Sequence[object], **apart: Column) -> Column:
        """Of a dataclass. The fields that are not given `apart` come in few combinations, and each is kept once."""
        usual = defaults(model)
        names = [name for name in usual if name not in apart]
        forms, places = distinct(map(attrgetter(*names), items))
        shared = [{name: held for name, held in zip(names, form, strict=True) if held != usual[name]} for form in forms]
        return self.objects(apart, self.picks(shared, places))

    def plain(self, data: Any) -> Any:
        """Plain data, with each long list of floats as a column."""
        if isinstance(data, dict):
            return {name: self.plain(value) for name, value in data.items()}
        floats = isinstance(data, list) and data and type(data[0]) is float and set(map(type, data)) == {float}
        return self.numbers(data) if floats else data

    def text(self, *lines: object) -> str:
        raw = b"".join(chain(map(encode, lines), self._starts))
        return base64.b64encode(zstandard.compress(raw, _LEVEL)).decode()

    def _steps(self, integers: NDArray[Any]) -> list[int]:
        # Small steps compress far better than the numbers themselves.
        steps = np.diff(integers, prepend=0).astype("<i4")
        return self._planes(((steps << 1) ^ (steps >> 31)).astype("<i4"))

    def _planes(self, array: NDArray[Any]) -> list[int]:
        # So do like bytes, when they are together.
        raw = array.view(np.uint8).reshape(len(array), -1).T.tobytes()
        if raw not in self._starts:
            self._starts[raw] = self._size
            self._size += len(raw)
        return [self._starts[raw], len(array)]


def unfolded(text: str, nth: int, lines: int) -> bytes:
    """One of a frame's lines, as plain JSON. Raises BadInput, with a phrase."""
    parts = _swollen(text).split(b"\n", lines)
    try:
        return json.dumps(json.loads(parts[nth], object_hook=_Unfolding(parts[lines]))).encode()
    except BadInput:
        raise
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError):
        raise BadInput("what is packed in it cannot be read") from None


class _Unfolding:
    """Gives the list that an object stands for. It counts what it makes, since a few bytes can ask for any amount."""

    def __init__(self, raw: bytes) -> None:
        self._raw, self._made = raw, 0

    def __call__(self, data: dict[str, Any]) -> Any:
        match list(data.items()):
            case [("$integers", [start, count])]:
                return self._integers(start, count).tolist()
            case [("$decimals", [start, count, places])] if 0 <= places <= _MOST_PLACES:
                return (self._integers(start, count) / 10.0**places).tolist()
            case [("$doubles", [start, count])]:
                return self._planes(start, count, np.dtype("<f8")).tolist()
            case [("$picks", [list(values), list(places)])]:
                sizes = [len(json.dumps(value)) for value in values]
                self._count(sum(map(sizes.__getitem__, places)))
                return list(map(values.__getitem__, places))
            case [("$runs", [list(items), list(counts)])] if sum(counts) == len(items) and min(counts, default=0) >= 0:
                return runs(items, counts)
            case [("$tuples", list(columns))]:
                return list(zip(*columns, strict=True))
            case [("$some", [list(present), list(flags)])] if sum(map(bool, flags)) == len(present):
                coming = iter(present)
                return [next(coming) if flag else None for flag in flags]
            case [("$objects", [dict(fields), shared])]:
                self._count(sum(len(name) * len(held) for name, held in fields.items()))
                own = [dict(zip(fields, row, strict=True)) for row in zip(*fields.values(), strict=True)]
                return own if shared is None else [rest | row for rest, row in zip(shared, own, strict=True)]
            case [(name, _)] if name in _COLUMNS:
                raise ValueError
        return data

    def _integers(self, start: int, count: int) -> NDArray[np.int64]:
        folded = self._planes(start, count, np.dtype("<u4")).astype(np.int64)
        return np.cumsum((folded >> 1) ^ -(folded & 1))

    def _planes(self, start: int, count: int, dtype: np.dtype[Any]) -> NDArray[Any]:
        size = len(range(count)) * dtype.itemsize
        self._count(4 * size)
        planes = np.frombuffer(self._raw, np.uint8, size, start).reshape(dtype.itemsize, -1)
        return planes.T.copy().view(dtype).ravel()

    def _count(self, size: int) -> None:
        self._made += size
        _need_room(self._made)


def _need_room(size: int) -> None:
    if not 0 <= size <= _LARGEST:
        raise BadInput("what is packed in it is larger than any step can be")


def _swollen(text: str) -> bytes:
    try:
        frame = base64.b64decode(text)
        _need_room(zstandard.frame_content_size(frame))
        return zstandard.decompress(frame)
    except BadInput:
        raise
    except (binascii.Error, zstandard.ZstdError, ValueError):
        raise BadInput("what is packed in it cannot be unpacked") from None
