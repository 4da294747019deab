"""In a narrow way a squad goes in file, at its own pace (T17)."""

import math

from game.table.compass import length, toward
from game.table.compiler.compiling import rule
from game.table.formation import files_of, sort_by
from game.table.land import ROOM, Land, afford, clear_run, has_footing, is_clear, is_narrow, read, room_needed
from game.table.movement.stride import BRUSH, FRIEND_GAP, advance, keep_rank, lets_through, run_to_edge
from game.table.movement.sweep import ENEMY_GAP, run_to
from game.table.neighbours.searching import gather
from game.table.pieces import EITHER, Squad, Table
from game.table.routes.network import Router
from game.table.routes.search import route_length, steer_round

_SAMPLE = 6  # figures that are asked whether their squad is in a defile
_WIDEST_DEFILE = 6.0
_WIDEST_WING = 8.0
_LEGS = 6
_DIAGONAL = math.sqrt(0.5)


@rule
def is_cramped(land: Land, squad: Squad) -> bool:
    """Whether obstacles may break up a squad's ranks in this move."""
    if not land.obstructed:
        return False
    wing = min(files_of(squad.count, min(squad.ranks, squad.count)) * (squad.radius + 0.25), _WIDEST_WING)
    ux, uy, inches = toward(squad.banner_x, squad.banner_y, squad.aim_x, squad.aim_y)
    if (squad.detours and inches < squad.pace) or read(land, ROOM, squad.x, squad.y) * 0.25 < squad.extent:
        return True
    gone = 0.0
    while gone <= min(inches, squad.pace):
        room = read(land, ROOM, squad.banner_x + ux * gone, squad.banner_y + uy * gone) * 0.25
        if room < wing:
            return True
        gone += max(room - wing, 1.0)
    return False


