"""A doctrine's orders under fog: an enemy who is only supposed is looked for, and one who is seen may be waylaid."""

from game.table.commands import give, send
from game.table.compass import length
from game.table.compiler.compiling import rule
from game.table.contacts import apart
from game.table.duties import FREE, PLANNED
from game.table.fog.sighting import CLOSE, MOST_WATCHING, keeps_to_cover
from game.table.objectives import intents
from game.table.objectives.refuge import stand_facing
from game.table.pieces import ATTACK, HOLD, MOVE, NOBODY, Squad, Table
from game.table.routes.network import Router

_SURER = 24.0  # inches further that it is worth going for an enemy who is really there
_AMBUSH = 30.0  # inches within which an enemy who is coming on is waited for


@rule
def heed_fog(table: Table, router: Router, side: int, wily: bool) -> None:
    """After the side's doctrine, while its memories still stand in the table. Only a `wily` one lies in wait."""
    army = table.victory.armies[side]
    for place in range(army.first, army.last if len(table.memory.traces) > 0 else 0):
        number = table.line[place]
        squad, command = table.squads[number], table.commands[number]
        if command.squad != NOBODY and table.squads[command.squad].unseen:
            if table.squads[command.squad].side != side:
                _look_for(table, router, number)
        if (
            wily
            and command.fresh
            and (command.verb == ATTACK or command.verb == MOVE)
            and _can_waylay(table, number, squad)
        ):
            stand_facing(table, number, intents.LIES_IN_WAIT)


@rule
def _look_for(table: Table, router: Router, number: int) -> None:
    squad, command = table.squads[number], table.commands[number]
    supposed, enemies = table.squads[command.squad], table.victory.armies[1 - squad.side]
    seen, least = NOBODY, apart(squad, supposed) + _SURER
    for place in range(enemies.first, enemies.last, (enemies.last - enemies.first) // MOST_WATCHING + 1):
        enemy = table.squads[table.line[place]]
        if not (enemy.unseen or table.bases[table.roll[enemy.first]].beaten) and apart(squad, enemy) < least:
            seen, least = table.line[place], apart(squad, enemy)
    named = table.duties[number].role == PLANNED and command.squad == table.briefs[number].post
    if seen != NOBODY and not named and command.squad != table.aims[0].wanted:
        give(command, ATTACK, intents.MEETS)
        command.squad = seen
        return
    give(command, MOVE, intents.SEARCHES)
    if not send(table, router, number, supposed.banner_x, supposed.banner_y):
        give(command, HOLD, intents.SEARCHES)


@rule
def _can_waylay(table: Table, number: int, squad: Squad) -> bool:
    """Whether it keeps to cover, with an enemy coming on who is not yet near enough to fall upon."""
    if squad.nearest == NOBODY or squad.foe != NOBODY or table.duties[number].role != FREE:
        return False
    enemy, clock = table.squads[squad.nearest], table.victory.clock[0]
    if enemy.unseen or enemy.foe != NOBODY:
        return False
    if 2 * clock.turn > clock.turn_limit or table.aims[0].has_task or not CLOSE < apart(squad, enemy) < _AMBUSH:
        return False
    first, dx, dy = table.bases[table.roll[enemy.first]], squad.x - enemy.x, squad.y - enemy.y
    coming = first.dx * dx + first.dy * dy > 0.5 * length(dx, dy)
    return coming and keeps_to_cover(table, squad, enemy.x, enemy.y)
