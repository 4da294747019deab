"""Pieces on the table, with their badges and the rings that mark them out."""

from collections.abc import Iterable, Mapping

import pygame

from game.core.view import Piece
from game.paint.camera import Camera
from game.paint.lettering import Colour
from game.paint.miniatures import badge, miniature
from game.paint.strokes import disc, stamp

Pose = tuple[float, float, float]
"""x, y and facing."""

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
    fallen, marks, standing, badged = [], [], [], []
    for piece in pieces:
        x, y, facing = poses.get(piece.id) or (piece.x, piece.y, piece.facing)
        reach = 2 * piece.radius + _OVERHANG
        if piece.status == "gone" or not (west - reach < x < east + reach and north - reach < y < south + reach):
            continue
        down = piece.status == "fallen"
        sprite = miniature(piece.models, piece.side, piece.radius, facing, scale, fallen=down)
        across, along = round(left + x * scale), round(top + y * scale)
        laid = (sprite, (across - sprite.width // 2, along - sprite.height // 2))
        if down:
            fallen.append(laid)
            continue
        standing.append(laid)
        if piece.id in rings:
            marks.append((_ring(piece.radius * scale, rings[piece.id], camera), (across, along)))
        if piece.badges and piece.radius * scale >= _BADGES_FROM:
            badged.append((piece, across, along))
    surface.fblits(fallen)
    for ring, at in marks:
        stamp(surface, ring, at)
    surface.fblits(standing)
    for piece, across, along in badged:
        _badges(surface, piece, across, along, scale)


def _ring(radius: float, colour: Colour, camera: Camera) -> pygame.Surface:
    width = max(2, round(min(0.14 * camera.scale + 0.07 * radius, camera.frame.height / 180)))
    return disc(round(radius) + width + 1, (*colour, 255), (20, 16, 10, 150), 1)


def _badges(surface: pygame.Surface, piece: Piece, across: int, along: int, scale: float) -> None:
    """Round the rim from the top right, whichever way the piece faces."""
    radius = piece.radius * scale
    size = round(max(9, min(0.42 * scale + 0.2 * radius, 0.25 * scale + 12 + 0.15 * radius)))
    for n, name in enumerate(piece.badges):
        out = pygame.Vector2(0, -radius).rotate(40 - n * min(85, 62 * size / radius))
        stamp(surface, badge(name, size), (across + out.x, along + out.y))
