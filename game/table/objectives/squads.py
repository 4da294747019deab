"""Who goes to which area, who is kept alive and who must be stopped, for the rulesets that move by squads.

A ruleset first writes the `pace`, `dash`, `shot` and `obeys` of every squad's Duty, on both sides.
"""

from game.table.compiler.compiling import rule
from game.table.contacts import apart
from game.table.duties import ESCORT, FREE, POSTED, RALLYING, WARD
from game.table.objectives.bids import NEVER, bid, heads_inside, queue_for, trespasser
from game.table.objectives.plans import assign_plans, set_aside
from game.table.objectives.posts import choose_place
from game.table.objectives.steadying import assign_leaders, assign_rallies
from game.table.objectives.tasking import assign_missions
from game.table.pieces import NOBODY, Table
from game.table.routes.network import Router
from game.table.victory import DEFEAT, HOLD_ZONE, REACH, SLAY, is_unbeaten, share

_WARD_SHARE, _LONE_WARD_SHARE = 0.25, 0.5  # of its side's strength: one that is worth more is needed in the fight
_NEAR_WARD = 12.0
_OUTMATCHED = 0.8
_IN_TIME = 2  # turns in hand when a squad sets out to deny an area
_LATE = 0.75  # the share of the turn limit after which a side that would lose by it risks everything


@rule
def assign_duties(table: Table, router: Router, side: int, wary: bool) -> None:
    """Write the side's aim and its squads' duties. Only a `wary` commander thinks of the enemy's objectives."""
    aim, army = table.aims[0], table.victory.armies[side]
    aim.wanted = aim.intruder = NOBODY
    aim.must_die = aim.has_task = False
    aim.defends = _has_the_clock(table, side)
    if not has_duties(table):
        return
    for place in range(army.first, army.last):
        table.duties[table.line[place]].role, table.duties[table.line[place]].pressing = FREE, False
    if len(table.nerves) > 0:
        assign_rallies(table, side)
    set_aside(table, side)
    _name_squads(table, side, wary)
    _race(table, router, side, wary)
    if table.victory.clock[0].missions:
        assign_missions(table, router, side, wary)
    if len(table.nerves) > 0:
        assign_leaders(table, side)
    assign_plans(table, side)


@rule
def has_duties(table: Table) -> bool:
    return len(table.victory.goals) + len(table.nerves) + len(table.briefs) + len(table.memory.traces) > 0


@rule
def _race(table: Table, router: Router, side: int, wary: bool) -> None:
    """Make for the area that would win at once, or stop the enemy from reaching its own first."""
    aim = table.aims[0]
    ours, wins = _best_bid(table, router, side)
    theirs, loses = _best_bid(table, router, 1 - side) if wary else (NOBODY, NEVER)
    if loses <= wins and theirs != NOBODY:
        _deny(table, router, theirs, loses)
        if ours != NOBODY and not _is_same_area(table, ours, theirs):
            # It would lose the race, so the enemy has to be stopped first.
            aim.has_task = True
            return
    elif theirs != NOBODY and table.victory.goals[theirs].kind != REACH:
        _keep_a_foot_in(table, router, theirs)
    if ours != NOBODY:
        _gain(table, router, ours)


@rule
def _has_the_clock(table: Table, side: int) -> bool:
    """Whether the turn limit is the side's: by the score, the scenario, or a lead that a long fight would lose."""
    army, enemies, clock = table.victory.armies[side], table.victory.armies[1 - side], table.victory.clock[0]
    if army.score != enemies.score:
        return army.score > enemies.score
    if clock.limit_winner != NOBODY:
        return clock.limit_winner == side
    return share(army) > share(enemies) + 1e-9 and army.points < _OUTMATCHED * enemies.points


@rule
def _name_squads(table: Table, side: int, wary: bool) -> None:
    """Find the enemy that is quickest to remove of those whose loss would win, and the side's own that must live."""
    aim, clock, least = table.aims[0], table.victory.clock[0], 1e18
    late = clock.turn > _LATE * clock.turn_limit and not aim.defends
    for index in range(len(table.victory.goals)):
        goal = table.victory.goals[index]
        if goal.kind > DEFEAT or goal.scored > 0:
            continue
        number, points, heads = NOBODY, 0.0, 0
        for figure in range(len(table.bases)):
            base = table.bases[figure]
            if base.origin == goal.origin and base.heads > 0 and table.squads[base.squad].count > 0:
                if is_unbeaten(base) or (goal.kind == SLAY and base.beaten and table.duties[base.squad].pace > 0.0):
                    number, points, heads = base.squad, points + base.points, heads + 1
        if number == NOBODY:
            continue
        squad = table.squads[number]
        inches = 0.0 if squad.nearest == NOBODY else apart(squad, table.squads[squad.nearest])
        if goal.side == side and points + inches < least:
            aim.wanted, aim.must_die, aim.has_task, least = number, goal.kind == SLAY, True, points + inches
        elif goal.side != side and wary:
            aim.intruder = squad.nearest if inches < _NEAR_WARD else aim.intruder
            if points <= (_LONE_WARD_SHARE if heads < 3 else _WARD_SHARE) * table.victory.armies[side].points:
                if table.duties[number].role != RALLYING:
                    table.duties[number].role = FREE if late else WARD


