"""Trees, rocks, walls and buildings, which stand among the figures in place of the tiles that show them."""

import math
import tomllib
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from game.core.geometry import Point, bearing, centre, distance
from game.core.view import Model
from game.files.tiled.model import Layer, Map, Shape, Tileset
from game.paint.camera import Camera
from game.paint.lettering import Colour
from game.paint.models.paints import Dress
from game.paint.models.parts import FOLDER, build
from game.paint.models.shading import RISE
from game.paint.models.sprites import SPRITES, Miniature, miniature, stance_of

Standing = tuple[float, pygame.Surface, float, float]
"""How far south a prop stands, its sprite, and that one's corner in pixels from the table's."""

MOST_PROPS = 6000
"""A layer that would bring a map past this many is left flat."""

_PLOT = (176, 160, 164)
_FADED = 84  # of 255
_CHEST = 0.55  # inches up the screen from a figure's base
_WAYS = ("north", "east", "south", "west")


class Prop(NamedTuple):
    """A model at a place on the table."""

    model: Model
    x: float
    y: float
    size: float = 1.0
    facing: int = 0
    variant: int = 0


def raise_props(tiled: Map) -> tuple[Map, tuple[Prop, ...]]:
    """The map without those tiles of the shipped tilesets that have a model, and the models in their places."""
    props: list[Prop] = []
    layers = []
    square = tiled.grid.orientation == "orthogonal" and tiled.grid.tile_width == tiled.grid.tile_height == 48
    for layer in tiled.layers:
        if square and layer.gids is not None and layer.visible and layer.opacity == 1:
            gids = layer.gids.copy()
            found = [prop for tileset in tiled.tilesets for prop in _raised(tiled, layer, tileset, gids)]
            if len(props) + len(found) <= MOST_PROPS:
                props += found
                layer = replace(layer, gids=gids)
        elif layer.shapes and layer.visible and layer.opacity == 1:
            stood = {shape: prop for shape in layer.shapes if (prop := _stood(tiled, shape))}
            if len(props) + len(stood) <= MOST_PROPS:
                props += stood.values()
                layer = replace(layer, shapes=tuple(shape for shape in layer.shapes if shape not in stood))
        layers.append(layer)
    return replace(tiled, layers=tuple(layers)), tuple(props)


def paint_plots(picture: pygame.Surface, props: Iterable[Prop], scale: float) -> None:
    """Darken the ground under buildings, so that it shows where they stand when they fade."""
    for prop in props:
        plot = build(prop.model).traits.get("plot", (1, 1))
        if max(plot) > 1:
            shade = pygame.Surface([(length - 0.2) * prop.size * scale + 2 for length in plot], depth=32)
            shade.fill("white")  # which turning spreads to the corners, and which darkens nothing
            shade.fill(_PLOT, shade.get_rect().inflate(-2, -2))
            shade = pygame.transform.rotate(shade, -prop.facing)
            box = shade.get_rect(center=(prop.x * scale, prop.y * scale))
            picture.blit(shade, box, special_flags=pygame.BLEND_RGB_MULT)


class Scenery:
    """A table's props, under a veil of night or mist if there is one."""

    def __init__(self, props: Sequence[Prop] = (), veil: tuple[Colour, float] = ((0, 0, 0), 0.0)) -> None:
        self._props = sorted(props, key=lambda prop: prop.x)
        kinds: dict[tuple[Miniature, int], int] = {}
        boxes, self._kind_of, self._depths = [], [], []
        self._hiding: dict[tuple[int, int], list[int]] = defaultdict(list)
        """For each square inch, the props that would hide a figure who stood there."""
        for number, prop in enumerate(self._props):
            figure = miniature(prop.model, Dress(person=prop.variant, veil=veil), prop.size)
            self._kind_of.append(kinds.setdefault((figure, prop.facing), len(kinds)))
            box, depth = _covered(prop)
            boxes.append((box.left, box.top, box.right, box.bottom))
            self._depths.append(depth)
            for x in range(round(box.left), round(box.right)):
                for y in range(round(box.top + _CHEST), math.ceil(depth)):
                    self._hiding[x, y].append(number)
        self._kinds, self._boxes = list(kinds), np.array(boxes).reshape(-1, 4).T

    def standing(self, camera: Camera, places: Iterable[Point]) -> list[Standing]:
        """The props that are in sight. Those that would hide one of the places are faded."""
        shown, (west, north, east, south) = camera.shown().inflate(6, 6), self._boxes
        seen = np.flatnonzero((east > shown.left) & (west < shown.right) & (south > shown.top) & (north < shown.bottom))
        if not len(seen):
            return []
        squares = self._hiding.keys() & {(int(x), int(y)) for x, y in places}
        faded = {number for square in squares for number in self._hiding[square]}
        scale, sprites = camera.scale, {}
        standing: list[Standing] = []
        for number in seen.tolist():
            kind, (_, x, y, *_) = self._kind_of[number], self._props[number]
            if kind not in sprites:
                figure, facing = self._kinds[kind]
                sprites[kind] = SPRITES.get(figure, stance_of("stand", facing, camera.plan), scale)
            surface, dx, dy, _, _ = sprites[kind]
            surface = _faded(surface) if number in faded else surface
            standing.append((self._depths[number], surface, x * scale + dx, y * scale + dy))
        return standing


