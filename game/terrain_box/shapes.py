"""Shapes on a table. Each is a field of depths: inches inside its edge at each corner of the grid.

So `union` and `overlap` combine shapes, `-shape` is everything else, and `shape - 2` shrinks it by 2".
"""

import math
from itertools import pairwise

import numpy as np

from game.core.geometry import Point
from game.terrain_box.noise import Field, clouds, seeded

_REACH = 30
"""Inches beyond which a depth is not worked out, unless asked. Nothing is shaded from farther."""


def union(*shapes: Field) -> Field:
    return np.asarray(np.max(shapes, axis=0))


def overlap(*shapes: Field) -> Field:
    return np.asarray(np.min(shapes, axis=0))


def rounded(points: tuple[Point, ...], closed: bool) -> Field:
    """Chaikin's corner cutting: the curve keeps to the straight runs and takes the corners wide."""
    curve = np.array(points + points[:2] if closed else points, float)
    for _ in range(3):
        cuts = np.stack([0.75 * curve[:-1] + 0.25 * curve[1:], 0.25 * curve[:-1] + 0.75 * curve[1:]], 1)
        curve = cuts.reshape(-1, 2) if closed else np.vstack([curve[0], *cuts, curve[-1]])
    return curve[:-1] if closed else curve


class Shapes:
    def __init__(self, name: str, width: int, height: int) -> None:
        self.name, self.width, self.height = name, width, height
        self.y, self.x = np.mgrid[: height + 1, : width + 1].astype(np.float64)

    def noise(self, size: float, *key: object) -> Field:
        return clouds(seeded(self.name, size, *key), self.x.shape, size)

    def oval(self, x: float, y: float, across: float, down: float, wander: float = 0.4) -> Field:
        """Radii `across` and `down` about a centre, with an edge that strays by about `wander` inches."""
        u, v = (self.x - x + 1e-6) / across, (self.y - y) / down
        out = np.hypot(u, v)
        depth = (1 - out) * out / np.hypot(u / across, v / down)
        return np.asarray(depth + wander * (self.noise(1.8, x, y) + 0.3 * self.noise(0.8, x, y)))

    def strip(self, breadth: float, *points: Point, wander: float = 0.1) -> Field:
        """A winding band, such as a road or a river."""
        return breadth / 2 - self.distance(rounded(points, closed=False)) + wander * self.noise(1.8, points)

    def area(self, *points: Point, wander: float = 0.3) -> Field:
        """A polygon with its corners rounded off."""
        return self.within(rounded(points, closed=True)) + wander * self.noise(1.8, points)

    def box(self, left: float, top: float, right: float, bottom: float) -> Field:
        return overlap(self.x - left, right - self.x, self.y - top, bottom - self.y)

    def within(self, ring: Field, reach: int = _REACH) -> Field:
        """An outline that ends where it began."""
        inside = np.zeros(self.x.shape, bool)
        for (ax, ay), (bx, by) in pairwise(ring.tolist()):
            if ay != by:
                rows = slice(*(max(math.ceil(y), 0) for y in sorted((ay, by))))
                inside[rows] ^= self.x[rows] < ax + (self.y[rows] - ay) * (bx - ax) / (by - ay)
        return np.asarray(np.where(inside, 1, -1) * self.distance(ring, reach))

    def distance(self, line: Field, reach: int = _REACH) -> Field:
        """From a line of points, or `reach` if that is less."""
        nearest = np.full(self.x.shape, float(reach))
        for (ax, ay), (bx, by) in pairwise(line.tolist()):
            near = _about(ay, by, reach), _about(ax, bx, reach)
            x, y, dx, dy = self.x[near] - ax, self.y[near] - ay, bx - ax, by - ay
            part = np.clip((x * dx + y * dy) / (dx * dx + dy * dy or 1), 0, 1)
            nearest[near] = np.minimum(nearest[near], np.hypot(x - part * dx, y - part * dy))
        return nearest


def _about(first: float, second: float, reach: int) -> slice:
    return slice(max(int(min(first, second)) - reach, 0), max(int(max(first, second)) + reach + 2, 0))
