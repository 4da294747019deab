"""Pieces on the table, with their badges and the rings that mark them out."""

import itertools
from collections.abc import Iterable, Mapping
from functools import lru_cache

import pygame

from game.core.view import Piece
from game.paint.camera import Camera
from game.paint.lettering import Colour
from game.paint.miniatures import badge, miniature
from game.paint.strokes import disc

Pose = tuple[float, float, float]
"""x, y and facing."""

_Laid = tuple[pygame.Surface, tuple[float, float]]
_Look = tuple[Piece, float, pygame.Surface, float, float, list[tuple[pygame.Surface, float, float]]]
"""A piece and a facing; its sprite, with how far up and left of the piece that starts; and its badges likewise."""

_OVERHANG = 2.5  # inches that a pike or a wing may reach beyond its base
_BADGES_FROM = 3.5  # pixels of radius


def paint_pieces(
    surface: pygame.Surface,
    camera: Camera,
    pieces: Iterable[Piece],
    poses: Mapping[int, Pose] | None = None,
    rings: Mapping[int, Colour] | None = None,
) -> None:
    """The fallen, then the standing. `poses` puts pieces elsewhere and `rings` marks them, both by id."""
    poses, rings = poses or {}, rings or {}
    scale, (left, top), shown = camera.scale, camera.origin, camera.shown()
    west, north, east, south = shown.left, shown.top, shown.right, shown.bottom
    looks = _looks(scale)
    fallen: list[_Laid] = []
    marks: list[_Laid] = []
    standing: list[_Laid] = []
    badges: list[_Laid] = []
    # This loop is most of a frame in a large battle, so it calls nothing for a piece that looks as it did.
    for piece in pieces:
        number, status = piece.id, piece.status
        x, y, facing = poses.get(number) or (piece.x, piece.y, piece.facing)
        reach = 2 * piece.radius + _OVERHANG
        if status == "gone" or not (west - reach < x < east + reach and north - reach < y < south + reach):
            continue
        look = looks.get(number)
        if look is None or look[0] is not piece or look[1] != facing:
            look = looks[number] = _look(piece, facing, scale)
        _, _, sprite, dx, dy, signs = look
        x, y = left + x * scale, top + y * scale
        (fallen if status == "fallen" else standing).append((sprite, (x - dx, y - dy)))
        for sign, dx, dy in signs:
            badges.append((sign, (x - dx, y - dy)))
        if number in rings and status != "fallen":
            ring = _ring(piece.radius * scale, rings[number], camera)
            marks.append((ring, (x + 0.5 - ring.width // 2, y + 0.5 - ring.height // 2)))
    for layer in (fallen, marks, standing, badges):
        surface.fblits(layer)


@lru_cache(maxsize=2)
def _looks(scale: float) -> dict[int, _Look]:
    """How each piece was last drawn at this scale, by its id."""
    return {}


def _look(piece: Piece, facing: float, scale: float) -> _Look:
    down = piece.status == "fallen"
    sprite = miniature(piece.models, piece.side, piece.radius, facing, scale, fallen=down)
    signs = _badges(piece, scale) if piece.badges and not down and piece.radius * scale >= _BADGES_FROM else []
    return piece, facing, sprite, sprite.width // 2 - 0.5, sprite.height // 2 - 0.5, signs


def _ring(radius: float, colour: Colour, camera: Camera) -> pygame.Surface:
    width = max(2, round(min(0.14 * camera.scale + 0.07 * radius, camera.frame.height / 180)))
    return disc(round(radius) + width + 1, (*colour, 255), (20, 16, 10, 150), 1)


def _badges(piece: Piece, scale: float) -> list[tuple[pygame.Surface, float, float]]:
    """Round the rim from the top right, whichever way the piece faces."""
    radius = piece.radius * scale
    size = round(max(9, min(0.42 * scale + 0.2 * radius, 0.25 * scale + 12 + 0.15 * radius)))
    places = (pygame.Vector2(0, -radius).rotate(40 - n * min(85, 62 * size / radius)) for n in itertools.count())
    return [(badge(name, size), size / 2 - x, size / 2 - y) for name, (x, y) in zip(piece.badges, places, strict=False)]
