"""The terrain laid out for quick questions: where a base can stand, and what a straight move costs."""

import itertools
import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.core.terrain import CELL, Ground, Terrain, Zone
from game.table.compass import length, toward
from game.table.compiler.compiling import Floats, rule
from game.table.compiler.plain import plain

# What `read` can tell of a cell. The first three are the layers of Land.cells: the least distance, in quarter inches,
# from any point of the cell to impassable ground, to slow ground, and to whatever may block sight. They are -1 on such
# ground itself; but on slow ground EASY is that, less the distance to easy ground.
ROOM, EASY, VIEW, GROUND, HEIGHT = range(5)

WOODS, HEDGE, WALL = int(Ground.WOODS), int(Ground.HEDGE), int(Ground.WALL)
_SLOW = (Ground.ROUGH, Ground.FORD, Ground.WOODS, Ground.HEDGE)
_FARTHEST = 32  # cells; a longer stride would gain little
_QUARTERS = np.array([math.isqrt(4 * square) for square in range(_FARTHEST**2 + 1)], np.int8)
NARROW = 2.5
"""Inches from the middle of a narrow way to its side."""

FOOTING_REACH = 6.0
"""Inches from a point at which `nearest_footing` gives up."""

_TALLIES, _MOST_PATCHES = 4, 3 * 2**18
_TILE = 256  # cells to a side, of which the distances are worked out together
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


def survey(terrain: Terrain, afloat: bool = False) -> Land:
    """The land for those who walk, or for ships, whose passable ground is water alone (T1)."""
    return _surveys(terrain, afloat)[0]


def plain_survey(terrain: Terrain, afloat: bool = False) -> Land:
    """The same, in the form that Python reads quickest. It cannot be pickled or compiled against."""
    return _surveys(terrain, afloat)[1]


@lru_cache(maxsize=8)
def _surveys(terrain: Terrain, afloat: bool) -> tuple[Land, Land]:
    ground, height = np.ascontiguousarray(terrain.ground, np.uint8), np.ascontiguousarray(terrain.elevation, np.int8)
    if height.shape != ground.shape:
        height = np.broadcast_to(height, ground.shape).copy()
    cells = np.empty((*ground.shape, VIEW + 1), np.int8)
    grain = next(n for n in itertools.count() if ground.size >> 2 * n <= _MOST_PATCHES)
    rooms = np.empty([-(-count >> grain) for count in ground.shape], np.int8)
    found, rim = [False] * 3, _FARTHEST + 2
    for top, left in itertools.product(*(range(0, count, _TILE) for count in ground.shape)):
        # Whatever is beyond the rim is too far to matter to the tile.
        up, back, tile = min(top, rim), min(left, rim), np.s_[top : top + _TILE, left : left + _TILE]
        round_it = np.s_[top - up : top + _TILE + rim, left - back : left + _TILE + rim]
        for nth, marked in enumerate(_marks(ground[round_it], height[round_it], afloat)):
            found[nth] |= bool(marked.any())
            quarters = _distance_to(marked)
            if ROOM + nth == EASY and marked.any():
                quarters -= np.maximum(_distance_to(~marked), 0)
            cells[(*tile, ROOM + nth)] = quarters[up : up + _TILE, back : back + _TILE]
        least = _least(cells[(*tile, ROOM)], grain)
        rooms[top >> grain : (top + _TILE) >> grain, left >> grain : (left + _TILE) >> grain] = least
    for layer in (ROOM + nth for nth in range(3) if not found[nth]):
        cells[..., layer] = 127
    tallies, size = _tally(rooms if found[0] else rooms[:0, :0]), (float(terrain.width), float(terrain.height))
    land = Land(cells, ground, height, tallies, grain, *size, found[0], found[2], np.zeros((0, 5)))
    return land, plain(land)


def _marks(ground: NDArray[np.uint8], height: NDArray[np.int8], afloat: bool) -> list[NDArray[np.bool_]]:
    """Where the ground is impassable, where it is slow, and where it may block sight."""
    if not ground.any() and not height.any():
        return [np.full(ground.shape, afloat), *[np.zeros(ground.shape, bool)] * 2]
    screening = (ground == WOODS) | (ground == WALL)
    for here, there in ((np.s_[1:], np.s_[:-1]), (np.s_[:, 1:], np.s_[:, :-1])):
        step = height[here] != height[there]
        screening[here] |= step
        screening[there] |= step
    water, slow = ground == int(Ground.WATER), np.logical_or.reduce([ground == int(kind) for kind in _SLOW])
    return [~water if afloat else water | (ground == WALL), slow, screening]


def _least(room: NDArray[np.int8], grain: int) -> NDArray[np.int8]:
    for _ in range(grain):
        if len(room) % 2 or room.shape[1] % 2:
            room = np.pad(room, [(0, count % 2) for count in room.shape], "edge")
        room = np.minimum.reduce([room[::2, ::2], room[1::2, ::2], room[::2, 1::2], room[1::2, 1::2]])
    return room


def edges_of(outlines: Sequence[Zone], alight: bool) -> Floats:
    """These zones as `Land.smoke`: an edge for each corner, in their order."""
    edges = [(*outline[n - 1], *corner, alight) for outline in outlines for n, corner in enumerate(outline)]
    return np.array(edges, np.float64).reshape(-1, 5)


def _tally(room: NDArray[np.int8]) -> NDArray[np.uint16]:
    tallies = np.zeros((room.shape[0] + 1, room.shape[1] + 1, _TALLIES), np.uint16)
    for nth in range(_TALLIES):
        tallies[1:, 1:, nth] = room < 2 * nth
    for axis in range(2):
        np.cumsum(tallies, axis, out=tallies)
    return tallies


def _distance_to(marked: NDArray[np.bool_]) -> NDArray[np.int8]:
    if not marked.any() or marked.all():
        return np.full(marked.shape, -1 if marked.any() else _QUARTERS[-1], np.int8)
    # Down the columns, the nearest mark is the last one passed, from either end.
    rows = np.arange(len(marked), dtype=np.int16)[:, np.newaxis]
    above, below = (
        rows - np.maximum.accumulate(np.where(each, rows, np.int16(-99))) for each in (marked, marked[::-1])
    )
    squares = (np.clip(np.minimum(above, below[::-1]) - 1, 0, _FARTHEST) ** 2).T.copy()
    least = squares.copy()
    for shift in range(1, min(_FARTHEST + 1, len(squares))):
        beside = squares + np.int16((shift - 1) ** 2)
        np.minimum(least[shift:], beside[:-shift], out=least[shift:])
        np.minimum(least[:-shift], beside[shift:], out=least[:-shift])
    return np.where(marked, np.int8(-1), _QUARTERS[least.T])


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
    if nth >= _TALLIES or (bottom + 1 - top) * (right + 1 - left) > 0xFFFF:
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
