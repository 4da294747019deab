"""A step, packed with the whole table, so that it opens without the steps before it."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from game.core.columns import column, defaults
from game.core.faults import BadInput
from game.core.openings import split_at_opening
from game.core.view import Card, Piece, View, ViewInColumns
from game.record.decoding import decode
from game.record.format import Checkpoint, Entry, Packed, stored_fields
from game.record.packing.events import pack_events
from game.record.packing.frames import Column, Frame, unfolded

MANY_PIECES = 1_000
"""A battle with more is packed."""


def pack(entry: Entry, views: Sequence[ViewInColumns]) -> Entry:
    """The entry with its events and its checkpoint packed, and the onlooker's view and then any side's."""
    frame, now = Frame(), views[0].rest
    shown = [_view(frame, view) for view in views]
    saved = entry.checkpoint and replace(entry.checkpoint, state=frame.plain(entry.checkpoint.state))
    table, events = frame.text(shown, saved), pack_events(entry.events)
    opening = split_at_opening(entry.events, now.phases)[1] if now.turn > entry.turn else ()
    packed = Packed(now.turn, table, events, checksum(table, events), bool(saved), opening)
    return replace(entry, events=(), checkpoint=None, packed=packed)


def checksum(table: str, events: str) -> int:
    return zlib.crc32(events.encode(), zlib.crc32(table.encode()))


def unpack_views(packed: Packed) -> list[View]:
    """The onlooker's, and then under fog each side's. Each unpacking raises BadInput, with a phrase."""
    if not (views := decode(unfolded(packed.table, 0, 2), list[View])):
        raise BadInput("its packed table has no view")
    return views


def unpack_checkpoint(packed: Packed) -> Checkpoint | None:
    return decode(unfolded(packed.table, 1, 2), Checkpoint) if packed.saves else None


def _view(frame: Frame, view: ViewInColumns) -> dict[str, object]:
    ways: dict[str, Callable[[Any], Column]] = {"name": list} | dict.fromkeys(("models", "badges", "status"), frame.few)
    pieces = {name: ways.get(name, frame.numbers)(view.pieces[name]) for name in defaults(Piece)}
    cards = {name: frame.few(column(view.rest.cards, name)) for name in ("notes", "gauges")}
    cards |= {name: column(view.rest.cards, name) for name in ("squad", "name", "count")}
    own = {"pieces": frame.objects(pieces), "cards": frame.instances(Card, view.rest.cards, **cards)}
    return stored_fields(view.rest) | own
