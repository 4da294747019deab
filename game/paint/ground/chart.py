"""A table's picture with the terrain that the rules see marked on it, and a key."""

import numpy as np
import pygame
from numpy.typing import NDArray

from game.core.geometry import centre
from game.core.terrain import CELL, Ground, Terrain
from game.paint.lettering import Colour, letter, shorten

# Brighter than nature, to stand out from any map's own art.
INKS: dict[Ground, Colour] = {
    Ground.ROAD: (255, 226, 140),
    Ground.ROUGH: (236, 132, 40),
    Ground.FORD: (110, 240, 240),
    Ground.WOODS: (40, 220, 80),
    Ground.HEDGE: (226, 110, 230),
    Ground.WATER: (40, 90, 255),
    Ground.WALL: (240, 40, 50),
}
_CONTOUR: Colour = (60, 36, 16)
_ZONE: Colour = (255, 255, 255)
_PAPER: Colour = (20, 19, 16)
_TEXT = 16
_LINE = 28


def chart(picture: pygame.Surface, terrain: Terrain, width: int) -> pygame.Surface:
    """The table `width` pixels wide: each kind of ground hatched and outlined, contours, zones, and the key below."""
    scale = width / terrain.width
    table = pygame.transform.smoothscale(picture, (width, max(round(terrain.height * scale), 1)))
    _mark_ground(table, terrain, scale)
    for name, zone in terrain.zones.items():
        pygame.draw.lines(table, _ZONE, True, [(x * scale, y * scale) for x, y in zone], 2)
        tag = letter(shorten(name, _TEXT, True, 240), _TEXT, _ZONE, bold=True)
        box = tag.get_rect(center=pygame.Vector2(centre(zone)) * scale).clamp(table.get_rect())
        pygame.draw.rect(table, _PAPER, box.inflate(10, 2), border_radius=4)
        table.blit(tag, box)
    return _with_key(table, terrain)


def _mark_ground(table: pygame.Surface, terrain: Terrain, scale: float) -> None:
    x, y = np.ogrid[: table.width, : table.height]
    rows, columns = terrain.ground.shape
    cells = tuple(
        np.minimum((along + 0.5) / scale / CELL, count - 1).astype(np.intp)
        for along, count in ((y, rows), (x, columns))
    )
    ground, hatched = terrain.ground[cells], (x % 8 + y % 8).astype(np.uint8) % 8 < 2
    inked = hatched | _edges(ground)
    pixels = pygame.surfarray.pixels3d(table)
    for kind, ink in INKS.items():
        pixels[inked & (ground == kind)] = ink
    pixels[_edges(terrain.elevation[cells])] = _CONTOUR


def _edges(values: NDArray[np.integer]) -> NDArray[np.bool_]:
    """The pixels beside one of another value."""
    padded = np.pad(values, 1, "edge")
    neighbours = padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:]
    return np.asarray(np.any([values != neighbour for neighbour in neighbours], axis=0))


def _with_key(table: pygame.Surface, terrain: Terrain) -> pygame.Surface:
    entries: list[tuple[Colour | None, str]] = [(None, f'{terrain.width:g}" by {terrain.height:g}"')]
    entries += [(INKS.get(Ground[kind.upper()]), f"{kind} {area:,g} sq in") for kind, area in terrain.areas().items()]
    if terrain.elevation.any():
        entries.append((_CONTOUR, f"elevation {terrain.elevation.min()} to {terrain.elevation.max()}"))
    places, x, y = [], 12, table.height + 8
    for ink, words in entries:
        tag = letter(words, _TEXT, _ZONE)
        length = tag.width + (22 if ink else 0)
        if x > 12 and x + length > table.width:
            x, y = 12, y + _LINE
        places.append((ink, tag, x, y))
        x += length + 24
    sheet = pygame.Surface((table.width, y + _LINE + 4), depth=32)
    sheet.fill(_PAPER)
    sheet.blit(table)
    for ink, tag, x, y in places:
        if ink:
            sheet.fill(_ZONE, (x, y + 4, 16, 16))
            sheet.fill(ink, (x + 1, y + 5, 14, 14))
        sheet.blit(tag, (x + (22 if ink else 0), y))
    return sheet
