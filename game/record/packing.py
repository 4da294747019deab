"""A large battle's step, packed: compressed, and with the whole table, so that it opens without the steps before it.

docs/records.md describes the bytes.
"""

import base64
import binascii
import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from itertools import chain, pairwise
from operator import attrgetter
from typing import Any, Literal

import numpy as np
import zstandard

from game.core.checking.limits import MAX_FILE_BYTES
from game.core.events import Event, Track
from game.core.faults import BadInput
from game.core.openings import split_at_opening
from game.core.view import Model, Piece, View
from game.record.decoding import decode
from game.record.format import ODDS_PLACES, Checkpoint, Entry, Packed, encode, stored_fields

MANY_PIECES = 1_000
"""A battle with more is packed."""

_LARGEST = 4 * MAX_FILE_BYTES
_LEVEL = 7
_LONG = 64  # floats in a list, from which it is kept as bytes
_DOUBLES = "$doubles"
_SCALES = np.array([1000.0, 100.0, 100.0, 1.0])  # of a track's time, x, y and facing
_FIELDS = [field.name for field in fields(Piece)]


@dataclass(frozen=True)
class _Columns:
    """Pieces, field by field. Their models are places in `looks`."""

    looks: tuple[tuple[Model, ...], ...]
    id: tuple[int, ...]
    side: tuple[int, ...]
    squad: tuple[int, ...]
    name: tuple[str, ...]
    x: tuple[float, ...]
    y: tuple[float, ...]
    radius: tuple[float, ...]
    facing: tuple[float, ...]
    models: tuple[int, ...]
    badges: tuple[tuple[str, ...], ...]
    status: tuple[Literal["fighting", "fallen", "gone", "loose"], ...]


@dataclass(frozen=True)
class _Views:
    views: tuple[View, ...]
    pieces: tuple[_Columns, ...]


@dataclass(frozen=True)
class _Events:
    events: tuple[Event, ...]
    tracks: tuple[int, ...]
    """How many each event has."""


def pack(entry: Entry) -> Entry:
    """The entry, which holds whole views, with those, its events and its checkpoint packed."""
    assert entry.view
    views = [entry.view, *(glimpse.view for glimpse in entry.seen if glimpse.view)]
    doubles: dict[bytes, int] = {}
    shown = {"views": [replace(view, pieces=()) for view in views], "pieces": [_columns(v, doubles) for v in views]}
    saved = entry.checkpoint and replace(entry.checkpoint, state=_lifted(entry.checkpoint.state, doubles))
    table, events = _squeezed(encode(shown) + encode(saved) + b"".join(doubles)), pack_events(entry.events)
    opening = split_at_opening(entry.events, entry.view.phases)[1] if entry.view.turn > entry.turn else ()
    packed = Packed(entry.view.turn, table, events, checksum(table, events), bool(saved), opening)
    return replace(entry, events=(), view=None, checkpoint=None, seen=(), packed=packed)


def checksum(table: str, events: str) -> int:
    return zlib.crc32(events.encode(), zlib.crc32(table.encode()))


def unpack_views(packed: Packed) -> list[View]:
    """The onlooker's, and then under fog each side's. Each unpacking raises BadInput, with a phrase."""
    shown = decode(_table_part(packed, 0), _Views)
    if not 0 < len(shown.views) == len(shown.pieces):
        raise BadInput("its packed table has no view")
    return [replace(view, pieces=_pieces(own)) for view, own in zip(shown.views, shown.pieces, strict=True)]


def unpack_checkpoint(packed: Packed) -> Checkpoint | None:
    return decode(_table_part(packed, 1), Checkpoint) if packed.saves else None


def pack_events(events: Sequence[Event]) -> str:
    if not events:
        return ""
    tracks = [track for event in events if event.cue for track in event.cue.tracks]
    bare = list(map(_bare, events))
    counts = [len(event.cue.tracks) if event.cue else 0 for event in events]
    points = np.fromiter(chain.from_iterable(chain.from_iterable(track.points for track in tracks)), np.float64)
    columns = [[track.piece for track in tracks], [len(track.points) for track in tracks]]
    columns += np.rint(points.reshape(-1, 4) * _SCALES).T.tolist()
    # Small steps compress far better than the numbers themselves, and better still with like bytes together.
    steps = np.diff(np.fromiter(chain.from_iterable(columns), np.float64), prepend=0).astype("<i4")
    planes = ((steps << 1) ^ (steps >> 31)).astype("<i4").view(np.uint8).reshape(-1, 4).T
    return _squeezed(encode({"events": bare, "tracks": counts}) + planes.tobytes())


