"""The gait that a squad takes when its order leaves that open (S15, T19)."""

from game.rules.skirmish.field import AUTOMATIC, MOUNT, SHIELD, Field
from game.rules.skirmish.horses import helpless
from game.rules.skirmish.movement.fatigue import allowance, allowed, effort, speed_after
from game.rules.skirmish.state import Activity, Fighter, Gait, Kit, Law
from game.table.compass import length
from game.table.compiler.compiling import rule
from game.table.contacts import gap, nearest_of
from game.table.land import is_slow
from game.table.missions.errands import is_laden
from game.table.movement.phase import inches_to_go
from game.table.movement.sweep import ENEMY_GAP
from game.table.pieces import CLOSE, FALL_BACK, NOBODY, STAND, Table
from game.table.routes.network import Router
from game.table.routes.search import route_cost

_WINGS = 1.0  # a squad's wings have further to go than its banner


@rule
def choose_gait(table: Table, router: Router, field: Field, number: int) -> int:
    """The gait that a squad was ordered, or else the automatic one. With a load it is a trot at most (T22)."""
    return min(_wished_gait(table, router, field, number), fastest_with_loads(table, number))


@rule
def fastest_with_loads(table: Table, number: int) -> int:
    squad = table.squads[number]
    for entry in range(squad.first, squad.first + (squad.count if len(table.victory.loads) > 0 else 0)):
        if is_laden(table.victory, table.roll[entry]):
            return Gait.TROT.value
    return Gait.SPRINT.value


@rule
def _wished_gait(table: Table, router: Router, field: Field, number: int) -> int:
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
    most = allowance(leader, kit, fastest)
    inches = _way_to_go(table, router, field, number, most)
    charges = most >= law.melee_charge_speed and _could_charge(table, router, law, number, leader, kit, fastest)
    if charges and kit.charge > kit.normal and not kit.archer:
        # A weapon that gains by a charge gains most by the fastest.
        return fastest if kit.mounted or kit.run < law.melee_charge_speed or inches > kit.run else Gait.RUN.value
    for wish in range(Gait.WALK.value, fastest + 1):
        gait = allowed(law, leader, kit, wish)
        if inches <= allowance(leader, kit, gait) and (gait < Gait.SPRINT or _affords(field, law, leader, kit, gait)):
            return gait
    if charges or squad.motion == FALL_BACK:
        return fastest
    return Gait.RUN.value if _affords(field, law, leader, kit, Gait.RUN.value) else Gait.WALK.value


@rule
def _could_charge(table: Table, router: Router, law: Law, number: int, leader: Fighter, kit: Kit, gait: int) -> bool:
    """Whether a squad's foremost figure could reach its enemy this turn, at the speed of a charge."""
    squad, most = table.squads[number], allowance(leader, kit, gait)
    if squad.motion != CLOSE or squad.foe != NOBODY or squad.quarry == NOBODY:
        return False
    quarry = table.bases[squad.quarry]
    index = nearest_of(table.bases, table.roll, squad, quarry.x, quarry.y, 0)
    if index == NOBODY or gap(table.bases[index], quarry) - ENEMY_GAP > most or is_slow(table.land, quarry.x, quarry.y):
        return False
    base = table.bases[index]
    short = base.radius + quarry.radius + ENEMY_GAP
    if table.commands[number].waypoints > 0:
        inches = inches_to_go(table, router, number, most + short + 1.0) - short
    else:
        inches = (
            route_cost(table.land, router, base.x, base.y, quarry.x, quarry.y, base.radius, most + short + 1.0) - short
        )
    return inches <= most and speed_after(law, leader, kit, gait, base.run_up + inches) >= law.melee_charge_speed


@rule
def _way_to_go(table: Table, router: Router, field: Field, number: int, most: float) -> float:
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
        quarry = table.bases[squad.quarry]
        short = quarry.radius + squad.radius - (_WINGS if squad.count > 1 else 0.0)
        if command.waypoints == 0 and length(quarry.x - squad.banner_x, quarry.y - squad.banner_y) - short > most:
            return most + 1.0
    return inches_to_go(table, router, number, most + short + 1.0) - short


@rule
def _affords(field: Field, law: Law, fighter: Fighter, kit: Kit, gait: int) -> bool:
    """Whether a turn at this gait leaves him well short of the first penalty, with something in hand for the fight."""
    cost = effort(law, kit, gait, Activity.REST)
    return cost <= 0 or len(field.weariness) == 0 or 3 * (fighter.fatigue + cost) <= 2 * field.weariness[0].start
