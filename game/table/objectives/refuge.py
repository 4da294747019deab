"""Keeping a squad that must live out of harm's way."""

from game.table.commands import give, send
from game.table.compass import direction, facing_of, length
from game.table.compiler.compiling import rule
from game.table.land import afford, clear_run, onto_table, room_needed
from game.table.pieces import HOLD, MOVE, NOBODY, Table
from game.table.routes.network import Router
from game.table.sight import SEEN, look

FIGHTS, STAYS, GOES = 0, 1, 2

_WIDE_BERTH = 4.0  # inches beyond an enemy's move
_UNDER_FIRE = 3.0  # what being in an enemy's sights takes from that
_WAYS = 12
_LONELY = 0.02  # for each inch from its friends, since they are its shield


@rule
def take_refuge(table: Table, router: Router, number: int, intent: int) -> int:
    """Stay while no enemy is near, and otherwise go where none can come next turn. One that is cornered FIGHTS."""
    squad, duty, land = table.squads[number], table.duties[number], table.land
    here = _safety(table, number, squad.banner_x, squad.banner_y)
    if here >= _WIDE_BERTH:
        return STAYS
    home_x, home_y = _middle_of_friends(table, number)
    best_x, best_y, safest, best = 0.0, 0.0, here, -1e9
    for way in range(_WAYS):
        ux, uy = direction(360.0 * way / _WAYS)
        run = clear_run(land, squad.banner_x, squad.banner_y, ux, uy, duty.pace, room_needed(squad.radius))
        run = afford(land, squad.banner_x, squad.banner_y, ux, uy, run, duty.pace)[0]
        x, y = onto_table(land, squad.banner_x + ux * run, squad.banner_y + uy * run, squad.extent)
        safety = _safety(table, number, x, y)
        if safety - _LONELY * length(x - home_x, y - home_y) > best:
            best_x, best_y, safest, best = x, y, safety, safety - _LONELY * length(x - home_x, y - home_y)
    if safest < here + 0.5:
        return STAYS if here > -_UNDER_FIRE or table.victory.armies[squad.side].fighters > squad.count else FIGHTS
    give(table.commands[number], MOVE, intent)
    return GOES if send(table, router, number, best_x, best_y) else STAYS


@rule
def stand_facing(table: Table, number: int, intent: int) -> None:
    """Hold, facing the nearest enemy."""
    squad = table.squads[number]
    give(table.commands[number], HOLD, intent)
    if squad.nearest != NOBODY:
        enemy = table.squads[squad.nearest]
        table.commands[number].facing = facing_of(enemy.x - squad.x, enemy.y - squad.y)


@rule
def _safety(table: Table, number: int, x: float, y: float) -> float:
    """The inches by which the nearest enemy's move would fall short of a squad at a place."""
    squad, least, seen = table.squads[number], _WIDE_BERTH, False
    enemies = table.victory.armies[1 - squad.side]
    for place in range(enemies.first, enemies.last):
        enemy, theirs = table.squads[table.line[place]], table.duties[table.line[place]]
        inches = length(enemy.x - x, enemy.y - y) - enemy.extent - squad.extent
        if theirs.obeys:
            least = min(least, inches - (theirs.dash if enemy.foe == NOBODY else 0.5 * theirs.dash))
            in_range = enemy.foe == NOBODY and inches < min(theirs.shot, table.victory.clock[0].visibility)
            seen = seen or (theirs.shot > 0.0 and in_range and look(table.land, enemy.x, enemy.y, x, y)[0] == SEEN)
    return least - (_UNDER_FIRE if seen else 0.0)


@rule
def _middle_of_friends(table: Table, number: int) -> tuple[float, float]:
    army = table.victory.armies[table.squads[number].side]
    x = y = heads = 0.0
    for place in range(army.first, army.last):
        friend = table.squads[table.line[place]]
        x, y, heads = x + friend.x * friend.count, y + friend.y * friend.count, heads + friend.count
    return x / heads, y / heads
