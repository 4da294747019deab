"""Keeping the grid up to date as bases come, go and move."""

import numpy as np

from game.table.compiler.compiling import Ints, Rows, columns, rows, rule
from game.table.grid import Grid, Spot
from game.table.neighbours.nearest import new_boxes
from game.table.pieces import EITHER, LOOSE, Base

_PER_INCH = 1.0 / 1.5
SMALL = 0.75  # a base of up to this radius is entered in the strips of its centre alone
BITS = 63
_FEW = 2  # so many companies need no blocks
BLOCK = 2  # a block's side, in strips, is this power of two
LAP = 2  # the strips before its own that a word holds
BARRING = EITHER + 1  # and the next: rows of Grid.sides


def new_grid(width: float, height: float, bases: int) -> Grid:
    companies = -(-bases // BITS)
    wide, deep = ((int(inches * _PER_INCH) >> BLOCK) + 1 for inches in (width, height))
    across, down = (np.zeros((companies, (count << BLOCK) + LAP), np.int64) for count in (wide, deep))
    blocks = np.zeros((deep if companies > _FEW else 0, wide, -(-companies // BITS)), np.int64)
    sides, hosts = (np.zeros((BARRING + 2, count), np.int64) for count in (companies, blocks.shape[2]))
    spots, (company, place) = rows(Spot, bases), np.divmod(np.arange(bases), BITS)
    columns(spots)["company"], columns(spots)["bit"] = company, 1 << place
    columns(spots)["host"], columns(spots)["company_bit"] = company // BITS, 1 << company % BITS
    found = np.zeros((companies + 1, 2), np.int64), np.zeros(bases + 1, np.int64), np.zeros((bases + 1, 2))
    return Grid(spots, across, down, blocks, sides, hosts, np.ones(1, np.int64), *found, *new_boxes(bases))


@rule
def strip_of(strips: Ints, inches: float) -> int:
    return min(max(int(inches * _PER_INCH), 0), strips.shape[1] - LAP - 1)


@rule
def _enter(grid: Grid, base: Base, index: int) -> None:
    spot, overhang = grid.spots[index], max(base.radius - SMALL, 0.0)
    spot.first_column = strip_of(grid.columns, base.x - overhang)
    spot.last_column = strip_of(grid.columns, base.x + overhang) + 1
    spot.first_row, spot.last_row = strip_of(grid.rows, base.y - overhang), strip_of(grid.rows, base.y + overhang) + 1
    _flip(grid, spot)


@rule
def _flip(grid: Grid, spot: Spot) -> None:
    """Set a base's bits if they are clear, and clear them if they are set."""
    if spot.first_row == spot.last_row:
        return
    for strip in range(spot.first_column, spot.last_column + LAP):
        grid.columns[spot.company, strip] ^= spot.bit
    for strip in range(spot.first_row, spot.last_row + LAP):
        grid.rows[spot.company, strip] ^= spot.bit
    if len(grid.blocks) > 0:
        for row in range(spot.first_row >> BLOCK, ((spot.last_row - 1) >> BLOCK) + 1):
            for column in range(spot.first_column >> BLOCK, ((spot.last_column - 1) >> BLOCK) + 1):
                _review_block(grid, spot, row, column)


@rule
def _review_block(grid: Grid, spot: Spot, row: int, column: int) -> None:
    """Note whether a base's company has anyone in a block."""
    across = in_few_strips(grid.columns, spot.company, column << BLOCK, ((column + 1) << BLOCK) - 1)
    down = in_few_strips(grid.rows, spot.company, row << BLOCK, ((row + 1) << BLOCK) - 1)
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
        grid.sides[side, company] &= ~bit
    if base.status <= LOOSE:
        grid.sides[base.side, company] |= bit
        grid.sides[EITHER, company] |= bit
        grid.hosts[base.side, spot.host] |= spot.company_bit
        grid.hosts[EITHER, spot.host] |= spot.company_bit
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
    if base.radius > SMALL or strips != 2:
        _flip(grid, spot)
        _enter(grid, base, index)
        return
    # The same for a base in one strip each way, without the loops.
    old_column, old_row, column, row = (
        spot.first_column,
        spot.first_row,
        strip_of(grid.columns, x),
        strip_of(grid.rows, y),
    )
    _cross(grid.columns, spot.company, spot.bit, old_column, column)
    _cross(grid.rows, spot.company, spot.bit, old_row, row)
    spot.first_column, spot.last_column, spot.first_row, spot.last_row = column, column + 1, row, row + 1
    if len(grid.blocks) > 0 and ((column ^ old_column) | (row ^ old_row)) >> BLOCK != 0:
        grid.blocks[row >> BLOCK, column >> BLOCK, spot.host] |= spot.company_bit
        _review_block(grid, spot, old_row >> BLOCK, old_column >> BLOCK)


@rule
def _cross(strips: Ints, company: int, bit: int, old: int, new: int) -> None:
    strips[company, old] ^= bit
    strips[company, old + 1] ^= bit
    strips[company, old + LAP] ^= bit
    strips[company, new] ^= bit
    strips[company, new + 1] ^= bit
    strips[company, new + LAP] ^= bit


@rule
def in_few_strips(strips: Ints, company: int, first: int, last: int) -> int:
    """A company's bases in six strips at most. Of fewer than three, it may give some from beside them too."""
    return int(strips[company, first + LAP] | strips[company, last])
