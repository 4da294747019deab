"""One step of one squad: its banner goes on, and its figures follow it or chase their enemies (T8)."""

from game.table.compass import length, toward
from game.table.compiler.compiling import prefetch, rule
from game.table.contacts import nearest_of
from game.table.dice import JITTER, draw
from game.table.land import Land, has_footing, is_clear, is_narrow, room_needed
from game.table.missions.errands import escapes
from game.table.movement.banners import aim_banner, carry_banner, next_goal, place_in_ranks, step_together
from game.table.movement.defiles import file_toward
from game.table.movement.edges import is_leaving, make_for_edge, to_edge
from game.table.movement.figure import PATIENCE, step
from game.table.movement.making_way import give_room
from game.table.movement.moments import oncoming_pace, spent_at_meeting
from game.table.movement.planning import BREAK_RANKS, TICKS
from game.table.movement.queues import squad_in_front
from game.table.movement.run_ups import halt
from game.table.movement.stride import keep_rank, mark_track
from game.table.neighbours.places import lift
from game.table.pieces import (
    CLOSE,
    ESCAPED,
    FALL_BACK,
    GONE,
    NOBODY,
    SCATTER,
    Base,
    Squad,
    Table,
)
from game.table.routes.network import Router

_SLACK, _EDGING = 0.02, 0.3
_SURGE = 7.0  # inches, the longest step of one who has waited for room
_LOOK_AGAIN = 4.0
_MOST_LAG = 8.0  # one straggler must not halt a squad


@rule
def take_step(table: Table, router: Router, number: int, tick: int) -> None:
    squad, command, land = table.squads[number], table.commands[number], table.land
    # A great army does not fit in the processor's cache, and waiting for one figure at a time is slow.
    for place in range(squad.first, squad.first + squad.count):
        prefetch(table.bases[table.roll[place]])
        prefetch(table.grid.spots[table.roll[place]])
    jitter = ((draw(table.dice, JITTER, number, tick) & 255) - 127.5) / 1024.0
    if squad.balked and squad.steps_taken == 0 and land.obstructed:
        _unwedge(table, squad, tick + 1)
    if tick < TICKS:
        if not (squad.broken or squad.arrived or squad.motion == SCATTER):
            _lead(table, router, number, jitter)
        squad.steps_taken += 1
    in_ranks = not squad.broken and squad.motion != SCATTER
    on_the_way = squad.steps_taken < squad.steps
    squad.next_tick = ((squad.steps_taken + 1) * TICKS - 1) // squad.steps if on_the_way else tick + 1
    leaving = squad.motion == FALL_BACK and command.waypoints == 1 and is_leaving(table, number)
    beyond = 6.0 if in_ranks and not squad.arrived else 0.0
    follows = squad.in_file and not squad.arrived

    if squad.waits or (in_ranks and not (leaving or follows) and step_together(table, number, tick + 1)):
        if squad.waits or beyond == 0.0:
            _halt(table, squad)
        squad.next_tick = squad.next_tick if on_the_way else NOBODY
        return

    ux, uy, _ = toward(squad.banner_x, squad.banner_y, squad.aim_x, squad.aim_y)
    lag, least_lag, followers, movers = 0.0, _MOST_LAG, 0, 0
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
            base.goal_x, base.goal_y = (
                (squad.banner_x, squad.banner_y) if follows else place_in_ranks(land, squad, base)
            )
            if not squad.arrived and not follows:
                _wait_for_place(land, base, ux, uy)
            base.fx, base.fy = squad.fx, squad.fy
            if leaving:
                make_for_edge(land, base)
        inches = _step_to_goal(table, router, squad, index, beyond, jitter, tick + 1)
        if leaving and not base.stopped and to_edge(land, base.x, base.y) < base.radius + 0.25:
            base.stopped = True
            lift(table, index, ESCAPED if escapes(table.victory, base) else GONE)
        lag, least_lag, followers = lag + min(inches, _MOST_LAG), min(least_lag, inches), followers + 1
        if not base.stopped and base.sidesteps < PATIENCE and base.allowance - base.spent > _SLACK:
            movers += 1 if inches > _SLACK or on_the_way else 0
    squad.lag = least_lag if squad.hurries and followers > 0 else lag / max(followers, 1)
    if movers == 0:
        squad.next_tick = NOBODY


@rule
def _unwedge(table: Table, squad: Squad, row: int) -> None:
    """A squad that got nowhere last turn lets its foremost figure into the narrow way that it is at (T17)."""
    index = table.roll[squad.first]
    if not squad.in_file and squad.motion == CLOSE and squad.quarry != NOBODY:
        index = nearest_of(table.bases, table.roll, squad, squad.aim_x, squad.aim_y, 0)
    if index != NOBODY and is_narrow(table.land, table.bases[index].x, table.bases[index].y):
        give_room(table, index, row)


