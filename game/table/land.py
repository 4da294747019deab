"""The terrain laid out for quick questions: where a base can stand, and what a straight move costs."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.core.terrain import CELL, Ground
from game.table.compass import length, toward
from game.table.compiler.compiling import Floats, rule

# What `read` can tell of a cell. The first three are the layers of Land.cells: the least distance, in quarter inches,
# from any point of the cell to impassable ground, to slow ground, and to whatever may block sight. They are -1 on such
# ground itself; but on slow ground EASY is that, less the distance to easy ground.
ROOM, EASY, VIEW, GROUND, HEIGHT = range(5)

WOODS, HEDGE, WALL = int(Ground.WOODS), int(Ground.HEDGE), int(Ground.WALL)
NARROW = 2.5
"""Inches from the middle of a narrow way to its side."""

FOOTING_REACH = 6.0
"""Inches from a point at which `nearest_footing` gives up."""

TALLIES = 4
_OVERHANG = 0.5
_NUDGE, _SPARE = 1e-6, 4e-6


class Land(NamedTuple):
    cells: NDArray[np.int8]
    ground: NDArray[np.uint8]
    heights: NDArray[np.int8]
    """These two are the terrain's own rasters."""
    tallies: NDArray[np.uint16]
    """[row, column, n]: how many patches above and to the left have a cell with a ROOM below 2n, modulo 65,536."""
    grain: int
    """A patch's side, in cells, is this power of two. It is 0 but on a vast table."""
    width: float
    height: float
    obstructed: bool
    """Whether any ground is impassable. If none is, every route is a straight line."""
    screened: bool
    """Whether any ground can block sight."""
    smoke: Floats
    """[edge, (x, y, to x, to y, alight)] of the zones that may burn. It is all of the land that ever changes."""


@rule
def cell_of(land: Land, x: float, y: float) -> tuple[int, int]:
    """The row and column of a point, or of the nearest cell if it is off the table."""
    # Uncompiled, comparisons are several times as quick as `min` and `max`.
    row, column, shape = int(y / CELL), int(x / CELL), land.cells.shape
    row = 0 if row < 0 else row if row < shape[0] else shape[0] - 1
    return row, 0 if column < 0 else column if column < shape[1] else shape[1] - 1


@rule
def read(land: Land, layer: int, x: float, y: float) -> int:
    row, column = cell_of(land, x, y)
    if layer <= VIEW:
        return int(land.cells[row, column, layer])
    return int(land.ground[row, column]) if layer == GROUND else int(land.heights[row, column])


@rule
def is_slow(land: Land, x: float, y: float) -> bool:
    """Whether the ground is rough, ford, woods or hedge."""
    return read(land, EASY, x, y) < 0


@rule
def is_narrow(land: Land, x: float, y: float) -> bool:
    """Whether impassable ground is so near that a crowd cannot spread out."""
    return read(land, ROOM, x, y) * 0.25 < NARROW


@rule
def room_needed(radius: float) -> int:
    """The ROOM that a base needs under its centre, for its rim to overhang no more than it may (T2)."""
    return math.ceil((radius - _OVERHANG) * 4.0) if radius > _OVERHANG else 0


@rule
def has_footing(land: Land, x: float, y: float, radius: float) -> bool:
    """Whether a base could stand here, were there no others."""
    on_table = radius <= x <= land.width - radius and radius <= y <= land.height - radius
    return on_table and read(land, ROOM, x, y) >= room_needed(radius)


@rule
def onto_table(land: Land, x: float, y: float, radius: float) -> tuple[float, float]:
    return min(max(x, radius), land.width - radius), min(max(y, radius), land.height - radius)


@rule
def to_next_cell(x: float, y: float, ux: float, uy: float) -> float:
    """The inches from a point, along a direction, to just inside the next cell."""
    inches = 1e9
    if abs(ux) > 1e-9:
        inches = ((math.floor(x / CELL) + (1 if ux > 0.0 else 0)) * CELL - x) / ux
    if abs(uy) > 1e-9:
        inches = min(inches, ((math.floor(y / CELL) + (1 if uy > 0.0 else 0)) * CELL - y) / uy)
    return inches + _NUDGE


@rule
def is_roomy(land: Land, x: float, y: float, to_x: float, to_y: float, need: int) -> bool:
    """Whether the whole box between two points has that much room. False may be wrong, but True never is."""
    if not land.obstructed:
        return True
    # A line along the side of a cell counts as in both.
    top, left = cell_of(land, min(x, to_x) - _SPARE, min(y, to_y) - _SPARE)
    bottom, right = cell_of(land, max(x, to_x) + _SPARE, max(y, to_y) + _SPARE)
    tallies, nth, grain = land.tallies, (need + 1) >> 1, land.grain
    top, left, bottom, right = top >> grain, left >> grain, bottom >> grain, right >> grain
    if nth >= TALLIES or (bottom + 1 - top) * (right + 1 - left) > 0xFFFF:
        return False
    beside = int(tallies[bottom + 1, left, nth]) - int(tallies[top, left, nth])
    return (int(tallies[bottom + 1, right + 1, nth]) - int(tallies[top, right + 1, nth]) - beside) & 0xFFFF == 0


@rule
def _room_round(land: Land, x: float, y: float, need: int) -> float:
    """Inches that such a base can surely go in any direction: a little less than the first stride of `_trace`.

    On a large map this one cell is much quicker to read than the four tallies of `is_roomy`.
    """
    return (read(land, ROOM, x, y) - need) * 0.25 - (0.751 if need > 0 else 0.002)


