"""The orders and habits that both doctrines share."""

from game.rules.skirmish.field import MOUNT, Field
from game.rules.skirmish.moving import has_loose_horse
from game.rules.skirmish.records import Horse
from game.rules.skirmish.tactics import intents
from game.rules.skirmish.tactics.scouting import apart
from game.table.commands import give, middle_of, send
from game.table.compass import facing_of, length
from game.table.compiling import rule
from game.table.pieces import ATTACK, HOLD, MOVE, NOBODY, Goal, Table
from game.table.roads import Roads
from game.table.victory import REACH, is_within

_SAFE = 8.0  # inches to the nearest enemy at which a rider dares to remount


@rule
def obeys(table: Table, field: Field, number: int) -> bool:
    leader = field.fighters[table.roll[table.squads[number].first]]
    return not (leader.unaware or leader.retreating)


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
def makes_for_area(table: Table, roads: Roads, number: int, goal: Goal) -> bool:
    """Go to an objective's area, and stay in it while that counts."""
    squad, command = table.squads[number], table.commands[number]
    if is_within(table.victory.corners, goal.first_corner, goal.corners, squad.x, squad.y) and goal.kind != REACH:
        give(command, HOLD, intents.GUARD)
        # With the area contested and nothing counting, there is a fight to be had first.
        return goal.held > 0
    x, y = middle_of(table.victory.corners, goal)
    give(command, MOVE, intents.MAKE_FOR)
    return send(table, roads, number, x, y)
