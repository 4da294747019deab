"""A Tiled map's picture, drawn as Tiled draws it."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np
import PIL.Image
import pygame
from numpy.typing import NDArray
from PIL.Image import Resampling, Transform

from game.core.geometry import centre, distance
from game.files.storage.disk import refusal
from game.files.tiled.grid import Real
from game.files.tiled.images import pixels
from game.files.tiled.model import ACROSS, DIAGONAL, DOWN, TURN_120, Image, Layer, Map, Shape, Tile

Picture = PIL.Image.Image
Stamp = tuple[pygame.Surface, float, float]
"""A tile as it is drawn, and where its top left corner lies from its cell's foot, in the map's own pixels."""

_BATCH = 65_536
_MOST_WORK = 10**10
"""Pixels blitted: about ten seconds' worth."""
_RESAMPLING = 20
"""Decoding or resampling a pixel takes about as long as blitting this many."""


def native_picture(tiled: Map) -> Picture:
    """The visible tiles, images and tile objects, at the map's own size and clear where there are none.

    Raises BadInput if an image is damaged.
    """
    canvas = pygame.Surface(tiled.grid.size, pygame.SRCALPHA)
    paint_map(tiled, canvas, 1.0)
    return _picture(canvas).convert("RGBA")


def paint_map(tiled: Map, canvas: pygame.Surface, scale: float) -> None:
    """Lay the map over the canvas, whose colours are premultiplied. Raises BadInput if an image is damaged."""
    painter = _Painter(tiled, canvas, scale)
    for layer in tiled.layers:
        if layer.visible and layer.opacity:
            painter.paint(layer)


