"""Walls, palisades and hedges: an inch thick, and joined to their neighbours by their edges.

A tile's number is the sum of the ways that it joins, plus 16 for each variant. It is drawn in the middle of
a larger sheet, with the start of its neighbours, so that leaves and shadows run on across the joins.
"""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.random import Generator

from game.terrain_box.noise import clouds, seeded
from game.terrain_box.sheets import FENCE_VARIANTS, FENCE_WAYS

from .picture import INCH, Picture, Point, Sketch, shadowed, textured
from .relief import SIDE, Ball, foliage
from .tileset import Tile, Tileset

Ways = list[tuple[int, int]]

_MIDDLE = 1.44  # north-west of true, which leaves room in the tile for the shadow


def _along(way: tuple[int, int], inches: float) -> Point:
    return _MIDDLE + way[0] * inches, _MIDDLE + way[1] * inches


def _masonry(colour: str, ways: Ways, rng: Generator) -> Picture:
    """Stones are laid on a lattice of thirds of an inch, which is the same in every tile."""
    third = 1 / 3
    stones = {(x, y) for x in (0, 1) for y in (0, 1)}
    stones |= {(x + dx * step, y + dy * step) for x, y in stones for dx, dy in ways for step in (1, 2)}
    sketch = Sketch(SIDE, SIDE)
    for x, y in stones:
        sketch.box((1.07 + x * third, 1.07 + y * third), (third + 0.05, third + 0.05), colour, 0.36, 0.03)
    while stones:
        x, y = min(stones)
        dx, dy = ((1, 0), (0, 1))[rng.integers(2)]
        if not ({x, y, x + dx, y + dy} <= {0, 1} and (x + dx, y + dy) in stones):
            dx = dy = 0
        stones -= {(x, y), (x + dx, y + dy)}
        left, top, wide, tall = 1.11 + x * third, 1.11 + y * third, 0.3 + dx * third, 0.3 + dy * third
        light = rng.uniform(0.88, 1.08) if {x, y} <= {0, 1} else 0.96
        sketch.box((left, top), (wide, tall), colour, light * 0.72, 0.05)
        sketch.box((left, top), (wide - 0.04, tall - 0.04), colour, light * 1.16, 0.05)
        sketch.box((left + 0.03, top + 0.03), (wide - 0.07, tall - 0.07), colour, light, 0.04)
    return textured(sketch.picture(), 1 + 0.035 * clouds(rng, (SIDE * INCH, SIDE * INCH), 1.1))


def _palisade(ways: Ways, rng: Generator) -> Picture:
    sketch = Sketch(SIDE, SIDE)
    sketch.disc((_MIDDLE, _MIDDLE), 0.38, "#4d3a24")
    for way in ways:
        sketch.line([_along(way, 0), _along(way, 1.2)], 0.76, "#4d3a24")
    logs = [(_along(way, 0.5), 1.0) for way in ways] + [((_MIDDLE, _MIDDLE), rng.uniform(0.88, 1.12))]
    for (x, y), light in logs:
        sketch.disc((x, y), 0.3, "#2c2014")
        for turn in np.arange(8) * np.pi / 4:
            facet = [(x + 0.26 * np.cos(a), y + 0.26 * np.sin(a)) for a in (turn, turn + np.pi / 4)]
            sketch.polygon([(x, y), *facet], "#ab8552", light * (1 - 0.36 * np.cos(turn - np.pi / 8)))
    return sketch.picture()


def _hedge(ways: Ways, rng: Generator) -> Picture:
    def bush(centre: Point, dice: Generator) -> list[Ball]:
        sprigs = dice.uniform((-0.19, -0.19, 0.12, 0.11), (0.19, 0.19, 0.25, 0.19), (8, 4))
        return [(*centre, 0.05, 0.3), *((centre[0] + x, centre[1] + y, z, r) for x, y, z, r in sprigs)]

    balls = bush((_MIDDLE, _MIDDLE), rng)
    for way in ways:  # both tiles at a join grow the same bush on it
        balls += bush(_along(way, 0.5), seeded("join", abs(way[0]))) + bush(_along(way, 1), rng)
    return foliage(balls, ("#152a16", "#3a622b", "#7aa044"), rng)


FENCES: dict[str, tuple[str, Callable[[Ways, Generator], Picture]]] = {
    "wall": ("wall", partial(_masonry, "#aba79b")),
    "red-wall": ("wall", partial(_masonry, "#dcc39c")),
    "palisade": ("wall", _palisade),
    "hedge": ("hedge", _hedge),
}


def fence(name: str) -> Tileset:
    terrain, draw = FENCES[name]
    tiles = []
    for number in range(16 * FENCE_VARIANTS):
        ways = [way for bit, way in FENCE_WAYS.items() if number & bit]
        picture = shadowed(draw(ways, seeded(name, number)), 0.12, 0.55)
        wang = tuple(part for bit in FENCE_WAYS for part in (int(number & bit > 0), 0))
        tiles.append(Tile(picture[INCH : 2 * INCH, INCH : 2 * INCH], {"terrain": terrain}, wang))
    return Tileset(name, tiles, 16, colours=32, brush="edge")
