"""Which squads run which errands, take which ground for its points, and stop the enemy's (T21, T22)."""

import math

from game.table.compass import length
from game.table.compiler.compiling import rule
from game.table.contacts import apart
from game.table.duties import CHASER, ESCORT, FREE, GARRISON, RALLYING, RUNNER, WARD
from game.table.missions.errands import AT_SOURCE, BORNE, DROPPED, is_open
from game.table.objectives import intents
from game.table.objectives.bids import NEVER, heads_inside, is_open_to, queue_for, trespasser
from game.table.objectives.posts import choose_place
from game.table.objectives.running import find_way
from game.table.pieces import FIGHTING, MOVE, NOBODY, Table
from game.table.routes.network import Router
from game.table.standings import Goal
from game.table.victory import BURN, CARRY, DEFEAT, ESCAPE, HOLD_ZONE, HOME, REACH

_MOST_TASKS = 4  # of each side's that are thought about in a turn, the richest first
_MOST_ASKED = 64  # squads, for one task
_OUTRIGHT = 1e9
_IN_HAND = 2  # turns, with fewer of which a squad takes any risk
_ALARM = 2  # turns from a zone, at which an enemy is gone for
_OUTMATCHED = 0.6
_BOLD = 10.0  # inches by which the enemy could cut a squad off, and it will still try
_NEAR = 14.0  # inches from a runner, at which an enemy is its escort's business


@rule
def assign_missions(table: Table, router: Router, side: int, wary: bool) -> None:
    """Hand out the side's free squads. Any commander goes after carriers, and a `wary` one foresees the rest."""
    _count_loads(table)
    _send_loads_home(table, router, side)
    _chase_carriers(table, side)
    index, errands = NOBODY, False
    for _ in range(_MOST_TASKS):
        index = _next_richest(table, side, index)
        if index == NOBODY:
            break
        if table.victory.goals[index].kind != ESCAPE:
            errands = _pursue(table, router, index) or errands
    index = NOBODY
    for _ in range(_MOST_TASKS):
        index = _next_richest(table, side, index)
        if index == NOBODY:
            break
        if table.victory.goals[index].kind == ESCAPE:
            _get_away(table, router, index, errands)
    index = NOBODY
    for _ in range(_MOST_TASKS if wary else 0):
        index = _next_richest(table, 1 - side, index)
        if index == NOBODY:
            break
        _thwart(table, router, index)


@rule
def _worth(table: Table, index: int) -> float:
    """0 for a goal that is done, or that is no mission. No two are worth the same."""
    goal = table.victory.goals[index]
    if goal.kind <= DEFEAT or goal.kind == HOME or (goal.kind <= HOLD_ZONE and goal.points == 0):
        return 0.0
    if (goal.kind == REACH and goal.scored > 0) or (goal.kind >= ESCAPE and not is_open(goal)):
        return 0.0
    turns = _turns_left(table) if goal.kind == HOLD_ZONE else 1
    return (float(goal.points * turns) if goal.points > 0 else _OUTRIGHT) - index / 1024.0


@rule
def _next_richest(table: Table, side: int, last: int) -> int:
    best, most, ceiling = NOBODY, 0.0, 1e18 if last == NOBODY else _worth(table, last)
    for index in range(len(table.victory.goals)):
        if table.victory.goals[index].side == side and most < _worth(table, index) < ceiling:
            best, most = index, _worth(table, index)
    return best


@rule
def _count_loads(table: Table) -> None:
    for place in range(table.victory.armies[1].last):
        table.duties[table.line[place]].laden = 0
    for row in range(len(table.victory.loads)):
        load = table.victory.loads[row]
        if load.lot == BORNE and table.bases[load.bearer].status == FIGHTING:
            table.duties[table.bases[load.bearer].squad].laden += 1


@rule
def _loads(table: Table, goal: Goal, lot: int) -> int:
    count = 0
    for row in range(goal.first_load, goal.first_load + goal.loads):
        count += 1 if table.victory.loads[row].lot == lot else 0
    return count


