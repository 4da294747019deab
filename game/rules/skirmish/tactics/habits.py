"""The orders and habits that both doctrines share."""

from game.rules.skirmish.field import MOUNT, Field
from game.rules.skirmish.movement.phase import has_loose_horse
from game.rules.skirmish.state import Gait, Horse
from game.rules.skirmish.tactics import intents
from game.table.commands import give
from game.table.compass import facing_of, length
from game.table.compiler.compiling import rule
from game.table.contacts import apart
from game.table.duties import GARRISON, PLANNED, RUNNER, WARD
from game.table.morale.pursuit import is_carried_away
from game.table.objectives.posts import do_duty
from game.table.objectives.refuge import GOES, stand_facing
from game.table.pieces import ATTACK, HOLD, NOBODY, Table
from game.table.routes.network import Router

_SAFE = 8.0  # inches to the nearest enemy at which a rider dares to remount


@rule
def obeys(table: Table, field: Field, number: int) -> bool:
    leader = field.fighters[table.roll[table.squads[number].first]]
    return not (leader.unaware or leader.retreating or is_carried_away(table, number))


@rule
def attack(table: Table, number: int, enemy: int, intent: int) -> None:
    """With NOBODY to attack, the squad waits."""
    give(table.commands[number], HOLD if enemy == NOBODY else ATTACK, intents.WAIT if enemy == NOBODY else intent)
    table.commands[number].squad = enemy


@rule
def stand(table: Table, number: int, enemy: int, intent: int) -> None:
    """Hold, facing an enemy."""
    squad, other = table.squads[number], table.squads[enemy]
    give(table.commands[number], HOLD, intent)
    table.commands[number].facing = facing_of(other.x - squad.x, other.y - squad.y)


@rule
def remounts(table: Table, field: Field, number: int) -> bool:
    squad = table.squads[number]
    safe = squad.nearest == NOBODY or apart(squad, table.squads[squad.nearest]) > _SAFE
    for entry in range(squad.first, squad.first + squad.count):
        base, rider = table.bases[table.roll[entry]], field.fighters[table.roll[entry]]
        if rider.steed == 0:
            return False
        kit = field.kits[rider.kit]
        faster = rider.horse == Horse.SOUND or field.kits[kit.saddled].walk >= kit.run
        if faster and has_loose_horse(table, rider):
            horse = table.bases[rider.steed]
            if rider.mounting > 0 or (safe and length(horse.x - base.x, horse.y - base.y) < _SAFE):
                give(table.commands[number], MOUNT, intents.REMOUNT)
                return True
    return False


@rule
def goes_to_post(table: Table, router: Router, field: Field, number: int) -> int:
    """As `do_duty`, at a run if it is pressing."""
    duty, command = table.duties[number], table.commands[number]
    step = do_duty(table, router, number, intents.KEEP_SAFE if duty.role == WARD else intents.MAKE_FOR)
    if step == GOES and duty.role >= RUNNER:
        if command.verb != HOLD and command.verb != ATTACK and duty.role <= GARRISON:
            command.gait = _gait_for_errand(table, field, number)
    elif step == GOES and (duty.pressing or duty.role == WARD):
        sprints = duty.role != WARD and duty.inches > duty.pace
        command.gait = Gait.SPRINT.value if sprints else Gait.RUN.value
    return step


@rule
def keep_post(table: Table, number: int) -> None:
    duty = table.duties[number]
    intent = duty.intent if duty.role == PLANNED else intents.KEEP_SAFE if duty.role == WARD else intents.GUARD
    stand_facing(table, number, intent)


@rule
def _gait_for_errand(table: Table, field: Field, number: int) -> int:
    """It sprints while it has the breath, unless a run would get it there."""
    squad, duty = table.squads[number], table.duties[number]
    fighter = field.fighters[table.roll[squad.first]]
    fresh = len(field.weariness) == 0 or fighter.fatigue < field.weariness[0].start
    if length(duty.x - squad.banner_x, duty.y - squad.banner_y) + squad.extent <= duty.pace:
        return Gait.RUN.value
    return Gait.SPRINT.value if duty.pressing or (fresh and duty.role == RUNNER) else Gait.RUN.value
