"""The orders of squads that have a mission: to slip by the enemy, to keep a zone, or to run an enemy down."""

from game.table.commands import enemy_in_reach, give, send
from game.table.compass import direction, length
from game.table.compiler.compiling import rule
from game.table.contacts import apart
from game.table.duties import GARRISON
from game.table.land import clear_run, onto_table, room_needed
from game.table.objectives import intents
from game.table.objectives.bids import heads_inside
from game.table.objectives.refuge import FIGHTS, GOES, stand_facing, take_refuge
from game.table.pieces import ATTACK, MOVE, NO_FACING, NOBODY, WITHDRAW, Table
from game.table.routes.network import Router

_AT_HAND = 5.0  # inches within which an enemy cannot be ignored
_WAYS = 12
_LOOKS = 6  # along each leg of a way
_SAMPLE = 16  # enemy squads
_ROOMY = 3.0  # inches by which an enemy misses it; more is no better
_A_SAFE_INCH = 4.0  # the inches of detour that one more of those is worth
_DISTRACTED = 0.35  # the share of its pace that an enemy is feared for, when friends are nearer to it


@rule
def find_way(table: Table, number: int) -> float:
    """Choose a squad's way to its place: straight, if no enemy could cut it off, and otherwise round.

    It gives the inches by which the enemy should miss it, which are negative if the way is barred.
    """
    squad, duty = table.squads[number], table.duties[number]
    inches = length(duty.x - squad.banner_x, duty.y - squad.banner_y)
    duty.via_x, duty.via_y, duty.margin = duty.x, duty.y, _margin(table, number, duty.x, duty.y)
    best = _A_SAFE_INCH * duty.margin - inches
    for way in range(2 * _WAYS if duty.margin < _ROOMY else 0):
        ux, uy = direction(360.0 * (way // 2) / _WAYS)
        far = duty.dash if way % 2 == 0 else max(2.0 * duty.dash, 0.6 * inches)
        far = clear_run(table.land, squad.banner_x, squad.banner_y, ux, uy, far, room_needed(squad.radius))
        x, y = onto_table(table.land, squad.banner_x + ux * far, squad.banner_y + uy * far, squad.extent + 2.5)
        left = length(duty.x - x, duty.y - y)
        whole = length(x - squad.banner_x, y - squad.banner_y) + left
        if far > 0.5 * duty.pace and left < inches and whole < 1.5 * inches + (0.0 if duty.pressing else duty.pace):
            room = _margin(table, number, x, y)
            if _A_SAFE_INCH * room - whole > best:
                duty.via_x, duty.via_y, duty.margin, best = x, y, room, _A_SAFE_INCH * room - whole
    return duty.margin


@rule
def run(table: Table, router: Router, number: int) -> int:
    """As `do_duty`, for a RUNNER that has found its way."""
    duty, command = table.duties[number], table.commands[number]
    if duty.ranks == 0 and duty.intent != intents.ESCAPES:
        stand_facing(table, number, duty.intent)
        return GOES
    if duty.shy and duty.margin < 0.0 and not duty.pressing and _is_headed_off(table, number):
        if take_refuge(table, router, number, intents.HANGS_BACK) != GOES:
            stand_facing(table, number, intents.HANGS_BACK)
        return GOES
    straight = duty.via_x == duty.x and duty.via_y == duty.y
    # A withdrawal leaves at once, even from the zone that it began in.
    give(command, WITHDRAW if duty.intent == intents.ESCAPES and duty.ranks == 0 else MOVE, duty.intent)
    command.ranks, command.facing = duty.ranks, duty.facing if duty.ranks > 0 else NO_FACING
    if not straight and not send(table, router, number, duty.via_x, duty.via_y):
        command.waypoints = 0
    return GOES if send(table, router, number, duty.x, duty.y) else FIGHTS


@rule
def _margin(table: Table, number: int, x: float, y: float) -> float:
    """The inches by which the enemy would miss a squad that went by way of a point."""
    squad, duty = table.squads[number], table.duties[number]
    first, second = length(x - squad.banner_x, y - squad.banner_y), length(duty.x - x, duty.y - y)
    enemies, least, speed = table.victory.armies[1 - squad.side], _ROOMY, max(0.5 * (duty.pace + duty.dash), 0.01)
    # One who is to set a fire must then be left alone for a turn.
    stay = 1.0 if duty.intent == intents.BURNS else 0.0
    for place in range(enemies.first, enemies.last, (enemies.last - enemies.first) // _SAMPLE + 1):
        enemy, theirs = table.squads[table.line[place]], table.duties[table.line[place]]
        pace = 0.5 * (theirs.pace + theirs.dash) if _is_a_threat(table, table.line[place]) else 0.0
        pace *= 1.0 if enemy.nearest == number else _DISTRACTED
        for nth in range(1, 2 * _LOOKS + 1 if second > 0.0 else _LOOKS + 1):
            out, on = min(nth, _LOOKS) / _LOOKS, max(nth - _LOOKS, 0) / _LOOKS
            at_x = squad.banner_x + (x - squad.banner_x) * out + (duty.x - x) * on
            at_y = squad.banner_y + (y - squad.banner_y) * out + (duty.y - y) * on
            turns = (first * out + second * on) / speed
            turns += stay if nth == (2 * _LOOKS if second > 0.0 else _LOOKS) else 0.0
            least = min(
                least, length(enemy.x - at_x, enemy.y - at_y) - enemy.extent - 0.7 * squad.extent - pace * turns
            )
    return least


@rule
def _is_a_threat(table: Table, number: int) -> bool:
    squad = table.squads[number]
    return table.duties[number].obeys and squad.foe == NOBODY and not table.bases[table.roll[squad.first]].shaken


@rule
def _is_headed_off(table: Table, number: int) -> bool:
    """Whether its nearest enemy is free and between it and its place, and it has friends who could clear the way."""
    squad, duty = table.squads[number], table.duties[number]
    if squad.nearest == NOBODY or not _is_a_threat(table, squad.nearest) or not _has_escort(table, number):
        return False
    enemy, inches = table.squads[squad.nearest], length(duty.x - squad.x, duty.y - squad.y)
    near = apart(squad, enemy) < duty.dash + table.duties[squad.nearest].dash
    return near and inches > duty.dash and length(duty.x - enemy.x, duty.y - enemy.y) < inches


@rule
def _has_escort(table: Table, number: int) -> bool:
    army = table.victory.armies[table.squads[number].side]
    for place in range(army.first, army.last):
        duty = table.duties[table.line[place]]
        if duty.obeys and not (duty.role == table.duties[number].role and duty.shy):
            return True
    return False


@rule
def _is_at_grips(table: Table, number: int) -> bool:
    """Whether a free enemy will be on it this turn, so that it had better be ready."""
    squad = table.squads[number]
    if squad.nearest == NOBODY or table.squads[squad.nearest].foe != NOBODY or not table.duties[squad.nearest].obeys:
        return False
    return apart(squad, table.squads[squad.nearest]) < max(table.duties[squad.nearest].pace, _AT_HAND)


@rule
def keep_or_chase(table: Table, router: Router, number: int) -> int:
    """As `do_duty`, for a GARRISON or a CHASER."""
    squad, duty, command = table.squads[number], table.duties[number], table.commands[number]
    if duty.quarry != NOBODY and (
        duty.role != GARRISON or duty.ranks == 0 or apart(squad, table.squads[duty.quarry]) < duty.dash
    ):
        # One that has another enemy upon it deals with that first.
        beset = squad.nearest != duty.quarry and apart(squad, table.squads[squad.nearest]) < _AT_HAND
        if (beset and _is_at_grips(table, number)) or enemy_in_reach(table, router, number, duty.quarry) != duty.quarry:
            return FIGHTS
        give(command, ATTACK, intents.CHASES if duty.role != GARRISON else intents.TAKES_GROUND)
        command.squad = duty.quarry
        return GOES
    if duty.ranks == 0:
        if heads_inside(table, table.victory.goals[duty.goal], squad) == 0:
            return FIGHTS
        stand_facing(table, number, intents.KEEPS_GROUND)
        return GOES
    if length(duty.x - squad.banner_x, duty.y - squad.banner_y) > duty.dash and _is_at_grips(table, number):
        return FIGHTS
    give(command, MOVE, duty.intent)
    command.ranks, command.facing = duty.ranks, duty.facing
    return GOES if send(table, router, number, duty.x, duty.y) else FIGHTS
