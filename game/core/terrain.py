"""The battlefield as the rules see it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from game.core.geometry import Point

CELL = 0.5
"""Inches along the side of a terrain cell."""


class Ground(IntEnum):
    """The kinds of terrain. Records store these numbers, so a new kind goes at the end."""

    OPEN = 0
    ROAD = 1
    ROUGH = 2
    FORD = 3
    WOODS = 4
    HEDGE = 5
    WATER = 6
    WALL = 7


Zone = tuple[Point, ...]
"""A named area's outline."""


@dataclass(frozen=True, eq=False)
class Terrain:
    """A table's size, its ground and its zones.

    The rasters are indexed [row, column] in cells of CELL inches, and cover the table. A table of open,
    level grass has rasters of a single cell, whatever its size.
    """

    width: float
    height: float
    ground: NDArray[np.uint8] = field(default_factory=lambda: np.zeros((1, 1), np.uint8))
    elevation: NDArray[np.int8] = field(default_factory=lambda: np.zeros((1, 1), np.int8))
    zones: Mapping[str, Zone] = field(default_factory=dict)

    def holds(self, point: Point) -> bool:
        """Whether the point is on the table."""
        return 0 <= point[0] <= self.width and 0 <= point[1] <= self.height

    def ground_at(self, point: Point) -> Ground:
        return Ground(int(self.ground[self._cell(point)]))

    def elevation_at(self, point: Point) -> int:
        return int(self.elevation[self._cell(point)])

    def areas(self) -> dict[str, float]:
        """Square inches of each kind of ground that the table has."""
        counts = [np.count_nonzero(self.ground == int(kind)) for kind in Ground]
        cell_area = self.width * self.height / self.ground.size
        return {Ground(k).name.lower(): round(int(n) * cell_area, 2) for k, n in enumerate(counts) if n}

    def _cell(self, point: Point) -> tuple[int, int]:
        rows, columns = self.ground.shape
        return min(max(int(point[1] / CELL), 0), rows - 1), min(max(int(point[0] / CELL), 0), columns - 1)
