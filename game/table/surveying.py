"""Laying a terrain out as a Land, once for each map."""

import itertools
import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.core.terrain import Ground, Terrain, Zone
from game.table.compiler.compiling import Floats
from game.table.compiler.plain import plain
from game.table.land import EASY, ROOM, TALLIES, VIEW, WALL, WOODS, Land

_SLOW = (Ground.ROUGH, Ground.FORD, Ground.WOODS, Ground.HEDGE)
_FARTHEST = 32  # cells; a longer stride would gain little
_QUARTERS = np.array([math.isqrt(4 * square) for square in range(_FARTHEST**2 + 1)], np.int8)
_MOST_PATCHES = 3 * 2**18
_TILE = 256  # cells to a side, of which the distances are worked out together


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
    tallies = np.zeros((room.shape[0] + 1, room.shape[1] + 1, TALLIES), np.uint16)
    for nth in range(TALLIES):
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
