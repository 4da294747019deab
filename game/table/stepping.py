"""One figure's step: straight on if it can, and otherwise past whatever is in the way (T2, T8)."""

import math

from game.table.compass import length, toward
from game.table.compiling import Floats, Rows, rule
from game.table.land import EASY, Land, afford, clear_run, is_clear, is_narrow, onto_table, read, room_needed
from game.table.neighbours import gather, gather_close, set_down, shift
from game.table.pieces import EITHER, FIGHTING, LOOSE, NOBODY, Base, Grid, Table
from game.table.sight import wall_between
from game.table.sweep import CLEAR, ENEMY_GAP, run_to

PATIENCE = 8
"""A figure's move ends after this many sidesteps. A failed one counts for half of them, or all among other squads."""

_GROUND = -2
_FRIEND_GAP, _BRUSH = 0.25, 0.05
_SIDESTEP, _LEAST_SIDESTEP = 1.5, 0.35
_NEAR_ENOUGH, _AT_HAND = 0.01, 0.75
_SHY = 7.0
_HUGE = 1.5
_COS_30 = math.sqrt(3.0) / 2.0


@rule
def keep_rank(table: Table, index: int, x: float, y: float, budget: float) -> bool:
    """Go straight toward a place in the ranks, through any friends who are not fighting. The ground must be clear.

    False means that an enemy is in the way, or that the step would end on someone, and the figure has not moved.
    """
    land, grid, bases, base = table.land, table.grid, table.bases, table.bases[index]
    ux, uy, inches = toward(base.x, base.y, x, y)
    run = cost = min(inches, budget)
    if read(land, EASY, base.x, base.y) * 0.25 < run:
        run, cost = afford(land, base.x, base.y, ux, uy, run, budget)
    x, y, room = base.x + ux * run, base.y + uy * run, 1.0
    for nth in range(_gather_along(grid, bases, base, ux, uy, run)):
        other = bases[grid.near[nth]]
        dx, dy = other.x - base.x, other.y - base.y
        # The nearest point of the way counts for one who cannot be passed, and its end for the rest.
        nearest = min(max(dx * ux + dy * uy, 0.0), run)
        passable = (other.side == base.side) & (other.status == FIGHTING) & (other.contacts == 0)
        along, apart = run if passable else nearest, base.radius + other.radius + (_BRUSH if passable else ENEMY_GAP)
        dx, dy = dx - ux * along, dy - uy * along
        room = min(room, dx * dx + dy * dy - apart * apart if grid.near[nth] != index else 1.0)
    if min(room, min(x, y, land.width - x, land.height - y) - base.radius) < 0.0:
        return False
    base.dx, base.dy, base.blocker = ux, uy, NOBODY
    advance(grid, bases, index, x, y, run, cost)
    return True


