"""A squad's banner: it walks the route, and the figures keep their places round it."""

from game.table.compass import direction, length, toward
from game.table.compiler.compiling import Floats, Ints, Rows, rule
from game.table.contacts import nearest_of
from game.table.formation import files_of, slot, sort_by, wheel
from game.table.land import (
    EASY,
    ROOM,
    Land,
    afford,
    cell_of,
    clear_run,
    has_footing,
    is_clear,
    onto_table,
    read,
    room_needed,
)
from game.table.movement.stride import advance, mark_track
from game.table.neighbours.searching import gather_box
from game.table.pieces import CLOSE, EITHER, NO_FACING, NOBODY, Base, Command, Squad, Table
from game.table.routes.network import Router
from game.table.routes.search import steer

BERTH = 6
"""Quarter inches that a banner keeps from obstacles where it can."""
LAG_ALLOWED = 1.0
"""Inches by which its figures may lag before a banner slows."""

_SHUFFLE = 3.0  # a move as short as this does not turn the formation
_IN_PLACE = 0.2
_LAG_THAT_HALTS, _CRAWL = 5.0, 0.15


@rule
def raise_banner(land: Land, bases: Rows[Base], roll: Ints, squad: Squad) -> None:
    """Plant the banner amid the squad: at its centre, or on its most central figure if it stands round an obstacle."""
    index = nearest_of(bases, roll, squad, squad.x, squad.y, 0)
    if index == NOBODY:
        return
    base = bases[index]
    squad.banner_x, squad.banner_y = base.x, base.y
    if has_footing(land, squad.x, squad.y, squad.radius) and is_clear(land, base.x, base.y, squad.x, squad.y, 0):
        squad.banner_x, squad.banner_y = squad.x, squad.y


@rule
def next_goal(table: Table, number: int) -> tuple[float, float]:
    """The next waypoint; or, with none left, the enemy that the banner follows."""
    squad = table.squads[number]
    if squad.motion == CLOSE and table.commands[number].waypoints == 0:
        return table.bases[squad.quarry].x, table.bases[squad.quarry].y
    return table.waypoints[number, 0, 0], table.waypoints[number, 0, 1]


@rule
def aim_banner(table: Table, router: Router, number: int, jitter: float) -> tuple[float, float]:
    """Choose the point that a banner is to head straight for."""
    squad = table.squads[number]
    goal_x, goal_y = next_goal(table, number)
    x, y = steer(table.land, router, squad.banner_x, squad.banner_y, goal_x, goal_y, squad.radius, BERTH, jitter)
    squad.aim_x, squad.aim_y, squad.detours = x, y, x != goal_x or y != goal_y
    return x, y


@rule
def heading(squad: Squad, command: Command, ux: float, uy: float, to_go: float) -> tuple[float, float]:
    """The way that a formation faces as it goes along (ux, uy). Near its end it takes its final facing."""
    if squad.motion != CLOSE and command.waypoints == 1:
        if command.facing != NO_FACING and to_go <= max(squad.pace * _share_left(squad), _SHUFFLE):
            return direction(command.facing)
        if to_go <= _SHUFFLE:
            return squad.fx, squad.fy
    return (ux, uy) if ux != 0.0 or uy != 0.0 else (squad.fx, squad.fy)


@rule
def _share_left(squad: Squad) -> float:
    return 1.0 - squad.steps_taken / squad.steps + 1e-9


@rule
def dress_ranks(bases: Rows[Base], roll: Ints, keys: Floats, squad: Squad, fx: float, fy: float, hand: float) -> None:
    """Give each figure its place, for a formation that is about to face (fx, fy).

    Figures are sorted in the old heading, so that the squad wheels. Past a right angle it turns about instead.
    `hand` says which end of each rank steps first.
    """
    about = -1.0 if fx * squad.fx + fy * squad.fy < -1e-9 else 1.0
    old_x, old_y = squad.fx * about, squad.fy * about
    first, last = squad.first, squad.first + squad.count
    ranks = min(squad.ranks, squad.count)
    files = files_of(squad.count, ranks)
    if files < squad.count:
        for place in range(first, last):
            keys[roll[place]] = -(bases[roll[place]].x * old_x + bases[roll[place]].y * old_y)
        sort_by(roll, keys, first, last)
    for place in range(first, last):
        keys[roll[place]] = (bases[roll[place]].y * old_x - bases[roll[place]].x * old_y) * hand
    for rank in range(first, last, files):
        sort_by(roll, keys, rank, min(rank + files, last))
    for nth in range(squad.count):
        base = bases[roll[first + nth]]
        base.across, base.back = slot(nth, squad.count, ranks, squad.radius)
        base.across *= hand
    squad.fx, squad.fy = fx, fy


