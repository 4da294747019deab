"""Points and facings. Inches; x runs right and y down; a facing is degrees clockwise from the top edge."""

import math
from collections.abc import Sequence
from functools import lru_cache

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
    across, up = _heading(facing)
    return a[0] + across * inches, a[1] - up * inches


@lru_cache(maxsize=2**13)
def _heading(facing: float) -> Point:
    """Rounding is slow, and most facings are whole tenths of a degree."""
    angle = math.radians(facing)
    return round(math.sin(angle), 12), round(math.cos(angle), 12)


def centre(points: Sequence[Point]) -> Point:
    """The mean of one or more points."""
    return math.fsum(x for x, _ in points) / len(points), math.fsum(y for _, y in points) / len(points)
