"""Rendering a model as a painted miniature: light, patterns, a dark wash in its hollows, an outline and a shadow."""

import math
from collections.abc import Generator
from functools import cache
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import Image

from game.paint.drawings import emblem_mask
from game.paint.models.paints import PATTERNS, TILE, Dress, light_tables, paints, palette, pattern_tiles
from game.paint.models.skeleton import Floats, placing
from game.paint.models.solids import BLOCK, DOME, ROD, Solids
from game.paint.models.tracing import FACES, Indices, Singles, Traced, inverses, planes, quadrics, trace

ELEVATION = 40.0
"""Degrees of the eye above the table."""
RISE = math.cos(math.radians(ELEVATION))
"""Inches up the screen for an inch of height."""

_SUN = (0.36, 0.11)  # inches right and down that a shadow falls, for an inch of height
_SHADOW = 70  # of 255
_THINNEST = 1.15  # pixels of radius, or a shaft would break up
_BATCH = 16_000
_EMBLEM = PATTERNS.index("emblem")


class Eye(NamedTuple):
    """How a model is looked at."""

    facing: float
    scale: float
    plan: bool = False
    """From straight above."""
    mirrored: bool = False
    grounded: bool = False
    """With its depth from north to south in full, as the ground has, so that a house covers its own plot."""


class Relief(NamedTuple):
    """A model's picture, lit but not yet coloured: one serves every figure that differs only in its paints."""

    corner: tuple[int, int]
    """Its top left, in pixels from the model's origin."""
    alpha: NDArray[np.uint8]
    covered: NDArray[np.int32]
    layers: NDArray[np.uint8]
    """For each covered pixel: its paint, its light (128 is full) and its gloss."""
    blazoned: Indices
    """Which of the covered pixels may bear the emblem."""
    blazon: Indices
    """And which pixel of the emblem each shows."""

    @property
    def weight(self) -> int:
        return self.alpha.nbytes + self.covered.nbytes + self.layers.nbytes + 2 * self.blazon.nbytes


