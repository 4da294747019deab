"""What a commander does about morale: shaken squads rally, and a leader keeps near the line and out of harm."""

from game.table.commands import give, send
from game.table.compass import facing_of, length, toward
from game.table.compiler.compiling import rule
from game.table.contacts import apart
from game.table.duties import ESCORT, FREE, LEADING, RALLYING
from game.table.land import clear_run, onto_table, room_needed
from game.table.morale.ladder import can_rally, step_of
from game.table.morale.state import BROKEN, SHAKEN, STEADY
from game.table.objectives import intents
from game.table.objectives.refuge import GOES, stand_facing, take_refuge
from game.table.pieces import MOVE, NOBODY, Squad, Table
from game.table.routes.network import Router

_RETINUE = 3  # figures; a leader with more about him fights in their midst
_NEEDED = 0.3  # of its side's strength: one that is worth more cannot be spared from the fight
_BEHIND = 5.0
_GUARDED = 12.0  # inches from a leader, at which an enemy is everyone's business
_SAMPLE = 32
_NEARLY = 6.0  # inches further that it is worth going for an enemy who is shaken


@rule
def assign_leaders(table: Table, side: int) -> None:
    army, clock = table.victory.armies[side], table.victory.clock[0]
    for place in range(army.first, army.last if 2 * clock.turn <= clock.turn_limit + 1 else 0):
        squad, duty = table.squads[table.line[place]], table.duties[table.line[place]]
        points, led = 0.0, False
        for entry in range(squad.first, squad.first + (squad.count if squad.count <= _RETINUE else 0)):
            base = table.bases[table.roll[entry]]
            points, led = points + base.points, led or base.leader
        if led and duty.obeys and duty.role in (FREE, ESCORT) and points <= _NEEDED * army.points:
            duty.role = LEADING if army.unbeaten - army.due > 3 * squad.count else duty.role
            if squad.nearest != NOBODY and _is_threatened(table, squad, _GUARDED) and table.aims[0].intruder == NOBODY:
                table.aims[0].intruder = squad.nearest


@rule
def assign_rallies(table: Table, side: int) -> None:
    """It comes before any other duty, since a shaken squad is fit for none but to go on with a load or an escape."""
    army = table.victory.armies[side]
    for place in range(army.first, army.last):
        if step_of(table, table.squads[table.line[place]]) == SHAKEN:
            table.duties[table.line[place]].role = RALLYING


@rule
def _is_threatened(table: Table, squad: Squad, inches: float) -> bool:
    enemy = table.squads[squad.nearest]
    return enemy.foe == NOBODY and step_of(table, enemy) == STEADY and apart(squad, enemy) < inches


@rule
def rally(table: Table, router: Router, number: int) -> int:
    """Stand where it is safe to rally, or where turning would show its back to a charge; otherwise draw off."""
    squad = table.squads[number]
    if squad.nearest != NOBODY and not can_rally(table, number):
        if not _is_threatened(table, squad, table.duties[squad.nearest].dash):
            enemy = table.squads[squad.nearest]
            ux, uy, _ = toward(enemy.x, enemy.y, squad.x, squad.y)
            far = max(table.discipline[0].reach + enemy.extent + 1.0 - apart(squad, enemy), 3.0)
            far = clear_run(table.land, squad.banner_x, squad.banner_y, ux, uy, far, room_needed(squad.radius))
            if _goes(table, router, number, squad.banner_x + ux * far, squad.banner_y + uy * far, intents.DRAWS_OFF):
                return GOES
    stand_facing(table, number, intents.RALLIES)
    return GOES


@rule
def lead(table: Table, router: Router, number: int) -> int:
    """Keep behind the friends who most need a leader, and get away from any enemy that could reach him."""
    squad, army = table.squads[number], table.victory.armies[table.squads[number].side]
    ward, most = NOBODY, -1e9
    for place in range(army.first, army.last, (army.last - army.first) // _SAMPLE + 1):
        friend, step = table.squads[table.line[place]], step_of(table, table.squads[table.line[place]])
        if table.duties[table.line[place]].role != LEADING and step != BROKEN and friend.nearest != NOBODY:
            need = (2.0 if step == SHAKEN else 0.0) + (1.0 if friend.foe != NOBODY else 0.0)
            need = 12.0 * need + friend.count - apart(squad, friend) - 0.5 * apart(friend, table.squads[friend.nearest])
            if need > most:
                ward, most = table.line[place], need
    if ward == NOBODY or _is_threatened(table, squad, min(apart(squad, table.squads[ward]), _GUARDED)):
        if take_refuge(table, router, number, intents.LEADS) == GOES:
            return GOES
    if ward != NOBODY:
        friend = table.squads[ward]
        ux, uy, inches = toward(table.squads[friend.nearest].x, table.squads[friend.nearest].y, friend.x, friend.y)
        # A line that is still far from its enemy will have gone on by the time that he is there.
        back = 0.5 * friend.extent + _BEHIND - (table.duties[ward].pace if inches > 2.0 * _GUARDED else 0.0) * 0.5
        intent = intents.HEARTENS if step_of(table, friend) == SHAKEN else intents.LEADS
        if _goes(table, router, number, friend.x + ux * back, friend.y + uy * back, intent):
            return GOES
    stand_facing(table, number, intents.LEADS)
    return GOES


@rule
def _goes(table: Table, router: Router, number: int, x: float, y: float, intent: int) -> bool:
    """Move to a place and face the enemy, unless it is there already or has no way."""
    squad, enemy = table.squads[number], table.squads[table.squads[number].nearest]
    x, y = onto_table(table.land, x, y, squad.extent)
    give(table.commands[number], MOVE, intent)
    table.commands[number].facing = facing_of(enemy.x - x, enemy.y - y)
    return length(x - squad.banner_x, y - squad.banner_y) > 1.5 and send(table, router, number, x, y)


@rule
def weakest_near(table: Table, number: int) -> int:
    """A squad's nearest enemy; but under morale, one that is shaken comes first, and one in flight last."""
    squad = table.squads[number]
    enemies, best, least = table.victory.armies[1 - squad.side], squad.nearest, 1e9
    stride = (enemies.last - enemies.first) // _SAMPLE + 1
    for place in range(
        enemies.first - stride, enemies.last if len(table.nerves) > 0 and best != NOBODY else -stride, stride
    ):
        other = squad.nearest if place < enemies.first else table.line[place]
        step = step_of(table, table.squads[other])
        inches = apart(squad, table.squads[other]) + (0.0 if step == STEADY else -_NEARLY if step == SHAKEN else 1e3)
        if inches < least:
            best, least = other, inches
    return best
