"""Friends and loose horses make way: by changing places, stepping aside, or letting a figure through (T2)."""

import math

from game.table.compass import length, toward
from game.table.compiler.compiling import rule
from game.table.contacts import gap
from game.table.land import afford, clear_run, is_clear, onto_table, room_needed
from game.table.movement.stride import (
    BRUSH,
    advance,
    gather_along,
    go_straight,
    is_enemy,
    lets_through,
    mark_track,
    run_to_edge,
)
from game.table.movement.sweep import CLEAR, ENEMY_GAP, run_to
from game.table.neighbours.places import set_down
from game.table.neighbours.searching import gather_close
from game.table.pieces import FIGHTING, LOOSE, NOBODY, Table

_RINGS = 3
_SHY = 7.0  # inches that a loose horse bolts


@rule
def makes_way(table: Table, index: int, blocker: int) -> bool:
    if _change_places(table, index, blocker):
        return True
    base, other = table.bases[index], table.bases[blocker]
    hand = 1.0 if (other.x - base.x) * base.dy - (other.y - base.y) * base.dx < 0.0 else -1.0
    if other.status == LOOSE:
        return _shy_away(table, blocker, -base.dy * hand, base.dx * hand, -base.dx, -base.dy)
    if other.side != base.side or other.stopped or other.engaged or base.radius < 2.0 * other.radius:
        return False
    # A friend with movement to spare steps out of the way of a much larger one.
    most, spent = min(base.radius + other.radius, other.allowance - other.spent), other.spent
    ux, uy = 0.6 * base.dx - 0.8 * base.dy * hand, 0.6 * base.dy + 0.8 * base.dx * hand
    go_straight(table, blocker, ux, uy, most, most)
    return other.spent > spent


@rule
def give_room(table: Table, index: int, row: int) -> None:
    """Friends step back from a figure at the mouth of a narrow way, where a crowd can wedge itself (T17).

    A crowd that is waiting on a fight is not wedged, and stays as it is.
    """
    grid, base = table.grid, table.bases[index]
    for nth in range(gather_close(grid, table.bases, index, 2.0 * base.radius)):
        if table.bases[grid.near[nth]].contacts > 0:
            return
    # The farthest go first, to leave room for the rest.
    for ring in range(_RINGS, 0, -1):
        last = _next_in_ring(table, index, ring, NOBODY)
        while last != NOBODY:
            friend = table.bases[last]
            ux, uy, _ = toward(base.x, base.y, friend.x, friend.y)
            go_straight(table, last, ux, uy, 2.0 * base.radius, friend.allowance - friend.spent)
            mark_track(table.tracks, row, last, friend)
            last = _next_in_ring(table, index, ring, last)


@rule
def _next_in_ring(table: Table, index: int, ring: int, last: int) -> int:
    """The next friend, by number, who can move and is within that many bases' widths of a figure; or NOBODY."""
    base = table.bases[index]
    for nth in range(gather_close(table.grid, table.bases, index, (2 * ring - 1) * base.radius)):
        friend = table.bases[table.grid.near[nth]]
        if table.grid.near[nth] > last and lets_through(base, friend) and not friend.stopped:
            if ring == 1 or gap(base, friend) > (2 * ring - 3) * base.radius:
                return int(table.grid.near[nth])
    return NOBODY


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
def _change_places(table: Table, index: int, blocker: int) -> bool:
    """Swap with an oncoming friend of the same size, if both can pay. Without it, squads jam in a gate."""
    land, base, friend = table.land, table.bases[index], table.bases[blocker]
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
    advance(table, index, friend.x, friend.y, inches, cost)
    advance(table, blocker, x, y, inches, cost)
    return True


@rule
def pass_through(table: Table, index: int, most: float) -> bool:
    """Go straight on through friends to the first free place, if it is near and no enemy is in the way."""
    land, grid, bases, base = table.land, table.grid, table.bases, table.bases[index]
    ux, uy, left = base.dx, base.dy, base.allowance - base.spent
    most = min(most, left, 4.0 + 8.0 * base.radius, run_to_edge(land, base, ux, uy))
    if most < 2.0 * base.radius:
        return False
    count = 0
    for nth in range(gather_along(grid, bases, base, ux, uy, most)):
        found = grid.near[nth]
        other = bases[found]
        dx, dy, radii = other.x - base.x, other.y - base.y, base.radius + other.radius
        along, aside = dx * ux + dy * uy, dx * uy - dy * ux
        if is_enemy(base, other):
            most = min(most, run_to(dx, dy, ux, uy, radii + 2.0 * ENEMY_GAP, radii + 2.0 * ENEMY_GAP))
            continue
        half = math.sqrt(max((radii + BRUSH) * (radii + BRUSH) - aside * aside, 0.0))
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
    advance(table, index, base.x + ux * run, base.y + uy * run, run, cost)
    return True