@rule
def clear_run(land: Land, x: float, y: float, ux: float, uy: float, inches: float, need: int) -> float:
    """How far, up to `inches`, a base that needs that much room can go straight before the ground stops it."""
    if _room_round(land, x, y, need) > inches or is_roomy(land, x, y, x + ux * inches, y + uy * inches, need):
        return inches
    return _trace(land, x, y, ux, uy, inches, need)


@rule
def _trace(land: Land, x: float, y: float, ux: float, uy: float, inches: float, need: int) -> float:
    """`clear_run`, the slow way: by strides as long as the room allows, and then from cell to cell."""
    row, column = cell_of(land, x, y)
    room = int(land.cells[row, column, ROOM])
    # One that is already too close to an obstacle may still move, but no closer.
    need = max(min(need, room), 0)
    # It is whole cells that must have room, so a stride that needs any loses a cell's diagonal.
    spare = need * 0.25 + (0.75 if need > 0 else 0.001)
    per_x = CELL / ux if abs(ux) > 1e-9 else 0.0
    per_y = CELL / uy if abs(uy) > 1e-9 else 0.0
    gone = creep = 0.0
    while True:
        stride = room * 0.25 - spare
        if stride > 0.0:
            gone += stride
        else:
            across = (column + (1 if ux > 0.0 else 0) - x / CELL) * per_x if per_x != 0.0 else 1e9
            down = (row + (1 if uy > 0.0 else 0) - y / CELL) * per_y if per_y != 0.0 else 1e9
            gone = max(min(across, down), gone + min(creep, 0.25)) + _NUDGE
        if gone > inches + 2.0 * _NUDGE:
            return inches
        last_row, last_column = row, column
        row, column = cell_of(land, x + ux * gone, y + uy * gone)
        room = int(land.cells[row, column, ROOM])
        if room < need:
            break
        if stride <= 0.0 and row != last_row and column != last_column:
            if max(land.cells[last_row, column, ROOM], land.cells[row, last_column, ROOM]) < need:
                break
        # A line that runs off the raster, or all but along a cell's side, must still get on.
        creep = 0.01 + 2.0 * creep if row == last_row and column == last_column and stride <= 0.0 else 0.0
    return max(min(gone, inches) - 0.02, 0.0)


@rule
def is_clear(land: Land, x: float, y: float, to_x: float, to_y: float, need: int) -> bool:
    """Whether the ground lets such a base go straight from one point to the other."""
    if _room_round(land, x, y, need) > length(to_x - x, to_y - y) or is_roomy(land, x, y, to_x, to_y, need):
        return True
    ux, uy, inches = toward(x, y, to_x, to_y)
    return _trace(land, x, y, ux, uy, inches, need) >= inches


@rule
def afford(land: Land, x: float, y: float, ux: float, uy: float, inches: float, budget: float) -> tuple[float, float]:
    """How much of a straight move a budget pays for, and at what cost. An inch of slow ground costs two."""
    gone = cost = 0.0
    while gone < inches and cost < budget:
        easy = read(land, EASY, x + ux * gone, y + uy * gone)
        quarters = max(easy, -1 - easy)
        stride = quarters * 0.25 if quarters > 0 else to_next_cell(x + ux * gone, y + uy * gone, ux, uy)
        rate = 2.0 if easy < 0 else 1.0
        if (inches - gone) * rate <= min(stride * rate, budget - cost):
            return inches, cost + (inches - gone) * rate
        if stride * rate >= budget - cost:
            return gone + (budget - cost) / rate, budget
        gone += stride
        cost += stride * rate
    return gone, cost


@rule
def easy_run(land: Land, x: float, y: float, ux: float, uy: float, inches: float) -> float:
    """How far, up to `inches`, a straight move goes before it meets slow ground."""
    gone = 0.0
    while gone < inches:
        easy = read(land, EASY, x + ux * gone, y + uy * gone)
        if easy < 0:
            return gone
        gone += easy * 0.25 if easy > 0 else to_next_cell(x + ux * gone, y + uy * gone, ux, uy)
    return inches


@rule
def spiral(nth: int, pitch: float) -> tuple[float, float]:
    """Offsets that start at zero and wind outwards, about `pitch` apart: the places to try, nearest first."""
    ring = int((1.0 + math.sqrt(nth)) / 2.0)
    if ring == 0:
        return 0.0, 0.0
    place = nth - (2 * ring - 1) * (2 * ring - 1)
    along = (place // 8 + 1) if place % 8 < 4 else -(place // 8)
    x, y = float(ring), float(along)
    for _ in range(place % 4):
        x, y = -y, x
    scale = pitch * ring / math.sqrt(x * x + y * y)
    return x * scale, y * scale


@rule
def nearest_footing(land: Land, x: float, y: float, radius: float) -> tuple[float, float]:
    """The point itself if a base can stand there; else one within FOOTING_REACH; else the point after all."""
    x, y = onto_table(land, x, y, radius)
    if has_footing(land, x, y, radius):
        return x, y
    for nth in range(1, (int(4.0 * FOOTING_REACH) + 1) ** 2):
        dx, dy = spiral(nth, 0.5)
        if has_footing(land, x + dx, y + dy, radius):
            return x + dx, y + dy
    return x, y
