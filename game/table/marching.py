"""The movement phase: every squad of both sides moves at once, a few inches at a time (T6 to T10).

A ruleset calls `begin_movement`, then sets each base's allowance and may change a squad's motion, and
then calls `march`.
"""

import math

from game.table.banners import BERTH, carry_banner, dress_ranks, heading, next_goal, place_in_ranks, step_together
from game.table.compass import direction, length, toward
from game.table.compiling import rule
from game.table.dice import FIRST_TO_STEP, HAND, JITTER, draw
from game.table.formation import sort_by, wheel
from game.table.land import ROOM, Land, is_clear, read, room_needed
from game.table.narrows import squad_in_front
from game.table.neighbours import lift
from game.table.pieces import (
    ATTACK,
    CLOSE,
    FALL_BACK,
    FIGHTING,
    GONE,
    MARCH,
    MOVE,
    NO_FACING,
    NOBODY,
    SCATTER,
    STAND,
    WITHDRAW,
    Base,
    Squad,
    Table,
)
from game.table.roads import Roads
from game.table.routes import route_cost, steer
from game.table.stepping import PATIENCE, mark_track, step
from game.table.stock import find_contacts, nearest_of, update_stock

TICKS, CATCH_UP = 17, 2
EDGE = 2.0
"""A withdrawal to within this of the table's edge leaves the table."""

_STEP, _LONG_STEP = 3.0, 6.0
_BREAK_RANKS = 6.0
_SLACK = 0.02
_MOST_LAG = 8.0  # one straggler must not halt a squad


@rule
def begin_movement(table: Table) -> None:
    """Note who is in contact, and give each squad the motion that its order asks for."""
    if table.victory.clock[0].stale:
        update_stock(table)
    for index in range(len(table.bases)):
        base = table.bases[index]
        base.engaged = base.contacts > 0
        base.start_x, base.start_y, base.allowance, base.spent = base.x, base.y, 0.0, 0.0
        mark_track(table.tracks, 0, index, base)
    for number in range(table.victory.clock[0].squads):
        squad, command = table.squads[number], table.commands[number]
        squad.motion, squad.quarry, squad.waits = STAND, NOBODY, False
        if squad.count == 0:
            continue
        if command.piece != NOBODY and table.bases[command.piece].status == FIGHTING:
            squad.quarry = command.piece
        elif command.squad != NOBODY:
            enemy = table.squads[command.squad]
            squad.quarry = nearest_of(table.bases, table.roll, enemy, squad.banner_x, squad.banner_y, 0)
        if command.verb == WITHDRAW:
            squad.motion = FALL_BACK
        elif command.verb == MOVE:
            squad.motion = MARCH if squad.foe == NOBODY else CLOSE
        elif command.verb == ATTACK and (squad.quarry != NOBODY or squad.foe != NOBODY):
            squad.motion = CLOSE


@rule
def inches_to_go(table: Table, roads: Roads, number: int, most: float) -> float:
    """What the rest of a moving squad's way costs its banner, counted no further than `most`."""
    squad, command = table.squads[number], table.commands[number]
    x, y, cost = squad.banner_x, squad.banner_y, 0.0
    for nth in range(command.waypoints + (1 if squad.motion == CLOSE and squad.quarry != NOBODY else 0)):
        if nth < command.waypoints:
            to_x, to_y = table.waypoints[number, nth, 0], table.waypoints[number, nth, 1]
        else:
            to_x, to_y = table.bases[squad.quarry].x, table.bases[squad.quarry].y
        cost += route_cost(table.land, roads, x, y, to_x, to_y, squad.radius, most - cost)
        x, y = to_x, to_y
    return cost


@rule
def march(table: Table, roads: Roads) -> None:
    """Move everyone, and then find who is in contact."""
    armies = table.victory.armies
    for place in range(armies[1].last):
        _plan(table, roads, table.line[place])
    for tick in range(TICKS + CATCH_UP):
        # A coin picks who steps first, since a fixed order favours one side (T10).
        first = draw(table.dice, FIRST_TO_STEP, 0, tick) & 1
        for turn in range(2):
            army = armies[first ^ turn]
            for place in range(army.first, army.last):
                if table.squads[table.line[place]].next_tick == tick:
                    _take_step(table, roads, table.line[place], tick)
    find_contacts(table, False)