def _covered(prop: Prop) -> tuple[pygame.FRect, float]:
    """The box in inches that a prop covers on the screen, and how far south it stands."""
    traits = build(prop.model).traits
    width, depth = (prop.size * length for length in traits.get("plot", traits.get("room", (1, 1))))
    up = RISE * prop.size * traits.get("height", 1)
    if "plot" in traits:
        along, across = (abs(part) for part in pygame.Vector2(1, 0).rotate(prop.facing))
        width, depth = width * along + depth * across, width * across + depth * along
        return pygame.FRect(prop.x - width / 2, prop.y - depth / 2 - up, width, depth + up), prop.y + depth / 2 - 0.5
    return pygame.FRect(prop.x - width / 2, prop.y - up, width, up + 0.3), prop.y


@lru_cache(maxsize=48)
def _faded(sprite: pygame.Surface) -> pygame.Surface:
    faded, film = sprite.copy(), pygame.Surface(sprite.size, pygame.SRCALPHA)
    film.fill((_FADED,) * 4)
    faded.blit(film, special_flags=pygame.BLEND_RGBA_MULT)
    return faded


@cache
def _tilesets() -> dict[str, dict[str, Any]]:
    return tomllib.loads((FOLDER / "scenery.toml").read_text(encoding="utf-8"))


def _shipped(tileset: Tileset) -> dict[str, Any] | None:
    """What scenery.toml says of a tileset, if it is one of those."""
    kind, sheet = _tilesets().get(tileset.name), tileset.sheet
    known = kind and sheet and (sheet.path.stem, [sheet.width, sheet.height]) == (tileset.name, kind["sheet"])
    return kind if known else None


def _stood(tiled: Map, shape: Shape) -> Prop | None:
    """The model for a tile object. One that is flipped, stretched or of no likely size is left as it is."""
    tile = tiled.tile(shape.gid) if shape.gid and shape.visible and shape.opacity == 1 else None
    kind = _shipped(tile.tileset) if tile else None
    if not (tile and kind) or shape.gid - tile.tileset.first >= len(kind.get("objects", ())):
        return None
    corners = [(x / tiled.pixels_per_inch, y / tiled.pixels_per_inch) for x, y in shape.outline]
    size, other = (round(distance(corners[0], corner) * 48 / tile.box[2], 2) for corner in corners[1::2])
    if abs(size - other) > 0.05 or not 0.2 <= size <= 4:
        return None
    model = kind["objects"][shape.gid - tile.tileset.first]
    return Prop((model,), *centre(corners), size, round(bearing(corners[3], corners[0])))


def _raised(tiled: Map, layer: Layer, tileset: Tileset, gids: NDArray[np.uint32]) -> Iterator[Prop]:
    """The props for one tileset's tiles, which are rubbed out of `gids`. A flipped or turned tile is left as it is."""
    kind, sheet = _shipped(tileset), tileset.sheet
    if not kind or not sheet or "objects" in kind:
        return
    columns, size = sheet.width // tileset.tile_size[0], tiled.inches_per_tile
    numbers = gids.astype(np.int64) - tileset.first
    own = (numbers >= 0) & (numbers < columns * (sheet.height // tileset.tile_size[1]))

    def place(column: float, row: float) -> Point:
        return column * size + layer.offset[0] / tiled.pixels_per_inch, row * size + layer.offset[
            1
        ] / tiled.pixels_per_inch

    for model, (column, row, width, height) in kind.get("stamps", {}).items():
        stamp = (row + np.arange(height + 2))[:, None] * columns + column + np.arange(width + 2)
        for y, x in np.argwhere(numbers == stamp[1, 1]).tolist():
            if np.array_equal(numbers[y : y + height, x : x + width], stamp[1:-1, 1:-1]):
                around = np.s_[max(y - 1, 0) : y + height + 1, max(x - 1, 0) : x + width + 1]
                gids[around][np.isin(numbers[around], stamp)] = 0
                yield Prop((model,), *place(x + width / 2, y + height / 2), size)
    for y, x in np.argwhere(own)[: MOST_PROPS + 1].tolist() if "stamps" not in kind else ():
        number, gids[y, x] = int(numbers[y, x]), 0
        if "joins" in kind:
            ways = (f"{kind['joins']}-{way}" for bit, way in enumerate(_WAYS) if number >> bit & 1)
            yield Prop((kind["joins"], *ways, *kind.get("with", ())), *place(x + 0.5, y + 0.5), size)
        else:
            # Each stands a little off the middle of its cell, so that a wood shows no rows.
            chance = zlib.crc32(f"{x} {y}".encode())
            at = place(x + 0.2 + 0.6 * (chance % 16) / 15, y + 0.4 + 0.6 * (chance // 16 % 16) / 15)
            yield Prop((kind["model"],), *at, size * kind["sizes"][number // columns], number % 3 * 135, number % 6 * 2)
