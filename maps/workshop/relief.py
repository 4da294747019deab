"""Foliage and rock, modelled as heights in inches and lit from the north-west."""

from collections.abc import Iterable

import numpy as np
from numpy.random import Generator

from game.terrain_box.noise import Field, blur, clouds, ramp

from .picture import INCH, Picture, Point, gradient, wash

Ball = tuple[float, float, float, float]  # x, y, the height of its centre, radius
Shades = tuple[str, str, str]  # dark, middling, light
SIDE = 4  # inches

_Y, _X = (np.mgrid[: SIDE * INCH, : SIDE * INCH] + 0.5) / INCH


def _sunlight(height: Field) -> Field:
    """From -1, facing away from the sun, to 1, facing it; level ground has about 0.66."""
    south, east = np.gradient(height, 1 / INCH)
    return np.asarray((0.53 * east + 0.53 * south + 0.66) / np.sqrt(east**2 + south**2 + 1))


def foliage(balls: Iterable[Ball], shades: Shades, rng: Generator) -> Picture:
    height = np.zeros_like(_X)
    for x, y, base, radius in balls:
        inside = radius**2 - (_X - x) ** 2 - (_Y - y) ** 2
        height = np.maximum(height, np.where(inside > 0, base + np.sqrt(np.abs(inside)), 0))
    leaves = clouds(rng, height.shape, 1.2)
    hollows = np.clip(height - blur(height, 5), -0.2, 0.05)
    tone = 0.5 * _sunlight(blur(height, 1) + 0.008 * leaves) + 0.45 * _sunlight(blur(height, 7)) + 1.4 * hollows
    cover = ramp(blur((height > 0) * 1.0, 1.3) * (1 + 0.22 * leaves), 0.3, 0.6)
    cover = np.maximum(cover, ramp(blur((height > 0) * 1.0, 2), 0.7, 0.9))
    return wash(gradient(tone, dict(zip((-0.15, 0.5, 1), shades, strict=True))), cover)


def rock(centre: Point, radius: float, shades: Shades, rng: Generator) -> Picture:
    """A boulder: what is left of a block when steep planes have cut its sides and gentle ones its top."""
    x, y = _X - centre[0], _Y - centre[1]
    height = np.full_like(x, np.inf)
    for count, slope, reach in ((8, 2.2, 0.92), (5, 0.75, 1.25), (3, 0.2, 3.3)):
        for turn in (np.arange(count) + rng.uniform(0, 0.7, count)) * 2 * np.pi / count + rng.uniform(0, 6):
            outwards = x * np.cos(turn) + y * np.sin(turn)
            height = np.minimum(height, slope * (radius * reach * rng.uniform(0.85, 1.1) - outwards))
    height += 0.014 * clouds(rng, x.shape, 4) + 0.002 * clouds(rng, x.shape, 1)
    tone = _sunlight(height) - 0.4 * ramp(height, 0.16, 0) + rng.uniform(-0.1, 0.05)
    return wash(gradient(tone, dict(zip((-0.5, 0.55, 1.05), shades, strict=True))), ramp(height, -0.03, 0.04))
