"""Which bases are near which: a grid of 3" cells, each a chain of the bases whose centres are in it."""

import numpy as np

from game.table.compass import length
from game.table.compiling import Ints, Rows, rows, rule
from game.table.land import has_footing, is_clear, spiral
from game.table.pieces import LOOSE, NOBODY, Base, Grid, Spot, Table

_PER_INCH = 1.0 / 3.0
_SMALL = 0.75  # the largest radius that the cells hold


def new_grid(width: float, height: float, bases: int) -> Grid:
    side = 16
    while side < max(width, height) * _PER_INCH and side * side < 8 * bases + 1_024:
        side *= 2
    cells = np.full(side * side + 1, NOBODY, np.int64)
    return Grid(rows(Spot, bases), cells, np.ones(1, np.int64), np.zeros(bases + 1, np.int64), side)


@rule
def _cell_for(grid: Grid, base: Base) -> int:
    if base.radius > _SMALL:
        return grid.side * grid.side
    wrap = grid.side - 1
    return (int(base.y * _PER_INCH) & wrap) * grid.side + (int(base.x * _PER_INCH) & wrap)


@rule
def enter(grid: Grid, bases: Rows[Base], index: int) -> None:
    base = bases[index]
    base.cell = _cell_for(grid, base)
    spot = grid.spots[index]
    spot.x, spot.y, spot.radius, spot.next = base.x, base.y, base.radius, grid.cells[base.cell]
    grid.cells[base.cell] = index


@rule
def _leave(grid: Grid, bases: Rows[Base], index: int) -> None:
    base = bases[index]
    before = grid.cells[base.cell]
    if before == index:
        grid.cells[base.cell] = grid.spots[index].next
    else:
        while grid.spots[before].next != index:
            before = grid.spots[before].next
        grid.spots[before].next = grid.spots[index].next
    base.cell = NOBODY


@rule
def shift(grid: Grid, bases: Rows[Base], index: int, x: float, y: float) -> None:
    """Move a base. It is for the caller to know that the place is free."""
    base = bases[index]
    base.x, base.y, grid.shifted[0] = x, y, 1
    grid.spots[index].x, grid.spots[index].y, grid.spots[index].radius = x, y, base.radius
    if _cell_for(grid, base) != base.cell != NOBODY:
        _leave(grid, bases, index)
        enter(grid, bases, index)


@rule
def lift(table: Table, index: int, status: int) -> None:
    """Take a base off the table, as DEAD, GONE or SPARE."""
    if table.bases[index].cell != NOBODY:
        _leave(table.grid, table.bases, index)
    table.bases[index].status = status
    table.victory.clock[0].stale = True


@rule
def set_down(table: Table, index: int, status: int, x: float, y: float) -> bool:
    """Put a base on the table, FIGHTING or LOOSE, at the nearest free place within about 12 inches.

    Set its radius first. It may be on the table already. False means that there was no room, and nothing changed.
    """
    base = table.bases[index]
    for nth in range(2_401):
        dx, dy = spiral(nth, 0.5)
        if is_free(table, index, x + dx, y + dy, base.radius) and is_clear(table.land, x, y, x + dx, y + dy, 0):
            lift(table, index, status)
            base.x, base.y, table.grid.shifted[0] = x + dx, y + dy, 1
            enter(table.grid, table.bases, index)
            return True
    return False


@rule
def is_free(table: Table, index: int, x: float, y: float, radius: float) -> bool:
    """Whether the base `index` could stand here with that radius."""
    if not has_footing(table.land, x, y, radius):
        return False
    for nth in range(gather_round(table.grid, table.bases, x, y, radius)):
        other = table.bases[table.grid.near[nth]]
        if table.grid.near[nth] != index and length(other.x - x, other.y - y) < radius + other.radius:
            return False
    return True


@rule
def gather_round(grid: Grid, bases: Rows[Base], x: float, y: float, inches: float) -> int:
    """As `gather`, for the bases whose edges may be within `inches` of a point."""
    return gather(grid, bases, x - inches, y - inches, x + inches, y + inches)


@rule
def gather_close(grid: Grid, bases: Rows[Base], index: int, inches: float) -> int:
    """As `gather`, for just those other bases whose edges are within `inches` of this one's."""
    base, kept = bases[index], 0
    x, y, rim = base.x, base.y, base.radius + inches
    for nth in range(gather_round(grid, bases, x, y, rim)):
        found = grid.near[nth]
        other = grid.spots[found]
        grid.near[kept] = found
        square = (other.x - x) * (other.x - x) + (other.y - y) * (other.y - y)
        kept += 1 if 0.0 < square <= (rim + other.radius) * (rim + other.radius) else 0
    return kept


@rule
def gather(grid: Grid, bases: Rows[Base], left: float, top: float, right: float, bottom: float) -> int:
    """Put in `grid.near` each base on the table that may overlap a box, and return how many there are."""
    wrap, count = grid.side - 1, 0
    x, y = 0.5 * (left + right), 0.5 * (top + bottom)
    across, down = right - x + 1e-6, bottom - y + 1e-6
    first_column, first_row = int(max(left - _SMALL, 0.0) * _PER_INCH), int(max(top - _SMALL, 0.0) * _PER_INCH)
    last_column = min(int((right + _SMALL) * _PER_INCH), first_column + wrap)
    last_row = min(int((bottom + _SMALL) * _PER_INCH), first_row + wrap)
    for row in range(first_row, last_row + 1):
        for column in range(first_column, last_column + 1):
            first = grid.cells[(row & wrap) * grid.side + (column & wrap)]
            if first != NOBODY:
                count = _sift(grid.spots, grid.near, first, count, x, y, across, down)
    return _sift(grid.spots, grid.near, grid.cells[grid.side * grid.side], count, x, y, across, down)


@rule
def _sift(spots: Rows[Spot], near: Ints, index: int, count: int, x: float, y: float, across: float, down: float) -> int:
    while index != NOBODY:
        spot = spots[index]
        # Writing first and counting after spares the processor a branch that it cannot predict.
        near[count] = index
        count += 1 if max(abs(spot.x - x) - across, abs(spot.y - y) - down) <= spot.radius else 0
        index = spot.next
    return count


@rule
def rechain(grid: Grid, bases: Rows[Base]) -> None:
    """Make the chains afresh, so that their order depends on where the bases are and not on how they got there."""
    for index in range(len(bases)):
        if bases[index].cell != NOBODY:
            grid.cells[bases[index].cell] = NOBODY
            bases[index].cell = NOBODY
    for index in range(len(bases)):
        if bases[index].status <= LOOSE:
            enter(grid, bases, index)
