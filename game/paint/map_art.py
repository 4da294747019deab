"""A Tiled map's picture, drawn as Tiled draws it."""

import math
from collections.abc import Iterator

import numpy as np
import PIL.Image
import pygame
from numpy.typing import NDArray
from PIL.Image import Resampling, Transpose

from game.core.geometry import centre, distance
from game.files.tiled.images import pixels
from game.files.tiled.model import ACROSS, DIAGONAL, DOWN, TURN_120, Image, Layer, Map, Shape, Tile

Picture = PIL.Image.Image
Stamp = tuple[pygame.Surface, float, float]
"""A tile as it is drawn, and where its top left corner lies from its cell's foot, in the map's own pixels."""

_BATCH = 65_536


def native_picture(tiled: Map) -> Picture:
    """The visible tiles, images and tile objects, at the map's own size and clear where there are none.

    Raises BadInput if an image is damaged.
    """
    canvas = pygame.Surface(tiled.grid.size, pygame.SRCALPHA)
    paint_map(tiled, canvas, 1.0)
    return PIL.Image.frombytes("RGBa", canvas.size, pygame.image.tobytes(canvas, "RGBA")).convert("RGBA")


def paint_map(tiled: Map, canvas: pygame.Surface, scale: float) -> None:
    """Lay the map over the canvas, whose colours are premultiplied. Raises BadInput if an image is damaged."""
    painter = _Painter(tiled, canvas, scale)
    for layer in tiled.layers:
        if layer.visible and layer.opacity:
            painter.paint(layer)


