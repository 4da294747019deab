"""The picture of the table: its map's art, or plain terrain where there is none."""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import numpy as np
import pygame

from game.core.faults import BadInput
from game.core.keys import plain
from game.core.scenario import Scenario
from game.core.shipped import MAPS
from game.core.terrain import Ground, Terrain
from game.files.storage.disk import Stamps, stamps
from game.files.tiled.images import upright
from game.files.tiled.model import KINDS, Map, Marks, Shape, is_picture
from game.files.tiled.parsing import read_map
from game.files.tiled.survey import LINE_WIDTH, survey
from game.paint.ground.map_art import paint_map
from game.paint.ground.plain import COLOURS, plain_picture
from game.paint.ground.scenery import Prop, paint_plots, raise_props

MOST_PIXELS = 16_000_000
"""64 MB. A larger map is drawn with smaller tiles."""


@dataclass(frozen=True)
class _Drawn:
    """A map's picture and terrain, and the state of its files when they were made."""

    sources: tuple[Path, ...]
    stamps: Stamps
    terrain: Terrain
    picture: pygame.Surface
    props: tuple[Prop, ...]


_drawn: dict[tuple[Path, frozenset[tuple[str, str]], tuple[str, ...], bool], _Drawn] = {}
"""The last two maps, the later last."""


def table_picture(scenario: Scenario) -> pygame.Surface:
    """The whole table, opaque, at whatever size suits its art. It is cached and shared: do not draw on it.

    A record outlives its map. If that is gone, damaged or no longer the same ground, the terrain is drawn plainly.
    """
    return _table(scenario, raised=False)[0]


def table_and_props(scenario: Scenario) -> tuple[pygame.Surface, tuple[Prop, ...]]:
    """As `table_picture`, but whatever can stand up is left out of the picture, and given as props."""
    return _table(scenario, raised=True)


def map_picture(tiled: Map, kinds: Mapping[str, str] = {}) -> pygame.Surface:
    """A map as it lies on the table, over its background colour or grass. Raises BadInput if an image is damaged."""
    width, height = tiled.grid.size
    scale = min(1.0, math.sqrt(MOST_PIXELS / (width * height)))
    # Tiles of a whole number of pixels meet exactly.
    scale = math.floor(scale * tiled.grid.tile_width) / tiled.grid.tile_width or scale
    canvas = pygame.Surface((max(round(width * scale), 1), max(round(height * scale), 1)), depth=32)
    canvas.fill(f"#{tiled.background}" if tiled.background else COLOURS[Ground.OPEN])
    paint_map(tiled, canvas, scale)
    for layer in tiled.layers:
        general = layer.general_marks(kinds)
        for shape in layer.shapes if layer.visible else ():
            marks = shape.marks if shape.zone else shape.marks.over(general)
            if marks != Marks() and shape.visible and shape.form not in ("tile", "point", "text"):
                _wash(canvas, shape, KINDS.get(plain(marks.terrain)), scale, tiled.pixels_per_inch * scale)
    return canvas


def map_and_props(tiled: Map, kinds: Mapping[str, str] = {}) -> tuple[pygame.Surface, tuple[Prop, ...]]:
    """As `map_picture`, but whatever can stand up is left out of the picture, and given as props."""
    flat, props = raise_props(tiled)
    picture = map_picture(flat, kinds)
    paint_plots(picture, props, picture.width / tiled.inches[0])
    return picture, props


def _table(scenario: Scenario, raised: bool) -> tuple[pygame.Surface, tuple[Prop, ...]]:
    if scenario.map:
        with suppress(BadInput, OSError, MemoryError):
            if is_picture(path := MAPS / scenario.map):
                return _stretched(path, stamps([path]), scenario.terrain.width / scenario.terrain.height), ()
            drawn = _draw(path, scenario.map_kinds, scenario.map_hidden, raised)
            if _same_ground(drawn.terrain, scenario.terrain):
                return drawn.picture, drawn.props
    return _plain_picture(scenario.terrain), ()


def _draw(path: Path, kinds: Mapping[str, str], hidden: tuple[str, ...], raised: bool) -> _Drawn:
    key = path, frozenset(kinds.items()), hidden, raised
    drawn = _drawn.pop(key, None)
    if drawn is None or drawn.stamps != stamps(drawn.sources):
        tiled = read_map(path)
        shown = replace(tiled, layers=tuple(layer for layer in tiled.layers if set(hidden).isdisjoint(layer.names)))
        picture, props = map_and_props(shown, kinds) if raised else (map_picture(shown, kinds), ())
        drawn = _Drawn(tiled.sources, stamps(tiled.sources), survey(tiled, kinds), picture, props)
    for older in list(_drawn)[:-1]:
        _drawn.pop(older, None)
    _drawn[key] = drawn
    return drawn


@lru_cache(maxsize=1)
def _stretched(path: Path, stamp: Stamps, aspect: float) -> pygame.Surface:
    """A picture in the table's shape, with as many pixels as it came with. `stamp` is only for the cache."""
    photograph = upright(path)
    height = math.sqrt(min(photograph.width * photograph.height, MOST_PIXELS) / aspect)
    size = max(round(height * aspect), 1), max(round(height), 1)
    picture = pygame.Surface(size, depth=32)
    picture.blit(pygame.image.frombytes(photograph.resize(size).tobytes(), size, "RGB"))
    return picture


def _same_ground(first: Terrain, second: Terrain) -> bool:
    return (
        (first.width, first.height) == (second.width, second.height)
        and np.array_equal(first.ground, second.ground)
        and np.array_equal(first.elevation, second.elevation)
    )


@lru_cache(maxsize=2)
def _plain_picture(terrain: Terrain) -> pygame.Surface:
    return plain_picture(terrain)


def _wash(canvas: pygame.Surface, shape: Shape, kind: Ground | None, scale: float, inch: float) -> None:
    """Colour a shape that marks terrain or a height: it has no art, and nobody should meet an unseen wall."""
    if len(shape.outline) < 2:
        return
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
    canvas.blit(wash, box)
