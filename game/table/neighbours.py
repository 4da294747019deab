"""Which bases are near which.

The table is cut into strips, down and across. Bases are taken 63 at a time, as a company, and each strip has a word
for each company, with a bit for each base in it. So the bases in a box are the bits that its columns and its rows
share, which takes almost no branching to find. In a large battle companies are taken 63 at a time in their turn, as a
host, and found in the same way. A search gives its bases in the order of their numbers.
"""

import numpy as np

from game.table.compass import length
from game.table.compiling import Ints, Rows, columns, lowest_bit, rows, rule
from game.table.land import has_footing, is_clear, spiral
from game.table.pieces import EITHER, LOOSE, Base, Grid, Spot, Table

_PER_INCH = 1.0 / 1.5
_SMALL = 0.75  # a base of up to this radius is entered in the strips of its centre alone
_BITS = 63
_FEW = 2  # so many companies need no hosts


def new_grid(width: float, height: float, bases: int) -> Grid:
    companies = -(-bases // _BITS)
    words = companies + (-(-companies // _BITS) if companies > _FEW else 0)
    across, down = (np.zeros((words, int(inches * _PER_INCH) + 1), np.int64) for inches in (width, height))
    sides = np.zeros((companies, EITHER + 1), np.int64)
    spots, (company, place) = rows(Spot, bases), np.divmod(np.arange(bases), _BITS)
    columns(spots)["company"], columns(spots)["bit"] = company, 1 << place
    found = np.zeros(bases + 1, np.int64), np.zeros((bases + 1, 2))
    return Grid(spots, across, down, sides, np.ones(1, np.int64), *found)


@rule
def _strip(strips: Ints, inches: float) -> int:
    return min(max(int(inches * _PER_INCH), 0), int(strips.shape[1]) - 1)


@rule
def _enter(grid: Grid, base: Base, index: int) -> None:
    spot, overhang = grid.spots[index], max(base.radius - _SMALL, 0.0)
    spot.first_column = _strip(grid.columns, base.x - overhang)
    spot.last_column = _strip(grid.columns, base.x + overhang) + 1
    spot.first_row, spot.last_row = _strip(grid.rows, base.y - overhang), _strip(grid.rows, base.y + overhang) + 1
    _flip(grid, index)


@rule
def _flip(grid: Grid, index: int) -> None:
    """Set a base's bits if they are clear, and clear them if they are set."""
    spot = grid.spots[index]
    _flip_strips(grid.columns, len(grid.sides), spot, spot.first_column, spot.last_column)
    _flip_strips(grid.rows, len(grid.sides), spot, spot.first_row, spot.last_row)


@rule
def _flip_strips(strips: Ints, companies: int, spot: Spot, first: int, last: int) -> None:
    company = spot.company
    for strip in range(first, last):
        strips[company, strip] ^= spot.bit
        if companies > _FEW:
            host, bit = companies + company // _BITS, 1 << company % _BITS
            strips[host, strip] = (strips[host, strip] & ~bit) | (bit if strips[company, strip] != 0 else 0)


@rule
def _register(grid: Grid, base: Base, index: int) -> None:
    """Bring the grid up to date with a base that may have come, gone, moved or grown."""
    _flip(grid, index)
    spot = grid.spots[index]
    company, bit = spot.company, spot.bit
    spot.first_column = spot.last_column = spot.first_row = spot.last_row = 0
    for side in range(EITHER + 1):
        grid.sides[company, side] &= ~bit
    if base.status <= LOOSE:
        grid.sides[company, base.side] |= bit
        grid.sides[company, EITHER] |= bit
        _enter(grid, base, index)


@rule
def register_all(grid: Grid, bases: Rows[Base]) -> None:
    """For use after bases have been changed by anything but the rules here."""
    grid.shifted[0] = 1
    for index in range(len(bases)):
        _register(grid, bases[index], index)


@rule
def shift(grid: Grid, bases: Rows[Base], index: int, x: float, y: float) -> None:
    """Move a base that is on the table. It is for the caller to know that the place is free."""
    base = bases[index]
    base.x, base.y, grid.shifted[0] = x, y, 1
    _flip(grid, index)
    _enter(grid, base, index)


@rule
def lift(table: Table, index: int, status: int) -> None:
    """Take a base off the table, as DEAD, GONE or SPARE."""
    table.bases[index].status = status
    _register(table.grid, table.bases[index], index)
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
            base.x, base.y, base.status = x + dx, y + dy, status
            _register(table.grid, base, index)
            table.grid.shifted[0], table.victory.clock[0].stale = 1, True
            return True
    return False


@rule
def is_free(table: Table, index: int, x: float, y: float, radius: float) -> bool:
    """Whether the base `index` could stand here with that radius."""
    if not has_footing(table.land, x, y, radius):
        return False
    for nth in range(gather_round(table.grid, table.bases, EITHER, x, y, radius)):
        other = table.bases[table.grid.near[nth]]
        if table.grid.near[nth] != index and length(other.x - x, other.y - y) < radius + other.radius:
            return False
    return True


@rule
def gather_round(grid: Grid, bases: Rows[Base], side: int, x: float, y: float, inches: float) -> int:
    """As `gather`, for the bases whose edges may be within `inches` of a point."""
    return gather(grid, bases, side, x, y, inches, inches)


@rule
def gather_close(grid: Grid, bases: Rows[Base], index: int, inches: float) -> int:
    """As `gather`, for just those other bases whose edges are within `inches` of this one's."""
    base, kept = bases[index], 0
    x, y, rim = base.x, base.y, base.radius + inches
    for nth in range(gather_round(grid, bases, EITHER, x, y, rim)):
        found = grid.near[nth]
        other = bases[found]
        grid.near[kept] = found
        square = (other.x - x) * (other.x - x) + (other.y - y) * (other.y - y)
        kept += 1 if 0.0 < square <= (rim + other.radius) * (rim + other.radius) else 0
    return kept


@rule
def gather_box(
    grid: Grid, bases: Rows[Base], side: int, left: float, top: float, right: float, bottom: float, rim: float
) -> int:
    """As `gather`, for a box that is given by its sides, with a rim round it."""
    x, y = 0.5 * (left + right), 0.5 * (top + bottom)
    return gather(grid, bases, side, x, y, right - x + rim, bottom - y + rim)


@rule
def gather(grid: Grid, bases: Rows[Base], side: int, x: float, y: float, across: float, down: float) -> int:
    """Put in `grid.near` each base of a side, or of EITHER, that may overlap a box, and return how many there are.

    The box reaches so far across and down from a point, each way.
    """
    across, down, companies, count = across + 1e-6, down + 1e-6, len(grid.sides), 0
    left, right = _strip(grid.columns, x - (across + _SMALL)), _strip(grid.columns, x + (across + _SMALL))
    top, bottom = _strip(grid.rows, y - (down + _SMALL)), _strip(grid.rows, y + (down + _SMALL))
    for host in range(max(len(grid.columns) - companies, 1)):
        likely = _in_box(grid, companies + host, left, top, right, bottom) if companies > _FEW else (1 << companies) - 1
        while likely != 0:
            company = host * _BITS + lowest_bit(likely)
            likely &= likely - 1
            found = grid.sides[company, side]
            found &= _in_box(grid, company, left, top, right, bottom) if found != 0 else 0
            while found != 0:
                index = company * _BITS + lowest_bit(found)
                found &= found - 1
                base = bases[index]
                # Writing first and counting after spares the processor a branch that it cannot predict.
                grid.near[count] = index
                count += 1 if max(abs(base.x - x) - across, abs(base.y - y) - down) <= base.radius else 0
    return count


@rule
def _in_box(grid: Grid, word: int, left: int, top: int, right: int, bottom: int) -> int:
    bits = _in_strips(grid.columns, word, left, right)
    return 0 if bits == 0 and word >= len(grid.sides) else bits & _in_strips(grid.rows, word, top, bottom)


@rule
def _in_strips(strips: Ints, word: int, first: int, last: int) -> int:
    # Reading a strip twice is cheaper than a loop whose length the processor cannot foresee.
    bits = strips[word, first] | strips[word, min(first + 1, last)] | strips[word, min(first + 2, last)]
    bits |= strips[word, min(first + 3, last)] | strips[word, min(first + 4, last)] | strips[word, last]
    for strip in range(first + 5, last):
        bits |= strips[word, strip]
    return int(bits)