@rule
def _is_at_hand(table: Table, number: int) -> bool:
    """Whether a squad is free to be given a task."""
    duty = table.duties[number]
    return duty.obeys and (duty.role == FREE or duty.role == ESCORT) and table.squads[number].foe == NOBODY


@rule
def _turns_left(table: Table) -> int:
    return table.victory.clock[0].turn_limit - table.victory.clock[0].turn + 1


@rule
def _run(table: Table, router: Router, index: int, place: int, wanted: int, intent: int, shy: bool) -> int:
    """Send the squad at a place in the queue into a goal's zone, if that is wise. It gives the figures so sent."""
    number = table.queue[place]
    duty = table.duties[number]
    heads = choose_place(table, router, index, place, wanted)
    duty.goal, duty.intent, duty.shy = index, intent, shy
    duty.pressing = duty.turns + _IN_HAND >= _turns_left(table) and not table.aims[0].defends
    return heads if _dares(table, number) else 0


@rule
def _dares(table: Table, number: int) -> bool:
    """Make a squad a RUNNER, unless it would only be cut off and lost, and has a fair fight to stay for."""
    squad, duty, aim = table.squads[number], table.duties[number], table.aims[0]
    ours, theirs = table.victory.armies[squad.side], table.victory.armies[1 - squad.side]
    desperate = ours.points < _OUTMATCHED * theirs.points or ours.score < theirs.score
    # Loads are won by whoever holds the ground, and a score stands even if the fight is lost.
    scores = duty.goal != NOBODY and table.victory.goals[duty.goal].points > 0 and ours.score == theirs.score
    risk = _BOLD if desperate or scores or duty.intent == intents.FETCHES else 0.0
    if find_way(table, number) < -risk and not (duty.shy or duty.pressing or duty.intent == intents.TAKES_GROUND):
        return False
    duty.role, aim.has_task = RUNNER, True
    if duty.shy and squad.nearest != NOBODY and apart(squad, table.squads[squad.nearest]) < _NEAR:
        aim.intruder = squad.nearest
    return True


@rule
def _send_loads_home(table: Table, router: Router, side: int) -> None:
    army = table.victory.armies[side]
    for index in range(len(table.victory.goals)):
        goal = table.victory.goals[index]
        if goal.kind != CARRY or goal.side != side or goal.lead != index or _loads(table, goal, BORNE) == 0:
            continue
        queue_for(table, router, goal.home, side, True)
        for place in range(army.first, army.last):
            number = table.queue[place]
            squad, duty, command = table.squads[number], table.duties[number], table.commands[number]
            if duty.role == RUNNER or not _bears(table, goal, number):
                continue
            # The first of a squad may reach the heap a turn before the rest.
            coming = command.verb == MOVE and command.intent == intents.FETCHES and duty.laden < squad.count
            if not (coming and _loads(table, goal, AT_SOURCE) > 0 and heads_inside(table, goal, squad) > 0):
                # Those who are in already may not be the ones with the loads.
                duty.inside = 0
                _run(table, router, goal.home, place, squad.count, intents.CARRIES, True)


@rule
def _bears(table: Table, goal: Goal, number: int) -> bool:
    for row in range(goal.first_load, goal.first_load + (goal.loads if table.duties[number].laden > 0 else 0)):
        if table.victory.loads[row].lot == BORNE and table.bases[table.victory.loads[row].bearer].squad == number:
            return True
    return False


@rule
def _chase_carriers(table: Table, side: int) -> None:
    enemies = table.victory.armies[1 - side]
    for place in range(enemies.first, enemies.last):
        if table.duties[table.line[place]].laden > 0:
            _chase(table, side, table.line[place])