@rule
def _plan(table: Table, roads: Roads, number: int) -> None:
    squad, command, bases = table.squads[number], table.commands[number], table.bases
    squad.broken = squad.motion == CLOSE and squad.foe != NOBODY
    if squad.motion == CLOSE and squad.quarry == NOBODY and not squad.broken:
        squad.motion = STAND
    squad.to_go = 0.0 if squad.foe != NOBODY else 1e9
    if squad.motion == CLOSE and not squad.broken:
        squad.to_go = length(bases[squad.quarry].x - squad.banner_x, bases[squad.quarry].y - squad.banner_y)
    squad.pace, fastest = 1e9, 0.0
    hand = 1.0 if draw(table.dice, HAND, number, 0) & 1 == 0 else -1.0
    for place in range(squad.first, squad.first + squad.count):
        base = bases[table.roll[place]]
        base.stopped = squad.motion == STAND or base.allowance <= 0.0 or (base.engaged and squad.motion != FALL_BACK)
        base.sidesteps, base.quarry, base.blocker, base.hand = 0, NOBODY, NOBODY, hand
        if base.stopped or base.engaged:
            base.dx, base.dy, base.run_up = 0.0, 0.0, 0.0
        if not base.stopped:
            squad.pace, fastest = min(squad.pace, base.allowance), max(fastest, base.allowance)
        elif squad.motion == STAND and command.facing != NO_FACING and not base.engaged:
            base.fx, base.fy = direction(command.facing)
    squad.arrived, squad.lag, squad.first_lag, squad.steps_taken = False, 0.0, -1.0, 0
    if fastest == 0.0:
        squad.pace, squad.steps, squad.next_tick = 0.0, 0, NOBODY
        return
    squad.steps = min(math.ceil(fastest / _step_length(table, squad, fastest)), TICKS)
    squad.next_tick = (TICKS - 1) // squad.steps
    if squad.motion != SCATTER and not squad.broken:
        _form_up(table, roads, number)
    elif squad.broken:
        enemy = table.squads[squad.foe]
        _foremost_first(table, number, enemy.x - squad.x, enemy.y - squad.y)


@rule
def _step_length(table: Table, squad: Squad, pace: float) -> float:
    """Short steps make a meeting fair to both sides. Where there can be none, longer ones save time."""
    if squad.nearest == NOBODY:
        return _LONG_STEP
    enemy = table.squads[squad.nearest]
    apart = length(enemy.x - squad.x, enemy.y - squad.y) - squad.extent - enemy.extent
    return _LONG_STEP if apart > pace + _BREAK_RANKS else _STEP


@rule
def _form_up(table: Table, roads: Roads, number: int) -> None:
    squad, command, land = table.squads[number], table.commands[number], table.land
    if command.ranks > 0:
        squad.ranks = command.ranks
    goal_x, goal_y = next_goal(table, number)
    aim_x, aim_y = steer(land, roads, squad.banner_x, squad.banner_y, goal_x, goal_y, squad.radius, BERTH, 0.0)
    squad.aim_x, squad.aim_y = aim_x, aim_y
    ux, uy, inches = toward(squad.banner_x, squad.banner_y, aim_x, aim_y)
    fx, fy = heading(squad, command, ux, uy, inches + length(goal_x - aim_x, goal_y - aim_y))
    dress_ranks(table.bases, table.roll, table.keys, squad, fx, fy)
    if ux * fx + uy * fy < 0.99:
        _foremost_first(table, number, ux, uy)
    # Whether a move is over turns on the lag, so then it allows for obstacles; otherwise a rough one will do.
    exact = inches < 0.05
    for place in range(squad.first, squad.first + squad.count):
        base = table.bases[table.roll[place]]
        if not base.stopped:
            x, y = (
                place_in_ranks(land, squad, base)
                if exact
                else wheel(squad.banner_x, squad.banner_y, fx, fy, base.across, base.back)
            )
            squad.lag += min(length(x - base.x, y - base.y), _MOST_LAG if exact else 3.0) / squad.count
            base.dx, base.dy = ux, uy
    if exact:
        squad.first_lag = squad.lag