@rule
def _lead(table: Table, router: Router, number: int, jitter: float) -> None:
    """Carry the banner on; or, for a squad that nears its enemy, wait at a narrow place or break ranks."""
    squad, land = table.squads[number], table.land
    x, y = squad.banner_x, squad.banner_y
    goal_x, goal_y = next_goal(table, number)
    # A turning that is still some way off will do for another step.
    if squad.steps_taken > 0 and not (squad.detours and length(squad.aim_x - x, squad.aim_y - y) > _LOOK_AGAIN):
        aim_banner(table, router, number, jitter)
    if squad.motion == CLOSE and table.commands[number].waypoints == 0:
        ahead = squad_in_front(table, number)
        squad.waits = ahead != NOBODY
        if squad.waits and (table.squads[ahead].foe != NOBODY or table.squads[ahead].next_tick == NOBODY):
            # Those in front will go no further this turn, so there is no need to look again.
            squad.steps_taken = squad.steps - 1
        quarry = table.bases[squad.quarry]
        reach = _breaking_distance(table, squad, quarry) + quarry.radius + squad.ranks * squad.radius
        if not squad.waits and length(goal_x - x, goal_y - y) < reach:
            squad.broken = is_clear(land, x, y, goal_x, goal_y, 0)
    if not squad.waits and not squad.broken:
        carry_banner(table, router, number, jitter)


@rule
def _breaking_distance(table: Table, squad: Squad, quarry: Base) -> float:
    """Figures out of ranks judge where they will meet an enemy, so ranks break before the two could step into touch."""
    pace = oncoming_pace(table, quarry, squad.banner_x, squad.banner_y)
    theirs = pace / table.squads[quarry.squad].steps if pace > 0.0 else 0.0
    return max(BREAK_RANKS, squad.pace / squad.steps + theirs)


@rule
def _wait_for_place(land: Land, base: Base, ux: float, uy: float) -> None:
    """One who is ahead of his place on the march lets it come up to him, and does not go back for it."""
    ahead = (base.x - base.goal_x) * ux + (base.y - base.goal_y) * uy
    if ahead > 0.0 and has_footing(land, base.goal_x + ux * ahead, base.goal_y + uy * ahead, base.radius):
        base.goal_x, base.goal_y = base.goal_x + ux * ahead, base.goal_y + uy * ahead


@rule
def _step_to_goal(
    table: Table, router: Router, squad: Squad, index: int, beyond: float, jitter: float, row: int
) -> float:
    """Take one figure's step, and return how far it still is from its goal."""
    land, base = table.land, table.bases[index]
    x, y, limit = base.goal_x, base.goal_y, base.allowance * squad.steps_taken / squad.steps
    if squad.broken:
        limit = min(limit, spent_at_meeting(table, base, table.bases[base.quarry]))
    if base.crowded:
        limit = min(limit, base.spent + _SURGE)
    inches = length(x - base.x, y - base.y)
    last = squad.steps_taken == squad.steps
    if inches > 0.01 and limit - base.spent > 0.01 and base.sidesteps < PATIENCE and (last or not base.crowded):
        clear, spent = is_clear(land, base.x, base.y, x, y, room_needed(base.radius)), base.spent
        in_file = squad.in_file and not squad.arrived
        jostles = squad.broken or in_file or not (clear and keep_rank(table, index, x, y, limit - base.spent))
        if jostles and not (clear and (squad.broken or not (squad.in_file or is_narrow(land, base.x, base.y)))):
            jostles, x, y = file_toward(table, router, index, x, y, clear, limit, jitter)
            jostles = jostles and is_clear(land, base.x, base.y, x, y, room_needed(base.radius))
            if not jostles and base.spent - spent < _EDGING and limit - spent > 2.0 * base.radius:
                # Asking again at every step would be most of the work of a battle for a bridge.
                base.sidesteps, base.crowded = PATIENCE if base.crowded and last else base.sidesteps, True
        if jostles:
            step(table, index, x, y, limit, beyond, squad.broken, row)
        if squad.broken or squad.motion == SCATTER or in_file:
            _face_the_way(table, base)
        mark_track(table.tracks, row, index, base)
        inches = length(base.goal_x - base.x, base.goal_y - base.y)
    if inches < 0.05 and beyond == 0.0:
        halt(base)
    return inches


@rule
def _halt(table: Table, squad: Squad) -> None:
    for place in range(squad.first, squad.first + squad.count):
        halt(table.bases[table.roll[place]])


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
