"""Which terrain cells an outline covers. Points here are measured in cells."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from game.core.geometry import Point, distance

Window = tuple[slice, slice]
Cover = tuple[Window, NDArray[np.bool_]]
"""Some rows and columns of a raster, and which of their cells are covered."""


def window(outline: Sequence[Point], raster: tuple[int, int]) -> Window:
    """The cells whose centres are in the box round it."""
    xs, ys = zip(*outline, strict=True)
    return slice(*_span(min(ys), max(ys), 0, raster[0])), slice(*_span(min(xs), max(xs), 0, raster[1]))


def cover(outline: Sequence[Point], raster: tuple[int, int]) -> Cover:
    """The cells whose centres are inside, by the even-odd rule. A centre on the left or top edge is inside."""
    rows_covered, columns_covered = window(outline, raster)
    top, bottom, left, right = rows_covered.start, rows_covered.stop, columns_covered.start, columns_covered.stop
    crossings = np.zeros((bottom - top, right - left + 1), np.bool_)
    for (x0, y0), (x1, y1) in pairwise((*outline, outline[0])):
        first, last = _span(min(y0, y1), max(y0, y1), top, bottom)
        if first < last:
            rows = np.arange(first, last)
            x = x0 + (rows + 0.5 - y0) * (x1 - x0) / (y1 - y0)
            crossings[rows - top, np.clip(np.ceil(x - 0.5), left, right).astype(np.intp) - left] ^= True
    return (rows_covered, columns_covered), np.logical_xor.accumulate(crossings, axis=1)[:, :-1]


def strokes(line: Sequence[Point], width: float) -> Iterator[tuple[Point, ...]]:
    """A rectangle round each stretch of a line. Their ends overlap, so that a corner has no gap."""
    for start, end in pairwise(line):
        length = distance(start, end)
        dx, dy = ((end[0] - start[0]) / length, (end[1] - start[1]) / length) if length else (1.0, 0.0)
        dx, dy = dx * width / 2, dy * width / 2
        (x0, y0), (x1, y1) = (start[0] - dx, start[1] - dy), (end[0] + dx, end[1] + dy)
        yield (x0 + dy, y0 - dx), (x1 + dy, y1 - dx), (x1 - dy, y1 + dx), (x0 - dy, y0 + dx)


def area(outline: Sequence[Point]) -> float:
    return abs(math.fsum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in pairwise((*outline, outline[0])))) / 2


def is_thin(outline: Sequence[Point]) -> bool:
    """Whether it is under a cell wide, so that it could slip between the cells' centres."""
    half = math.fsum(distance(a, b) for a, b in pairwise((*outline, outline[0]))) / 2
    # The shorter side of the rectangle that has the same area and the same perimeter.
    spare = half * half - 4 * area(outline)
    return (half - math.sqrt(max(spare, 0))) / 2 < 1 - 1e-6


def spine(outline: Sequence[Point]) -> Sequence[Point]:
    """The line that stands for a thin outline: along the middle of a rectangle, or else round it."""
    if len(outline) == 4:
        a, b, c, d = outline if distance(*outline[:2]) >= distance(*outline[1:3]) else (*outline[1:], outline[0])
        if distance(_middle(a, c), _middle(b, d)) < 1e-3:
            return _middle(a, d), _middle(b, c)
    return *outline, outline[0]


def clipped(outline: Sequence[Point], width: float, height: float) -> tuple[Point, ...]:
    """The part of an outline that lies between the origin and (width, height)."""
    points = list(outline)
    for axis, edge, sign in ((0, 0.0, 1), (0, width, -1), (1, 0.0, 1), (1, height, -1)):
        kept = []
        for a, b in pairwise(points + points[:1]):
            inside_a, inside_b = (a[axis] - edge) * sign, (b[axis] - edge) * sign
            if inside_a >= 0:
                kept.append(a)
            if inside_a * inside_b < 0:
                share = inside_a / (inside_a - inside_b)
                kept.append((a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share))
        points = kept
    return tuple((round(x, 6) + 0.0, round(y, 6) + 0.0) for x, y in points)


def _middle(a: Point, b: Point) -> Point:
    return (a[0] + b[0]) / 2, (a[1] + b[1]) / 2


def _span(low: float, high: float, first: int, last: int) -> tuple[int, int]:
    """The cells from `first` up to `last` whose centres are at least `low` and under `high`."""
    return min(max(math.ceil(low - 0.5), first), last), min(max(math.ceil(high - 0.5), first), last)
