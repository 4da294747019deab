"""Trees, boulders and litter. They are only for the eye: the coat beneath them is what the rules see."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.random import Generator

from game.terrain_box.noise import seeded
from game.terrain_box.sheets import LITTER_ROWS, PROP_RADII, PROP_VARIANTS

from .picture import Picture, Point, Sketch, shadowed
from .relief import SIDE, Ball, Shades, foliage, rock
from .tileset import Tile, Tileset

_GREENS = (
    ("#17301c", "#376532", "#7ba64e"),
    ("#1b3019", "#456c2e", "#93ad50"),
    ("#142c1e", "#2f5c36", "#689a55"),
)


def _tree(greens: tuple[Shades, ...], dome: float, centre: Point, radius: float, rng: Generator) -> Picture:
    boughs = round(36 * radius)
    balls: list[Ball] = [(*centre, 0.05, radius * 0.62)]
    for index in range(boughs):  # a sunflower spiral spreads the boughs evenly
        out, turn = np.sqrt((index + 0.5) / boughs) * rng.uniform(0.85, 1.1), index * 2.4 + rng.normal(0, 0.3)
        x, y = centre + radius * 0.76 * out * np.array([np.cos(turn), np.sin(turn)])
        balls.append((x, y, dome * radius * (1.25 - out**2), np.sqrt(radius) * rng.uniform(0.19, 0.33)))
    return shadowed(foliage(balls, greens[rng.integers(len(greens))], rng), radius * 0.24, 0.5)


def _pine(centre: Point, radius: float, rng: Generator) -> Picture:
    sketch = Sketch(SIDE, SIDE)
    for tier, reach in enumerate(radius * np.array([1, 0.78, 0.55, 0.3])):
        count = 17 - 3 * tier
        for turn in (np.arange(count) + rng.uniform(0, 0.6, count)) * 2 * np.pi / count + tier:
            spokes = ((turn - 0.36, 0.55), (turn, rng.uniform(0.88, 1.05)), (turn + 0.36, 0.55))
            bough = [(centre[0] + reach * out * np.cos(a), centre[1] + reach * out * np.sin(a)) for a, out in spokes]
            light = 0.66 + 0.16 * tier - 0.2 * (np.cos(turn) + np.sin(turn)) + rng.normal(0, 0.05)
            sketch.polygon([centre, *bough], "#3f6b42", light)
            sketch.line([centre, bough[1]], 0.02, "#3f6b42", light * 1.22)
    return shadowed(sketch.picture(), radius * 0.24, 0.5)


def _bush(centre: Point, radius: float, rng: Generator) -> Picture:
    """Low, and far smaller than a tree, so that scrub is not taken for woods."""
    middle = centre + rng.uniform(-0.25, 0.25, 2)
    sprigs = middle + rng.normal(0, 0.06 + 0.09 * radius, (round(16 * radius), 2))
    balls = [(x, y, rng.uniform(0.05, 0.15), rng.uniform(0.09, 0.17)) for x, y in sprigs]
    return shadowed(foliage(balls, ("#2b371b", "#596a30", "#959c4c"), rng), 0.06, 0.4)


def _boulder(shades: Shades, centre: Point, radius: float, rng: Generator) -> Picture:
    return shadowed(rock(centre, radius, shades, rng), radius * 0.2, 0.5)


PROPS: dict[str, Callable[[Point, float, Generator], Picture]] = {
    "oaks": partial(_tree, _GREENS, 0.55),
    "acacias": partial(_tree, (("#27351a", "#586f2e", "#97a64e"),), 0.25),
    "pines": _pine,
    "bushes": _bush,
    "boulders": partial(_boulder, ("#2c2e34", "#7b7c7c", "#b9b6aa")),
    "red-boulders": partial(_boulder, ("#3a1c18", "#8f5036", "#cf9065")),
}


def props(name: str) -> Tileset:
    """Each stands a little off the middle of its cell, so that a wood shows no rows."""
    rng = seeded(name)
    tiles = []
    for radius in np.repeat(PROP_RADII, PROP_VARIANTS):
        x, y = SIDE / 2 - 0.1 + rng.uniform(-1, 1, 2) * min(0.3, 1.55 - radius)
        tiles.append(Tile(PROPS[name]((x, y), radius, rng)))
    return Tileset(name, tiles, PROP_VARIANTS, colours=48)


def _flowers(sketch: Sketch, rng: Generator) -> None:
    colour = str(rng.choice(["#e9e7cf", "#dfcb62", "#b9a6cc"]))
    for x, y in rng.uniform(0.12, 0.88, (rng.integers(3, 8), 2)):
        sketch.disc((x + 0.015, y + 0.02), 0.04, "#55773a")
        sketch.disc((x, y), 0.024, colour)


def _blades(colour: str, length: float, sketch: Sketch, rng: Generator) -> None:
    for x, y in rng.uniform((0.25, 0.4), (0.75, 0.85), (rng.integers(1, 4), 2)):
        for lean in np.linspace(-0.5, 0.5, 7):
            tip = (x + lean * length, y - length * rng.uniform(0.55, 1))
            sketch.line([(x + lean * 0.1, y), tip], 0.022, colour, rng.uniform(0.75, 1.3))


def _pebbles(colour: str, sketch: Sketch, rng: Generator) -> None:
    for x, y, radius in rng.uniform((0.15, 0.15, 0.025), (0.8, 0.8, 0.07), (rng.integers(1, 5), 3)):
        sketch.disc((x, y), radius, colour, 0.85)
        sketch.disc((x - radius / 4, y - radius / 4), radius * 0.6, colour, 1.08)


def _bones(sketch: Sketch, rng: Generator) -> None:
    for x, y, dx, dy in rng.uniform((0.3, 0.3, -0.18, -0.18), (0.7, 0.7, 0.18, 0.18), (rng.integers(1, 4), 4)):
        ends = [(x - dx, y - dy), (x + dx, y + dy)]
        sketch.line(ends, 0.04, "#ddd6bd")
        for end in ends:
            sketch.disc(end, 0.038, "#e8e2cb")


def _blocks(colour: str, sketch: Sketch, rng: Generator) -> None:
    for x, y, turn, size in rng.uniform((0.24, 0.24, 0, 0.09), (0.72, 0.72, 3, 0.2), (rng.integers(1, 4), 4)):
        turns = turn + np.array([0, 1.2, 3.1, 4.3]) + rng.uniform(0, 0.4, 4)
        for lift, scale, light in ((0, 1.1, 0.55), (0.02, 0.85, rng.uniform(0.88, 1.08))):
            corners = [(x - lift + scale * size * np.cos(a), y - lift + scale * size * np.sin(a)) for a in turns]
            sketch.polygon(corners, colour, light)


def _gold(sketch: Sketch, rng: Generator) -> None:
    for x, y in rng.uniform(0.07, 0.9, (rng.integers(2, 9), 2)):
        sketch.disc((x, y), 0.048, "#8a6620")
        sketch.disc((x - 0.005, y - 0.005), 0.036, "#e2b844", rng.uniform(0.85, 1.15))


LITTER: dict[str, Callable[[Sketch, Generator], None]] = {
    "flowers": _flowers,
    "tufts": partial(_blades, "#6b8c40", 0.2),
    "straw": partial(_blades, "#aaa05a", 0.24),
    "reeds": partial(_blades, "#6a853c", 0.36),
    "pebbles": partial(_pebbles, "#a5a394"),
    "red-pebbles": partial(_pebbles, "#a56a48"),
    "bones": _bones,
    "gold": _gold,
    "blocks": partial(_blocks, "#aba79b"),
    "red-blocks": partial(_blocks, "#cda680"),
}


def litter() -> Tileset:
    """A row for each kind."""
    tiles = []
    for kind in LITTER_ROWS:
        for variant in range(PROP_VARIANTS):
            sketch = Sketch(1, 1)
            LITTER[kind](sketch, seeded(kind, variant))
            tiles.append(Tile(shadowed(sketch.picture(), 0.02, 0.3)))
    return Tileset("litter", tiles, PROP_VARIANTS, colours=128)
