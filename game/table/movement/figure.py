"""One figure's step: straight on if it can, and otherwise past whatever is in the way (T2, T8)."""

import math

from game.table.compass import length, toward
from game.table.compiler.compiling import rule
from game.table.land import clear_run, is_narrow, room_needed
from game.table.movement.making_way import makes_way, pass_through
from game.table.movement.moments import has_yet_to_move, moment_of
from game.table.movement.run_ups import halt
from game.table.movement.stride import (
    FRIEND_GAP,
    first_in_the_way,
    go_straight,
    mark_track,
    pins,
    run_to_base,
    run_to_edge,
)
from game.table.neighbours.searching import gather_close
from game.table.pieces import FIGHTING, LOOSE, NOBODY, Table

PATIENCE = 8
"""A figure's move ends after this many sidesteps. A failed one counts for half of them, or all among other squads."""

_SIDESTEP, _LEAST_SIDESTEP = 1.5, 0.35
_NEAR_ENOUGH, _AT_HAND = 0.01, 0.75
_HUGE = 1.5  # a radius
_COS_30 = math.sqrt(3.0) / 2.0


@rule
def step(table: Table, index: int, x: float, y: float, limit: float, beyond: float, fights: bool, row: int) -> None:
    """Step toward a point until the figure has spent `limit` of its allowance.

    To get through friends it may pass the point by `beyond`. `row` is the tick's, in Table.tracks.
    """
    land, bases, base = table.land, table.bases, table.bases[index]
    for _ in range(3):
        ux, uy, inches = toward(base.x, base.y, x, y)
        if inches < _NEAR_ENOUGH or limit - base.spent < _NEAR_ENOUGH:
            break
        base.dx, base.dy = ux, uy
        blocker = NOBODY if base.blocker < 0 or bases[base.blocker].status > LOOSE else base.blocker
        # Most figures in a crowd are still held up by the same neighbour, which spares a search.
        if blocker < 0 or run_to_base(base, bases[blocker], ux, uy) > _NEAR_ENOUGH or pins(base, bases[blocker]):
            blocker = base.blocker = go_straight(table, index, ux, uy, inches, limit - base.spent)
            if blocker == NOBODY or base.stopped:
                break
            if blocker >= 0 and pins(base, bases[blocker]) and has_yet_to_move(table, bases[blocker], moment_of(base)):
                # He may be gone by the moment at which it gets here, so it waits to see (T16).
                break
            inches = length(x - base.x, y - base.y)
        stranger = blocker >= 0 and (bases[blocker].squad != base.squad or bases[blocker].status != FIGHTING)
        if stranger and makes_way(table, index, blocker):
            base.blocker = NOBODY
            mark_track(table.tracks, row, blocker, bases[blocker])
            continue
        if stranger and base.sidesteps < 2 and not bases[blocker].engaged:
            if pass_through(table, index, inches + beyond):
                base.blocker = NOBODY
                break
        # One that is all but in its place waits for room, rather than jostle.
        if (inches < _AT_HAND and not fights) or limit - base.spent < _LEAST_SIDESTEP:
            break
        # In a narrow place there is no way round a friend who has found none himself.
        if fights and blocker >= 0 and bases[blocker].sidesteps >= PATIENCE and is_narrow(land, base.x, base.y):
            base.sidesteps = PATIENCE
            halt(base)
            break
        backwards = fights or base.run_up == 0.0
        if not _sidestep(table, index, blocker, min(inches, limit - base.spent), backwards):
            if fights or stranger or not pass_through(table, index, inches):
                base.sidesteps += PATIENCE if fights or stranger else PATIENCE // 2
                halt(base)
            break
        if base.stopped or base.sidesteps >= PATIENCE:
            break


@rule
def _sidestep(table: Table, index: int, blocker: int, most: float, backwards: bool) -> bool:
    """Try 30, 60 and 90 degrees to each hand, and 120 if it may go backwards.

    It keeps to the hand that it first chose, away from the blocker, so that it works its way along a line.
    """
    land, grid, bases, base = table.land, table.grid, table.bases, table.bases[index]
    circles = base.quarry != NOBODY and bases[base.quarry].radius > _HUGE and not is_narrow(land, base.x, base.y)
    circles = circles and table.squads[base.squad].count > 1
    if circles and base.sidesteps == 0:
        # The same hand every turn takes a squad's men round the crowd at a dragon's head. A lone hero stays for it.
        base.hand = 1.0 if index % 2 == 0 else -1.0
    elif blocker >= 0 and base.sidesteps == 0:
        aside = (bases[blocker].x - base.x) * base.dy - (bases[blocker].y - base.y) * base.dx
        if abs(aside) > 1e-6:
            base.hand = 1.0 if aside > 0.0 else -1.0
    count = gather_close(grid, bases, index, _LEAST_SIDESTEP + FRIEND_GAP)
    turns = 4 if backwards else 3
    for hand in (base.hand, -base.hand):
        ux, uy = base.dx, base.dy
        for turn in range(turns):
            ux, uy = ux * _COS_30 - uy * 0.5 * hand, uy * _COS_30 + ux * 0.5 * hand
            hit, run = first_in_the_way(grid, bases, count, index, ux, uy)
            if run >= _LEAST_SIDESTEP or (run > 0.0 and pins(base, bases[hit])):
                run = min(run, _LEAST_SIDESTEP)
                open_ground = clear_run(land, base.x, base.y, ux, uy, run, room_needed(base.radius))
                if min(open_ground, run_to_edge(land, base, ux, uy)) >= run:
                    most = min(most, max(_SIDESTEP, base.radius))
                    effort = 1 if circles or blocker < 0 or bases[blocker].squad == base.squad else 2
                    # One who must go backwards, or change hands, is boxed in, and soon gives up.
                    if not circles and (turn == 3 or (hand != base.hand and base.sidesteps > 0)):
                        effort = PATIENCE // 2
                    base.hand, base.sidesteps = hand, base.sidesteps + effort
                    base.blocker = go_straight(table, index, ux, uy, most, most)
                    return True
    return False
