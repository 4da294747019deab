"""Where a map's tiles lie in its picture, in each of Tiled's orientations."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.core.geometry import Point

ORIENTATIONS = ("orthogonal", "isometric", "staggered", "hexagonal", "oblique")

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
    skew: tuple[int, int] = (0, 0)
    """On an oblique map, the pixels by which each row is set to the right, and each column down."""
    old_rounding: bool = False
    """Before 1.10.1, Tiled rounded a hexagon's size down to even before it took the side from it."""

    @property
    def size(self) -> tuple[int, int]:
        """The picture's width and height."""
        if self.orientation == "orthogonal":
            return self.columns * self.tile_width, self.rows * self.tile_height
        if self.orientation == "oblique":
            (across, down), (right, lower) = (self.tile_width, self.tile_height), map(abs, self.skew)
            return self.columns * across + self.rows * right, self.rows * down + self.columns * lower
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
        if self.orientation == "oblique":
            x, y = self._skewed(column * self.tile_width, row * self.tile_height)
            return self._overhang[0] - x, self._overhang[1] - y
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
        if self.orientation == "oblique":
            x, y = self._skewed(x, y)
        return x + self.origin[0], y + self.origin[1]

    def feet(self, columns: Whole, rows: Whole) -> tuple[Whole, Whole]:
        """The bottom left corner of the box round each tile, on which its image stands."""
        if self.orientation == "orthogonal":
            return columns * self.tile_width, (rows + 1) * self.tile_height
        if self.orientation == "oblique":
            left = columns * self.tile_width + (rows + 1) * self.skew[0] + self._overhang[0]
            return left, (rows + 1) * self.tile_height + columns * self.skew[1] + self._overhang[1]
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
        if self.orientation in ("orthogonal", "oblique"):
            x, y = (
                (-columns if "left" in self.render_order else columns),
                (-rows if "up" in self.render_order else rows),
            )
        return np.lexsort((x, y))

    def tiles_at(self, x: Real, y: Real) -> tuple[Whole, Whole]:
        """The column and row of the tile at each point. They may be off the map."""
        if self.orientation == "orthogonal":
            return _floor(x / self.tile_width), _floor(y / self.tile_height)
        if self.orientation == "oblique":
            (right, lower), x, y = self.skew, x - self._overhang[0], y - self._overhang[1]
            area = self.tile_width * self.tile_height - right * lower
            return _floor((x * self.tile_height - y * right) / area), _floor((y * self.tile_width - x * lower) / area)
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
        along, across = (self.tile_height, self.tile_width) if self.stagger_x else (self.tile_width, self.tile_height)
        side = self.hex_side if self.orientation == "hexagonal" else 0
        # Tiled keeps a tile's two points alike, and gives up a pixel if it must.
        across = across & ~1 if self.old_rounding else across - (across - side) % 2
        point = (across - side) // 2
        return _Stagger(along & ~1, across, point, point + side)

    @property
    def _overhang(self) -> tuple[int, int]:
        """How far a map that is skewed to the left, or upwards, reaches past its first tile."""
        return max(-self.skew[0], 0) * self.rows, max(-self.skew[1], 0) * self.columns

    def _skewed(self, x: float, y: float) -> Point:
        return x + y * self.skew[0] / self.tile_height, y + x * self.skew[1] / self.tile_width

    def _indent(self, lines: Whole) -> Whole:
        first = self.first[0] if self.stagger_x else self.first[1]
        return (lines + first + self.stagger_even) % 2 * (self._stagger.along // 2)


def _floor(values: Real) -> Whole:
    return np.floor(values).astype(np.int64)
