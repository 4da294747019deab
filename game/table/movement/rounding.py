"""An attack that fighting friends have stopped looks for a way round them (T8).

Routes heed the ground alone. This search heeds the melee too, on a lattice of inches that is laid toward the enemy.
It goes straight for him in the open and spreads only along what is in the way, so it costs by the length of that edge.
"""

import math

from game.table.compass import length, toward
from game.table.compiler.compiling import rule
from game.table.contacts import nearest_of
from game.table.land import ROOM, has_footing, is_clear, read, room_needed
from game.table.movement.stride import BRUSH
from game.table.movement.sweep import ENEMY_GAP
from game.table.neighbours.places import is_free
from game.table.neighbours.searching import gather_barring
from game.table.pieces import MOST_WAYPOINTS, NOBODY, Base, Table
from game.table.routes.network import LATTICE, Router

_FARTHEST = 20.0  # from its enemy, for a squad to look
_MOST_POINTS = 400
_BESIDE = 1.5  # so near to an obstacle, a point is on its edge
_MIDDLE = LATTICE // 2
_ROOT_2 = math.sqrt(2.0)
_UNSEEN, _SHUT = -1, -2


@rule
def finds_way_round(table: Table, router: Router, number: int, hand: float) -> bool:
    """Give a squad waypoints to a free place beside its target; failing that, beside the enemy who bars the way."""
    squad, quarry = table.squads[number], table.bases[table.squads[number].quarry]
    index = nearest_of(table.bases, table.roll, squad, quarry.x, quarry.y, 0)
    if index == NOBODY:
        return False
    scout = table.bases[index]
    ux, uy, inches = toward(scout.x, scout.y, quarry.x, quarry.y)
    if inches > _FARTHEST:
        return False
    end, enemy = _search(table, router, index, quarry, ux, uy, hand)
    if enemy == NOBODY:
        return False
    _lay_waypoints(table, router, number, scout, end, table.bases[enemy], ux, uy, hand)
    squad.banner_x, squad.banner_y = scout.x, scout.y
    return True


@rule
def _place(scout: Base, point: int, ux: float, uy: float, hand: float) -> tuple[float, float]:
    ahead, aside = point // LATTICE - _MIDDLE, (point % LATTICE - _MIDDLE) * hand
    return scout.x + ux * ahead - uy * aside, scout.y + uy * ahead + ux * aside