def render(solids: Solids, eye: Eye) -> Generator[None, None, Relief]:
    """Render the solids, pausing every millisecond or so."""
    tilt = math.radians(90 if eye.plan else ELEVATION)
    sin, cos = math.sin(tilt), math.cos(tilt)
    view = eye.scale * np.array([[1, 0, 0], [0, -sin, -cos], [0, cos, -sin]])
    stretch = (1, 1 / sin if eye.grounded else 1, 1)
    view = (view * stretch) @ placing((0, 0, 0), (0, 0, eye.facing), (-1 if eye.mirrored else 1, 1, 1))[:3, :3]
    matrices = view @ solids.matrices
    radii = np.linalg.norm(matrices[:, :, :2], axis=1) * np.maximum(1, 1 + solids.tapers)
    matrices[:, :, :2] *= np.where(solids.shapes[:, None] == ROD, np.clip(_THINNEST / radii, 1, 2.2), 1)[:, None]
    seen = solids._replace(matrices=matrices)
    inverse, grain = inverses(seen), max(2, round(eye.scale / 16))
    line = max(1, round(eye.scale / 75))
    traced = yield from trace(seen, inverse, 2 * line + round(0.07 * eye.scale) + 1, max(1, grain * grain // 4) | 1)
    maps = _face_maps(seen, inverse, np.linalg.norm(solids.matrices[:, :, :3], axis=1), eye.scale)
    paint = solids.paints[traced.faces // FACES]
    for matrix, stain in solids.stains:
        paint[_within(traced, view @ matrix)] = stain
        yield
    layers, blazon = np.empty((3, len(paint)), np.uint8), np.empty(len(paint), np.intp)
    layers[0] = paint
    wash = _wash(traced, paint, eye.scale, line)
    for start in range(0, len(paint), _BATCH):
        yield
        part = slice(start, start + _BATCH)
        light, layers[2, part], blazon[part] = _lit(traced, part, maps, paint[part])
        layers[1, part] = np.minimum(128 * light * wash[part], 255)
    yield
    blazoned = np.flatnonzero(_properties()[1][paint] == _EMBLEM)
    alpha, corner = _outlined(traced, 0 if eye.grounded else line, _shadow(traced, sin, cos, grain))
    rows, columns = np.divmod(traced.covered, traced.size[0])
    covered = (rows + traced.corner[1] - corner[1]) * alpha.shape[1] + columns + traced.corner[0] - corner[0]
    return Relief(corner, alpha, covered.astype(np.int32), layers, blazoned, blazon[blazoned])


def coloured(relief: Relief, dress: Dress) -> pygame.Surface:
    """The relief in a figure's own colours, which are premultiplied by their alpha."""
    colours, (paint, light, gloss) = palette(dress), relief.layers
    if len(relief.blazoned):
        paint = paint.copy()
        paint[relief.blazoned[emblem_mask(dress.livery.emblem, TILE).ravel()[relief.blazon]]] = len(colours) - 1
    lit = np.take(colours.T / 128, paint, axis=1) * light + gloss * np.float32(1 - dress.veil[1])
    blue, green, red = np.minimum(lit, 255).astype(np.uint32)
    pixels = relief.alpha.astype(np.uint32) << 24
    pixels.ravel()[relief.covered] = blue | green << 8 | red << 16 | 255 << 24
    return pygame.image.frombuffer(pixels.astype("<u4", copy=False).data, relief.alpha.shape[::-1], "BGRA")


@cache
def _properties() -> Indices:
    """Each paint's finish, and its pattern."""
    return np.array([paint[:2] for paint in paints().values()], np.intp).T


def _face_maps(solids: Solids, inverse: Floats, sizes: Floats, scale: float) -> Singles:
    """For each face, 5 by 4 numbers that take a point in the eye's frame to its normal and its place in a pattern."""
    count, shapes = len(sizes), solids.shapes
    maps = np.zeros((count, FACES, 5, 4))
    maps[:, :6, :3, 3] = planes(solids)[:, :, :3] @ inverse[:, :, :3]
    squared, linear = quadrics(solids)
    gradient = inverse.copy()
    gradient[:, 2] *= squared[:, None]
    gradient[:, 2, 3] += linear
    round_ = shapes != BLOCK
    maps[round_, 2, :3] = (inverse[:, :, :3].transpose(0, 2, 1) @ gradient)[round_]
    inches = inverse * sizes[:, :, None]
    maps[:, :6, 3], maps[:, :6, 4] = inches[:, (0, 0, 1, 1, 0, 0)], inches[:, (1, 1, 2, 2, 2, 2)]
    maps[round_, 2, 3] = (1 / scale, 0, 0, 0)
    maps[shapes <= DOME, 2, 4] = (0, 1 / scale, 0, 0)
    # An emblem is fitted to its solid, and shows on both sides. A dome is a shield with its point down.
    bears = np.flatnonzero(_properties()[1][solids.paints] == _EMBLEM)
    fit = np.array([(-0.62, 0.5), (1.2, -0.02), (-1, 1), (-1, 1)])[shapes[bears]]
    maps[bears, :, 3] = (inverse[bears, 0] * 0.56 + (0, 0, 0, 0.5))[:, None]
    maps[bears, :, 4] = (inverse[bears, 2] * fit[:, :1] + fit[:, 1:] * (0, 0, 0, 1))[:, None]
    return maps.reshape(-1, 20).T.astype(np.float32)


def _within(traced: Traced, ball: Floats) -> Indices:
    """Which of the covered pixels show a point inside this ball."""
    near = np.flatnonzero(np.abs(traced.depths - ball[2, 3]) < np.linalg.norm(ball[2, :3]))
    y, x = np.divmod(traced.covered[near], traced.size[0])
    points = np.array((x + traced.corner[0], y + traced.corner[1], traced.depths[near])) - ball[:, 3:]
    return np.asarray(near[((np.linalg.inv(ball[:, :3]) @ points) ** 2).sum(axis=0) < 1])


def _lit(traced: Traced, part: slice, maps: Singles, paint: NDArray[np.uint8]) -> tuple[Singles, Singles, Indices]:
    """For some covered pixels: the light, the gloss, and the pixel of an emblem."""
    y, x = np.array(np.divmod(traced.covered[part], traced.size[0]), np.float32)
    own = np.take(maps, traced.faces[part], axis=1).reshape(5, 4, -1)
    x, y = x + (traced.corner[0] + 0.5), y + (traced.corner[1] + 0.5)
    found = own[:, 0] * x + own[:, 1] * y + own[:, 2] * traced.depths[part] + own[:, 3]
    normal = found[:2] / np.sqrt((found[:3] ** 2).sum(axis=0) + 1e-20)
    across, down = (normal * (TILE / 2 - 0.01) + TILE / 2).astype(np.intp)
    finish, pattern = _properties()[:, paint]
    light, gloss = np.take(light_tables(), (finish * TILE + down) * TILE + across, axis=1)
    place = np.floor(found[3:] * TILE).astype(np.intp)
    (u, v), (fitted_u, fitted_v) = place & (TILE - 1), np.minimum(np.maximum(place, 0), TILE - 1)
    return light * pattern_tiles().ravel()[(pattern * TILE + v) * TILE + u], gloss, fitted_v * TILE + fitted_u


def _wash(traced: Traced, paint: NDArray[np.uint8], scale: float, line: int) -> Singles:
    """How much light is left where a painter's wash would settle: behind an edge, and between two colours."""
    width, height = traced.size
    depths, painted = np.full(width * height, 1e6, np.float32), np.zeros(width * height, np.uint8)
    depths[traced.covered], painted[traced.covered] = traced.depths, paint
    dark = np.zeros(len(paint), np.float32)
    for reach, weight in ((line, 0.2), (round(0.07 * scale) + 1, 0.075)):
        around = np.take(depths, traced.covered + reach * np.array([[1], [-1], [width], [-width]]))
        nearer = (traced.depths - around - (1.6 * reach + 0.03 * scale)) * (12 / scale)
        dark += weight * np.minimum(np.maximum(nearer, 0), 1).sum(axis=0)
    dark += np.float32(min(0.2, scale / 400)) * (painted[traced.covered - width * line] != paint)
    # A small figure is nearly all edges, and would be muddy with as much wash as a large one.
    small = max(0.0, 1 - scale / 90)
    return np.asarray((1 + 0.14 * small) * (1 - (1 - 0.6 * small) * np.minimum(dark, 0.6)), np.float32)


def _shadow(traced: Traced, sin: float, cos: float, grain: int) -> tuple[NDArray[np.uint8], int, int]:
    """A soft shadow on the table, and where its top left corner is. It is cast coarsely, `grain` pixels to one."""
    x, y, depth = traced.inside
    height, south = np.maximum(-cos * y - sin * depth, 0), sin * y - cos * depth
    across = np.floor((x + _SUN[0] * height) / grain).astype(np.intp)
    down = np.floor((sin * south + _SUN[1] * height) / grain).astype(np.intp)
    left, top = int(across.min(initial=0)) - 2, int(down.min(initial=0)) - 2
    cast = np.zeros((down.max(initial=0) + 3 - top, across.max(initial=0) + 3 - left), np.uint16)
    cast[down - top, across - left] = 1
    for _ in range(2):
        cast[1:-1] += cast[:-2] + cast[2:]
        cast = cast.T
    soft = np.minimum(cast * (_SHADOW // 6), _SHADOW).astype(np.uint8)
    size = (soft.shape[1] * grain, soft.shape[0] * grain)
    return np.asarray(Image.fromarray(soft).resize(size, Image.Resampling.BILINEAR)), left * grain, top * grain


def _outlined(
    traced: Traced, line: int, shadow: tuple[NDArray[np.uint8], int, int]
) -> tuple[NDArray[np.uint8], tuple[int, int]]:
    """The alpha of the shadow and the outline together, and its top left corner."""
    (width, height), (x, y), (soft, soft_x, soft_y) = traced.size, traced.corner, shadow
    left, top = min(x, soft_x), min(y, soft_y)
    right, bottom = max(x + width, soft_x + soft.shape[1]), max(y + height, soft_y + soft.shape[0])
    alpha = np.zeros((bottom - top, right - left), np.uint8)
    alpha[soft_y - top :, soft_x - left :][: soft.shape[0], : soft.shape[1]] = soft
    outline = np.zeros(width * height, np.uint8)
    for step in (line, -line, line * width, -line * width):
        outline[traced.covered + step] = 225
    under = alpha[y - top :, x - left :][:height, :width]
    np.maximum(under, outline.reshape(height, width), out=under)
    return alpha, (left, top)
