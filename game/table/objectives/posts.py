"""A squad's place in an area, and the order that takes it there."""

import math

from game.table.commands import give, send
from game.table.compass import direction, facing_of, length
from game.table.compiler.compiling import rule
from game.table.contacts import apart
from game.table.duties import ESCORT, FREE, GARRISON, LEADING, PLANNED, POSTED, RALLYING, RUNNER, WARD
from game.table.formation import slot, wheel
from game.table.land import has_footing, is_clear
from game.table.morale.ladder import step_of
from game.table.morale.state import SHAKEN
from game.table.objectives.bids import is_open_to
from game.table.objectives.plans import follow_plan
from game.table.objectives.refuge import FIGHTS, GOES, STAYS, take_refuge
from game.table.objectives.running import keep_or_chase, run
from game.table.objectives.steadying import lead, rally
from game.table.pieces import MOVE, NOBODY, Squad, Table
from game.table.routes.network import Router
from game.table.victory import REACH, in_area, share

_SAMPLE = 16  # figures of a squad whose places are tried
_SLOP = 0.4  # how far from its place a figure may end
_A_HEAD = 1_000.0  # inches: no march is too long for one more figure inside
_NEIGHBOURS = 8
_AT_HAND = 6.0
_SURE = 2.0  # times the enemy's strength, at which a fight promises more than a lead does


@rule
def choose_place(table: Table, router: Router, index: int, place: int, wanted: int) -> int:
    """Give the squad at a place in the queue the nearest spot and formation that put so many figures in an area.

    It says how many they do put there. Squads before it in the queue have had first choice.
    """
    number = table.queue[place]
    squad, duty, spots = table.squads[number], table.duties[number], table.area_spots
    wanted = min(wanted, squad.count)
    duty.x, duty.y, duty.ranks, duty.facing = squad.banner_x, squad.banner_y, 0, 0.0
    heads = duty.inside
    best = _A_HEAD * min(heads, wanted)
    square = max(int(math.sqrt(squad.count) + 0.5), 1)
    for nth in range(spots.shape[1] if heads < wanted else 0):
        x, y = spots[index, nth, 0], spots[index, nth, 1]
        if x < 0.0:
            break
        inches = length(x - squad.banner_x, y - squad.banner_y)
        # At the spot where it stands, it is known how many are inside.
        if _A_HEAD * wanted - inches <= best or inches < _SLOP or not is_open_to(table, router, squad, x, y):
            continue
        for shape in range(4):
            # Its own ranks as it comes; a square; and a line along each of the table's edges.
            ranks = min(squad.ranks, squad.count) if shape == 0 else square if shape == 1 else 1 + square // 3
            facing = facing_of(x - squad.banner_x, y - squad.banner_y)
            facing = facing if shape == 0 else (facing + 45.0) // 90.0 % 4.0 * 90.0
            facing = (facing + 90.0) % 360.0 if shape == 3 else facing
            fitted = _heads_fitted(table, index, place, x, y, ranks, facing)
            if _A_HEAD * min(fitted, wanted) - inches > best:
                duty.x, duty.y, duty.ranks, duty.facing = x, y, ranks, facing
                heads, best = fitted, _A_HEAD * min(fitted, wanted) - inches
            if fitted >= wanted:
                break
    return heads


@rule
def _heads_fitted(table: Table, index: int, place: int, x: float, y: float, ranks: int, facing: float) -> int:
    """How many of a squad would stand in an area, on free ground, if it were drawn up so."""
    squad, goal = table.squads[table.queue[place]], table.victory.goals[index]
    fx, fy = direction(facing)
    stride, tried, inside = (squad.count - 1) // _SAMPLE + 1, 0, 0
    for nth in range(0, squad.count, stride):
        across, back = slot(nth, squad.count, ranks, squad.radius)
        spread = 1.0 + _SLOP / max(length(across, back), 1.0)
        at_x, at_y = wheel(x, y, fx, fy, across * spread, back * spread)
        tried += 1
        if in_area(table.victory.corners, goal, at_x, at_y) and has_footing(table.land, at_x, at_y, squad.radius):
            inside += 0 if _is_taken(table, place, at_x, at_y) else 1
    return inside * squad.count // tried


