"""One figure's move in a straight line, as far as the ground, its allowance and other bases let it (T2, T8)."""

from game.table.compass import toward
from game.table.compiler.compiling import Floats, Rows, rule
from game.table.grid import Grid
from game.table.land import EASY, Land, afford, clear_run, read, room_needed
from game.table.movement.moments import meets
from game.table.movement.run_ups import run_on
from game.table.movement.sweep import CLEAR, ENEMY_GAP, run_to
from game.table.neighbours.searching import gather
from game.table.neighbours.strips import shift
from game.table.pieces import EITHER, FIGHTING, NOBODY, Base, Table
from game.table.sight import wall_between

FRIEND_GAP, BRUSH = 0.25, 0.05
"""A figure stops so far short of a friend, and may pass him so close."""

_GROUND = -2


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
    for nth in range(gather_along(grid, bases, base, ux, uy, run)):
        other = bases[grid.near[nth]]
        dx, dy = other.x - base.x, other.y - base.y
        # The nearest point of the way counts for one who cannot be passed, and its end for the rest.
        nearest = min(max(dx * ux + dy * uy, 0.0), run)
        passable = lets_through(base, other)
        along, apart = run if passable else nearest, base.radius + other.radius + (BRUSH if passable else ENEMY_GAP)
        dx, dy = dx - ux * along, dy - uy * along
        room = min(room, dx * dx + dy * dy - apart * apart if grid.near[nth] != index else 1.0)
    if min(room, min(x, y, land.width - x, land.height - y) - base.radius) < 0.0:
        return False
    base.dx, base.dy, base.blocker = ux, uy, NOBODY
    advance(table, index, x, y, run, cost)
    return True


@rule
def lets_through(base: Base, other: Base) -> bool:
    """Whether the other is a friend who is not fighting (T2)."""
    return (other.side == base.side) & (other.status == FIGHTING) & (other.contacts == 0)


@rule
def go_straight(table: Table, index: int, ux: float, uy: float, inches: float, budget: float) -> int:
    """Move a base up to `inches` in a line. Returns the base that halted it, NOBODY, or -2 for the ground.

    Touching an enemy who is there at the same moment stops both for the turn (T16).
    """
    land, grid, bases, base = table.land, table.grid, table.bases, table.bases[index]
    wanted = run = min(inches, budget)
    x, y = base.x + ux * run, base.y + uy * run
    if min(x, y, land.width - x, land.height - y) < base.radius:
        run = min(run, run_to_edge(land, base, ux, uy))
    blocker, free = first_in_the_way(grid, bases, gather_along(grid, bases, base, ux, uy, run), index, ux, uy)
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
        advance(table, index, base.x + ux * run, base.y + uy * run, run, cost)
    if blocker >= 0 and pins(base, bases[blocker]):
        enemy = bases[blocker]
        if meets(table, base, enemy, ux, uy) and not wall_between(land, base.x, base.y, enemy.x, enemy.y):
            base.stopped = enemy.stopped = True
            base.quarry = blocker
    return blocker


@rule
def mark_track(tracks: Floats, row: int, index: int, base: Base) -> None:
    if len(tracks) > 0:
        tracks[row, index, 0], tracks[row, index, 1] = base.x, base.y
        tracks[row, index, 2], tracks[row, index, 3] = base.fx, base.fy


@rule
def advance(table: Table, index: int, x: float, y: float, inches: float, cost: float) -> None:
    run_on(table.land, table.bases[index], x, y, inches, cost)
    shift(table.grid, table.bases, index, x, y)
    table.bases[index].spent += cost


@rule
def is_enemy(base: Base, other: Base) -> bool:
    # `and` would be a branch, in the hottest loop of all.
    return (other.side != base.side) & (other.status == FIGHTING)


@rule
def pins(base: Base, other: Base) -> bool:
    """A figure that moves though it began in contact is withdrawing, and the melee that it leaves cannot hold it."""
    return is_enemy(base, other) & (not (base.engaged & other.engaged))


@rule
def run_to_edge(land: Land, base: Base, ux: float, uy: float) -> float:
    run = CLEAR
    if abs(ux) > 1e-9:
        run = ((land.width - base.radius if ux > 0.0 else base.radius) - base.x) / ux
    if abs(uy) > 1e-9:
        run = min(run, ((land.height - base.radius if uy > 0.0 else base.radius) - base.y) / uy)
    return max(run, 0.0)


@rule
def gather_along(grid: Grid, bases: Rows[Base], base: Base, ux: float, uy: float, inches: float) -> int:
    dx, dy, rim = 0.5 * inches * ux, 0.5 * inches * uy, base.radius + FRIEND_GAP
    return gather(grid, bases, EITHER, base.x + dx, base.y + dy, abs(dx) + rim, abs(dy) + rim)


@rule
def run_to_base(base: Base, other: Base, ux: float, uy: float) -> float:
    radii, hostile = base.radius + other.radius, pins(base, other)
    touch, stop = radii + (ENEMY_GAP if hostile else BRUSH), radii + (ENEMY_GAP if hostile else FRIEND_GAP)
    return run_to(other.x - base.x, other.y - base.y, ux, uy, touch, stop)


@rule
def first_in_the_way(grid: Grid, bases: Rows[Base], count: int, index: int, ux: float, uy: float) -> tuple[int, float]:
    """Which of the gathered bases is met first, and after how many inches."""
    base, first, least = bases[index], NOBODY, CLEAR
    for nth in range(count):
        found = grid.near[nth]
        run = run_to_base(base, bases[found], ux, uy)
        first, least = found if run < least else first, min(run, least)
    return first, least
