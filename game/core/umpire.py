"""The umpire's edits, as far as they are the same under any rules: what may be edited, and how it is told."""

from collections.abc import Sequence
from dataclasses import replace

from game.core.events import Cue, Event
from game.core.faults import Refusal
from game.core.orders import Order
from game.core.view import Overlay, Preview, View
from game.core.words.phrasebook import PHRASES

UMPIRE = "umpire"
"""The kind of an edit's event."""

_MOST_NAMED = 6


def vetted(order: Order, view: View, raises_the_dead: bool) -> Order:
    """The order with each of its pieces once, or a Refusal."""
    allowed = ("fighting", "fallen") if raises_the_dead and _deed(order) == "heal" else ("fighting",)
    chosen = tuple(sorted(set(order.pieces)))
    if not {piece.id for piece in view.pieces if piece.status in allowed} >= set(chosen):
        raise Refusal("Choose figures that are fighting on the table.")
    if order.path and len(chosen) > 1:
        raise Refusal("Move one at a time.")
    return replace(order, pieces=chosen)


def preview(order: Order, view: View) -> Preview:
    chosen = set(order.pieces)
    pieces = [piece for piece in view.pieces if piece.id in chosen]
    names = ", ".join(piece.name for piece in pieces) if len(pieces) <= _MOST_NAMED else f"{len(pieces):,} figures"
    ghosts = (
        Overlay("ghost", order.path or ((piece.x, piece.y),), "order", radius=piece.radius, facing=facing)
        for piece in pieces
        for facing in [piece.facing if order.facing is None else order.facing]
    )
    return Preview(f"The umpire {_deed(order)}s {names}.", tuple(ghosts))


def events(order: Order, before: View, after: View, sequel: Sequence[Event]) -> list[Event]:
    """One for each piece, and then those that followed."""
    was, now = ({piece.id: piece for piece in view.pieces} for view in (before, after))
    told, deed = {piece for event in sequel if event.cue for piece in event.cue.falls}, _deed(order)
    edits = []
    for piece in order.pieces:
        falls = was[piece].status != now[piece].status == "fallen" and piece not in told
        names, cue = {"deed": deed, "target": was[piece].name}, Cue("note", falls=(piece,)) if falls else None
        edits.append(PHRASES.event(UMPIRE, names, target=piece, cue=cue))
    return [*edits, *sequel]


def _deed(order: Order) -> str:
    return order.verb.removeprefix("umpire-")
