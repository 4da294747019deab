"""How soon a side's squads could win by an area."""

import math

from game.table.compass import length
from game.table.compiler.compiling import rule
from game.table.duties import WARD
from game.table.formation import sort_by
from game.table.land import has_footing
from game.table.pieces import NOBODY, Squad, Table
from game.table.routes.network import Router
from game.table.routes.search import can_reach, route_cost
from game.table.standings import Goal
from game.table.victory import REACH, in_area

NEVER = 10**6

_FIGHT = 3  # the turns that a melee, or driving an enemy from an area, is taken to need
_LAST_RESORT = 1_000.0


@rule
def heads_inside(table: Table, goal: Goal, squad: Squad) -> int:
    heads = 0
    for entry in range(squad.first, squad.first + squad.count):
        base = table.bases[table.roll[entry]]
        heads += 1 if not base.beaten and in_area(table.victory.corners, goal, base.x, base.y) else 0
    return heads


@rule
def is_open_to(table: Table, router: Router, squad: Squad, x: float, y: float) -> bool:
    """Whether a squad could go and stand at a spot."""
    if not has_footing(table.land, x, y, squad.radius):
        return False
    return can_reach(table.land, router, squad.banner_x, squad.banner_y, x, y, squad.radius)


@rule
def queue_for(table: Table, router: Router, index: int, side: int, whole: bool) -> None:
    """Time each of a side's squads to an area, and put them in its stretch of the queue, the quickest first.

    The time is that for the `whole` squad to get in, or else for its first figure.
    """
    army, goal = table.victory.armies[side], table.victory.goals[index]
    for place in range(army.first, army.last):
        number = table.line[place]
        squad, duty = table.squads[number], table.duties[number]
        duty.inside, duty.inches, duty.turns = heads_inside(table, goal, squad), 0.0, 0
        if duty.inside < (squad.count if whole else 1):
            inches = _inches_to(table, router, index, number)
            duty.inches = inches + (0.5 * squad.extent if whole and squad.count > 1 else 0.0)
            duty.turns = NEVER
            if inches >= 0.0 and duty.pace > 0.0 and duty.obeys:
                duty.turns = 1 + max(math.ceil((duty.inches - duty.dash) / duty.pace), 0)
                duty.turns += _FIGHT if squad.foe != NOBODY else 0
        # One that must live goes only if it is there already, or is needed.
        spared = _LAST_RESORT if duty.role == WARD and duty.turns > 0 else 0.0
        table.queue[place], table.keys[number] = number, duty.turns + spared + duty.inches / 1e4
    sort_by(table.queue, table.keys, army.first, army.last)


@rule
def _inches_to(table: Table, router: Router, index: int, number: int) -> float:
    """The cost of the way to the nearest of an area's spots that a squad can reach; -1 if it can reach none."""
    squad, spots = table.squads[number], table.area_spots
    x, y, least = 0.0, 0.0, 1e9
    for nth in range(spots.shape[1]):
        if spots[index, nth, 0] < 0.0:
            break
        inches = length(spots[index, nth, 0] - squad.banner_x, spots[index, nth, 1] - squad.banner_y)
        if inches < least and is_open_to(table, router, squad, spots[index, nth, 0], spots[index, nth, 1]):
            x, y, least = spots[index, nth, 0], spots[index, nth, 1], inches
    if least == 1e9:
        return -1.0
    return route_cost(table.land, router, squad.banner_x, squad.banner_y, x, y, squad.radius, 1e9)


@rule
def bid(table: Table, router: Router, index: int) -> tuple[int, int]:
    """The turn in which an area could win, or NEVER; and how many at the head of its side's queue that takes."""
    goal, clock = table.victory.goals[index], table.victory.clock[0]
    army = table.victory.armies[goal.side]
    queue_for(table, router, index, goal.side, goal.kind == REACH and goal.needed > 1)
    needed = goal.needed if goal.kind == REACH else 1
    heads = turns = taken = 0
    while heads < needed and army.first + taken < army.last:
        number = table.queue[army.first + taken]
        duty, taken = table.duties[number], taken + 1
        there = heads + duty.inside >= needed or duty.turns == NEVER
        heads += duty.inside if there else table.squads[number].count
        turns = max(turns, 0 if there else duty.turns)
    wins = clock.turn + max(turns - 1, 0)
    if goal.kind != REACH:
        wins += goal.needed - 1 - (goal.held if turns == 0 else 0)
    if heads < needed or wins > clock.turn_limit:
        return NEVER, 0
    return wins + (_FIGHT if goal.kind != REACH and trespasser(table, index) != NOBODY else 0), taken


@rule
def trespasser(table: Table, index: int) -> int:
    """An enemy squad that stands in an objective's area, or NOBODY."""
    goal = table.victory.goals[index]
    enemies = table.victory.armies[1 - goal.side]
    for place in range(enemies.first, enemies.last):
        if heads_inside(table, goal, table.squads[table.line[place]]) > 0:
            return int(table.line[place])
    return NOBODY