@rule
def _is_taken(table: Table, place: int, x: float, y: float) -> bool:
    first = table.victory.armies[table.squads[table.queue[place]].side].first
    for earlier in range(max(first, place - _NEIGHBOURS), place):
        friend, duty = table.squads[table.queue[earlier]], table.duties[table.queue[earlier]]
        if duty.role == POSTED or duty.role == ESCORT or duty.role == GARRISON:
            if length(duty.x - x, duty.y - y) < 0.6 * (2.0 * friend.radius + 0.5) * math.sqrt(friend.count):
                return True
    return False


@rule
def do_duty(table: Table, router: Router, number: int, intent: int) -> int:
    """Whether a squad that is not in contact GOES, with its order given, STAYS where it is, or FIGHTS as it likes."""
    duty, command = table.duties[number], table.commands[number]
    if duty.role == FREE:
        return FIGHTS
    if duty.role == PLANNED:
        return follow_plan(table, router, number)
    if duty.role == LEADING:
        return lead(table, router, number)
    if duty.role >= RUNNER:
        step = FIGHTS
        if duty.role != RALLYING:
            step = run(table, router, number) if duty.role == RUNNER else keep_or_chase(table, router, number)
        return (
            rally(table, router, number) if step == FIGHTS and step_of(table, table.squads[number]) == SHAKEN else step
        )
    if duty.role == WARD:
        return take_refuge(table, router, number, intent)
    if not duty.pressing and _has_enemy_to_meet(table, number):
        return FIGHTS
    if duty.ranks == 0:
        return STAYS if duty.inside > 0 else FIGHTS
    give(command, MOVE, intent)
    command.ranks, command.facing = duty.ranks, duty.facing
    return GOES if send(table, router, number, duty.x, duty.y) else FIGHTS


@rule
def _has_enemy_to_meet(table: Table, number: int) -> bool:
    """Whether an enemy is so near that it would catch the squad on the march, or has to be driven from the area."""
    squad, duty, intruder = table.squads[number], table.duties[number], table.aims[0].intruder
    goal, clock = table.victory.goals[duty.goal], table.victory.clock[0]
    if goal.side != squad.side and duty.role == POSTED and duty.inside > 0:
        # It denies the area by standing there, so the enemy must come to it. One that has not by now never will.
        ours, theirs = table.victory.armies[squad.side], table.victory.armies[goal.side]
        content = table.aims[0].defends or (share(ours) > share(theirs) and ours.points < _SURE * theirs.points)
        return intruder != NOBODY and not content and 2 * clock.turn > clock.turn_limit
    if intruder != NOBODY and (duty.inside > 0 or _is_within(table, squad, table.squads[intruder], duty.dash)):
        return True
    if squad.nearest == NOBODY or not table.duties[squad.nearest].obeys:
        return False
    enemy = table.squads[squad.nearest]
    if duty.role == ESCORT:
        return _is_within(table, squad, enemy, max(duty.pace, table.duties[squad.nearest].pace))
    ahead = (enemy.x - squad.x) * (duty.x - squad.x) + (enemy.y - squad.y) * (duty.y - squad.y) > 0.0
    passing = goal.kind == REACH or duty.inside == 0
    return ahead and passing and _is_within(table, squad, enemy, min(_AT_HAND, duty.inches))


@rule
def _is_within(table: Table, squad: Squad, enemy: Squad, inches: float) -> bool:
    """Whether an enemy is so near, with open ground between."""
    if apart(squad, enemy) >= inches:
        return False
    return is_clear(table.land, squad.banner_x, squad.banner_y, enemy.banner_x, enemy.banner_y, 0)
