"""The picture of the table: its map's art, or plain terrain where there is none."""

import math
from functools import lru_cache
from pathlib import Path

import pygame

from game.core.faults import BadInput
from game.core.keys import plain
from game.core.scenario import Scenario
from game.core.shipped import MAPS
from game.core.terrain import Ground, Terrain
from game.files.tiled.model import KINDS, Layer, Map, Marks, Shape
from game.files.tiled.parsing import read_map
from game.files.tiled.survey import LINE_WIDTH
from game.paint.map_art import paint_map
from game.paint.plain_ground import COLOURS, plain_picture

MOST_PIXELS = 16_000_000
"""64 MB. A larger map is drawn with smaller tiles."""

Stamps = tuple[tuple[Path, int, int], ...]

_pictures: dict[Path, tuple[Stamps, tuple[float, float], pygame.Surface]] = {}
"""The last two maps drawn, each with the state of its files and its size in inches."""


def table_picture(scenario: Scenario) -> pygame.Surface:
    """The whole table, opaque, at whatever size suits its art. It is cached and shared: do not draw on it.

    If the map is gone, cannot be read or is no longer the size of the table, the terrain is drawn plainly.
    """
    terrain = scenario.terrain
    if scenario.map:
        try:
            inches, picture = _map_picture(MAPS / scenario.map)
        except (BadInput, OSError, MemoryError):
            return _plain_picture(terrain)
        if math.dist(inches, (terrain.width, terrain.height)) < 0.01:
            return picture
    return _plain_picture(terrain)


def map_picture(tiled: Map) -> pygame.Surface:
    """A map as it lies on the table, over its background colour or grass. Raises BadInput if an image is damaged."""
    width, height = tiled.grid.size
    scale = min(1.0, math.sqrt(MOST_PIXELS / (width * height)))
    # Tiles of a whole number of pixels meet exactly.
    scale = math.floor(scale * tiled.grid.tile_width) / tiled.grid.tile_width or scale
    canvas = pygame.Surface((max(round(width * scale), 1), max(round(height * scale), 1)), depth=32)
    canvas.fill(f"#{tiled.background}" if tiled.background else COLOURS[Ground.OPEN])
    paint_map(tiled, canvas, scale)
    for layer in tiled.layers:
        for shape in layer.shapes if layer.visible else ():
            _paint_marked_shape(canvas, shape, layer, scale, tiled.pixels_per_inch * scale)
    return canvas


def _map_picture(path: Path) -> tuple[tuple[float, float], pygame.Surface]:
    known = _pictures.pop(path, None)
    if known is None or known[0] != _stamps(tuple(source for source, _, _ in known[0])):
        tiled = read_map(path)
        known = _stamps(tiled.sources), tiled.inches, map_picture(tiled)
    for older in list(_pictures)[:-1]:
        del _pictures[older]
    _pictures[path] = known
    return known[1:]


def _stamps(paths: tuple[Path, ...]) -> Stamps:
    return tuple((path, (status := path.stat()).st_mtime_ns, status.st_size) for path in paths)


@lru_cache(maxsize=2)
def _plain_picture(terrain: Terrain) -> pygame.Surface:
    return plain_picture(terrain)


def _paint_marked_shape(canvas: pygame.Surface, shape: Shape, layer: Layer, scale: float, inch: float) -> None:
    """Wash a shape that marks terrain with its colour: it has no art, and nobody should meet an unseen wall."""
    marks = shape.marks
    for general in () if shape.zone else layer.marks:
        marks = marks.over(general)
    if marks == Marks() or not shape.visible or shape.form in ("tile", "point", "text") or len(shape.outline) < 2:
        return
    kind = KINDS.get(plain(marks.terrain))
    colour, alpha = ((236, 228, 160), 60) if kind is None else (COLOURS[kind], 190)
    points = [pygame.Vector2(point) * scale for point in shape.outline]
    line = max(round(inch * (LINE_WIDTH if shape.form == "polyline" else 0.1)), 1)
    box = pygame.Rect(points[0], (1, 1)).unionall([pygame.Rect(point, (1, 1)) for point in points])
    box = box.inflate(2 * line, 2 * line).clip(canvas.get_rect())
    wash = pygame.Surface(box.size, pygame.SRCALPHA)
    points = [point - box.topleft for point in points]
    if shape.form == "polyline" or len(points) < 3:
        pygame.draw.lines(wash, (*colour, alpha), False, points, line)
    else:
        pygame.draw.polygon(wash, (*colour, alpha), points)
        pygame.draw.lines(wash, (*(channel // 2 for channel in colour), 200), True, points, line)
    wash.set_alpha(round(255 * layer.opacity))
    canvas.blit(wash, box)
