"""Plans among the other duties, for the rulesets that move by squads."""

from game.table.commands import enemy_in_reach, give, send
from game.table.compass import facing_of
from game.table.compiler.compiling import rule
from game.table.duties import FREE, PLANNED, RALLYING
from game.table.land import nearest_footing, onto_table
from game.table.objectives import intents
from game.table.objectives.refuge import FIGHTS, GOES, STAYS
from game.table.pieces import ATTACK, MOVE, NOBODY, Table
from game.table.plans.briefs import ADVANCE, FREE_HAND, LEFT, RIGHT
from game.table.plans.following import JUDGES, MARCHES, STRIKES, follow
from game.table.routes.network import Router


@rule
def set_aside(table: Table, side: int) -> None:
    """Before other duties are given out: a squad with a plan is not to be had for them."""
    army = table.victory.armies[side]
    for place in range(army.first, army.last if len(table.briefs) > 0 else 0):
        brief, duty = table.briefs[table.line[place]], table.duties[table.line[place]]
        duty.set_aside = duty.obeys and brief.plan != FREE_HAND and not brief.advised
        duty.obeys = duty.obeys and not duty.set_aside


@rule
def assign_plans(table: Table, side: int) -> None:
    """After the other duties. Only rallying comes before a plan."""
    army, aim = table.victory.armies[side], table.aims[0]
    for place in range(army.first, army.last if len(table.briefs) > 0 else 0):
        brief, duty = table.briefs[table.line[place]], table.duties[table.line[place]]
        duty.obeys = duty.obeys or duty.set_aside
        idle = duty.role == FREE and not aim.has_task and aim.intruder == NOBODY
        if brief.plan != FREE_HAND and duty.role != RALLYING and (idle or not brief.advised):
            duty.role, duty.pressing, duty.intent = PLANNED, True, intents.KEEPS_POST + brief.plan - 1


@rule
def follow_plan(table: Table, router: Router, number: int) -> int:
    """As `do_duty`, for a squad that is PLANNED."""
    squad, duty, command = table.squads[number], table.duties[number], table.commands[number]
    own, enemies = table.victory.armies[squad.side], table.victory.armies[1 - squad.side]
    step, x, y, enemy = follow(table.briefs, table.squads, table.line, own, enemies, number, duty.shot)
    plan = table.briefs[number].plan
    otherwise = FIGHTS if plan == LEFT or plan == RIGHT or plan == ADVANCE else STAYS
    if step == STRIKES:
        if enemy_in_reach(table, router, number, enemy) != enemy:
            return otherwise
        give(command, ATTACK, duty.intent)
        command.squad = enemy
        return GOES
    if step != MARCHES:
        return FIGHTS if step == JUDGES else STAYS
    x, y = onto_table(table.land, x, y, squad.extent)
    x, y = nearest_footing(table.land, x, y, squad.radius)
    give(command, MOVE, duty.intent)
    if squad.nearest != NOBODY:
        command.facing = facing_of(table.squads[squad.nearest].x - x, table.squads[squad.nearest].y - y)
    return GOES if send(table, router, number, x, y) else otherwise