def _bare(event: Event) -> dict[str, Any]:
    """Its fields, with its odds rounded and without its tracks."""
    own = stored_fields(event)
    if event.expected is not None:
        own["expected"] = round(event.expected, ODDS_PLACES)
    if event.cue:
        own["cue"] = stored_fields(replace(event.cue, tracks=()) if event.cue.tracks else event.cue)
    return own


def unpack_events(text: str) -> tuple[Event, ...]:
    if not text:
        return ()
    head, _, planes = _swollen(text).partition(b"\n")
    told = decode(head, _Events)
    try:
        tracks = _tracks(planes, sum(told.tracks))
        spans = pairwise(np.cumsum([0, *told.tracks]).tolist())
        return tuple(
            replace(event, cue=replace(event.cue, tracks=tuple(tracks[first:last])))
            if event.cue and last > first
            else event
            for event, (first, last) in zip(told.events, spans, strict=True)
        )
    except (ValueError, TypeError, OverflowError):
        raise BadInput("its packed moves do not fit its events") from None


def _tracks(planes: bytes, count: int) -> list[Track]:
    folded = np.frombuffer(planes, np.uint8).reshape(4, -1).T.copy().view("<u4").ravel().astype(np.int64)
    numbers = np.cumsum((folded >> 1) ^ -(folded & 1))
    pieces, lengths, points = numbers[:count].tolist(), numbers[count : 2 * count], numbers[2 * count :].reshape(4, -1)
    if len(lengths) != count or lengths.sum() != points.shape[1]:
        raise ValueError
    rows = list(zip(*(points / _SCALES[:, np.newaxis]).tolist(), strict=True))
    spans = pairwise([0, *np.cumsum(lengths).tolist()])
    return [Track(piece, tuple(rows[first:last])) for piece, (first, last) in zip(pieces, spans, strict=True)]


def _columns(view: View, doubles: dict[bytes, int]) -> dict[str, Any]:
    columns = {name: list(map(attrgetter(name), view.pieces)) for name in _FIELDS}
    looks = {models: place for place, models in enumerate(dict.fromkeys(columns["models"]))}
    own = {"looks": list(looks), "models": list(map(looks.__getitem__, columns["models"]))}
    # A checkpoint is likely to hold these very lists, and they are then kept once.
    return columns | own | {axis: _lifted(columns[axis], doubles) for axis in "xy"}


def _pieces(columns: _Columns) -> tuple[Piece, ...]:
    try:
        own = vars(columns) | {"models": [columns.looks[place] for place in columns.models]}
        return tuple(Piece(*row) for row in zip(*(own[name] for name in _FIELDS), strict=True))
    except (ValueError, IndexError):
        raise BadInput("its packed pieces are not whole") from None


def _lifted(data: Any, doubles: dict[bytes, int]) -> Any:
    """Plain data, with each long list of floats put among `doubles`, which gives where its bytes begin."""
    if isinstance(data, dict):
        return {name: _lifted(value, doubles) for name, value in data.items()}
    if isinstance(data, list) and len(data) >= _LONG and type(data[0]) is float and set(map(type, data)) == {float}:
        raw = np.array(data, "<f8").tobytes()
        return {_DOUBLES: [doubles.setdefault(raw, sum(map(len, doubles))), len(data)]}
    return data


def _table_part(packed: Packed, nth: int) -> bytes:
    """As JSON, with its lists of floats put back."""
    parts = _swollen(packed.table).split(b"\n", 2)

    def lowered(data: dict[str, Any]) -> Any:
        if _DOUBLES not in data:
            return data
        start, count = data[_DOUBLES]
        return np.frombuffer(parts[2], "<f8", count, start).tolist()

    try:
        return json.dumps(json.loads(parts[nth], object_hook=lowered)).encode()
    except (ValueError, TypeError, IndexError, OverflowError, RecursionError):
        raise BadInput("its packed table cannot be read") from None


def _squeezed(raw: bytes) -> str:
    return base64.b64encode(zstandard.compress(raw, _LEVEL)).decode()


def _swollen(text: str) -> bytes:
    try:
        frame = base64.b64decode(text)
        if not 0 <= zstandard.frame_content_size(frame) <= _LARGEST:
            raise BadInput("what is packed in it is larger than any step can be")
        return zstandard.decompress(frame)
    except (binascii.Error, zstandard.ZstdError, ValueError):
        raise BadInput("what is packed in it cannot be unpacked") from None
