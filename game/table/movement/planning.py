"""A squad gets ready to move: its pace, its steps, and each figure's place in the ranks."""

import math

from game.table.compass import direction, length, toward
from game.table.compiler.compiling import rule
from game.table.dice import HAND, draw
from game.table.formation import sort_by, wheel
from game.table.land import is_clear
from game.table.movement.banners import LAG_ALLOWED, aim_banner, dress_ranks, heading, next_goal
from game.table.movement.defiles import is_cramped, is_strung_out, sort_along_route
from game.table.movement.hindrances import is_held
from game.table.movement.rounding import finds_way_round
from game.table.movement.run_ups import halt
from game.table.pieces import (
    CLOSE,
    FALL_BACK,
    IN_MELEE,
    NO_FACING,
    NOBODY,
    SCATTER,
    STAND,
    UNHINDERED,
    Squad,
    Table,
)
from game.table.routes.network import Router

TICKS, CATCH_UP = 17, 2
BREAK_RANKS = 6.0

_SHORT_STEP, _STEP, _LONG_STEP = 3.0, 4.5, 9.0
_RAGGED = 1.25  # the lag at which a squad has lost its ranks


@rule
def plan_move(table: Table, router: Router, number: int) -> None:
    squad, command, bases = table.squads[number], table.commands[number], table.bases
    squad.broken = squad.motion == CLOSE and squad.foe != NOBODY
    if squad.motion == CLOSE and squad.quarry == NOBODY and not squad.broken:
        squad.motion = STAND
    squad.hindrance = IN_MELEE if is_held(table, number) else UNHINDERED
    squad.to_go = 0.0 if squad.foe != NOBODY else 1e9
    if squad.motion == CLOSE and not squad.broken:
        squad.to_go = length(bases[squad.quarry].x - squad.banner_x, bases[squad.quarry].y - squad.banner_y)
    squad.pace, fastest = 1e9, 0.0
    hand = 1.0 if draw(table.dice, HAND, number, 0) & 1 == 0 else -1.0
    turns = squad.motion == STAND and command.facing != NO_FACING
    fx, fy = direction(command.facing) if turns else (0.0, 0.0)
    for place in range(squad.first, squad.first + squad.count):
        base = bases[table.roll[place]]
        base.stopped = squad.motion == STAND or base.allowance <= 0.0 or (base.engaged and squad.motion != FALL_BACK)
        base.sidesteps, base.quarry, base.blocker, base.hand, base.crowded = 0, NOBODY, NOBODY, hand, False
        if base.stopped or base.engaged:
            halt(base)
        if not base.stopped:
            squad.pace, fastest = min(squad.pace, base.allowance), max(fastest, base.allowance)
        elif turns and not base.engaged:
            base.fx, base.fy = fx, fy
    squad.arrived, squad.in_file, squad.rounds, squad.lag, squad.steps_taken = False, False, False, 0.0, 0
    if fastest == 0.0:
        squad.pace, squad.steps, squad.next_tick = 0.0, 0, NOBODY
        return
    # Short steps make a meeting fair to both sides. Where there can be none, longer ones save time.
    near = _is_near_enemy(table, squad, fastest)
    squad.steps, squad.hurries = _steps(fastest, _STEP if near else _LONG_STEP), near or squad.motion == FALL_BACK
    if squad.broken:
        _face_the_melee(table, router, number)
    elif squad.motion != SCATTER:
        if squad.balked and squad.motion == CLOSE and command.waypoints == 0:
            squad.rounds = finds_way_round(table, router, number, hand)
        _form_up(table, router, number, hand)
    if squad.in_file:
        squad.steps = _steps(fastest, _SHORT_STEP)
    squad.next_tick = (TICKS - 1) // squad.steps


@rule
def _steps(pace: float, longest: float) -> int:
    return min(math.ceil(pace / longest), TICKS)


@rule
def _is_near_enemy(table: Table, squad: Squad, pace: float) -> bool:
    # Under fog an enemy may be anywhere.
    if squad.nearest == NOBODY or len(table.memory.traces) > 0:
        return len(table.memory.traces) > 0
    enemy = table.squads[squad.nearest]
    return length(enemy.x - squad.x, enemy.y - squad.y) - squad.extent - enemy.extent <= pace + BREAK_RANKS


@rule
def _face_the_melee(table: Table, router: Router, number: int) -> None:
    squad, enemy = table.squads[number], table.squads[table.squads[number].foe]
    squad.aim_x, squad.aim_y = enemy.x, enemy.y
    if is_clear(table.land, squad.x, squad.y, enemy.x, enemy.y, 0):
        _foremost_first(table, number, enemy.x - squad.x, enemy.y - squad.y)
    else:
        sort_along_route(table, router, squad, enemy.banner_x, enemy.banner_y)


@rule
def _form_up(table: Table, router: Router, number: int, hand: float) -> None:
    squad, command = table.squads[number], table.commands[number]
    if command.ranks > 0:
        squad.ranks = command.ranks
    goal_x, goal_y = next_goal(table, number)
    aim_x, aim_y = aim_banner(table, router, number, 0.0)
    ux, uy, inches = toward(squad.banner_x, squad.banner_y, aim_x, aim_y)
    to_go = inches + length(goal_x - aim_x, goal_y - aim_y)
    fx, fy = heading(squad, command, ux, uy, to_go)
    dress_ranks(table.bases, table.roll, table.keys, squad, fx, fy, hand)
    if ux * fx + uy * fy < 0.99:
        _foremost_first(table, number, ux, uy)
    for place in range(squad.first, squad.first + squad.count):
        base = table.bases[table.roll[place]]
        if not base.stopped:
            # Obstacles may move a place, so this rough measure may slow the banner only so much.
            x, y = wheel(squad.banner_x, squad.banner_y, fx, fy, base.across, base.back)
            squad.lag += min(length(x - base.x, y - base.y), 3.0) / squad.count
            base.dx, base.dy = ux, uy
    cramped = is_cramped(table.land, squad)
    squad.in_file = squad.rounds or (cramped and (squad.lag > _RAGGED or squad.balked) and is_strung_out(table, squad))
    squad.hurries = squad.hurries or cramped or squad.in_file
    if squad.hurries:
        squad.lag = min(squad.lag, LAG_ALLOWED)
    if squad.in_file:
        sort_along_route(table, router, squad, goal_x, goal_y)
        leader = table.bases[table.roll[squad.first]]
        if to_go > 0.05 and not squad.rounds:
            squad.banner_x, squad.banner_y = leader.x, leader.y
            aim_banner(table, router, number, 0.0)


@rule
def _foremost_first(table: Table, number: int, ux: float, uy: float) -> None:
    squad = table.squads[number]
    for place in range(squad.first, squad.first + squad.count):
        base = table.bases[table.roll[place]]
        table.keys[table.roll[place]] = -(base.x * ux + base.y * uy)
    sort_by(table.roll, table.keys, squad.first, squad.first + squad.count)
