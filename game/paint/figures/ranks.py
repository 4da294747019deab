"""Drawing several models up in ranks on one round base."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from game.core.geometry import Point

Footprint = tuple[float, float]

# A model is rounded, so the corners of its box may overhang.
_CORNER = 0.4
_LOOSEST = 1.7
# The ranks are a little askew, or a block that faces along the table would show only its nearest file.
_COS, _SIN = math.cos(math.radians(16)), math.sin(math.radians(16))


class Ranks(NamedTuple):
    """Where each model's centre goes, in inches from the base's, and the size that all are drawn at."""

    places: list[Point]
    size: float


def draw_up(footprints: Sequence[Footprint], radius: float) -> Ranks:
    """Rank models of these widths and depths, the first in front: spread to fill `radius`, or shrunk to fit it."""
    choices = [_in_ranks(footprints, ranks) for ranks in range(1, math.isqrt(4 * len(footprints)) + 1)]
    places = min(choices, key=lambda choice: _spread(choice, footprints))
    room = radius / _spread(places, footprints)
    spacing = min(room, _LOOSEST)
    return Ranks(
        [(spacing * (x * _COS - y * _SIN), spacing * (x * _SIN + y * _COS)) for x, y in places], min(1.0, room)
    )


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
