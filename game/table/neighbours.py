"""Which bases are near which.

The table is cut into strips, down and across. Bases are taken 63 at a time, as a company, and each strip has a word
for each company, with a bit for each base in it. So the bases in a box are the bits that its columns and its rows
share, which takes almost no branching to find. In a large battle companies are taken 63 at a time in their turn, as a
host. The table is then cut into square blocks too, and each has a word for each host, with a bit for each company that
is there. A search gives its bases in the order of their numbers.
"""

import numpy as np

from game.table.compass import length
from game.table.compiler.compiling import Ints, Rows, columns, lowest_bit, rows, rule
from game.table.grid import Grid, Spot
from game.table.land import has_footing, is_clear, room_needed, spiral
from game.table.nearest import new_boxes
from game.table.pieces import EITHER, LOOSE, Base, Status, Table

_PER_INCH = 1.0 / 1.5
_SMALL = 0.75  # a base of up to this radius is entered in the strips of its centre alone
_BITS = 63
_FEW = 2  # so many companies need no blocks
_BLOCK = 2  # a block's side, in strips, is this power of two


def new_grid(width: float, height: float, bases: int) -> Grid:
    companies = -(-bases // _BITS)
    wide, deep = ((int(inches * _PER_INCH) >> _BLOCK) + 1 for inches in (width, height))
    across, down = (np.zeros((companies, count << _BLOCK), np.int64) for count in (wide, deep))
    blocks = np.zeros((deep if companies > _FEW else 0, wide, -(-companies // _BITS)), np.int64)
    sides = np.zeros((companies, EITHER + 1), np.int64)
    spots, (company, place) = rows(Spot, bases), np.divmod(np.arange(bases), _BITS)
    columns(spots)["company"], columns(spots)["bit"] = company, 1 << place
    columns(spots)["host"], columns(spots)["company_bit"] = company // _BITS, 1 << company % _BITS
    found = np.zeros(bases + 1, np.int64), np.zeros((bases + 1, 2))
    return Grid(spots, across, down, blocks, sides, np.ones(1, np.int64), *found, *new_boxes(bases))


@rule
def _strip(strips: Ints, inches: float) -> int:
    return min(max(int(inches * _PER_INCH), 0), int(strips.shape[1]) - 1)


@rule
def _enter(grid: Grid, base: Base, index: int) -> None:
    spot, overhang = grid.spots[index], max(base.radius - _SMALL, 0.0)
    spot.first_column = _strip(grid.columns, base.x - overhang)
    spot.last_column = _strip(grid.columns, base.x + overhang) + 1
    spot.first_row, spot.last_row = _strip(grid.rows, base.y - overhang), _strip(grid.rows, base.y + overhang) + 1
    _flip(grid, spot)


@rule
def _flip(grid: Grid, spot: Spot) -> None:
    """Set a base's bits if they are clear, and clear them if they are set."""
    for strip in range(spot.first_column, spot.last_column):
        grid.columns[spot.company, strip] ^= spot.bit
    for strip in range(spot.first_row, spot.last_row):
        grid.rows[spot.company, strip] ^= spot.bit
    if len(grid.blocks) > 0:
        for row in range(spot.first_row >> _BLOCK, ((spot.last_row - 1) >> _BLOCK) + 1):
            for column in range(spot.first_column >> _BLOCK, ((spot.last_column - 1) >> _BLOCK) + 1):
                _review_block(grid, spot, row, column)


@rule
def _review_block(grid: Grid, spot: Spot, row: int, column: int) -> None:
    """Note whether a base's company has anyone in a block."""
    across = down = 0
    for nth in range(1 << _BLOCK):
        across |= grid.columns[spot.company, (column << _BLOCK) + nth]
        down |= grid.rows[spot.company, (row << _BLOCK) + nth]
    others = grid.blocks[row, column, spot.host] & ~spot.company_bit
    grid.blocks[row, column, spot.host] = others | (spot.company_bit if across & down != 0 else 0)


@rule
def register(grid: Grid, base: Base, index: int) -> None:
    """Bring the grid up to date with a base that may have come, gone, moved or grown."""
    spot = grid.spots[index]
    grid.shifted[0] = 1 if base.status <= LOOSE else grid.shifted[0]
    _flip(grid, spot)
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
        register(grid, bases[index], index)


@rule
def shift(grid: Grid, bases: Rows[Base], index: int, x: float, y: float) -> None:
    """Move a base that is on the table. It is for the caller to know that the place is free."""
    base, spot = bases[index], grid.spots[index]
    base.x, base.y, grid.shifted[0] = x, y, 1
    strips = spot.last_column - spot.first_column + spot.last_row - spot.first_row
    if base.radius > _SMALL or strips != 2:
        _flip(grid, spot)
        _enter(grid, base, index)
        return
    # The same for a base in one strip each way, without the loops.
    old_column, old_row, column, row = spot.first_column, spot.first_row, _strip(grid.columns, x), _strip(grid.rows, y)
    grid.columns[spot.company, old_column] ^= spot.bit
    grid.columns[spot.company, column] ^= spot.bit
    grid.rows[spot.company, old_row] ^= spot.bit
    grid.rows[spot.company, row] ^= spot.bit
    spot.first_column, spot.last_column, spot.first_row, spot.last_row = column, column + 1, row, row + 1
    if len(grid.blocks) > 0 and ((column ^ old_column) | (row ^ old_row)) >> _BLOCK != 0:
        grid.blocks[row >> _BLOCK, column >> _BLOCK, spot.host] |= spot.company_bit
        _review_block(grid, spot, old_row >> _BLOCK, old_column >> _BLOCK)


@rule
def lift(table: Table, index: int, status: Status) -> None:
    """Take a base off the table, as DEAD, GONE or SPARE."""
    table.bases[index].status = status
    register(table.grid, table.bases[index], index)
    table.victory.clock[0].stale = True


@rule
def set_down(table: Table, index: int, status: Status, x: float, y: float) -> bool:
    """Put a base on the table, FIGHTING or LOOSE, at the nearest free place within about 12 inches.

    Set its radius first. It may be on the table already. False means that there was no room, and nothing changed.
    """
    base = table.bases[index]
    need = room_needed(base.radius)
    for nth in range(2_401):
        dx, dy = spiral(nth, 0.5)
        # Mirrored figures try mirrored places (T10).
        dx, dy = dx if base.fx >= 0.0 else -dx, dy if base.fy >= 0.0 else -dy
        if is_free(table, index, x + dx, y + dy, base.radius) and is_clear(table.land, x, y, x + dx, y + dy, need):
            base.x, base.y, base.status = x + dx, y + dy, status
            register(table.grid, base, index)
            table.victory.clock[0].stale = True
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
    for host in range(grid.blocks.shape[2]):
        likely = _in_blocks(grid, host, left, top, right, bottom) if companies > _FEW else (1 << companies) - 1
        while likely != 0:
            company = host * _BITS + lowest_bit(likely)
            likely &= likely - 1
            found = grid.sides[company, side]
            if found != 0:
                found &= _in_strips(grid.columns, company, left, right) & _in_strips(grid.rows, company, top, bottom)
            while found != 0:
                index = company * _BITS + lowest_bit(found)
                found &= found - 1
                base = bases[index]
                # Writing first and counting after spares the processor a branch that it cannot predict.
                grid.near[count] = index
                count += 1 if max(abs(base.x - x) - across, abs(base.y - y) - down) <= base.radius else 0
    return count


@rule
def _in_blocks(grid: Grid, host: int, left: int, top: int, right: int, bottom: int) -> int:
    """A bit for each of a host's companies in the blocks that those strips cross."""
    blocks, left, top, right, bottom = grid.blocks, left >> _BLOCK, top >> _BLOCK, right >> _BLOCK, bottom >> _BLOCK
    bits = blocks[top, left, host] | blocks[top, right, host] | blocks[bottom, left, host] | blocks[bottom, right, host]
    if max(right - left, bottom - top) > 1:
        for row in range(top, bottom + 1):
            for column in range(left, right + 1):
                bits |= blocks[row, column, host]
    return int(bits)


@rule
def _in_strips(strips: Ints, word: int, first: int, last: int) -> int:
    # Reading a strip twice is cheaper than a loop whose length the processor cannot foresee.
    bits = strips[word, first] | strips[word, min(first + 1, last)] | strips[word, min(first + 2, last)]
    bits |= strips[word, min(first + 3, last)] | strips[word, min(first + 4, last)] | strips[word, last]
    for strip in range(first + 5, last):
        bits |= strips[word, strip]
    return int(bits)