@rule
def _chase(table: Table, side: int, enemy: int) -> None:
    """The quickest free squads go for an enemy, until they and those who fight it already are as many."""
    army, quarry, aim = table.victory.armies[side], table.squads[enemy], table.aims[0]
    aim.intruder = enemy if aim.intruder == NOBODY else aim.intruder
    sent = 0 if quarry.foe == NOBODY else table.squads[quarry.foe].count
    for _ in range(_MOST_TASKS):
        best, least = NOBODY, 1e9
        for place in range(army.first, army.last if sent < quarry.count else 0):
            number, duty = table.line[place], table.duties[table.line[place]]
            # Archers do better to shoot at it.
            if _is_at_hand(table, number) and duty.dash > 0.0 and duty.shot == 0.0:
                if apart(table.squads[number], quarry) / duty.dash < least:
                    best, least = number, apart(table.squads[number], quarry) / duty.dash
        if best == NOBODY:
            return
        table.duties[best].role, table.duties[best].quarry = CHASER, enemy
        sent += table.squads[best].count


@rule
def _pursue(table: Table, router: Router, index: int) -> bool:
    """Send enough squads to a zone that is to be reached, held, burnt or plundered. False if none can go in time."""
    goal = table.victory.goals[index]
    army, needed, intent = (
        table.victory.armies[goal.side],
        goal.needed if goal.kind == REACH else 1,
        intents.TAKES_GROUND,
    )
    sent = goal.kind == CARRY and _recover_loads(table, router, goal)
    if goal.kind == CARRY:
        # Goals that share a heap send for it once.
        needed, intent = 0 if _is_sent_for(table, goal) else _loads(table, goal, AT_SOURCE), intents.FETCHES
    if needed > 0:
        queue_for(table, router, index, goal.side, needed > 1)
    for place in range(army.first, min(army.last, army.first + _MOST_ASKED)):
        number = table.queue[place] if needed > 0 else NOBODY
        if number == NOBODY:
            break
        duty = table.duties[number]
        if goal.kind == HOLD_ZONE and duty.inside > 0 and table.squads[number].foe != NOBODY:
            # One that is fighting there needs help, and no second garrison.
            table.aims[0].intruder = trespasser(table, index)
        if not _is_at_hand(table, number) or (duty.turns > _turns_left(table) and duty.inside == 0):
            continue
        needed -= _run(table, router, index, place, needed, intents.BURNS if goal.kind == BURN else intent, False)
        if goal.kind == HOLD_ZONE:
            duty.role, duty.quarry = GARRISON, trespasser(table, index)
            table.aims[0].intruder = table.aims[0].intruder if duty.quarry == NOBODY else duty.quarry
        sent = sent or duty.role >= RUNNER
    return sent or (goal.kind == CARRY and _loads(table, goal, BORNE) > 0)


@rule
def _is_sent_for(table: Table, goal: Goal) -> bool:
    army = table.victory.armies[goal.side]
    for place in range(army.first, army.last):
        duty = table.duties[table.line[place]]
        if duty.role == RUNNER and duty.goal != NOBODY and table.victory.goals[duty.goal].lead == goal.lead:
            return True
    return False


@rule
def _recover_loads(table: Table, router: Router, goal: Goal) -> bool:
    """The nearest free squad goes for the nearest load that has been dropped."""
    army, best, least, x, y = table.victory.armies[goal.side], NOBODY, 1e9, 0.0, 0.0
    for row in range(goal.first_load, goal.first_load + goal.loads):
        load = table.victory.loads[row]
        for place in range(army.first, army.last if load.lot == DROPPED else 0):
            number, squad = table.line[place], table.squads[table.line[place]]
            turns = length(load.x - squad.x, load.y - squad.y) / max(table.duties[number].pace, 0.01)
            if turns < least and _is_at_hand(table, number) and is_open_to(table, router, squad, load.x, load.y):
                best, least, x, y = number, turns, load.x, load.y
    if best == NOBODY:
        return False
    duty = table.duties[best]
    # It may have been an escort, whose goal and place these overwrite.
    duty.role, duty.goal, duty.intent, duty.shy, duty.pressing = FREE, NOBODY, intents.FETCHES, False, False
    duty.x, duty.y, duty.ranks, duty.facing = x, y, max(int(math.sqrt(table.squads[best].count)), 1), -1.0
    return _dares(table, best)


