"""A way across the table."""

import itertools
import math
from typing import NamedTuple

from game.core.events import Track
from game.core.geometry import Point, bearing, distance
from game.table.compass import toward


class Route(NamedTuple):
    """A way across the table, from its start, and the inches of movement that it costs."""

    points: tuple[Point, ...]
    cost: float

    @property
    def inches(self) -> float:
        points = self.points
        return distance(*points) if len(points) == 2 else math.fsum(map(distance, points, points[1:]))

    def short_of_end(self, inches: float) -> Point:
        """The point that far back from the end, along the last leg: where a base meets one that stands there."""
        ux, uy, _ = toward(*self.points[-1], *self.points[max(len(self.points) - 2, 0)])
        return self.points[-1][0] + ux * inches, self.points[-1][1] + uy * inches

    def track(self, piece: int, facing: float) -> Track:
        """The route as an animation, at an even speed, ending with that facing."""
        legs = list(itertools.pairwise(self.points))
        times = itertools.accumulate((distance(a, b) / (self.inches or 1) for a, b in legs), initial=0.0)
        facings = [*itertools.starmap(bearing, legs), facing]
        return Track(piece, tuple((min(t, 1.0), *p, f) for t, p, f in zip(times, self.points, facings, strict=True)))
