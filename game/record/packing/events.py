"""A step's events, by columns."""

from collections.abc import Callable, Iterable, Sequence, Sized
from itertools import chain
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from game.core.columns import Key, column, distinct
from game.core.events import Cue, Event, Track, TrackTable
from game.core.geometry import Point
from game.core.view import Overlay
from game.record.decoding import decode
from game.record.format import stored_odds
from game.record.packing.frames import Column, Frame, unfolded

Held = TypeVar("Held")

_TRACK_SCALES = np.array([1000.0, 100.0, 100.0, 1.0])  # of a point's time, x, y and facing


def pack_events(events: Sequence[Event]) -> str:
    if not events:
        return ""
    frame, cues = Frame(), column(events, "cue")
    odds, places = distinct(column(events, "expected"))
    numbers, numbered = _alike(column(events, "numbers"), lambda held: tuple(held.items()))
    packed = frame.instances(
        Event,
        events,
        **{name: column(events, name) for name in ("text", "actor", "target")},
        dice=frame.few(column(events, "dice")),
        terms=frame.picks(*_alike(column(events, "terms"), tuple)),
        expected=frame.picks(list(map(stored_odds, odds)), places),
        numbers=frame.picks(list(map(dict, numbers)), numbered),
        cue=frame.some(cues, _cues(frame, list(filter(None, cues)))),
    )
    return frame.text(packed)


def unpack_events(text: str) -> tuple[Event, ...]:
    return decode(unfolded(text, 0, 1), tuple[Event, ...]) if text else ()


def _cues(frame: Frame, cues: Sequence[Cue]) -> Column:
    tracks, templates, landings = (column(cues, name) for name in ("tracks", "template", "landing"))
    flights = column(cues, "flight")
    return frame.instances(
        Cue,
        cues,
        tracks=frame.runs(_lengths(tracks), _tracks(frame, tracks)),
        flight=_points(frame, flights),
        template=frame.runs(_lengths(templates), _overlays(frame, list(chain.from_iterable(templates)))),
        landing=frame.some(landings, _overlays(frame, list(filter(None, landings)))),
    )


def _tracks(frame: Frame, moves: Iterable[Sequence[Track]]) -> Column:
    tables = [TrackTable.of(()), *map(TrackTable.of, filter(None, moves))]
    pieces, lengths, points = (np.concatenate(column(tables, name)) for name in ("pieces", "lengths", "points"))
    # Adding 0 turns -0 into 0, which an integer can keep.
    rounded = np.rint(points * _TRACK_SCALES) / _TRACK_SCALES + 0.0
    return frame.objects({"piece": frame.numbers(pieces), "points": frame.runs(lengths, frame.tuples(rounded))})


def _overlays(frame: Frame, overlays: Sequence[Overlay]) -> Column:
    return frame.instances(Overlay, overlays, points=_points(frame, column(overlays, "points")))


def _points(frame: Frame, lines: Sequence[Sequence[Point]]) -> Column:
    table = np.fromiter(chain.from_iterable(chain.from_iterable(lines)), np.float64).reshape(-1, 2)
    return frame.runs(_lengths(lines), frame.tuples(table))


def _lengths(lists: Sequence[Sized]) -> NDArray[np.int64]:
    return np.fromiter(map(len, lists), np.int64, len(lists))


def _alike(values: list[Held], key: Callable[[Held], Key]) -> tuple[list[Key], NDArray[np.int64]]:
    """As `distinct`, for values that are slow to compare but are mostly the very same objects."""
    ids = list(map(id, values))
    keys, places = distinct(map(key, dict(zip(ids, values, strict=True)).values()))
    return keys, np.take(places, distinct(ids)[1])
