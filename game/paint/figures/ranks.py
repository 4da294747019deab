"""Drawing several models up in ranks on one round base."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from game.core.geometry import Point

Footprint = tuple[float, float]

# A model is rounded, so the corners of its box may overhang.
_CORNER = 0.4


class Ranks(NamedTuple):
    """Where each model's centre goes, in inches from the base's, and the size that all are drawn at."""

    places: list[Point]
    size: float


def draw_up(footprints: Sequence[Footprint], radius: float) -> Ranks:
    """Rank models of these widths and depths, the first in front, shrunk only as far as `radius` needs."""
    choices = [_in_ranks(footprints, ranks) for ranks in range(1, math.isqrt(4 * len(footprints)) + 1)]
    # Of those that fit at full size, the first has the fewest ranks.
    places = min(choices, key=lambda choice: max(radius, _spread(choice, footprints)))
    size = min(1.0, radius / _spread(places, footprints))
    return Ranks([(x * size, y * size) for x, y in places], size)


def _in_ranks(footprints: Sequence[Footprint], count: int) -> list[Point]:
    ranks = _share_out(footprints, count)
    depths = [max(depth for _, depth in rank) for rank in ranks]
    places = []
    front = -sum(depths) / 2
    for rank, depth in zip(ranks, depths, strict=True):
        left = -sum(width for width, _ in rank) / 2
        for width, _ in rank:
            places.append((left + width / 2, front + depth / 2))
            left += width
        front += depth
    return places


def _share_out(footprints: Sequence[Footprint], count: int) -> list[list[Footprint]]:
    """Split the models, in order, into at most `count` ranks of about equal frontage."""
    frontage = sum(width for width, _ in footprints) / count
    ranks: dict[int, list[Footprint]] = {}
    filled = 0.0
    for footprint in footprints:
        ranks.setdefault(int((filled + 0.01) / frontage), []).append(footprint)
        filled += footprint[0]
    return list(ranks.values())


def _spread(places: Sequence[Point], footprints: Sequence[Footprint]) -> float:
    """The radius of the circle that the models fill."""
    return max(
        math.hypot(abs(x) + _CORNER * width, abs(y) + _CORNER * depth)
        for (x, y), (width, depth) in zip(places, footprints, strict=True)
    )
