"""Under fog, an unseen squad in a view: no figures, and a marker where it was last seen (T27)."""

from dataclasses import replace
from typing import Any

from game.core.geometry import centre
from game.core.view import UNSEEN, Card, Overlay, Piece
from game.table.compiler.compiling import columns
from game.table.squads.position import Position


def fogged(
    known: Position[Any], pieces: tuple[Piece, ...], cards: tuple[Card, ...]
) -> tuple[tuple[Piece, ...], tuple[Card, ...], list[Overlay]]:
    """From the pieces and the cards of a battle as its observer supposes it."""
    bases, traces = columns(known.table.bases), columns(known.table.memory.traces)[["seen", "x", "y"]].tolist()
    unseen = (bases["unseen"] & (bases["side"] != known.observer)).tolist()
    shown, ghosts = list(pieces), dict[int, list[Piece]]()
    for piece in (piece for piece in pieces if unseen[piece.id] and piece.status != "fallen"):
        _, x, y = traces[piece.id]
        shown[piece.id] = replace(piece, x=x, y=y, facing=0.0, badges=(UNSEEN,), status="gone")
        ghosts.setdefault(piece.squad, []).extend([shown[piece.id]] * (piece.status == "fighting"))
    told, markers = [], []
    for card in cards:
        if figures := ghosts.get(card.squad):
            turn, radius, places = traces[figures[0].id][0], figures[0].radius, tuple((p.x, p.y) for p in figures)
            note = f"Last seen in turn {turn}, as it then was." if turn else "Not yet seen."
            card = replace(card, unseen=True, notes=(note, *card.notes))
            if turn:
                markers.append(Overlay("ghost", places, "memory", radius=radius, squad=card.squad))
                markers.append(
                    Overlay("label", (centre(places),), "memory", f"{card.name}? turn {turn}", squad=card.squad)
                )
        told.append(card)
    return tuple(shown), tuple(told), markers