@rule
def _search(
    table: Table, router: Router, index: int, quarry: Base, ux: float, uy: float, hand: float
) -> tuple[int, int]:
    """The nearest point from which an enemy can be touched, and that enemy or NOBODY."""
    scout, came_from, frontier = table.bases[index], router.came_from, router.frontier
    for point in range(len(came_from)):
        came_from[point] = _UNSEEN
    start = _MIDDLE * LATTICE + _MIDDLE
    came_from[start], frontier[0], reached, done, end, enemy = start, start, 1, 0, start, NOBODY
    while done < min(reached, _MOST_POINTS):
        point, done = frontier[done], done + 1
        x, y = _place(scout, point, ux, uy, hand)
        room, touched = _look_round(table, index, x, y, quarry.squad)
        if room < 0.0 and point != start:
            continue
        if touched != NOBODY and table.bases[touched].squad == quarry.squad:
            return point, touched
        if touched != NOBODY and enemy == NOBODY:
            end, enemy = point, touched
        vx, vy, _ = toward(x, y, quarry.x, quarry.y)
        on, off, open_ground = vx * ux + vy * uy, (vy * ux - vx * uy) * hand, room > _BESIDE
        for nth in range(8):
            # The four straight neighbours come first, so that a way is no more crooked than it need be.
            ahead = 1 - 2 * (nth % 2) if nth < 2 or nth >= 4 else 0
            aside = 0 if nth < 2 else 1 - 2 * (nth % 2 if nth < 4 else nth // 6)
            if open_ground and ahead * on + aside * off < (0.92 if nth < 4 else 0.92 * _ROOT_2):
                continue
            row, column = point // LATTICE + ahead, point % LATTICE + aside
            if not (0 <= row < LATTICE and 0 <= column < LATTICE) or came_from[row * LATTICE + column] != _UNSEEN:
                continue
            to_x, to_y = _place(scout, row * LATTICE + column, ux, uy, hand)
            if not has_footing(table.land, to_x, to_y, scout.radius):
                came_from[row * LATTICE + column] = _SHUT
            elif is_clear(table.land, x, y, to_x, to_y, room_needed(scout.radius)):
                came_from[row * LATTICE + column], frontier[reached] = point, row * LATTICE + column
                reached += 1
    return end, enemy


@rule
def _look_round(table: Table, index: int, x: float, y: float, target: int) -> tuple[float, int]:
    """The room between a figure at a point and whatever it cannot pass, and an enemy whom it could step up to."""
    scout, nearest, least = table.bases[index], NOBODY, 1e9
    room = (read(table.land, ROOM, x, y) - room_needed(scout.radius)) * 0.25
    for nth in range(gather_barring(table.grid, table.bases, scout.side, x, y, scout.radius + _BESIDE)):
        other = table.bases[table.grid.near[nth]]
        apart = length(other.x - x, other.y - y) - scout.radius - other.radius
        room = min(room, apart - BRUSH)
        if other.side != scout.side and apart < _BESIDE and apart - (9.0 if other.squad == target else 0.0) < least:
            nearest, least = table.grid.near[nth], apart - (9.0 if other.squad == target else 0.0)
    if room < 0.0 or nearest == NOBODY:
        return room, NOBODY
    to_x, to_y = _beside(scout, table.bases[nearest], x, y)
    if not is_free(table, index, to_x, to_y, scout.radius):
        return room, NOBODY
    return room, nearest if is_clear(table.land, x, y, table.bases[nearest].x, table.bases[nearest].y, 0) else NOBODY


@rule
def _beside(scout: Base, enemy: Base, x: float, y: float) -> tuple[float, float]:
    """Where a figure that comes from a point touches an enemy."""
    ux, uy, _ = toward(enemy.x, enemy.y, x, y)
    apart = scout.radius + enemy.radius + 0.5 * ENEMY_GAP
    return enemy.x + ux * apart, enemy.y + uy * apart


@rule
def _lay_waypoints(
    table: Table, router: Router, number: int, scout: Base, end: int, enemy: Base, ux: float, uy: float, hand: float
) -> None:
    """Pull the way that was found taut, and keep its turnings."""
    command, way, count = table.commands[number], router.frontier, 1
    way[0] = end
    while router.came_from[way[count - 1]] != way[count - 1]:
        way[count], count = router.came_from[way[count - 1]], count + 1
    x, y, left = scout.x, scout.y, count - 1
    while left > 0 and command.waypoints < MOST_WAYPOINTS - 1:
        left -= 1
        while left > 0 and _is_open(table, scout, x, y, *_place(scout, way[left - 1], ux, uy, hand)):
            left -= 1
        x, y = _place(scout, way[left], ux, uy, hand)
        table.waypoints[number, command.waypoints, 0], table.waypoints[number, command.waypoints, 1] = x, y
        command.waypoints += 1
    if left == 0:
        x, y = _beside(scout, enemy, x, y)
        table.waypoints[number, command.waypoints, 0], table.waypoints[number, command.waypoints, 1] = x, y
        command.waypoints += 1


@rule
def _is_open(table: Table, scout: Base, x: float, y: float, to_x: float, to_y: float) -> bool:
    """Whether a figure could go straight between two points, clear of the ground and of the melee."""
    ux, uy, inches = toward(x, y, to_x, to_y)
    reach = 0.5 * inches + scout.radius + ENEMY_GAP
    for nth in range(gather_barring(table.grid, table.bases, scout.side, 0.5 * (x + to_x), 0.5 * (y + to_y), reach)):
        other = table.bases[table.grid.near[nth]]
        along = min(max((other.x - x) * ux + (other.y - y) * uy, 0.0), inches)
        if length(other.x - x - ux * along, other.y - y - uy * along) < scout.radius + other.radius + 2.0 * ENEMY_GAP:
            return False
    return is_clear(table.land, x, y, to_x, to_y, room_needed(scout.radius))
