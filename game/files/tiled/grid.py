"""Where a map's tiles lie in its picture, in each of Tiled's orientations."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.core.geometry import Point

ORIENTATIONS = ("orthogonal", "isometric", "staggered", "hexagonal")

Whole = NDArray[np.int64]
Real = NDArray[np.float64]


@dataclass(frozen=True)
class _Stagger:
    """Interlocking lines of tiles. `along` runs with a line, and `across` from one line to the next."""

    along: int
    across: int
    point: int
    """How far a tile's point juts into the next line."""
    pitch: int
    """From one line to the next."""


@dataclass(frozen=True)
class Grid:
    """Columns and rows count from the table's own first tile, which on an infinite map is not Tiled's (0, 0)."""

    orientation: str
    columns: int
    rows: int
    tile_width: int
    tile_height: int
    stated_rows: int
    """The height in the file. Even on an infinite map, Tiled measures an isometric picture from it."""
    first: tuple[int, int] = (0, 0)
    """Tiled's column and row for the first tile."""
    hex_side: int = 0
    stagger_x: bool = False
    stagger_even: bool = False
    render_order: str = "right-down"

    @property
    def size(self) -> tuple[int, int]:
        """The picture's width and height."""
        if self.orientation == "orthogonal":
            return self.columns * self.tile_width, self.rows * self.tile_height
        if self.orientation == "isometric":
            side = self.columns + self.rows
            return side * self.tile_width // 2, side * self.tile_height // 2
        stagger = self._stagger
        tiles, lines = (self.rows, self.columns) if self.stagger_x else (self.columns, self.rows)
        along = tiles * stagger.along + (stagger.along // 2 if lines > 1 else 0)
        across = lines * stagger.pitch + stagger.point
        return (across, along) if self.stagger_x else (along, across)

    @property
    def origin(self) -> Point:
        """Where Tiled's pixel (0, 0), from which an image layer is placed, lies in the picture."""
        column, row = self.first
        if self.orientation == "orthogonal":
            return -column * self.tile_width, -row * self.tile_height
        if self.orientation == "isometric":
            return (row + self.rows - column - self.stated_rows) * self.tile_width / 2, -(
                column + row
            ) * self.tile_height / 2
        stagger = self._stagger
        if self.stagger_x:
            return -column * stagger.pitch, -row * stagger.along
        return -column * stagger.along, -row * stagger.pitch

    def project(self, x: float, y: float) -> Point:
        """Where an object's position lies in the picture. On an isometric map it is measured along the tiles."""
        if self.orientation == "isometric":
            column, row = x / self.tile_height, y / self.tile_height
            x, y = (column - row + self.stated_rows) * self.tile_width / 2, (column + row) * self.tile_height / 2
        return x + self.origin[0], y + self.origin[1]

    def feet(self, columns: Whole, rows: Whole) -> tuple[Whole, Whole]:
        """The bottom left corner of the box round each tile, on which its image stands."""
        if self.orientation == "orthogonal":
            return columns * self.tile_width, (rows + 1) * self.tile_height
        if self.orientation == "isometric":
            left = (columns - rows + self.rows - 1) * self.tile_width // 2
            return left, (columns + rows) * self.tile_height // 2 + self.tile_height
        stagger = self._stagger
        if self.stagger_x:
            return columns * stagger.pitch, (rows + 1) * stagger.along + self._indent(columns)
        return columns * stagger.along + self._indent(rows), rows * stagger.pitch + stagger.across

    def drawing_order(self, columns: Whole, rows: Whole) -> NDArray[np.intp]:
        """The order in which Tiled draws those tiles, which matters where they overlap."""
        x, y = self.feet(columns, rows)
        if self.orientation == "orthogonal":
            x, y = (-x if "left" in self.render_order else x), (-y if "up" in self.render_order else y)
        return np.lexsort((x, y))

    def tiles_at(self, x: Real, y: Real) -> tuple[Whole, Whole]:
        """The column and row of the tile at each point. They may be off the map."""
        if self.orientation == "orthogonal":
            return _floor(x / self.tile_width), _floor(y / self.tile_height)
        if self.orientation == "isometric":
            across, down = x / self.tile_width - self.rows / 2, y / self.tile_height
            return _floor(down + across), _floor(down - across)
        stagger = self._stagger
        along, across = (y, x) if self.stagger_x else (x, y)
        line = _floor(across / stagger.pitch)
        from_middle = np.abs((along - self._indent(line)) % stagger.along / stagger.along * 2 - 1)
        # Beside a tile's point, the ground belongs to the line before.
        line = line - (across - line * stagger.pitch < stagger.point * from_middle)
        tile = _floor((along - self._indent(line)) / stagger.along)
        return (line, tile) if self.stagger_x else (tile, line)

    @property
    def _stagger(self) -> _Stagger:
        # Tiled rounds a staggered tile's size down to even.
        width, height = self.tile_width & ~1, self.tile_height & ~1
        along, across = (height, width) if self.stagger_x else (width, height)
        side = self.hex_side if self.orientation == "hexagonal" else 0
        point = (across - side) // 2
        return _Stagger(along, across, point, point + side)

    def _indent(self, lines: Whole) -> Whole:
        first = self.first[0] if self.stagger_x else self.first[1]
        return (lines + first + self.stagger_even) % 2 * (self._stagger.along // 2)


def _floor(values: Real) -> Whole:
    return np.floor(values).astype(np.int64)
