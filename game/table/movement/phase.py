"""The movement phase: every squad of both sides moves at once, a few inches at a time (T6 to T10).

A ruleset calls `begin_movement`, then sets each base's allowance and may change a squad's motion, and
then calls `march`.
"""

from game.table.compass import length
from game.table.compiler.compiling import rule
from game.table.contacts import find_contacts, nearest_of, refresh
from game.table.dice import FIRST_TO_STEP, draw
from game.table.movement.hindrances import note_hindrance
from game.table.movement.planning import CATCH_UP, TICKS, plan_move
from game.table.movement.shying import hangs_back, stops_short
from game.table.movement.squad import take_step
from game.table.movement.stride import mark_track
from game.table.neighbours.searching import note_barring
from game.table.pieces import (
    ATTACK,
    CLOSE,
    FALL_BACK,
    FEAR,
    FIGHTING,
    MARCH,
    MOVE,
    NOBODY,
    STAND,
    UNHINDERED,
    WITHDRAW,
    Table,
)
from game.table.routes.network import Router
from game.table.routes.search import route_cost


@rule
def begin_movement(table: Table) -> None:
    """Note who is in contact, and give each squad the motion that its order asks for."""
    if table.victory.clock[0].stale:
        refresh(table)
    for index in range(len(table.bases)):
        base = table.bases[index]
        base.engaged = base.contacts > 0
        base.start_x, base.start_y, base.allowance, base.spent = base.x, base.y, 0.0, 0.0
        base.goal_x, base.goal_y = base.x, base.y
        mark_track(table.tracks, 0, index, base)
    for number in range(table.victory.clock[0].squads):
        squad, command = table.squads[number], table.commands[number]
        squad.motion, squad.quarry, squad.waits, squad.hindrance = STAND, NOBODY, False, UNHINDERED
        if squad.count == 0:
            continue
        if command.piece != NOBODY and table.bases[command.piece].status == FIGHTING:
            squad.quarry = command.piece
        elif command.squad != NOBODY:
            enemy = table.squads[command.squad]
            squad.quarry = nearest_of(table.bases, table.roll, enemy, squad.banner_x, squad.banner_y, 0)
        if command.verb == WITHDRAW:
            squad.motion = FALL_BACK
        elif command.verb == MOVE:
            squad.motion = MARCH if squad.foe == NOBODY else CLOSE
        elif command.verb == ATTACK and (squad.quarry != NOBODY or squad.foe != NOBODY):
            squad.motion = STAND if hangs_back(table, number) else CLOSE


@rule
def inches_to_go(table: Table, router: Router, number: int, most: float) -> float:
    """What the rest of a moving squad's way costs its banner, counted no further than `most`."""
    squad, command = table.squads[number], table.commands[number]
    legs, cost = command.waypoints + (1 if squad.motion == CLOSE and squad.quarry != NOBODY else 0), 0.0
    # If it is too far even as the crow flies, no route need be found.
    for flying in (True, False):
        x, y, cost = squad.banner_x, squad.banner_y, 0.0
        for nth in range(legs):
            if nth < command.waypoints:
                to_x, to_y = table.waypoints[number, nth, 0], table.waypoints[number, nth, 1]
            else:
                to_x, to_y = table.bases[squad.quarry].x, table.bases[squad.quarry].y
            if flying:
                cost += length(to_x - x, to_y - y)
            else:
                cost += route_cost(table.land, router, x, y, to_x, to_y, squad.radius, most - cost)
            x, y = to_x, to_y
        if cost >= most:
            return most
    return cost


@rule
def march(table: Table, router: Router) -> None:
    """Move everyone, and then find who is in contact."""
    armies = table.victory.armies
    note_barring(table.grid, table.bases)
    for place in range(armies[1].last):
        number = table.line[place]
        afraid = len(table.nerves) > 0 and (hangs_back(table, number) or stops_short(table, number))
        plan_move(table, router, number)
        if afraid:
            table.squads[number].hindrance = FEAR
    for tick in range(TICKS + CATCH_UP):
        # Coins pick the side that steps first, and the end of its line, since any fixed order favours one (T10).
        coins = draw(table.dice, FIRST_TO_STEP, 0, tick)
        for turn in range(2):
            army = armies[(coins & 1) ^ turn]
            for place in range(army.first, army.last):
                number = table.line[place if coins & 2 == 0 else army.first + army.last - 1 - place]
                if table.squads[number].next_tick == tick:
                    take_step(table, router, number, tick)
    find_contacts(table, False)
    for place in range(armies[1].last):
        note_hindrance(table, router, table.line[place])
