"""Coats: ground with a blended edge, such as water, road or woods, cut into tiles by its corners.

Each corner of a tile has a depth: how many inches inside the coat's edge it lies. The first two rows of a
sheet are for Tiled's terrain brush, and have every corner fully in or out. The rest are every other mix
of depths, each once however it is flipped, and let a generated map follow a curve without steps.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from itertools import product

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from .noise import Field, clouds, ramp, seeded
from .picture import INCH, Picture
from .tileset import Properties, Tile, Tileset

Cells = NDArray[np.uint32]
Corners = tuple[int, ...]  # steps of depth: top left, top right, bottom left, bottom right

# Lopsided, so that a brushed tile with two corners inside is mostly covered, and rightly counts as terrain.
OUTSIDE, INSIDE = -0.6, 1.0
FILLS = range(15, 32)
FLIP_ACROSS, FLIP_DOWN, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
FLIPS = [a | b | c for a in (0, FLIP_ACROSS) for b in (0, FLIP_DOWN) for c in (0, FLIP_DIAGONAL)]

_DOWN, _ACROSS = (np.mgrid[:INCH, :INCH] + 0.5) / INCH
_MIDDLE = ramp(np.minimum(_DOWN, 1 - _DOWN), 0, 0.16) * ramp(np.minimum(_ACROSS, 1 - _ACROSS), 0, 0.16)


@dataclass
class Patch:
    """One tile as a finish sees it."""

    depth: Field
    rng: Generator

    def grain(self, size: float = 0.8) -> Field:
        """Noise so fine that it needs no match in the next tile."""
        return clouds(self.rng, (INCH, INCH), size)

    def blotches(self, size: float) -> Field:
        """Coarser noise, which dies away at the tile's sides so that any two tiles meet."""
        return self.grain(size) * _MIDDLE

    def spots(self, count: float, margin: float, depth: float = 0.1) -> list[tuple[float, float]]:
        """About `count` places a square inch, `margin` clear of the sides and `depth` inside the coat."""
        places = self.rng.uniform(margin, 1 - margin, (self.rng.poisson(count), 2))
        return [(x, y) for x, y in places if self.depth[int(y * INCH), int(x * INCH)] > depth]


@dataclass
class Coat:
    finish: Callable[[Patch], Picture]
    properties: Properties = field(default_factory=dict)
    ragged: float = 0.04  # inches by which the edge wanders
    steps: int = 5
    colours: int = 48
    image: str | None = None

    def tileset(self, name: str) -> Tileset:
        tiles = [self._tile(name, number, corners) for number, corners in enumerate(_sheet(self.steps))]
        return Tileset(name, tiles, 16, self.colours, brush="corner", image=self.image)

    def cells(self, depth: Field, rng: Generator) -> Cells:
        """For depths at the corners of a map's cells, each cell's flips and tile number from 1, or 0."""
        top = self.steps - 1
        step = np.clip(np.round((depth - OUTSIDE) / (INSIDE - OUTSIDE) * top), 0, top).astype(int)
        corners = (step[:-1, :-1], step[:-1, 1:], step[1:, :-1], step[1:, 1:])
        cells = np.zeros(corners[0].shape, np.uint32)
        for place in zip(*np.nonzero(np.sum(corners, axis=0)), strict=True):
            choices = _choices(self.steps)[tuple(int(corner[place]) for corner in corners)]
            cells[place] = choices[rng.integers(len(choices))]
        return cells

    def _tile(self, name: str, number: int, corners: Corners) -> Tile:
        a, b, c, d = np.linspace(OUTSIDE, INSIDE, self.steps)[list(corners)]
        depth = (a + (b - a) * _ACROSS) * (1 - _DOWN) + (c + (d - c) * _ACROSS) * _DOWN
        covered = (a + b + c + d) / 4 > -1e-9
        patch = Patch(depth, seeded(self.image or name, number))
        wander = patch.blotches(4) + 0.5 * patch.grain(1.3)
        patch.depth = depth + self.ragged * wander * ramp(depth, OUTSIDE, -0.3) * ramp(depth, INSIDE, 0.7)
        wang = tuple(int(part > 0) for part in (0, b, 0, d, 0, c, 0, a))
        picture = self.finish(patch) * any(corners)
        return Tile(picture, self.properties if covered else {}, wang, brushed=number < FILLS.stop)


def _flipped(corners: Corners, flips: int) -> Corners:
    a, b, c, d = corners
    if flips & FLIP_DIAGONAL:
        b, c = c, b
    if flips & FLIP_ACROSS:
        a, b, c, d = b, a, d, c
    if flips & FLIP_DOWN:
        a, b, c, d = c, d, a, b
    return a, b, c, d


@cache
def _sheet(steps: int) -> list[Corners]:
    brushed = list(product((0, steps - 1), repeat=4))
    mixes = {min(_flipped(corners, flips) for flips in FLIPS) for corners in product(range(steps), repeat=4)}
    return brushed + [brushed[-1]] * (len(FILLS) - 1) + sorted(mixes - set(brushed))


@cache
def _choices(steps: int) -> dict[Corners, list[int]]:
    choices: dict[Corners, list[int]] = {}
    for (number, corners), flips in product(enumerate(_sheet(steps), 1), FLIPS):
        choices.setdefault(_flipped(corners, flips), []).append(number | flips)
    return choices
