"""The records by which bases are found near a place."""

from typing import NamedTuple, Protocol

from game.table.compiler.compiling import Floats, Ints, Rows


class Spot(Protocol):
    """A base's bit, and the strips that it is entered in: from the first, up to but not including the last."""

    company: int
    bit: int
    host: int
    company_bit: int
    first_column: int
    last_column: int
    first_row: int
    last_row: int


class Grid(NamedTuple):
    """Which bases are near which. `neighbours` says how."""

    spots: Rows[Spot]
    columns: Ints
    rows: Ints
    """[company, strip]: a bit for each of its bases there, or in the two strips before."""
    blocks: Ints
    """[row, column, host]: a bit for each of its companies there. A small battle has no rows."""
    sides: Ints
    """[side or EITHER, company]: a bit for each of its bases on the table. Two more rows serve `gather_barring`."""
    hosts: Ints
    """[row of `sides`, host]: a bit for each of its companies that has ever had a base in that row."""
    shifted: Ints
    """Its one entry is 1 if a base has moved, or been set down, since contacts were found."""
    words: Ints
    """[nth, (bits, first base)]: the companies that a search has yet to look through."""
    near: Ints
    """Where it leaves what it finds."""
    stretches: Floats
    """[nth, start or end]: the stretches of a line that they take up."""
    z_order: Ints
    boxes: Floats
    """[nth, (left, top, right, bottom)]. These two serve `nearest`."""
