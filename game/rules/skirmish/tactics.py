"""The computer's doctrines. Each habit is a rule that gives a squad its order, or says that it does not apply."""

from game.rules.skirmish.aiming import in_view, target_at_will
from game.rules.skirmish.archery import band_at
from game.rules.skirmish.field import AIMED_FIRE, BEST_FIRE, MOUNT, Field
from game.rules.skirmish.moving import has_loose_horse
from game.rules.skirmish.records import Horse, Kit
from game.table.commands import give, goal_of, middle_of, send, wanted_figure
from game.table.compass import facing_of, length
from game.table.compiling import rule
from game.table.pieces import ATTACK, HOLD, MOVE, NOBODY, SHOOT, Squad, Table
from game.table.roads import Roads
from game.table.victory import DEFEAT, REACH, is_within

RECRUIT, CAPTAIN = 0, 1

INTENTS = (
    "",
    "closes with the nearest enemy",
    "fights on",
    "stands and shoots",
    "shoots into the melee, whatever the risk",
    "waits for a clear shot",
    "makes for the objective",
    "holds the objective",
    "goes back to its horses",
    "braces to meet the attack",
    "rides at an enemy that is not set to meet it",
    "waits",
)
_CLOSE, _FIGHT, _SHOOT, _RISK, _BIDE, _MAKE_FOR, _GUARD, _REMOUNT, _BRACE, _RIDE, _WAIT = range(1, len(INTENTS))

_SAFE = 8.0  # inches to the nearest enemy at which a rider dares to remount
_CROWD = 4  # the fewest figures that are worth area fire
_FAIR_NUMBER = 6  # the hardest area roll that is worth an arrow


@rule
def command_side(table: Table, roads: Roads, field: Field, side: int, doctrine: int) -> None:
    army = table.victory.armies[side]
    for place in range(army.first, army.last):
        number = table.line[place]
        squad = table.squads[number]
        leader = field.fighters[table.roll[squad.first]]
        if leader.unaware or leader.retreating:
            continue
        if squad.foe != NOBODY:
            _attack(table, number, squad.foe, _FIGHT)
        elif not _follows_a_habit(table, roads, field, number, doctrine == CAPTAIN):
            _attack(table, number, squad.nearest, _CLOSE)


@rule
def _follows_a_habit(table: Table, roads: Roads, field: Field, number: int, captain: bool) -> bool:
    """The habits of a squad that is out of contact, the most pressing first."""
    return (
        _remounts(table, field, number)
        or _shoots(table, field, number)
        or (captain and _braces(table, field, number))
        or _plays_objective(table, roads, field, number)
        or (captain and _rides_down(table, field, number))
    )


@rule
def _attack(table: Table, number: int, enemy: int, intent: int) -> None:
    give(table.commands[number], HOLD if enemy == NOBODY else ATTACK, _WAIT if enemy == NOBODY else intent)
    table.commands[number].squad = enemy


@rule
def _kit_of(table: Table, field: Field, squad: Squad) -> Kit:
    return field.kits[field.fighters[table.roll[squad.first]].kit]


@rule
def _apart(squad: Squad, other: Squad) -> float:
    """About the range between the nearest figures of two squads."""
    return length(other.x - squad.x, other.y - squad.y) - 0.5 * (squad.extent + other.extent)


@rule
def _remounts(table: Table, field: Field, number: int) -> bool:
    squad = table.squads[number]
    safe = squad.nearest == NOBODY or _apart(squad, table.squads[squad.nearest]) > _SAFE
    for entry in range(squad.first, squad.first + squad.count):
        base, rider = table.bases[table.roll[entry]], field.fighters[table.roll[entry]]
        if rider.steed == 0:
            return False
        kit = field.kits[rider.kit]
        faster = rider.horse == Horse.SOUND or field.kits[kit.saddled].walk >= kit.run
        if faster and has_loose_horse(table, rider):
            horse = table.bases[rider.steed]
            if rider.mounting > 0 or (safe and length(horse.x - base.x, horse.y - base.y) < _SAFE):
                give(table.commands[number], MOUNT, _REMOUNT)
                return True
    return False


