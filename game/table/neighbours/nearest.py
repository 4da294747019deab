"""Each squad's nearest enemy, found without measuring every pair.

A side's squads are put in Z-order, so that neighbours in the list are near on the table. Each run of a few has a box
round it, each two boxes a box round them, and so on. A search passes over any box that is farther than its best so far.
"""

import numpy as np

from game.table.compiler.compiling import Floats, Ints, Rows, rule
from game.table.formation import sort_by
from game.table.pieces import NOBODY, Squad, Table

_RUN = 12
_FEW = 16  # squads
_FAR = 1e9


def new_boxes(squads: int) -> tuple[Ints, Floats]:
    """Room for `Grid.z_order` and `Grid.boxes`."""
    return np.zeros(squads, np.int64), np.zeros((2 * _runs(squads), 4))


@rule
def _runs(squads: int) -> int:
    runs = 1
    while runs * _RUN < squads:
        runs *= 2
    return runs


@rule
def find_nearest(table: Table) -> None:
    """For every squad in the line. Of two that are as near, it is the one with the lower number."""
    squads, order, armies = table.squads, table.grid.z_order, table.victory.armies
    believing = table.victory.clock[0].believing
    for side in range(2):
        first, last = armies[side].first, armies[side].last
        for place in range(first, last):
            order[place] = table.line[place]
        if last - first > _RUN:
            for place in range(first, last):
                squad = squads[order[place]]
                table.keys[order[place]] = _spaced(int(squad.x / 2.0)) + 2 * _spaced(int(squad.y / 2.0))
            sort_by(order, table.keys, first, last)
    for side in range(2):
        first, last, nearest = armies[1 - side].first, armies[1 - side].last, NOBODY
        runs = _runs(last - first)
        _box_up(table.grid.boxes, squads, order, first, last, runs, believing)
        for place in range(armies[side].first, armies[side].last):
            squad = squads[order[place]]
            squad.nearest = nearest = _search(table, squad, nearest, first, last, runs)


@rule
def stretch_near(table: Table, side: int, x: float, y: float, inches: float) -> tuple[int, int]:
    """The stretch of Table.line with every squad of a side that may have a base within `inches` of a point."""
    army = table.victory.armies[side]
    if army.last - army.first <= _FEW:
        return army.first, army.last
    middle, reach = x if table.victory.clock[0].across else y, inches + army.widest
    first = _first_beyond(table, army.first, army.last, middle - reach - 1e-6)
    return first, _first_beyond(table, first, army.last, middle + reach + 1e-6)


@rule
def _first_beyond(table: Table, first: int, last: int, inches: float) -> int:
    while first < last:
        middle = (first + last) >> 1
        squad = table.squads[table.line[middle]]
        if (squad.x if table.victory.clock[0].across else squad.y) > inches:
            last = middle
        else:
            first = middle + 1
    return first


@rule
def _spaced(bits: int) -> int:
    """Its lowest sixteen bits, with a clear one after each."""
    bits = ((bits & 0xFFFF) | (bits & 0xFFFF) << 8) & 0x00FF_00FF
    bits = (bits | bits << 4) & 0x0F0F_0F0F
    bits = (bits | bits << 2) & 0x3333_3333
    return (bits | bits << 1) & 0x5555_5555


@rule
def _box_up(boxes: Floats, squads: Rows[Squad], order: Ints, first: int, last: int, runs: int, believing: bool) -> None:
    """Box 1 is round all, box n is round 2n and 2n + 1, and the runs have those from `runs` on."""
    for run in range(runs):
        left, top, right, bottom = _FAR, _FAR, -_FAR, -_FAR
        for place in range(first + run * _RUN, min(first + (run + 1) * _RUN, last)):
            squad = squads[order[place]]
            if believing or not squad.unseen:
                left, top, right, bottom = (
                    min(left, squad.x),
                    min(top, squad.y),
                    max(right, squad.x),
                    max(bottom, squad.y),
                )
        boxes[runs + run, 0], boxes[runs + run, 1], boxes[runs + run, 2], boxes[runs + run, 3] = (
            left,
            top,
            right,
            bottom,
        )
    for box in range(runs - 1, 0, -1):
        for axis in range(2):
            boxes[box, axis] = min(boxes[2 * box, axis], boxes[2 * box + 1, axis])
            boxes[box, axis + 2] = max(boxes[2 * box, axis + 2], boxes[2 * box + 1, axis + 2])


@rule
def _search(table: Table, squad: Squad, guess: int, first: int, last: int, runs: int) -> int:
    """`guess` is a neighbour's nearest, which rules out most boxes from the start."""
    squads, order, boxes, x, y = table.squads, table.grid.z_order, table.grid.boxes, squad.x, squad.y
    nearest, least, box, believing = guess, _FAR * _FAR / 2.0, 1, table.victory.clock[0].believing
    if guess != NOBODY:
        least = (squads[guess].x - x) * (squads[guess].x - x) + (squads[guess].y - y) * (squads[guess].y - y)
    while box > 0:
        dx, dy = max(boxes[box, 0] - x, x - boxes[box, 2], 0.0), max(boxes[box, 1] - y, y - boxes[box, 3], 0.0)
        if dx * dx + dy * dy <= least:
            if box < runs:
                box *= 2
                continue
            for place in range(first + (box - runs) * _RUN, min(first + (box - runs + 1) * _RUN, last)):
                enemy = squads[order[place]]
                square = (enemy.x - x) * (enemy.x - x) + (enemy.y - y) * (enemy.y - y)
                if (square < least or (square == least and order[place] < nearest)) and (believing or not enemy.unseen):
                    nearest, least = order[place], square
        # On to the next box beside this one, or beside the nearest round it that has one.
        while box & 1 == 1:
            box >>= 1
        box += 1 if box > 0 else 0
    return nearest
