"""The movement phase as these rules have it: allowances and speeds, and the orders to mount, dismount and shield."""

from game.rules.skirmish.field import DISMOUNT, DISMOUNTED, MOUNT, MOUNTING, REMOUNT, SHIELD, Field, jot
from game.rules.skirmish.harm.casualties import leave_saddle
from game.rules.skirmish.horses import delay, helpless
from game.rules.skirmish.movement.fatigue import allowance, allowed, speed_after
from game.rules.skirmish.movement.gaits import choose_gait
from game.rules.skirmish.state import Fighter, Gait, Limb
from game.table.commands import flee, give
from game.table.compass import length, toward
from game.table.compiler.compiling import rule
from game.table.contacts import gap
from game.table.dice import roll
from game.table.land import is_slow
from game.table.movement.phase import begin_movement, march
from game.table.movement.run_ups import is_under_way
from game.table.pieces import FIGHTING, HOLD, LOOSE, SCATTER, WITHDRAW, Base, Table
from game.table.routes.network import Router

BESIDE = 1.0  # a rider mounts a horse that is this near


@rule
def plan_moves(table: Table, router: Router, field: Field) -> None:
    """Settle each squad's motion and gait. It comes before shooting, which depends on them (S22)."""
    for place in range(table.victory.armies[1].last):
        number = table.line[place]
        leader, command = field.fighters[table.roll[table.squads[number].first]], table.commands[number]
        if leader.unaware or (leader.retreating and leader.legs == Limb.SEVERED):
            give(command, HOLD, 0)
        elif leader.retreating and (leader.penned or command.verb != WITHDRAW):
            flee(table, router, number)
    begin_movement(table)
    for number in range(table.victory.clock[0].squads):
        if table.squads[number].count > 0:
            field.plans[number].gait = choose_gait(table, router, field, number)


@rule
def move(table: Table, router: Router, field: Field) -> None:
    law = field.laws[0]
    for place in range(table.victory.armies[1].last):
        if table.commands[table.line[place]].verb == DISMOUNT:
            _dismount(table, field, table.line[place])
    if table.victory.clock[0].stale:
        begin_movement(table)
    field.ledgers[0].march_beat = field.ledgers[0].beat = field.ledgers[0].beat + 1
    for place in range(table.victory.armies[1].last):
        number = table.line[place]
        squad, verb = table.squads[number], table.commands[number].verb
        for entry in range(squad.first, squad.first + squad.count):
            fighter = field.fighters[table.roll[entry]]
            kit = field.kits[fighter.kit]
            fighter.mounting = fighter.mounting if verb == MOUNT else 0
            fighter.gait = allowed(law, fighter, kit, field.plans[number].gait)
            table.bases[table.roll[entry]].allowance = allowance(fighter, kit, fighter.gait)
        if verb in (MOUNT, SHIELD):
            _scatter(table, field, number)
    march(table, router)
    field.ledgers[0].beat += 1
    for index in range(len(table.bases)):
        if table.bases[index].status == FIGHTING:
            _note_pace(table, field, index)


@rule
def _note_pace(table: Table, field: Field, index: int) -> None:
    """The gait that a figure really used, and its speed as it stopped (S11, S15, S27)."""
    base, fighter, law = table.bases[index], field.fighters[index], field.laws[0]
    kit, under_way, short = field.kits[fighter.kit], is_under_way(base), base.spent < law.melee_run_up
    if base.spent == 0.0 and not under_way:
        fighter.gait = Gait.STAND.value
    elif base.run_up < law.melee_run_up and (short or (base.contacts > 0 and base.spent <= kit.walk)):
        fighter.gait = min(fighter.gait, Gait.WALK.value)
    if fighter.gait <= Gait.WALK or (base.contacts == 0 and base.spent <= kit.walk):
        base.run_up = 0.0
    fighter.speed = speed_after(law, fighter, kit, fighter.gait, base.run_up) if under_way else 0.0
    if under_way and kit.mounted and is_slow(table.land, base.x, base.y):
        fighter.speed = 0.5 * allowance(fighter, kit, fighter.gait)
    fighter.penned = fighter.retreating and length(base.x - base.start_x, base.y - base.start_y) < base.radius
    if fighter.retreating and base.contacts > 0:
        _turn_at_bay(table, base)
        fighter.speed = 0.0


@rule
def _turn_at_bay(table: Table, base: Base) -> None:
    """One who flees and cannot get away turns on the enemy who is most nearly before him (S31)."""
    fx, fy, most = base.fx, base.fy, -2.0
    for entry in range(base.first_contact, base.first_contact + base.contacts):
        enemy = table.bases[table.contacts[entry]]
        ux, uy, _ = toward(base.x, base.y, enemy.x, enemy.y)
        if ux * fx + uy * fy > most:
            base.fx, base.fy, most = ux, uy, ux * fx + uy * fy


@rule
def _dismount(table: Table, field: Field, number: int) -> None:
    squad = table.squads[number]
    for entry in range(squad.first, squad.first + squad.count):
        index = table.roll[entry]
        if table.bases[index].status == FIGHTING and field.kits[field.fighters[index].kit].mounted:
            leave_saddle(table, field, index)
            jot(field, DISMOUNTED, index)
    give(table.commands[number], HOLD, 0)


@rule
def has_loose_horse(table: Table, fighter: Fighter) -> bool:
    return fighter.steed > 0 and table.bases[fighter.steed].status == LOOSE


@rule
def _scatter(table: Table, field: Field, number: int) -> None:
    """Send each figure to his own horse (S28), or to the back of the friend whom he is to shield (S5)."""
    squad, command = table.squads[number], table.commands[number]
    squad.motion = SCATTER
    for nth in range(squad.count):
        index = table.roll[squad.first + nth]
        base, fighter = table.bases[index], field.fighters[index]
        base.goal_x, base.goal_y = base.x, base.y
        if command.verb == SHIELD and table.squads[command.squad].count > 0:
            ward = table.squads[command.squad]
            friend = table.bases[table.roll[ward.first + nth % ward.count]]
            behind = base.radius + friend.radius + 0.3
            base.goal_x, base.goal_y = friend.x - friend.fx * behind, friend.y - friend.fy * behind
        elif command.verb == MOUNT and has_loose_horse(table, fighter) and not (helpless(fighter) or base.engaged):
            horse = table.bases[fighter.steed]
            if gap(base, horse) > BESIDE:
                share = (gap(base, horse) - 0.5 * BESIDE) / length(horse.x - base.x, horse.y - base.y)
                base.goal_x, base.goal_y = base.x + (horse.x - base.x) * share, base.y + (horse.y - base.y) * share
                continue
            note = jot(field, MOUNTING, index)
            note.die1 = roll(table.dice, REMOUNT, index, 0, 6)
            note.number = delay(field.kits[fighter.kit], note.die1)
            fighter.mounting, fighter.gait, base.allowance = max(note.number, 1), Gait.STAND.value, 0.0