@rule
def _best_bid(table: Table, router: Router, side: int) -> tuple[int, int]:
    """The area by which a side could soonest win, and the turn; or NOBODY and NEVER."""
    best, soonest = NOBODY, NEVER
    for index in range(len(table.victory.goals)):
        goal = table.victory.goals[index]
        if goal.side == side and DEFEAT < goal.kind <= HOLD_ZONE and goal.points == 0:
            wins = bid(table, router, index)[0]
            if wins < soonest:
                best, soonest = index, wins
    return best, soonest


@rule
def _is_same_area(table: Table, index: int, other: int) -> bool:
    return bool(
        table.area_spots[index, 0, 0] == table.area_spots[other, 0, 0]
        and table.area_spots[index, 0, 1] == table.area_spots[other, 0, 1]
    )


@rule
def _keep_a_foot_in(table: Table, router: Router, index: int) -> None:
    """A squad that already denies an area stays in it, if others can run the race."""
    army = table.victory.armies[1 - table.victory.goals[index].side]
    queue_for(table, router, index, 1 - table.victory.goals[index].side, False)
    duty = table.duties[table.queue[army.first]]
    if army.last - army.first > 1 and duty.inside > 0 and duty.role == FREE:
        choose_place(table, router, index, army.first, 1)
        duty.role, duty.goal = POSTED, index


@rule
def _gain(table: Table, router: Router, index: int) -> None:
    """Post as many squads as the area needs, and have the rest go with them."""
    goal, aim, clock = table.victory.goals[index], table.aims[0], table.victory.clock[0]
    army = table.victory.armies[goal.side]
    wins, taken = bid(table, router, index)
    intruder = NOBODY if goal.kind == REACH else trespasser(table, index)
    aim.intruder, aim.has_task = aim.intruder if intruder == NOBODY else intruder, True
    room, needed = 0, goal.needed if goal.kind == REACH else 1
    for place in range(army.first, army.last):
        number = table.queue[place]
        duty = table.duties[number]
        posted = room < needed or place < army.first + taken
        if duty.role == POSTED and not (posted or _is_same_area(table, index, duty.goal)):
            duty.inside = heads_inside(table, table.victory.goals[duty.goal], table.squads[number])
            continue
        if (duty.turns == NEVER and duty.inside == 0) or (duty.role == WARD and not posted) or duty.role == RALLYING:
            room += duty.inside if duty.role == RALLYING else 0
            continue
        room += choose_place(table, router, index, place, needed - room if posted else table.squads[number].count)
        duty.role, duty.goal = POSTED if posted else ESCORT, index
        duty.pressing = posted and intruder == NOBODY and (wins == clock.turn or duty.turns == 0)
    if room < needed or (wins > clock.turn + 1 and clock.turn > _LATE * clock.turn_limit):
        # The area is too small for them, or they are getting nowhere, so the battle has to be won by hand.
        for place in range(army.first, army.last):
            duty = table.duties[table.queue[place]]
            duty.role = FREE if duty.role == ESCORT or (duty.role == POSTED and room < needed) else duty.role


@rule
def _deny(table: Table, router: Router, index: int, loses: int) -> None:
    """Go for the enemy that is nearest to winning, and be in the area before it does."""
    goal, aim, clock = table.victory.goals[index], table.aims[0], table.victory.clock[0]
    enemies, army = table.victory.armies[goal.side], table.victory.armies[1 - goal.side]
    runner = table.queue[enemies.first + bid(table, router, index)[1] - 1]
    comes = table.duties[runner].turns
    if comes <= _IN_TIME or goal.kind == REACH:
        aim.intruder = runner
    # An enemy that has not come by half the turn limit may never come, and a guard would wait out the battle.
    if comes > _IN_TIME and not aim.defends and 2 * clock.turn > clock.turn_limit:
        return
    queue_for(table, router, index, 1 - goal.side, False)
    for place in range(army.first, army.last):
        duty = table.duties[table.queue[place]]
        spare = loses - clock.turn + 1 - duty.turns
        if duty.role != FREE or spare < 0 or (spare > _IN_TIME and comes > _IN_TIME and not aim.defends):
            continue
        if goal.kind == REACH and duty.turns >= comes:
            continue
        choose_place(table, router, index, place, 1)
        first = goal.kind != REACH and place == army.first
        duty.role, duty.goal, duty.pressing = POSTED if first else ESCORT, index, first and spare <= 1
