"""One piece of terrain on a table: where it lies, and how it is moved, turned and sized."""

import math
import random
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from game.core.geometry import Point, ahead, centre, distance
from game.terrain_box.kinds import KINDS
from game.terrain_box.shapes import rounded

MOST_POINTS = 200
LARGEST = 400.0
"""Inches across a piece, and from the table's corner to any of its points."""

_RING = 36  # points round a patch
_BREADTHS = (1.5, 16.0)
_SCALES = (0.5, 2.0)  # of a building


@dataclass(frozen=True)
class Feature:
    kind: str
    points: tuple[Point, ...]
    """The middle of a piece that was dropped; or the course or the outline of one that was drawn."""
    size: tuple[float, float]
    """Across and down, before it is turned. A line's breadth is both."""
    facing: float = 0.0
    seed: int = 0
    """Which of its kind it is: how its edge wanders, or where its houses stand. With 0, a patch is a true oval.

    A patch or a ruin whose seed is negative is the mirror image of the other.
    """
    name: str = ""
    """A zone's."""

    @property
    def form(self) -> str:
        return KINDS[self.kind].form

    @property
    def drawn(self) -> bool:
        return len(self.points) > 1

    @property
    def open_ended(self) -> bool:
        return self.form in ("line", "fence")

    @property
    def at(self) -> Point:
        return centre(self.points)

    @property
    def step(self) -> float:
        """The degrees by which it turns: a model has 16 facings, and a ruin's walls follow the squares."""
        return 90 if self.kind == "ruin" else 22.5 if self.form == "building" or self.kind == "village" else 7.5

    @property
    def hand(self) -> int:
        return -1 if self.seed < 0 else 1

    def place(self, across: float, down: float) -> Point:
        """The point so far to its right and behind it."""
        return ahead(ahead(self.at, self.facing + 90, across), self.facing, -down)

    def offset(self, point: Point) -> Point:
        """The reverse of `place`."""
        return _turned((point[0] - self.at[0], point[1] - self.at[1]), -self.facing)

    @property
    def corners(self) -> tuple[Point, ...]:
        """Of a dropped piece, clockwise from its front left."""
        return tuple(self.place(x * self.size[0] / 2, y * self.size[1] / 2) for x, y in _CORNERS)

    @cached_property
    def trace(self) -> tuple[Point, ...]:
        """Its edge, which ends where it began; or the middle of a line."""
        if self.form == "fence":
            return self.points
        if self.drawn and self.form != "zone":
            return tuple((x, y) for x, y in rounded(self.points, closed=not self.open_ended).tolist())
        ring = self.points if self.drawn else self._oval() if self.form == "patch" else self.corners
        return *ring, ring[0]

    def covers(self, point: Point, slack: float = 0.0) -> bool:
        """Whether a point is on it, or within `slack` of a line."""
        if self.open_ended:
            return distance(nearest_on(self.trace, point)[0], point) <= self.size[0] / 2 + slack
        x, y = point
        edges = ((a, b) for a, b in pairwise(self.trace) if (a[1] > y) != (b[1] > y))
        return sum(x < ax + (y - ay) * (bx - ax) / (by - ay) for (ax, ay), (bx, by) in edges) % 2 == 1

    def through(self, points: list[Point] | tuple[Point, ...]) -> "Feature":
        """The same, with other points. They are kept to a tenth of an inch, which Tiled does not round."""
        return replace(self, points=tuple((_kept(x), _kept(y)) for x, y in points))

    def moved(self, across: float, down: float) -> "Feature":
        return self.through([(x + across, y + down) for x, y in self.points])

    def turned(self, degrees: float) -> "Feature":
        if not self.drawn:
            return replace(self, facing=(self.facing + degrees) % 360)
        return self.through([self.place(*_turned(self.offset(point), degrees)) for point in self.points])

    def sized(self, across: float, down: float) -> "Feature":
        """As near to that size as its kind allows."""
        usual = KINDS[self.kind].size
        if self.form == "building":
            scale = round(10 * _within((across + down) / sum(usual), *_SCALES)) / 10
            across, down = usual[0] * scale, usual[1] * scale
        elif self.open_ended:
            across = down = _within(across, *_BREADTHS) if self.form == "line" else usual[0]
        else:
            least = 10 if self.kind == "village" else 4 if self.kind == "ruin" else 2
            across, down = _within(across, least, LARGEST), _within(down, least, LARGEST)
        return replace(self, size=(round(across, 1), round(down, 1)))

    def scaled(self, factor: float) -> "Feature":
        """A river or a road grows broader, and anything else larger."""
        if self.drawn and self.form != "line":
            return self.through([self.place(x * factor, y * factor) for x, y in map(self.offset, self.points)])
        return self.sized(self.size[0] * factor, self.size[1] * factor)

    def _oval(self) -> tuple[Point, ...]:
        dice = random.Random(abs(self.seed))
        wander = bool(self.seed) and self.kind != "ford"
        lobes = [(n, wander * (0.05 + 0.15 * dice.random()) / n, math.tau * dice.random()) for n in (2, 3, 4, 5)]
        turns = [math.tau * n / _RING for n in range(_RING)]
        reaches = [0.5 + sum(depth * math.sin(n * turn + phase) for n, depth, phase in lobes) / 2 for turn in turns]
        return tuple(
            self.place(self.hand * self.size[0] * reach * math.cos(turn), self.size[1] * reach * math.sin(turn))
            for turn, reach in zip(turns, reaches, strict=True)
        )


_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))


def feature(kind: str, *points: Point, seed: int = 0, facing: float = 0.0, name: str = "") -> Feature:
    """A piece at its usual size."""
    return Feature(kind, (), KINDS[kind].size, facing % 360, seed, name).through(points)


def box_zone(name: str, left: float, top: float, right: float, bottom: float) -> Feature:
    return feature("zone", (left, top), (right, top), (right, bottom), (left, bottom), name=name)


def upright(facing: float) -> float:
    """The facing that gives the same ground plan, with the door towards the eye and the shadow to the south."""
    return round((facing + 90) % 180 - 90, 1) % 360


def nearest_on(line: tuple[Point, ...], point: Point) -> tuple[Point, int]:
    """The point of a line that is nearest to another, and the number of the stretch that it is on."""
    feet = []
    for n, ((ax, ay), (bx, by)) in enumerate(pairwise(line)):
        dx, dy = bx - ax, by - ay
        part = _within(((point[0] - ax) * dx + (point[1] - ay) * dy) / (dx * dx + dy * dy or 1), 0, 1)
        feet.append(((ax + part * dx, ay + part * dy), n))
    return min(feet, key=lambda foot: distance(foot[0], point))


def _turned(offset: Point, degrees: float) -> Point:
    return ahead(ahead((0, 0), degrees + 90, offset[0]), degrees, -offset[1])


def _kept(inches: float) -> float:
    return round(_within(inches, -LARGEST, LARGEST), 1) + 0.0


def _within(number: float, low: float, high: float) -> float:
    return min(max(number, low), high)
