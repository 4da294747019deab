"""The regions of a table: the stretches of ground within which a base can find its way.

They are read from the network that routes follow, so two places share a region just when there is a route between them.
"""

from collections import Counter
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.core.geometry import Point
from game.core.terrain import CELL, Terrain, Zone
from game.table.compiler.plain import plain
from game.table.land import ROOM, cell_of, is_clear, room_needed, spiral
from game.table.routes.network import Network, network_for, node_of, nodes_of
from game.table.surveying import plain_survey, survey

NOWHERE = -1
_MOST_SAMPLES = 60_000
_BORDER = 1.0  # inches


class Regions:
    """For bases of one size. They are numbered from 0, and where such a base cannot stand is NOWHERE."""

    def __init__(self, terrain: Terrain, radius: float, afloat: bool) -> None:
        self._radius, self._land = radius, plain_survey(terrain, afloat)
        self._room = survey(terrain, afloat).cells[..., ROOM]
        self._within: dict[Zone, Counter[int]] = {}
        self._network: Network | None = None
        self._labels, self._x, self._y = np.array([NOWHERE if self._land.obstructed else 0]), np.zeros(0), np.zeros(0)
        if self._land.obstructed and len((network := network_for(terrain, radius, afloat)).x):
            # The last entry serves the cells that have no node, which hold -1.
            self._labels = np.append(network.regions, NOWHERE)
            self._network, self._plain, self._x, self._y = network, plain(network), network.x, network.y

    def at(self, point: Point) -> int:
        return int(self._labels[node_of(self._plain, 0, *cell_of(self._land, *point)) if self._network else 0])

    def beside(self, point: Point) -> int:
        """The region from which such a base could cover a point, which may be too near a wall for its centre."""
        if (region := self.at(point)) != NOWHERE or self._room[cell_of(self._land, *point)] < 0:
            return region
        for nth in range(1, 25):
            dx, dy = spiral(nth, self._radius / 2)
            near = point[0] + dx, point[1] + dy
            if (region := self.at(near)) != NOWHERE and is_clear(self._land, *point, *near, 0):
                return region
        return NOWHERE

    def within(self, zone: Zone) -> Counter[int]:
        """The regions that a zone takes in, each with about how many terrain cells."""
        if zone not in self._within:
            self._within[zone] = self._count(zone)
        return self._within[zone].copy()

    def _count(self, zone: Zone) -> Counter[int]:
        corners, size = np.array(zone), (self._land.width, self._land.height)
        low, high = (np.clip(edge, 0, size) for edge in (corners.min(axis=0), corners.max(axis=0)))
        stride = int((np.prod((high - low) / CELL) / _MOST_SAMPLES) ** 0.5) + 1
        columns, rows = (np.arange(int(a / CELL), np.ceil(b / CELL), stride) for a, b in zip(low, high, strict=True))
        inside = _inside(zone, (columns + 0.5) * CELL, (rows[:, np.newaxis] + 0.5) * CELL)
        cells = (
            np.minimum(each, most - 1).astype(int) for each, most in zip((rows, columns), self._room.shape, strict=True)
        )
        nodes = nodes_of(self._network, *np.ix_(*cells)) if self._network else np.zeros(inside.shape, np.int32)
        found, counts = np.unique(self._labels[nodes][inside], return_counts=True)
        areas = Counter(dict(zip(found.tolist(), (counts * stride**2).tolist(), strict=True)))
        # A zone may be too slender to hold the centre of any cell.
        areas = areas or Counter(map(self.at, zone))
        del areas[NOWHERE]
        return areas

    def border(self) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
        """Places about an inch apart along the edges of impassable ground, and the region of each."""
        rows, columns = self._room.shape
        cells = np.minimum(self._y / CELL, rows - 1).astype(int), np.minimum(self._x / CELL, columns - 1).astype(int)
        near = self._room[cells] <= room_needed(self._radius) + 4 * _BORDER
        return np.column_stack([self._x, self._y])[near], self._labels[:-1][near]


def regions_for(terrain: Terrain, radius: float, afloat: bool = False) -> Regions:
    """Bases that need the same room share their regions."""
    return _regions(terrain, room_needed(radius) / 4 + 0.5, afloat)


_regions = lru_cache(maxsize=24)(Regions)


def _inside(zone: Zone, x: NDArray[np.float64], y: NDArray[np.float64]) -> NDArray[np.bool_]:
    """`victory.is_within`, for a whole grid of points at once."""
    inside = np.zeros((y.size, x.size), bool)
    for (ax, ay), (bx, by) in zip(zone, (*zone[1:], zone[0]), strict=True):
        crossed = ((ay > y) != (by > y))[:, 0]
        if crossed.any():
            inside[crossed] ^= x < ax + (y[crossed] - ay) / (by - ay) * (bx - ax)
    return inside