class _Painter:
    def __init__(self, tiled: Map, canvas: pygame.Surface, scale: float) -> None:
        self._map, self._canvas, self._scale = tiled, canvas, scale
        self._sheets: dict[Image, pygame.Surface] = {}
        self._work = 0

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
        for start in range(0, len(order), _BATCH):
            batch = order[start : start + _BATCH]
            used, which, counts = np.unique(gids[rows[batch], columns[batch]], return_inverse=True, return_counts=True)
            surfaces, lefts, tops = zip(*map(partial(self._stamp, layer), used.tolist()), strict=True)
            self._spend(sum(each.width * each.height * n for each, n in zip(surfaces, counts.tolist(), strict=True)))
            xs, ys = grid.feet(columns[batch], rows[batch])
            spots = self._spots(xs + np.array(lefts)[which], ys + np.array(tops)[which])
            blits = zip(map(surfaces.__getitem__, which.tolist()), spots, strict=True)
            self._canvas.fblits(blits, pygame.BLEND_PREMULTIPLIED)

    def _stamp(self, layer: Layer, gid: int) -> Stamp:
        tile, grid = self._map.tile(gid), self._map.grid
        assert tile is not None, "reading a map refuses a tile that it lacks"
        picture = self._cut(tile)
        width, height = (grid.tile_width, grid.tile_height) if tile.tileset.fits_grid else picture.size
        left = layer.offset[0] + tile.tileset.offset[0] * width / picture.width
        bottom = layer.offset[1] + tile.tileset.offset[1] * height / picture.height
        picture = _fitted(picture, width, height, tile.tileset.keeps_aspect)
        hexagonal = grid.orientation == "hexagonal"
        if gid & DIAGONAL and not hexagonal:
            picture = pygame.transform.flip(pygame.transform.rotate(picture, 90), False, True)
            width, height = height, width
        picture = _flipped(picture, gid)
        if hexagonal and (degrees := 60 * bool(gid & DIAGONAL) + 120 * bool(gid & TURN_120)):
            picture = _turned(picture, degrees)
        surface = _tinted(self._scaled(picture), layer)
        return surface, left + (width - picture.width) / 2, bottom - (height + picture.height) / 2

    def _paint_image(self, layer: Layer, image: Image) -> None:
        picture = pixels(image)
        # A small pattern is first repeated into a patch, so that it takes few blits.
        across, down = (
            max(256 // size, 1) if repeats else 1 for size, repeats in zip(picture.size, layer.repeats, strict=True)
        )
        if across * down > 1:
            picture = PIL.Image.fromarray(np.tile(np.asarray(picture), (down, across, 1)))
        xs, ys = np.meshgrid(*map(_starts, layer.offset, picture.size, self._map.grid.size, layer.repeats))
        surface = _tinted(self._scaled(_surface(picture)), layer)
        self._spend(xs.size * surface.width * surface.height + image.width * image.height * _RESAMPLING)
        spots = self._spots(xs.ravel(), ys.ravel())
        self._canvas.fblits(((surface, spot) for spot in spots), pygame.BLEND_PREMULTIPLIED)

    def _paint_object(self, layer: Layer, shape: Shape, tile: Tile) -> None:
        """Map the tile on to the object's corners, over no more than the part of the canvas that they cover."""
        corners = [(x * self._scale, y * self._scale) for x, y in shape.outline]
        width, height = distance(corners[0], corners[1]), distance(corners[0], corners[3])
        xs, ys = zip(*corners, strict=True)
        left, top = max(math.floor(min(xs)), 0), max(math.floor(min(ys)), 0)
        right, bottom = min(math.ceil(max(xs)), self._canvas.width), min(math.ceil(max(ys)), self._canvas.height)
        if right <= left or bottom <= top or min(width, height) < 0.5:
            return
        picture = _picture(_flipped(self._cut(tile), shape.gid))
        self._spend(((right - left) * (bottom - top) + picture.width * picture.height) * _RESAMPLING)
        if (shrink := int(min(picture.width / width, picture.height / height))) > 1:
            picture = picture.reduce(shrink)
        across, down = picture.width / width, picture.height / height
        if tile.tileset.keeps_aspect:
            across = down = max(across, down)
        middle = centre(corners)
        matrix: list[float] = []
        for corner, step, size in zip(corners[1::2], (across / width, down / height), picture.size, strict=True):
            dx, dy = (corner[0] - corners[0][0]) * step, (corner[1] - corners[0][1]) * step
            matrix += [dx, dy, size / 2 + (left - middle[0]) * dx + (top - middle[1]) * dy]
        drawn = picture.transform((right - left, bottom - top), Transform.AFFINE, matrix, Resampling.BILINEAR)
        self._canvas.blit(
            _tinted(_surface(drawn), layer, shape.opacity), (left, top), special_flags=pygame.BLEND_PREMULTIPLIED
        )

    def _cut(self, tile: Tile) -> pygame.Surface:
        if tile.image not in self._sheets:
            self._sheets[tile.image] = _surface(pixels(tile.image))
        return self._sheets[tile.image].subsurface(tile.box)

    def _scaled(self, picture: pygame.Surface) -> pygame.Surface:
        """Rounded up, so that neighbouring tiles leave no seam."""
        if self._scale == 1:
            return picture
        return pygame.transform.smoothscale(picture, [math.ceil(size * self._scale - 1e-6) for size in picture.size])

    def _spots(self, xs: Real, ys: Real) -> Iterator[tuple[int, int]]:
        across, down = (np.floor(along * self._scale + 0.5).astype(np.int64).tolist() for along in (xs, ys))
        return zip(across, down, strict=True)

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > _MOST_WORK:
            raise refusal(self._map.path, "this has too many large, overlapping images to draw. Merge some of them.")


def _fitted(picture: pygame.Surface, width: int, height: int, keep_aspect: bool) -> pygame.Surface:
    if keep_aspect:
        scale = min(width / picture.width, height / picture.height)
        width, height = max(round(picture.width * scale), 1), max(round(picture.height * scale), 1)
    return picture if (width, height) == picture.size else pygame.transform.scale(picture, (width, height))


def _flipped(picture: pygame.Surface, gid: int) -> pygame.Surface:
    return pygame.transform.flip(picture, bool(gid & ACROSS), bool(gid & DOWN)) if gid & (ACROSS | DOWN) else picture


def _turned(picture: pygame.Surface, degrees: int) -> pygame.Surface:
    """Clockwise. A margin of whole pixels keeps the centre where it was, which pygame's own turning does not."""
    margin = max(picture.size) // 2
    wider = _picture(picture).crop((-margin, -margin, picture.width + margin, picture.height + margin))
    return _surface(wider.rotate(-degrees))


def _tinted(picture: pygame.Surface, layer: Layer, opacity: float = 1.0) -> pygame.Surface:
    alpha = layer.tint[3] * layer.opacity * opacity
    if min(alpha, *layer.tint) == 1:
        return picture
    tinted = picture.copy()
    tinted.fill([round(255 * alpha * share) for share in (*layer.tint[:3], 1)], special_flags=pygame.BLEND_RGBA_MULT)
    return tinted


def _surface(picture: Picture) -> pygame.Surface:
    """Premultiplied, and in the canvas's own order of channels, which blits fastest."""
    premultiplied = picture if picture.mode == "RGBa" else picture.convert("RGBa")
    return pygame.image.frombuffer(premultiplied.tobytes("raw", "BGRa"), picture.size, "BGRA")


def _picture(surface: pygame.Surface) -> Picture:
    return PIL.Image.frombytes("RGBa", surface.size, pygame.image.tobytes(surface, "RGBA"))


def _starts(offset: float, size: int, extent: int, repeats: bool) -> Real:
    return np.arange(offset % size - size, extent, size, dtype=np.float64) if repeats else np.array([offset])