class _Painter:
    def __init__(self, tiled: Map, canvas: pygame.Surface, scale: float) -> None:
        self._map, self._canvas, self._scale = tiled, canvas, scale
        self._sheets: dict[Image, Picture] = {}

    def paint(self, layer: Layer) -> None:
        if layer.gids is not None:
            self._paint_tiles(layer, layer.gids)
        if layer.image is not None:
            self._paint_image(layer, layer.image)
        for shape in layer.shapes:
            if shape.visible and shape.gid and (tile := self._map.tile(shape.gid)):
                self._paint_object(layer, shape, tile)

    def _paint_tiles(self, layer: Layer, gids: NDArray[np.uint32]) -> None:
        grid = self._map.grid
        rows, columns = np.nonzero(gids)
        order = grid.drawing_order(columns, rows)
        stamps: dict[int, Stamp | None] = {}
        for start in range(0, len(order), _BATCH):
            batch = order[start : start + _BATCH]
            xs, ys = grid.feet(columns[batch], rows[batch])
            blits = []
            for gid, x, y in zip(gids[rows[batch], columns[batch]].tolist(), xs.tolist(), ys.tolist(), strict=True):
                if gid not in stamps:
                    stamps[gid] = self._stamp(gid, layer)
                if stamp := stamps[gid]:
                    blits.append((stamp[0], self._spot(x + stamp[1], y + stamp[2])))
            self._canvas.fblits(blits, pygame.BLEND_PREMULTIPLIED)

    def _stamp(self, gid: int, layer: Layer) -> Stamp | None:
        tile, grid = self._map.tile(gid), self._map.grid
        if tile is None:
            return None
        picture = self._cut(tile)
        width, height = (grid.tile_width, grid.tile_height) if tile.tileset.fits_grid else picture.size
        left = layer.offset[0] + tile.tileset.offset[0] * width / picture.width
        bottom = layer.offset[1] + tile.tileset.offset[1] * height / picture.height
        picture = _fitted(picture, width, height, tile.tileset.keeps_aspect)
        hexagonal = grid.orientation == "hexagonal"
        if gid & DIAGONAL and not hexagonal:
            picture, width, height = picture.transpose(Transpose.TRANSPOSE), height, width
        picture = _flipped(picture, gid)
        if hexagonal and (degrees := 60 * bool(gid & DIAGONAL) + 120 * bool(gid & TURN_120)):
            # A margin of whole pixels keeps the centre where it was.
            margin = max(width, height) // 2
            picture = picture.crop((-margin, -margin, picture.width + margin, picture.height + margin))
            picture = picture.rotate(-degrees)
        surface = _surface(self._scaled(picture), layer)
        return surface, left + (width - picture.width) / 2, bottom - (height + picture.height) / 2

    def _paint_image(self, layer: Layer, image: Image) -> None:
        picture = pixels(image)
        width, height = self._map.grid.size
        # A small pattern is first repeated into a patch, so that it takes few blits.
        copies = [
            max(256 // size, 1) if repeats else 1 for size, repeats in zip(picture.size, layer.repeats, strict=True)
        ]
        if copies != [1, 1]:
            picture = PIL.Image.fromarray(np.tile(np.asarray(picture), (copies[1], copies[0], 1)))
        surface = _surface(self._scaled(picture), layer)
        for y in _starts(layer.offset[1], picture.height, height, layer.repeats[1]):
            for x in _starts(layer.offset[0], picture.width, width, layer.repeats[0]):
                self._canvas.blit(surface, self._spot(x, y), special_flags=pygame.BLEND_PREMULTIPLIED)

    def _paint_object(self, layer: Layer, shape: Shape, tile: Tile) -> None:
        """Map the tile on to the object's corners, over no more than the part of the canvas that they cover."""
        corners = [(x * self._scale, y * self._scale) for x, y in shape.outline]
        width, height = distance(corners[0], corners[1]), distance(corners[0], corners[3])
        xs, ys = zip(*corners, strict=True)
        left, top = math.floor(min(xs)), math.floor(min(ys))
        box = pygame.Rect(left, top, math.ceil(max(xs)) - left, math.ceil(max(ys)) - top).clip(self._canvas.get_rect())
        if not box or min(width, height) < 0.5:
            return
        picture = _flipped(self._cut(tile), shape.gid)
        if (shrink := int(min(picture.width / width, picture.height / height))) > 1:
            picture = picture.reduce(shrink)
        across, down = picture.width / width, picture.height / height
        if tile.tileset.keeps_aspect:
            across = down = max(across, down)
        middle = centre(corners)
        matrix: list[float] = []
        for corner, step, size in (
            (corners[1], across / width, picture.width),
            (corners[3], down / height, picture.height),
        ):
            dx, dy = (corner[0] - corners[0][0]) * step, (corner[1] - corners[0][1]) * step
            matrix += [dx, dy, size / 2 + (box.x - middle[0]) * dx + (box.y - middle[1]) * dy]
        drawn = picture.transform(box.size, PIL.Image.Transform.AFFINE, matrix, Resampling.BILINEAR)
        self._canvas.blit(_surface(drawn, layer), box, special_flags=pygame.BLEND_PREMULTIPLIED)

    def _cut(self, tile: Tile) -> Picture:
        if tile.image not in self._sheets:
            self._sheets[tile.image] = pixels(tile.image)
        left, top, width, height = tile.box
        return self._sheets[tile.image].crop((left, top, left + width, top + height))

    def _scaled(self, picture: Picture) -> Picture:
        """Rounded up, so that neighbouring tiles leave no seam."""
        width, height = (max(math.ceil(size * self._scale - 1e-6), 1) for size in picture.size)
        return picture if (width, height) == picture.size else picture.resize((width, height), Resampling.BOX)

    def _spot(self, x: float, y: float) -> tuple[int, int]:
        return math.floor(x * self._scale + 0.5), math.floor(y * self._scale + 0.5)


def _fitted(picture: Picture, width: int, height: int, keep_aspect: bool) -> Picture:
    if keep_aspect:
        scale = min(width / picture.width, height / picture.height)
        width, height = max(round(picture.width * scale), 1), max(round(picture.height * scale), 1)
    return picture if (width, height) == picture.size else picture.resize((width, height), Resampling.NEAREST)


def _flipped(picture: Picture, gid: int) -> Picture:
    if gid & ACROSS:
        picture = picture.transpose(Transpose.FLIP_LEFT_RIGHT)
    return picture.transpose(Transpose.FLIP_TOP_BOTTOM) if gid & DOWN else picture


def _surface(picture: Picture, layer: Layer) -> pygame.Surface:
    """The picture under its layer's tint and opacity, premultiplied, in the canvas's own pixel format."""
    factors = (*layer.tint[:3], layer.tint[3] * layer.opacity)
    if min(factors) < 1:
        picture = picture.point([round(level * factor) for factor in factors for level in range(256)])
    return pygame.image.frombytes(picture.convert("RGBa").tobytes("raw", "BGRa"), picture.size, "BGRA")


def _starts(offset: float, size: int, extent: int, repeats: bool) -> Iterator[float]:
    if not repeats:
        yield offset
        return
    for step in range(-1, extent // size + 1):
        yield offset % size + step * size