@rule
def _get_away(table: Table, router: Router, index: int, busy: bool) -> None:
    """The quickest go, with some to spare. A side that is `busy` with other errands leaves it as late as it dares."""
    goal = table.victory.goals[index]
    army, needed, able = table.victory.armies[goal.side], goal.needed - goal.held, 0
    queue_for(table, router, index, goal.side, True)
    for place in range(army.first, army.last):
        able += _may_escape(table, goal, table.queue[place]) if table.duties[table.queue[place]].turns < NEVER else 0
    if able < needed:
        return
    sent, had_task = 0, table.aims[0].has_task
    for place in range(army.first, army.last):
        number = table.queue[place]
        duty, heads = table.duties[number], _may_escape(table, goal, number)
        free = _is_at_hand(table, number) or duty.role == WARD or duty.role == RALLYING
        if sent >= needed + needed // 4 or heads == 0 or duty.turns == NEVER or not free:
            continue
        if not busy or goal.points == 0 or goal.origin != NOBODY or duty.turns + _IN_HAND >= _turns_left(table):
            _run(table, router, index, place, table.squads[number].count, intents.ESCAPES, goal.origin != NOBODY)
            sent += heads if duty.role == RUNNER else 0
    if sent < needed and goal.origin == NOBODY:
        # Too few would get through, and the rest would be left to fight without them.
        table.aims[0].has_task = had_task
        for place in range(army.first, army.last):
            number, duty = table.queue[place], table.duties[table.queue[place]]
            if duty.role == RUNNER and duty.goal == index:
                duty.role = RALLYING if table.bases[table.roll[table.squads[number].first]].shaken else FREE


@rule
def _may_escape(table: Table, goal: Goal, number: int) -> int:
    squad, heads = table.squads[number], 0
    for entry in range(squad.first, squad.first + squad.count):
        base = table.bases[table.roll[entry]]
        heads += 1 if not base.beaten and (goal.origin == NOBODY or goal.origin == base.origin) else 0
    return heads


@rule
def _thwart(table: Table, router: Router, index: int) -> None:
    """Go for the enemy that is about to do it; and, with nothing better to do, guard the place meanwhile."""
    goal, aim = table.victory.goals[index], table.aims[0]
    enemies, threat = table.victory.armies[goal.side], NOBODY
    if goal.kind == CARRY and _loads(table, goal, AT_SOURCE) == 0:
        return
    queue_for(table, router, index, goal.side, False)
    for place in range(enemies.last - 1, enemies.first - 1, -1):
        number = table.queue[place]
        if table.duties[number].turns < NEVER and (goal.kind != ESCAPE or _may_escape(table, goal, number) > 0):
            threat = number if table.squads[number].foe == NOBODY or goal.origin != NOBODY else threat
    if threat == NOBODY or table.duties[threat].turns > _turns_left(table):
        return
    comes, theirs = table.duties[threat].turns, table.squads[threat].count
    # Standing in a zone denies it to one who must hold it. Any other errand has to be stopped.
    if goal.kind == ESCAPE or comes <= (0 if goal.kind == HOLD_ZONE else _ALARM):
        _chase(table, 1 - goal.side, threat)
    elif goal.kind == HOLD_ZONE and comes <= _ALARM:
        _guard(table, router, index, comes, 2 * theirs)
    elif not aim.has_task and (aim.defends or 2 * table.victory.clock[0].turn <= table.victory.clock[0].turn_limit):
        _guard(table, router, index, comes, 1)


@rule
def _guard(table: Table, router: Router, index: int, turns: int, heads: int) -> None:
    """Post so many figures in the zone of an enemy's goal, of those who can be there in so many turns."""
    side = 1 - table.victory.goals[index].side
    queue_for(table, router, index, side, False)
    for place in range(table.victory.armies[side].first, table.victory.armies[side].last):
        number, duty = table.queue[place], table.duties[table.queue[place]]
        if heads > 0 and _is_at_hand(table, number) and duty.turns <= turns:
            choose_place(table, router, index, place, 1)
            duty.role, duty.goal, duty.intent, duty.quarry = GARRISON, index, intents.KEEPS_GROUND, NOBODY
            heads -= table.squads[number].count
