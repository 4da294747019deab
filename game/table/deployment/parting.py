"""Enemies whose places overlap each give way by half, so that neither gains from being listed first (T18)."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from game.core.geometry import Point, distance
from game.table.compass import direction, toward
from game.table.deployment.ground import Company, Stand, cells_under

_GAP = 0.5  # so they are not yet in contact


class Parting(NamedTuple):
    """How a company gives way."""

    inches: float
    away: Point
    """The direction, as a unit vector."""
    line: float
    """The least distance in that direction, from the table's origin, at which one of its bases may stand."""

    def allows(self, place: Point) -> bool:
        return place[0] * self.away[0] + place[1] * self.away[1] >= self.line - 1e-6


def partings(companies: Sequence[Company], stands: Mapping[int, Stand]) -> dict[int, Parting]:
    """For each company that would stand on an enemy who comes on in the same turn. Both are by the company's number."""
    turns = defaultdict[int, tuple[list[int], list[int]]](lambda: ([], []))
    for number in stands:
        turns[companies[number].turn][companies[number].side].append(number)
    found = {}
    for first, second in turns.values():
        if first and second and _may_overlap(companies, stands, first, second):
            for own, enemy in (
                *_overlaps(companies, stands, first, second),
                *_overlaps(companies, stands, second, first),
            ):
                found[own] = _parting(companies[own], stands[own], companies[enemy], stands[enemy])
    return found


def _may_overlap(
    companies: Sequence[Company], stands: Mapping[int, Stand], first: list[int], second: list[int]
) -> bool:
    ours, theirs = (np.array([at for number in side for at in stands[number].places]) for side in (first, second))
    apart = np.maximum(ours.min(axis=0) - theirs.max(axis=0), theirs.min(axis=0) - ours.max(axis=0))
    return bool(apart.max() < 2 * max(companies[number].radius for number in (*first, *second)))


def _overlaps(
    companies: Sequence[Company], stands: Mapping[int, Stand], ours: list[int], theirs: list[int]
) -> Iterator[tuple[int, int]]:
    """Each of our companies that overlaps an enemy, with the first that it does."""
    cells = defaultdict[tuple[int, int], dict[tuple[Point, float], int]](dict)
    for enemy in theirs:
        for at in stands[enemy].places:
            for cell in cells_under(at, companies[enemy].radius):
                cells[cell].setdefault((at, companies[enemy].radius), enemy)
    for own in ours:
        radius = companies[own].radius
        overlapped = (
            enemy
            for at in stands[own].places
            for cell in cells_under(at, radius)
            for (other, other_radius), enemy in cells.get(cell, {}).items()
            if distance(at, other) < radius + other_radius - 1e-9
        )
        if (first := next(overlapped, None)) is not None:
            yield own, first


def _parting(company: Company, own: Stand, enemy: Company, theirs: Stand) -> Parting:
    """The shortest way apart: along the line between their centres, or the one across which they mirror each other."""
    (fx, fy), (ex, ey) = direction(own.facing), direction(theirs.facing)
    if math.hypot(ex - fx, ey - fy) > 1e-6:
        ways = [toward(fx, fy, ex, ey)[:2]]
    else:
        ways = [(fy, -fx) if company.side == 0 else (-fy, fx)]
    if own.at != theirs.at:
        ux, uy, _ = toward(*theirs.at, *own.at)
        (mx, my), along = ways[0], ways[0][0] * ux + ways[0][1] * uy
        ways = [(mx, my) if along > -1e-9 else (-mx, -my), (ux, uy)]

    def going(away: Point) -> Parting:
        near = min(x * away[0] + y * away[1] for x, y in own.places)
        far = max(x * away[0] + y * away[1] for x, y in theirs.places)
        inches = round((far - near + company.radius + enemy.radius + _GAP) / 2, 9)
        return Parting(inches, away, near + inches)

    return min(map(going, ways), key=lambda parting: parting.inches)