@rule
def step(table: Table, index: int, x: float, y: float, limit: float, beyond: float, fights: bool, row: int) -> None:
    """Step toward a point until the figure has spent `limit` of its allowance.

    To get through friends it may pass the point by `beyond`. `row` is the tick's, in Table.tracks.
    """
    land, grid, bases, base = table.land, table.grid, table.bases, table.bases[index]
    for _ in range(3):
        ux, uy, inches = toward(base.x, base.y, x, y)
        if inches < _NEAR_ENOUGH or limit - base.spent < _NEAR_ENOUGH:
            break
        base.dx, base.dy = ux, uy
        blocker = NOBODY if base.blocker < 0 or bases[base.blocker].status > LOOSE else base.blocker
        # Most figures in a crowd are still held up by the same neighbour, which spares a search.
        if blocker < 0 or _run_to_base(base, bases[blocker], ux, uy) > _NEAR_ENOUGH or _pins(base, bases[blocker]):
            blocker = base.blocker = go_straight(land, grid, bases, index, ux, uy, inches, limit - base.spent)
            if blocker == NOBODY or base.stopped:
                break
            inches = length(x - base.x, y - base.y)
        stranger = blocker >= 0 and (bases[blocker].squad != base.squad or bases[blocker].status != FIGHTING)
        if stranger and _makes_way(table, index, blocker):
            base.blocker = NOBODY
            mark_track(table.tracks, row, blocker, bases[blocker])
            continue
        if stranger and base.sidesteps < 2 and not bases[blocker].engaged:
            if _pass_through(land, grid, bases, index, inches + beyond):
                base.blocker = NOBODY
                break
        # One that is all but in its place waits for room, rather than jostle.
        if (inches < _AT_HAND and not fights) or limit - base.spent < _LEAST_SIDESTEP:
            break
        # In a narrow place there is no way round a friend who has found none himself.
        if fights and blocker >= 0 and bases[blocker].sidesteps >= PATIENCE and is_narrow(land, base.x, base.y):
            base.sidesteps, base.run_up = PATIENCE, 0.0
            break
        backwards = fights or base.run_up == 0.0
        if not _sidestep(table, index, blocker, min(inches, limit - base.spent), backwards):
            if fights or stranger or not _pass_through(land, grid, bases, index, inches):
                base.sidesteps += PATIENCE if fights or stranger else PATIENCE // 2
                base.run_up = 0.0
            break
        if base.stopped or base.sidesteps >= PATIENCE:
            break


@rule
def go_straight(
    land: Land, grid: Grid, bases: Rows[Base], index: int, ux: float, uy: float, inches: float, budget: float
) -> int:
    """Move a base up to `inches` in a line. Returns the base that halted it, NOBODY, or -2 for the ground.

    Touching an enemy stops both for the turn.
    """
    base = bases[index]
    wanted = run = min(inches, budget)
    x, y = base.x + ux * run, base.y + uy * run
    if min(x, y, land.width - x, land.height - y) < base.radius:
        run = min(run, _run_to_edge(land, base, ux, uy))
    blocker, free = _first_in_the_way(grid, bases, _gather_along(grid, bases, base, ux, uy, run), index, ux, uy)
    if free <= run:
        run = free
    else:
        blocker = _GROUND if run < wanted - 1e-9 else NOBODY
    if run > 0.0:
        open_ground = clear_run(land, base.x, base.y, ux, uy, run, room_needed(base.radius))
        if open_ground < run:
            blocker, run = _GROUND, open_ground
        cost = run
        if read(land, EASY, base.x, base.y) * 0.25 < run:
            paid_for, cost = afford(land, base.x, base.y, ux, uy, run, budget)
            if paid_for < run:
                blocker, run = NOBODY, paid_for
        advance(grid, bases, index, base.x + ux * run, base.y + uy * run, run, cost)
    if blocker >= 0 and _pins(base, bases[blocker]):
        enemy = bases[blocker]
        if not wall_between(land, base.x, base.y, enemy.x, enemy.y):
            base.stopped = enemy.stopped = True
            base.quarry = blocker
    return blocker


@rule
def mark_track(tracks: Floats, row: int, index: int, base: Base) -> None:
    if len(tracks) > 0:
        tracks[row, index, 0], tracks[row, index, 1] = base.x, base.y
        tracks[row, index, 2], tracks[row, index, 3] = base.fx, base.fy


@rule
def advance(grid: Grid, bases: Rows[Base], index: int, x: float, y: float, inches: float, cost: float) -> None:
    shift(grid, bases, index, x, y)
    bases[index].spent += cost
    bases[index].run_up += inches


@rule
def _is_enemy(base: Base, other: Base) -> bool:
    # `and` would be a branch, in the hottest loop of all.
    return (other.side != base.side) & (other.status == FIGHTING)


@rule
def _pins(base: Base, other: Base) -> bool:
    """A figure that moves though it began in contact is withdrawing, and the melee that it leaves cannot hold it."""
    return _is_enemy(base, other) & (not (base.engaged & other.engaged))


