"""The end of a turn: fatigue, getting up, remounting, morale and alarms."""

from game.rules.skirmish.archery.arrow import has_arrows
from game.rules.skirmish.detachments import ON_FOOT, RETREATING, RIDING, part_company
from game.rules.skirmish.field import ALERTED, LAST_ARROW, MOUNT, MOUNTED, STOOD, Field, jot
from game.rules.skirmish.melee.meeting import arc_of
from game.rules.skirmish.movement.fatigue import effort, tire
from game.rules.skirmish.movement.phase import BESIDE, has_loose_horse
from game.rules.skirmish.state import Activity, Gait
from game.table.commands import give
from game.table.compass import FRONT, toward
from game.table.compiler.compiling import rule
from game.table.contacts import gap
from game.table.lookout import sees_enemy_ahead
from game.table.morale.ladder import test_morale
from game.table.morale.pursuit import give_ground
from game.table.morale.state import NOTHING
from game.table.neighbours.places import lift
from game.table.neighbours.strips import shift
from game.table.pieces import FIGHTING, HOLD, SHOOT, SPARE, Table


@rule
def keep_up(table: Table, field: Field) -> None:
    for index in range(len(table.bases)):
        if table.bases[index].status == FIGHTING:
            _recover(table, field, index)
    if len(table.nerves) > 0:
        test_morale(table)
        give_ground(table)
        for index in range(len(table.bases)):
            field.fighters[index].retreating = table.bases[index].beaten
    for place in range(table.victory.armies[1].last):
        _review(table, field, table.line[place])


@rule
def _recover(table: Table, field: Field, index: int) -> None:
    """Fatigue is paid, and a turn passes of reloading, getting up or mounting (S16, S18, S28)."""
    base, fighter, bout = table.bases[index], field.fighters[index], field.bouts[index]
    kit = field.kits[fighter.kit]
    # One who is fought pays for it, whether or not he got a blow in.
    fought = bout.claims > 0 and base.contacts > 0 and not fighter.unaware
    cost = effort(field.laws[0], kit, fighter.gait, Activity.MELEE.value if fought else bout.activity)
    if cost > 0 or fighter.fatigue > 0:
        tire(fighter, field.weariness, cost)
    fighter.sprints = fighter.sprints + 1 if fighter.gait == Gait.SPRINT else 0
    base.hurried = fighter.gait > Gait.WALK and base.spent > 0.0
    fighter.reload = max(fighter.reload - 1, 0)
    if base.contacts > 0:
        fighter.speed = 0.0
        if kit.dragon and not bout.spent:
            _turn_dragon(table, index)
    if fighter.down > 0:
        fighter.down -= 1
        if fighter.down == 0:
            jot(field, STOOD, index)
    elif fighter.mounting > 0:
        fighter.mounting -= 1
        if fighter.mounting == 0 and has_loose_horse(table, fighter):
            _into_saddle(table, field, index)


@rule
def _turn_dragon(table: Table, index: int) -> None:
    """A dragon that could strike nobody turns on an enemy (S32)."""
    base = table.bases[index]
    for entry in range(base.first_contact, base.first_contact + base.contacts):
        enemy = table.bases[table.contacts[entry]]
        if enemy.status == FIGHTING and arc_of(base, enemy) != FRONT:
            base.fx, base.fy, _ = toward(base.x, base.y, enemy.x, enemy.y)
            return


@rule
def _into_saddle(table: Table, field: Field, index: int) -> None:
    base, fighter = table.bases[index], field.fighters[index]
    horse = table.bases[fighter.steed]
    if gap(base, horse) > BESIDE:
        # The horse has been jostled away, and he must start again.
        return
    lift(table, fighter.steed, SPARE)
    fighter.kit = field.kits[fighter.kit].saddled
    base.radius = field.kits[fighter.kit].radius
    shift(table.grid, table.bases, index, horse.x, horse.y)
    jot(field, MOUNTED, index)


@rule
def _review(table: Table, field: Field, number: int) -> None:
    squad, command = table.squads[number], table.commands[number]
    standing = riders = walkers = retreating = horseless = supplied = 0
    unaware = attacked = False
    for entry in range(squad.first, squad.first + squad.count):
        index = table.roll[entry]
        fighter = field.fighters[index]
        unaware, attacked = unaware or fighter.unaware, attacked or field.bouts[index].attacked
        if table.bases[index].status == FIGHTING:
            standing += 1
            retreating += 1 if fighter.retreating else 0
            riders += 1 if field.kits[fighter.kit].mounted else 0
            walkers += 1 if fighter.steed > 0 and not field.kits[fighter.kit].mounted else 0
            horseless += 1 if has_loose_horse(table, fighter) else 0
            supplied += 1 if has_arrows(field.laws[0], fighter, field.kits[fighter.kit]) else 0
    if unaware and standing > 0:
        _rouse(table, field, number, attacked)
    if command.verb == MOUNT and horseless == 0:
        give(command, HOLD, 0)
    elif command.verb == SHOOT and supplied == 0 and standing > 0:
        give(command, HOLD, 0)
        jot(field, LAST_ARROW, table.roll[squad.first])
    if 0 < retreating < standing:
        part_company(table, field, number, RETREATING)
    elif riders > 0 and walkers > 0 and command.verb != MOUNT:
        part_company(table, field, number, ON_FOOT if number == squad.origin or riders > walkers else RIDING)


@rule
def _rouse(table: Table, field: Field, number: int, attacked: bool) -> None:
    """S6. A figure that was shot dead is no longer on the squad's roll, but its loss is noticed."""
    squad = table.squads[number]
    struck = (
        attacked or field.plans[squad.origin].lost or (len(table.nerves) > 0 and table.nerves[number].rolled != NOTHING)
    )
    if not struck and not sees_enemy_ahead(table, number, field.laws[0].melee_alert_range):
        return
    told = False
    for entry in range(squad.first, squad.first + squad.count):
        field.fighters[table.roll[entry]].unaware = False
        if not told and table.bases[table.roll[entry]].status == FIGHTING:
            jot(field, ALERTED, table.roll[entry])
            told = True
