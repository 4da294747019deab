"""Points and facings. Inches; x runs right and y down; a facing is degrees clockwise from the top edge."""

import math
from collections.abc import Sequence

Point = tuple[float, float]


def distance(a: Point, b: Point) -> float:
    """Between two points. It avoids `hypot`, whose last bit differs between machines."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    return math.sqrt(dx * dx + dy * dy)


def bearing(a: Point, b: Point) -> float:
    """The facing at `a` that looks at `b`, to a tenth of a degree."""
    return round(math.degrees(math.atan2(b[0] - a[0], a[1] - b[1])), 1) % 360


def ahead(a: Point, facing: float, inches: float) -> Point:
    """The point `inches` in front of `a`."""
    angle = math.radians(facing)
    return a[0] + round(math.sin(angle), 12) * inches, a[1] - round(math.cos(angle), 12) * inches


def centre(points: Sequence[Point]) -> Point:
    """The mean of one or more points."""
    return math.fsum(x for x, _ in points) / len(points), math.fsum(y for _, y in points) / len(points)