@rule
def _shoots(table: Table, field: Field, number: int) -> bool:
    """Archers stand while they have arrows and a target that is worth them."""
    squad, command, quiver = table.squads[number], table.commands[number], field.laws[0].quiver
    kit, armed = _kit_of(table, field, squad), 0
    if not kit.archer or squad.nearest == NOBODY:
        return False
    for entry in range(squad.first, squad.first + squad.count):
        armed += 1 if field.fighters[table.roll[entry]].loosed != quiver else 0
    if 2 * armed < squad.count or field.fighters[table.roll[table.squads[squad.nearest].first]].unaware:
        return False
    target = target_at_will(table, number)
    engaged = target == NOBODY
    enemy = table.squads[squad.nearest if engaged else target]
    inches = length(enemy.x - squad.x, enemy.y - squad.y)
    if inches > table.victory.clock[0].visibility:
        return False
    if inches < kit.aimed_reach and in_view(table, number, squad.nearest if engaged else target):
        risks = engaged and _worth_the_risk(table, field, enemy)
        give(command, SHOOT if risks else HOLD, _RISK if risks else _BIDE if engaged else _SHOOT)
        command.squad, command.option = squad.nearest if risks else NOBODY, BEST_FIRE if quiver < 0 else AIMED_FIRE
        return True
    band = band_at(field.bands, kit, True, inches)
    if engaged or enemy.count < _CROWD or band < 0 or field.bands[band].number - kit.bow_skill > _FAIR_NUMBER:
        return False
    give(command, HOLD, _SHOOT)
    return True


@rule
def _worth_the_risk(table: Table, field: Field, enemy: Squad) -> bool:
    """Half the hits on a melee fall on friends, so the enemy must be worth twice as much, and feel an arrow."""
    prize, stake = table.bases[table.roll[enemy.first]], table.bases[table.roll[table.squads[enemy.foe].first]]
    return prize.points >= 2.0 * stake.points and not _kit_of(table, field, enemy).dragon


@rule
def _plays_objective(table: Table, roads: Roads, field: Field, number: int) -> bool:
    """Make for the side's objective, unless an enemy who is awake is within a run."""
    squad, command = table.squads[number], table.commands[number]
    if goal_of(table, squad.side) == NOBODY:
        return False
    goal = table.victory.goals[goal_of(table, squad.side)]
    if squad.nearest != NOBODY:
        enemy = table.squads[squad.nearest]
        awake = not field.fighters[table.roll[enemy.first]].unaware
        if _apart(squad, enemy) < (min(_kit_of(table, field, squad).run, 12.0) if awake else 4.0):
            return False
    if goal.kind <= DEFEAT:
        wanted = wanted_figure(table, goal)
        if wanted != NOBODY:
            _attack(table, number, table.bases[wanted].squad, _MAKE_FOR)
        return wanted != NOBODY
    if is_within(table.victory.corners, goal.first_corner, goal.corners, squad.x, squad.y) and goal.kind != REACH:
        give(command, HOLD, _GUARD)
        # With the area contested and nothing counting, there is a fight to be had first.
        return goal.held > 0
    x, y = middle_of(table.victory.corners, goal)
    give(command, MOVE, _MAKE_FOR)
    return send(table, roads, number, x, y)


@rule
def _set_to_meet(kit: Kit) -> bool:
    return kit.can_brace and kit.braced > 0 and not kit.mounted and not kit.dragon


@rule
def _braces(table: Table, field: Field, number: int) -> bool:
    """Stand and face an enemy who is coming on and may arrive this turn, if the weapon gains by it (S13)."""
    squad = table.squads[number]
    if squad.nearest == NOBODY or not _set_to_meet(_kit_of(table, field, squad)):
        return False
    enemy = table.squads[squad.nearest]
    index = table.roll[enemy.first]
    base, theirs = table.bases[index], _kit_of(table, field, enemy)
    coming = field.fighters[index].speed > 0.0 and base.dx * (squad.x - base.x) + base.dy * (squad.y - base.y) > 0.0
    if enemy.foe != NOBODY or not (coming or (theirs.mounted and table.victory.clock[0].turn == 1)):
        return False
    if theirs.archer or _apart(squad, enemy) > (theirs.sprint if theirs.mounted else theirs.run) + 6.0:
        return False
    give(table.commands[number], HOLD, _BRACE)
    table.commands[number].facing = facing_of(enemy.x - squad.x, enemy.y - squad.y)
    return True


@rule
def _rides_down(table: Table, field: Field, number: int) -> bool:
    """Riders go well out of their way to avoid spears that are free to meet them, and to reach archers."""
    squad = table.squads[number]
    if not _kit_of(table, field, squad).mounted:
        return False
    enemies, choice, least = table.victory.armies[1 - squad.side], NOBODY, 1e9
    for place in range(enemies.first, enemies.last):
        enemy = table.squads[table.line[place]]
        theirs = _kit_of(table, field, enemy)
        inches = _apart(squad, enemy) - (12.0 if theirs.archer else 0.0)
        inches += 30.0 if _set_to_meet(theirs) and enemy.foe == NOBODY else 0.0
        if inches < least:
            choice, least = table.line[place], inches
    if choice == squad.nearest:
        return False
    _attack(table, number, choice, _RIDE)
    return True