@rule
def _foremost_first(table: Table, number: int, ux: float, uy: float) -> None:
    squad = table.squads[number]
    for place in range(squad.first, squad.first + squad.count):
        base = table.bases[table.roll[place]]
        table.keys[table.roll[place]] = -(base.x * ux + base.y * uy)
    sort_by(table.roll, table.keys, squad.first, squad.first + squad.count)


@rule
def _lead(table: Table, roads: Roads, number: int, jitter: float) -> None:
    """Carry the banner on; or, for a squad that nears its enemy, wait at a narrow place or break ranks."""
    squad, land = table.squads[number], table.land
    x, y = squad.banner_x, squad.banner_y
    goal_x, goal_y = next_goal(table, number)
    if squad.steps_taken > 0:
        squad.aim_x, squad.aim_y = steer(land, roads, x, y, goal_x, goal_y, squad.radius, BERTH, jitter)
    if squad.motion == CLOSE and table.commands[number].waypoints == 0:
        ahead = squad_in_front(table, number)
        squad.waits = ahead != NOBODY
        if squad.waits and (table.squads[ahead].foe != NOBODY or table.squads[ahead].next_tick == NOBODY):
            # Those in front will go no further this turn, so there is no need to look again.
            squad.steps_taken = squad.steps - 1
        reach = _BREAK_RANKS + table.bases[squad.quarry].radius + squad.ranks * squad.radius
        if not squad.waits and length(goal_x - x, goal_y - y) < reach:
            squad.broken = is_clear(land, x, y, goal_x, goal_y, 0)
    if not squad.waits and not squad.broken:
        carry_banner(table, roads, number, jitter)


@rule
def _take_step(table: Table, roads: Roads, number: int, tick: int) -> None:
    squad, command, land = table.squads[number], table.commands[number], table.land
    jitter = ((draw(table.dice, JITTER, number, tick) & 255) - 127.5) / 1024.0
    if tick < TICKS:
        if not (squad.broken or squad.arrived or squad.motion == SCATTER):
            _lead(table, roads, number, jitter)
        squad.steps_taken += 1
    in_ranks = not squad.broken and squad.motion != SCATTER
    on_the_way = squad.steps_taken < squad.steps
    squad.next_tick = ((squad.steps_taken + 1) * TICKS - 1) // squad.steps if on_the_way else tick + 1
    leaving = squad.motion == FALL_BACK and command.waypoints == 1 and _is_leaving(table, number)
    beyond = 6.0 if in_ranks and not squad.arrived else 0.0

    if squad.waits or (in_ranks and not leaving and step_together(table, number, tick + 1)):
        if squad.waits or beyond == 0.0:
            _halt(table, squad)
        squad.next_tick = squad.next_tick if on_the_way else NOBODY
        return

    lag, followers, movers = 0.0, 0, 0
    for place in range(squad.first, squad.first + squad.count):
        index = table.roll[place]
        base = table.bases[index]
        if base.stopped or (squad.broken and base.sidesteps >= PATIENCE):
            continue
        if squad.broken:
            if base.quarry == NOBODY:
                base.quarry = _choose_quarry(table, number, index)
            base.goal_x, base.goal_y = table.bases[base.quarry].x, table.bases[base.quarry].y
        elif in_ranks:
            base.goal_x, base.goal_y = place_in_ranks(land, squad, base)
            base.fx, base.fy = squad.fx, squad.fy
            if leaving:
                _make_for_edge(land, base)
        inches = _step_to_goal(table, roads, squad, index, beyond, jitter, tick + 1)
        if leaving and not base.stopped and _to_edge(land, base.x, base.y) < base.radius + 0.25:
            base.stopped = True
            lift(table, index, GONE)
        lag, followers = lag + min(inches, _MOST_LAG), followers + 1
        if not base.stopped and base.sidesteps < PATIENCE and base.allowance - base.spent > _SLACK:
            movers += 1 if inches > _SLACK or on_the_way else 0
    squad.lag = lag / max(followers, 1)
    if movers == 0:
        squad.next_tick = NOBODY


