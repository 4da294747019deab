"""Still pictures of a recorded turn, with the marks that tell what happened in it."""

from collections import defaultdict
from collections.abc import Sequence

import pygame
from PIL import Image

from game.core.geometry import Point, centre, distance
from game.core.scenario import Scenario
from game.core.view import Overlay, Piece, View
from game.record.record import Turn

_LEAST_MARCH = 3.0  # inches that earn a squad an arrow
_MOST_NAMES = 30


def frame_size(scenario: Scenario, width: int) -> tuple[int, int]:
    """A picture's size: the table's shape, unless that is very tall or very flat."""
    shape = scenario.terrain.height / scenario.terrain.width
    return width, round(width * min(max(shape, 0.45), 0.7))


def standing(view: View) -> list[Point]:
    return [(piece.x, piece.y) for piece in view.pieces if piece.status == "fighting"]


def squad_names(view: View) -> list[Overlay]:
    """Each squad's name, over its topmost figure."""
    squads = _squads(view.pieces)
    names = []
    for card in view.cards if len(squads) <= _MOST_NAMES else ():
        if members := squads.get(card.squad):
            top = min(members, key=lambda piece: piece.y - piece.radius)
            names.append(Overlay("label", ((top.x, top.y - top.radius - 1.4),), label=card.name))
    return names


def marches(turn: Turn) -> list[Overlay]:
    """An arrow for each squad that moved, from where its survivors began."""
    began = {piece.id: piece for piece in turn.before.pieces if piece.status == "fighting"}
    arrows = []
    for members in _squads([piece for piece in turn.after.pieces if piece.id in began]).values():
        start = centre([(began[piece.id].x, began[piece.id].y) for piece in members])
        end = centre([(piece.x, piece.y) for piece in members])
        if distance(start, end) >= _LEAST_MARCH:
            arrows.append(Overlay("route", (start, end), "faint"))
    return arrows


def as_image(surface: pygame.Surface, mode: str = "RGB") -> Image.Image:
    return Image.frombytes(mode, surface.size, pygame.image.tobytes(surface, "RGBA" if mode == "RGBA" else "RGB"))


def _squads(pieces: Sequence[Piece]) -> dict[int, list[Piece]]:
    squads = defaultdict(list)
    for piece in pieces:
        if piece.status == "fighting":
            squads[piece.squad].append(piece)
    return squads