@rule
def _run_to_edge(land: Land, base: Base, ux: float, uy: float) -> float:
    run = CLEAR
    if abs(ux) > 1e-9:
        run = ((land.width - base.radius if ux > 0.0 else base.radius) - base.x) / ux
    if abs(uy) > 1e-9:
        run = min(run, ((land.height - base.radius if uy > 0.0 else base.radius) - base.y) / uy)
    return max(run, 0.0)


@rule
def _gather_along(grid: Grid, bases: Rows[Base], base: Base, ux: float, uy: float, inches: float) -> int:
    dx, dy, rim = 0.5 * inches * ux, 0.5 * inches * uy, base.radius + _FRIEND_GAP
    return gather(grid, bases, EITHER, base.x + dx, base.y + dy, abs(dx) + rim, abs(dy) + rim)


@rule
def _run_to_base(base: Base, other: Base, ux: float, uy: float) -> float:
    radii, pins = base.radius + other.radius, _pins(base, other)
    touch, stop = radii + (ENEMY_GAP if pins else _BRUSH), radii + (ENEMY_GAP if pins else _FRIEND_GAP)
    return run_to(other.x - base.x, other.y - base.y, ux, uy, touch, stop)


@rule
def _first_in_the_way(grid: Grid, bases: Rows[Base], count: int, index: int, ux: float, uy: float) -> tuple[int, float]:
    """Which of the gathered bases is met first, and after how many inches."""
    base, first, least = bases[index], NOBODY, CLEAR
    for nth in range(count):
        found = grid.near[nth]
        run = _run_to_base(base, bases[found], ux, uy)
        first, least = found if run < least else first, min(run, least)
    return first, least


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
    count = gather_close(grid, bases, index, _LEAST_SIDESTEP + _FRIEND_GAP)
    turns = 4 if backwards else 3
    for hand in (base.hand, -base.hand):
        ux, uy = base.dx, base.dy
        for turn in range(turns):
            ux, uy = ux * _COS_30 - uy * 0.5 * hand, uy * _COS_30 + ux * 0.5 * hand
            hit, run = _first_in_the_way(grid, bases, count, index, ux, uy)
            if run >= _LEAST_SIDESTEP or (run > 0.0 and _pins(base, bases[hit])):
                run = min(run, _LEAST_SIDESTEP)
                open_ground = clear_run(land, base.x, base.y, ux, uy, run, room_needed(base.radius))
                if min(open_ground, _run_to_edge(land, base, ux, uy)) >= run:
                    most = min(most, max(_SIDESTEP, base.radius))
                    effort = 1 if circles or blocker < 0 or bases[blocker].squad == base.squad else 2
                    # One who must go backwards, or change hands, is boxed in, and soon gives up.
                    if not circles and (turn == 3 or (hand != base.hand and base.sidesteps > 0)):
                        effort = PATIENCE // 2
                    base.hand, base.sidesteps = hand, base.sidesteps + effort
                    base.blocker = go_straight(land, grid, bases, index, ux, uy, most, most)
                    return True
    return False


@rule
def _makes_way(table: Table, index: int, blocker: int) -> bool:
    land, grid, bases = table.land, table.grid, table.bases
    if _change_places(land, grid, bases, index, blocker):
        return True
    base, other = bases[index], bases[blocker]
    hand = 1.0 if (other.x - base.x) * base.dy - (other.y - base.y) * base.dx < 0.0 else -1.0
    if other.status == LOOSE:
        return _shy_away(table, blocker, -base.dy * hand, base.dx * hand, -base.dx, -base.dy)
    if other.side != base.side or other.stopped or other.engaged or base.radius < 2.0 * other.radius:
        return False
    # A friend with movement to spare steps out of the way of a much larger one.
    most, spent = min(base.radius + other.radius, other.allowance - other.spent), other.spent
    ux, uy = 0.6 * base.dx - 0.8 * base.dy * hand, 0.6 * base.dy + 0.8 * base.dx * hand
    go_straight(land, grid, bases, blocker, ux, uy, most, most)
    return other.spent > spent