@rule
def carry_banner(table: Table, router: Router, number: int, jitter: float) -> None:
    """Take the banner one step along its route, more slowly the more its figures lag."""
    land, squad, command = table.land, table.squads[number], table.commands[number]
    haste = min(max(1.0 - (squad.lag - LAG_ALLOWED) / (_LAG_THAT_HALTS - LAG_ALLOWED), _CRAWL), 1.0)
    budget = squad.pace / squad.steps * haste
    aim_x, aim_y = squad.aim_x, squad.aim_y
    for leg in range(6):
        x, y = squad.banner_x, squad.banner_y
        goal_x, goal_y = next_goal(table, number)
        if leg > 0:
            aim_x, aim_y = aim_banner(table, router, number, jitter)
        ux, uy, inches = toward(x, y, aim_x, aim_y)
        squad.fx, squad.fy = heading(squad, command, ux, uy, inches + length(goal_x - aim_x, goal_y - aim_y))
        run = clear_run(land, x, y, ux, uy, min(inches, budget), room_needed(squad.radius))
        run, cost = afford(land, x, y, ux, uy, run, budget)
        squad.banner_x, squad.banner_y, budget = x + ux * run, y + uy * run, budget - cost
        if length(goal_x - squad.banner_x, goal_y - squad.banner_y) < 0.05:
            if command.waypoints <= (0 if squad.motion == CLOSE else 1):
                squad.arrived = True
                return
            _pass_waypoint(table.waypoints, number, command)
            squad.detours = False
        if budget < 0.01:
            return


@rule
def _pass_waypoint(waypoints: Floats, number: int, command: Command) -> None:
    command.waypoints -= 1
    for nth in range(command.waypoints):
        waypoints[number, nth, 0], waypoints[number, nth, 1] = (
            waypoints[number, nth + 1, 0],
            waypoints[number, nth + 1, 1],
        )


@rule
def place_in_ranks(land: Land, squad: Squad, base: Base) -> tuple[float, float]:
    """Where a figure should now be."""
    x, y = squad.banner_x, squad.banner_y
    if read(land, ROOM, x, y) * 0.25 > abs(base.across) + abs(base.back) + base.radius + 0.5 or not land.obstructed:
        x, y = wheel(x, y, squad.fx, squad.fy, base.across, base.back)
    else:
        x, y = squeezed(land, x, y, squad.fx, squad.fy, base.across, base.back, base.radius)
    return onto_table(land, x, y, base.radius)


@rule
def squeezed(
    land: Land, x: float, y: float, fx: float, fy: float, across: float, back: float, radius: float
) -> tuple[float, float]:
    """A place in a formation among obstacles. A file with no room falls in behind, so a line becomes a column."""
    need, hand = room_needed(radius), 1.0 if across > 0.0 else -1.0
    width = clear_run(land, x, y, -fy * hand, fx * hand, abs(across), need)
    if width < abs(across):
        width = max(width - 0.3, 0.0)
    x, y = x - fy * hand * width, y + fx * hand * width
    back += abs(across) - width
    way = -1.0 if back > 0.0 else 1.0
    depth = clear_run(land, x, y, fx * way, fy * way, abs(back), need)
    return x + fx * way * depth, y + fy * way * depth


@rule
def step_together(table: Table, number: int, row: int) -> bool:
    """Move a whole squad to its places, if it is on open ground with nobody near and can all but reach them.

    Places are half an inch apart, so figures that each end within a fifth of one cannot overlap, and no step
    needs checking. False means that nobody has moved.
    """
    land, bases, squad = table.land, table.bases, table.squads[number]
    if squad.lag > _IN_PLACE:
        return False
    left, top, right, bottom = land.width, land.height, 0.0, 0.0
    share = squad.steps_taken / squad.steps
    for place in range(squad.first, squad.first + squad.count):
        base = bases[table.roll[place]]
        x, y = wheel(squad.banner_x, squad.banner_y, squad.fx, squad.fy, base.across, base.back)
        inches = length(x - base.x, y - base.y)
        if base.stopped or inches > base.allowance * share - base.spent + _IN_PLACE:
            return False
        row_of_cells, column = cell_of(land, base.x, base.y)
        room = min(land.cells[row_of_cells, column, ROOM], land.cells[row_of_cells, column, EASY])
        if room * 0.25 < inches + base.radius + 0.5:
            return False
        base.goal_x, base.goal_y = x, y
        left, right = min(left, x, base.x), max(right, x, base.x)
        top, bottom = min(top, y, base.y), max(bottom, y, base.y)
    if min(left, top, land.width - right, land.height - bottom) < squad.radius:
        return False
    if gather_box(table.grid, bases, EITHER, left, top, right, bottom, squad.radius + 0.3) != squad.count:
        return False
    squad.lag = 0.0
    for place in range(squad.first, squad.first + squad.count):
        base = bases[table.roll[place]]
        ux, uy, inches = toward(base.x, base.y, base.goal_x, base.goal_y)
        run = max(min(inches, base.allowance * share - base.spent), 0.0)
        advance(table, table.roll[place], base.x + ux * run, base.y + uy * run, run, run)
        base.fx, base.fy, base.dx, base.dy = squad.fx, squad.fy, ux, uy
        mark_track(table.tracks, row, table.roll[place], base)
        squad.lag += (inches - run) / squad.count
    return True
