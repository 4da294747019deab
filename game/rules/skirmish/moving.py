"""The movement phase as these rules have it: gaits and allowances, and the orders to mount, dismount and shield."""

from game.rules.skirmish.casualties import leave_saddle
from game.rules.skirmish.fatigue import allowance, allowed, effort
from game.rules.skirmish.field import AUTOMATIC, DISMOUNT, DISMOUNTED, MOUNT, MOUNTING, REMOUNT, SHIELD, Field, jot
from game.rules.skirmish.horses import delay, helpless
from game.rules.skirmish.records import Activity, Fighter, Gait, Kit, Law, Limb
from game.table.commands import flee, give
from game.table.compass import length
from game.table.compiling import rule
from game.table.dice import roll
from game.table.marching import begin_movement, inches_to_go, march
from game.table.pieces import CLOSE, FALL_BACK, FIGHTING, HOLD, LOOSE, NOBODY, SCATTER, STAND, WITHDRAW, Table
from game.table.roads import Roads
from game.table.stock import gap

BESIDE = 1.0  # a rider mounts a horse that is this near
_PENNED = 0.5  # a retreat shorter than this has failed


@rule
def plan_moves(table: Table, roads: Roads, field: Field) -> None:
    """Settle each squad's motion and gait. It comes before shooting, which depends on them (S22)."""
    squads = table.victory.armies[1].last
    for place in range(squads):
        number = table.line[place]
        leader, command = field.fighters[table.roll[table.squads[number].first]], table.commands[number]
        if leader.unaware or (leader.retreating and leader.legs == Limb.SEVERED):
            give(command, HOLD, 0)
        elif leader.retreating and (leader.penned or command.verb != WITHDRAW):
            flee(table, roads, number)
    begin_movement(table)
    for place in range(squads):
        field.plans[table.line[place]].gait = choose_gait(table, roads, field, table.line[place])


@rule
def choose_gait(table: Table, roads: Roads, field: Field, number: int) -> int:
    """The gait that a squad was ordered, or else the automatic one (S15)."""
    squad, command, law = table.squads[number], table.commands[number], field.laws[0]
    if squad.motion == STAND and command.verb != MOUNT and command.verb != SHIELD:
        return Gait.STAND.value
    if command.gait != AUTOMATIC:
        return command.gait
    index = table.roll[squad.first]
    for entry in range(squad.first, squad.first + squad.count):
        index = table.roll[entry]
        if not helpless(field.fighters[index]):
            break
    leader = field.fighters[index]
    kit = field.kits[leader.kit]
    fastest = allowed(law, leader, kit, Gait.SPRINT)
    inches = _way_to_go(table, roads, field, number, allowance(leader, kit, fastest))
    if squad.motion == CLOSE and squad.foe == NOBODY and inches <= allowance(leader, kit, fastest):
        # A charge is worth the effort to a weapon that gains by it.
        if allowance(leader, kit, fastest) >= law.melee_charge_speed and kit.charge > kit.normal and not kit.archer:
            return fastest if kit.mounted or kit.run < law.melee_charge_speed else Gait.RUN.value
    for wish in range(Gait.WALK.value, fastest + 1):
        gait = allowed(law, leader, kit, wish)
        if inches <= allowance(leader, kit, gait) and (gait < Gait.SPRINT or _affords(field, law, leader, kit, gait)):
            return gait
    if squad.motion == FALL_BACK:
        return fastest
    return Gait.RUN.value if _affords(field, law, leader, kit, Gait.RUN.value) else Gait.WALK.value


@rule
def _way_to_go(table: Table, roads: Roads, field: Field, number: int, most: float) -> float:
    """What a squad must spend to get where it is going; anything over `most` will do if it cannot."""
    squad, command = table.squads[number], table.commands[number]
    if command.verb == MOUNT:
        index = table.roll[squad.first]
        return gap(table.bases[index], table.bases[field.fighters[index].steed])
    if command.verb == SHIELD:
        ward = table.squads[command.squad]
        return length(ward.x - squad.x, ward.y - squad.y)
    short = 0.0
    if squad.motion == CLOSE:
        if squad.quarry == NOBODY:
            return 0.0
        # The front rank touches before the banner gets there, but the wings have further to go.
        quarry = table.bases[squad.quarry]
        short = quarry.radius + squad.radius - (1.0 if squad.count > 1 else 0.0)
        if command.waypoints == 0 and length(quarry.x - squad.banner_x, quarry.y - squad.banner_y) - short > most:
            return most + 1.0
    return inches_to_go(table, roads, number, most + short + 1.0) - short


@rule
def _affords(field: Field, law: Law, fighter: Fighter, kit: Kit, gait: int) -> bool:
    """Whether a turn at this gait leaves him well short of the first penalty, with something in hand for the fight."""
    cost = effort(law, kit, gait, Activity.REST)
    return cost <= 0 or len(field.weariness) == 0 or 3 * (fighter.fatigue + cost) <= 2 * field.weariness[0].start


@rule
def move(table: Table, roads: Roads, field: Field) -> None:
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
    march(table, roads)
    field.ledgers[0].beat += 1
    for index in range(len(table.bases)):
        if table.bases[index].status == FIGHTING:
            _note_pace(table, field, index)


@rule
def _note_pace(table: Table, field: Field, index: int) -> None:
    """The gait that a figure really used, and its speed as it stopped (S11, S15)."""
    base, fighter, run_up = table.bases[index], field.fighters[index], field.laws[0].melee_run_up
    kit, under_way = field.kits[fighter.kit], base.dx != 0.0 or base.dy != 0.0
    if base.spent == 0.0 and not under_way:
        fighter.gait = Gait.STAND.value
    elif base.run_up < run_up and (base.spent < run_up or (base.contacts > 0 and base.spent <= kit.walk)):
        fighter.gait = min(fighter.gait, Gait.WALK.value)
    pace = fighter.gait if base.run_up >= run_up else min(fighter.gait, Gait.WALK.value)
    fighter.speed = allowance(fighter, kit, pace) if under_way else 0.0
    fighter.penned = fighter.retreating and length(base.x - base.start_x, base.y - base.start_y) < _PENNED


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