@rule
def is_strung_out(table: Table, squad: Squad) -> bool:
    """Whether some of a squad are between two obstacles, or most are round a corner from its banner."""
    land, asked, hidden = table.land, 0, 0
    for place in range(squad.first, squad.first + squad.count, squad.count // _SAMPLE + 1):
        base = table.bases[table.roll[place]]
        if is_narrow(land, base.x, base.y) and _is_between_obstacles(land, base.x, base.y):
            return True
        asked += 1
        hidden += 0 if is_clear(land, base.x, base.y, squad.banner_x, squad.banner_y, 0) else 1
    return 2 * hidden >= asked


@rule
def _is_between_obstacles(land: Land, x: float, y: float) -> bool:
    ux, uy = 1.0, 0.0
    for _ in range(4):
        width = clear_run(land, x, y, ux, uy, _WIDEST_DEFILE, 0)
        if width < _WIDEST_DEFILE and width + clear_run(land, x, y, -ux, -uy, _WIDEST_DEFILE, 0) < _WIDEST_DEFILE:
            return True
        ux, uy = (ux - uy) * _DIAGONAL, (ux + uy) * _DIAGONAL
    return False


@rule
def sort_along_route(table: Table, router: Router, squad: Squad, x: float, y: float) -> None:
    """Put first on a squad's roll those with the least way to go to a point, so that each steps into a free place."""
    for place in range(squad.first, squad.first + squad.count):
        base = table.bases[table.roll[place]]
        inches = route_length(table.land, router, base.x, base.y, x, y, base.radius)
        # The straight line settles it among those with no way there.
        table.keys[table.roll[place]] = inches + 1e-3 * length(x - base.x, y - base.y)
    sort_by(table.roll, table.keys, squad.first, squad.first + squad.count)


@rule
def file_toward(
    table: Table, router: Router, index: int, to_x: float, to_y: float, clear: bool, limit: float, jitter: float
) -> tuple[bool, float, float]:
    """Follow the route to a point, through friends who are not fighting, to the farthest free place that `limit` buys.

    `clear` is whether the ground lets it go straight there.
    Gives whether a base that cannot be passed is in the way, and the point that the figure was then heading for.
    """
    land, base = table.land, table.bases[index]
    # Where it has got to among friends, and the inches and cost since it last had a place to stand.
    x, y, inches, cost = base.x, base.y, 0.0, 0.0
    aim_x, aim_y = to_x, to_y
    need = room_needed(base.radius)
    for nth in range(_LEGS):
        aim_x, aim_y = to_x, to_y
        if not (clear if nth == 0 else is_clear(land, x, y, to_x, to_y, need)):
            aim_x, aim_y = steer_round(land, router, x, y, to_x, to_y, base.radius, need, jitter)
        ux, uy, leg = toward(x, y, aim_x, aim_y)
        budget = limit - base.spent - cost
        if leg < 0.01 or budget < 0.01:
            break
        run = clear_run(land, x, y, ux, uy, min(leg, budget), need)
        run, price = afford(land, x, y, ux, uy, run, budget)
        free, barred = _farthest_free(table, index, x, y, ux, uy, run)
        if free > 0.01 and has_footing(land, x + ux * free, y + uy * free, base.radius):
            paid = price if free == run else afford(land, x, y, ux, uy, free, budget)[1]
            advance(table, index, x + ux * free, y + uy * free, inches + free, cost + paid)
            base.dx, base.dy, inches, cost = ux, uy, -free, -paid
        if barred:
            return True, aim_x, aim_y
        x, y, inches, cost = x + ux * run, y + uy * run, inches + run, cost + price
        if run < leg - 0.01 or (aim_x == to_x and aim_y == to_y):
            break
    if inches > base.radius:
        _draw_abreast(table, index, x, y, limit)
    return False, aim_x, aim_y


@rule
def _farthest_free(
    table: Table, index: int, x: float, y: float, ux: float, uy: float, run: float
) -> tuple[float, bool]:
    """How far along a line a figure could stand, and whether a base that cannot be passed cuts the line short."""
    grid, base, count, barred = table.grid, table.bases[index], 0, False
    dx, dy, rim = 0.5 * run * ux, 0.5 * run * uy, base.radius + FRIEND_GAP
    for nth in range(gather(grid, table.bases, EITHER, x + dx, y + dy, abs(dx) + rim, abs(dy) + rim)):
        other = table.bases[grid.near[nth]]
        dx, dy, radii = other.x - x, other.y - y, base.radius + other.radius
        if grid.near[nth] == index:
            continue
        if not lets_through(base, other):
            # It stops clear of an enemy, since only a step that knows the moment may touch one.
            short = run_to(dx, dy, ux, uy, radii + ENEMY_GAP, radii + 2.0 * ENEMY_GAP)
            run, barred = min(run, short), barred or short < run
        along, aside = dx * ux + dy * uy, dx * uy - dy * ux
        if abs(aside) < radii + BRUSH:
            half = math.sqrt((radii + 2.0 * BRUSH) * (radii + 2.0 * BRUSH) - aside * aside)
            grid.stretches[count, 0], grid.stretches[count, 1] = along - half, along + half
            count += 1
    tried = run + 1.0
    while 0.0 < run < tried:
        tried = run
        for nth in range(count):
            if grid.stretches[nth, 0] < run < grid.stretches[nth, 1]:
                run = grid.stretches[nth, 0]
    return run, barred


@rule
def _draw_abreast(table: Table, index: int, x: float, y: float, limit: float) -> None:
    """With a friend on the place that it wanted, take one beside him, so that a file is as wide as its way."""
    land, base = table.land, table.bases[index]
    ux, uy, _ = toward(base.x, base.y, x, y)
    for hand in (base.hand, -base.hand):
        aside = (2.0 * base.radius + FRIEND_GAP) * hand
        to_x, to_y = x - uy * aside, y + ux * aside
        vx, vy, inches = toward(base.x, base.y, to_x, to_y)
        if inches <= run_to_edge(land, base, vx, vy) and is_clear(
            land, base.x, base.y, to_x, to_y, room_needed(base.radius)
        ):
            if keep_rank(table, index, to_x, to_y, limit - base.spent):
                return