@rule
def _shy_away(table: Table, index: int, aside_x: float, aside_y: float, back_x: float, back_y: float) -> bool:
    """A loose horse bolts out of anyone's way, through any crowd: aside if the ground lets it, and otherwise back."""
    horse = table.bases[index]
    x, y, need = horse.x, horse.y, room_needed(horse.radius)
    ux, uy = 0.8 * aside_x + 0.6 * back_x, 0.8 * aside_y + 0.6 * back_y
    run = clear_run(table.land, x, y, ux, uy, _SHY, need)
    if run < _SHY:
        ux, uy = back_x, back_y
        run = clear_run(table.land, x, y, ux, uy, _SHY, need)
    to_x, to_y = onto_table(table.land, x + ux * run, y + uy * run, horse.radius)
    if not set_down(table, index, LOOSE, to_x, to_y):
        return False
    horse.fx, horse.fy = ux, uy
    horse.spent += length(horse.x - x, horse.y - y)
    return length(horse.x - x, horse.y - y) > horse.radius


@rule
def _change_places(land: Land, grid: Grid, bases: Rows[Base], index: int, blocker: int) -> bool:
    """Swap with an oncoming friend of the same size, if both can pay. Without it, squads jam in a gate."""
    base, friend = bases[index], bases[blocker]
    if friend.side != base.side or friend.status != FIGHTING or friend.stopped or friend.engaged:
        return False
    if friend.radius != base.radius or base.engaged or base.dx * friend.dx + base.dy * friend.dy > -0.3:
        return False
    x, y = base.x, base.y
    ux, uy, inches = toward(x, y, friend.x, friend.y)
    cost = afford(land, x, y, ux, uy, inches, CLEAR)[1]
    if cost > min(base.allowance - base.spent, friend.allowance - friend.spent):
        return False
    if not is_clear(land, x, y, friend.x, friend.y, room_needed(base.radius)):
        return False
    advance(grid, bases, index, friend.x, friend.y, inches, cost)
    advance(grid, bases, blocker, x, y, inches, cost)
    return True


@rule
def _pass_through(land: Land, grid: Grid, bases: Rows[Base], index: int, most: float) -> bool:
    """Go straight on through friends to the first free place, if it is near and no enemy is in the way."""
    base = bases[index]
    ux, uy, left = base.dx, base.dy, base.allowance - base.spent
    most = min(most, left, 4.0 + 8.0 * base.radius, _run_to_edge(land, base, ux, uy))
    if most < 2.0 * base.radius:
        return False
    count = 0
    for nth in range(_gather_along(grid, bases, base, ux, uy, most)):
        found = grid.near[nth]
        other = bases[found]
        dx, dy, radii = other.x - base.x, other.y - base.y, base.radius + other.radius
        along, aside = dx * ux + dy * uy, dx * uy - dy * ux
        if _is_enemy(base, other):
            most = min(most, run_to(dx, dy, ux, uy, radii + 2.0 * ENEMY_GAP, radii + 2.0 * ENEMY_GAP))
            continue
        half = math.sqrt(max((radii + _BRUSH) * (radii + _BRUSH) - aside * aside, 0.0))
        grid.stretches[count, 0], grid.stretches[count, 1] = along - half, along + half
        count += 1 if (half > 0.0) & (found != index) else 0
    # It stopped just short of whoever blocks it, so a base's width further on is already within him.
    run, tried = 2.0 * base.radius, 0.0
    while tried < run <= most:
        tried = run
        for nth in range(count):
            start, end = grid.stretches[nth, 0], grid.stretches[nth, 1]
            run = max(run, end + 1e-6 if min(run - start, end - run) > 0.0 else 0.0)
    if run > most:
        return False
    paid_for, cost = afford(land, base.x, base.y, ux, uy, run, left)
    if min(paid_for, clear_run(land, base.x, base.y, ux, uy, run, room_needed(base.radius))) < run:
        return False
    advance(grid, bases, index, base.x + ux * run, base.y + uy * run, run, cost)
    return True