@rule
def _step_to_goal(
    table: Table, roads: Roads, squad: Squad, index: int, beyond: float, jitter: float, row: int
) -> float:
    """Take one figure's step, and return how far it still is from its goal."""
    land, base = table.land, table.bases[index]
    x, y, limit = base.goal_x, base.goal_y, base.allowance * squad.steps_taken / squad.steps
    inches = length(x - base.x, y - base.y)
    if inches > 0.01 and limit - base.spent > 0.01 and base.sidesteps < PATIENCE:
        if land.obstructed and read(land, ROOM, base.x, base.y) * 0.25 < inches + base.radius + 0.5:
            x, y = steer(land, roads, base.x, base.y, x, y, base.radius, 0, jitter)
        step(table, index, x, y, limit, beyond, squad.broken, row)
        if squad.broken or squad.motion == SCATTER:
            _face_the_way(table, base)
        mark_track(table.tracks, row, index, base)
        inches = length(base.goal_x - base.x, base.goal_y - base.y)
    if inches < 0.05 and beyond == 0.0:
        base.dx, base.dy, base.run_up = 0.0, 0.0, 0.0
    return inches


@rule
def _halt(table: Table, squad: Squad) -> None:
    for place in range(squad.first, squad.first + squad.count):
        base = table.bases[table.roll[place]]
        base.dx, base.dy, base.run_up = 0.0, 0.0, 0.0


@rule
def _choose_quarry(table: Table, number: int, index: int) -> int:
    """The figure singled out; or else the nearest of the target squad, or of the squad that has it by the throat."""
    squad, command, bases = table.squads[number], table.commands[number], table.bases
    if squad.quarry != NOBODY and squad.quarry == command.piece and squad.foe == NOBODY:
        return squad.quarry
    base, quarry, least = bases[index], index, 1e9
    target = NOBODY if squad.quarry == NOBODY else bases[squad.quarry].squad
    for enemy in (target, NOBODY if squad.foe == target else squad.foe):
        if enemy != NOBODY:
            nearest = nearest_of(bases, table.roll, table.squads[enemy], base.x, base.y, index)
            if nearest != NOBODY and length(bases[nearest].x - base.x, bases[nearest].y - base.y) < least:
                quarry, least = nearest, length(bases[nearest].x - base.x, bases[nearest].y - base.y)
    return quarry


@rule
def _face_the_way(table: Table, base: Base) -> None:
    """A figure out of ranks faces the enemy that it has met, or else the way that it is going."""
    ux, uy = base.dx, base.dy
    if base.stopped and base.quarry != NOBODY:
        ux, uy, _ = toward(base.x, base.y, table.bases[base.quarry].x, table.bases[base.quarry].y)
    if ux != 0.0 or uy != 0.0:
        base.fx, base.fy = ux, uy


@rule
def _to_edge(land: Land, x: float, y: float) -> float:
    return min(x, y, land.width - x, land.height - y)


@rule
def _is_leaving(table: Table, number: int) -> bool:
    squad = table.squads[number]
    x, y = table.waypoints[number, 0, 0], table.waypoints[number, 0, 1]
    near = length(x - squad.banner_x, y - squad.banner_y) < _BREAK_RANKS
    return near and leaves_table(table.land, x, y, squad.radius)


@rule
def leaves_table(land: Land, x: float, y: float, radius: float) -> bool:
    """Whether a withdrawal to this place goes on over the edge."""
    return _to_edge(land, x, y) <= EDGE + radius


@rule
def _make_for_edge(land: Land, base: Base) -> None:
    """Turn a figure's place in the ranks into the nearest point of the table's edge."""
    x, y = base.goal_x, base.goal_y
    nearest = _to_edge(land, x, y)
    if nearest == x or nearest == land.width - x:
        x = base.radius if nearest == x else land.width - base.radius
    else:
        y = base.radius if nearest == y else land.height - base.radius
    if read(land, ROOM, x, y) >= room_needed(base.radius):
        base.goal_x, base.goal_y = x, y
