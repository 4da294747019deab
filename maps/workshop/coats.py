"""Coats: ground with a blended edge, such as water, road or woods, cut into tiles by its corners.

Each corner of a tile has a depth: how many inches inside the coat's edge it lies. The first two rows of a
sheet are for Tiled's terrain brush, and have every corner fully in or out. The rest are every other mix
of depths, each once however it is flipped, and let a generated map follow a curve without steps.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from numpy.random import Generator

from game.terrain_box.noise import Field, clouds, ramp, seeded
from game.terrain_box.sheets import FILLS, INSIDE, OUTSIDE, Corners, coat_sheet, steps_of

from .picture import INCH, Picture
from .tileset import Properties, Tile, Tileset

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
    colours: int = 48
    image: str | None = None

    def tileset(self, name: str) -> Tileset:
        tiles = [self._tile(name, number, corners) for number, corners in enumerate(coat_sheet(steps_of(name)))]
        return Tileset(name, tiles, 16, self.colours, brush="corner", image=self.image)

    def _tile(self, name: str, number: int, corners: Corners) -> Tile:
        a, b, c, d = np.linspace(OUTSIDE, INSIDE, steps_of(name))[list(corners)]
        depth = (a + (b - a) * _ACROSS) * (1 - _DOWN) + (c + (d - c) * _ACROSS) * _DOWN
        covered = (a + b + c + d) / 4 > -1e-9
        patch = Patch(depth, seeded(self.image or name, number))
        wander = patch.blotches(4) + 0.5 * patch.grain(1.3)
        patch.depth = depth + self.ragged * wander * ramp(depth, OUTSIDE, -0.3) * ramp(depth, INSIDE, 0.7)
        wang = tuple(int(part > 0) for part in (0, b, 0, d, 0, c, 0, a))
        picture = self.finish(patch) * any(corners)
        return Tile(picture, self.properties if covered else {}, wang, brushed=number < FILLS.stop)
