"""A squad gets ready to move: its pace, its steps, and each figure's place in the ranks."""

import math

from game.table.banners import aim_banner, dress_ranks, heading, next_goal
from game.table.compass import direction, length, toward
from game.table.compiling import rule
from game.table.dice import HAND, draw
from game.table.formation import sort_by, wheel
from game.table.pieces import (
    CLOSE,
    FALL_BACK,
    NO_FACING,
    NOBODY,
    SCATTER,
    STAND,
    Squad,
    Table,
)
from game.table.roads import Roads

TICKS, CATCH_UP = 17, 2
BREAK_RANKS = 6.0

_STEP, _LONG_STEP = 4.5, 9.0


@rule
def plan_move(table: Table, roads: Roads, number: int) -> None:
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
    squad.arrived, squad.lag, squad.steps_taken = False, 0.0, 0
    if fastest == 0.0:
        squad.pace, squad.steps, squad.next_tick = 0.0, 0, NOBODY
        return
    squad.steps = min(math.ceil(fastest / _step_length(table, squad, fastest)), TICKS)
    squad.next_tick = (TICKS - 1) // squad.steps
    if squad.motion != SCATTER and not squad.broken:
        _form_up(table, roads, number, hand)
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
    return _LONG_STEP if apart > pace + BREAK_RANKS else _STEP


@rule
def _form_up(table: Table, roads: Roads, number: int, hand: float) -> None:
    squad, command = table.squads[number], table.commands[number]
    if command.ranks > 0:
        squad.ranks = command.ranks
    goal_x, goal_y = next_goal(table, number)
    aim_x, aim_y = aim_banner(table, roads, number, 0.0)
    ux, uy, inches = toward(squad.banner_x, squad.banner_y, aim_x, aim_y)
    fx, fy = heading(squad, command, ux, uy, inches + length(goal_x - aim_x, goal_y - aim_y))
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


@rule
def _foremost_first(table: Table, number: int, ux: float, uy: float) -> None:
    squad = table.squads[number]
    for place in range(squad.first, squad.first + squad.count):
        base = table.bases[table.roll[place]]
        table.keys[table.roll[place]] = -(base.x * ux + base.y * uy)
    sort_by(table.roll, table.keys, squad.first, squad.first + squad.count)
