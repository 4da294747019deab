"""Finding the bases in a box. A search gives them in the order of their numbers."""

from game.table.compiler.compiling import Ints, Rows, lowest_bit, rule
from game.table.grid import Grid
from game.table.neighbours.strips import BARRING, BITS, BLOCK, LAP, SMALL, in_few_strips, strip_of
from game.table.pieces import EITHER, FIGHTING, Base


@rule
def note_barring(grid: Grid, bases: Rows[Base]) -> None:
    """Note for `gather_barring` whom each side cannot pass: its enemies, and its own who are in contact."""
    for company in range(grid.sides.shape[1]):
        fighting = engaged = 0
        for index in range(company * BITS, min((company + 1) * BITS, len(bases))):
            fighting |= grid.spots[index].bit if bases[index].status == FIGHTING else 0
            engaged |= grid.spots[index].bit if bases[index].contacts > 0 else 0
        for side in range(2):
            barring = grid.sides[BARRING + side, company] = fighting & (engaged | grid.sides[1 - side, company])
            grid.hosts[BARRING + side, company // BITS] |= 1 << company % BITS if barring != 0 else 0


@rule
def gather_barring(grid: Grid, bases: Rows[Base], side: int, x: float, y: float, inches: float) -> int:
    """As `gather_round`, for those whom a side could not pass when that was last noted."""
    return gather_round(grid, bases, BARRING + side, x, y, inches)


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
    across, down, count = across + 1e-6, down + 1e-6, 0
    left, right = strip_of(grid.columns, x - (across + SMALL)), strip_of(grid.columns, x + (across + SMALL))
    top, bottom = strip_of(grid.rows, y - (down + SMALL)), strip_of(grid.rows, y + (down + SMALL))
    if max(right - left, bottom - top) <= 1 << BLOCK:
        words = _sift_short_box(grid, side, left, top, right, bottom)
    else:
        words = _sift_box(grid, side, left, top, right, bottom)
    for nth in range(words):
        found, first = grid.words[nth, 0], grid.words[nth, 1]
        while found != 0:
            index = first + lowest_bit(found)
            found &= found - 1
            base = bases[index]
            # Writing first and counting after spares the processor a branch that it cannot predict.
            grid.near[count] = index
            count += 1 if max(abs(base.x - x) - across, abs(base.y - y) - down) <= base.radius else 0
    return count


@rule
def _sift_box(grid: Grid, side: int, left: int, top: int, right: int, bottom: int) -> int:
    """Put in `grid.words` each company that has bases between those strips, and return how many there are."""
    words = 0
    for host in range(grid.blocks.shape[2]):
        likely = 0 if len(grid.blocks) > 0 else -1
        for row in range(top >> BLOCK, min((bottom >> BLOCK) + 1, len(grid.blocks))):
            for column in range(left >> BLOCK, (right >> BLOCK) + 1):
                likely |= grid.blocks[row, column, host]
        likely &= grid.hosts[side, host]
        while likely != 0:
            company = host * BITS + lowest_bit(likely)
            likely &= likely - 1
            found = _in_strips(grid.columns, company, left, right) & _in_strips(grid.rows, company, top, bottom)
            words = _keep(grid, words, company, found & grid.sides[side, company])
    return words


@rule
def _sift_short_box(grid: Grid, side: int, left: int, top: int, right: int, bottom: int) -> int:
    """The same without the loops, for a box that is at most two blocks each way. Nearly all are."""
    words, blocks = 0, grid.blocks
    west, north, east, south = left >> BLOCK, top >> BLOCK, right >> BLOCK, bottom >> BLOCK
    for host in range(blocks.shape[2]):
        likely = grid.hosts[side, host]
        if len(blocks) > 0:
            above = blocks[north, west, host] | blocks[north, east, host]
            likely &= above | blocks[south, west, host] | blocks[south, east, host]
        while likely != 0:
            company = host * BITS + lowest_bit(likely)
            likely &= likely - 1
            found = in_few_strips(grid.columns, company, left, right) & in_few_strips(grid.rows, company, top, bottom)
            words = _keep(grid, words, company, found & grid.sides[side, company])
    return words


@rule
def _keep(grid: Grid, words: int, company: int, found: int) -> int:
    grid.words[words, 0], grid.words[words, 1] = found, company * BITS
    return words + (1 if found != 0 else 0)


@rule
def _in_strips(strips: Ints, company: int, first: int, last: int) -> int:
    bits = in_few_strips(strips, company, first, last)
    first += 2 * LAP + 1
    while first < last:
        bits |= strips[company, first]
        first += LAP + 1
    return bits
