"""A shaken squad will not close with the enemy (T23)."""

from game.table.compass import toward
from game.table.compiler.compiling import rule
from game.table.neighbours.searching import gather_round
from game.table.pieces import ATTACK, FALL_BACK, FIGHTING, MARCH, NOBODY, Table

_ARMS_LENGTH = 2.0


@rule
def hangs_back(table: Table, number: int) -> bool:
    """Whether it is shaken, and has an order to attack an enemy that it is not fighting already."""
    squad = table.squads[number]
    return table.commands[number].verb == ATTACK and squad.foe == NOBODY and table.bases[table.roll[squad.first]].shaken


@rule
def stops_short(table: Table, number: int) -> bool:
    """Cut the move of a shaken squad that would march into an enemy, and say whether it was cut."""
    squad, first = table.squads[number], table.bases[table.roll[table.squads[number].first]]
    if not first.shaken or first.beaten or squad.foe != NOBODY or (squad.motion != MARCH and squad.motion != FALL_BACK):
        return False
    x, y, gone, room = squad.banner_x, squad.banner_y, 0.0, first.allowance
    count = gather_round(table.grid, table.bases, 1 - squad.side, x, y, room + squad.extent + _ARMS_LENGTH)
    for leg in range(table.commands[number].waypoints):
        to_x, to_y = table.waypoints[number, leg, 0], table.waypoints[number, leg, 1]
        ux, uy, inches = toward(x, y, to_x, to_y)
        front = _front(table, number, ux, uy)
        for nth in range(count):
            enemy = table.bases[table.grid.near[nth]]
            along, aside = (enemy.x - x) * ux + (enemy.y - y) * uy, (enemy.x - x) * uy - (enemy.y - y) * ux
            short = along - front - enemy.radius - _ARMS_LENGTH
            if (
                enemy.status == FIGHTING
                and along > 0.0
                and short < inches
                and abs(aside) < squad.extent + enemy.radius + 1.0
            ):
                room = min(room, gone + max(short, 0.0))
        x, y, gone = to_x, to_y, gone + inches
    cut = room < first.allowance
    for entry in range(squad.first, squad.first + squad.count):
        table.bases[table.roll[entry]].allowance = min(table.bases[table.roll[entry]].allowance, room)
    return cut


@rule
def _front(table: Table, number: int, ux: float, uy: float) -> float:
    """How far its foremost base reaches beyond its banner, that way."""
    squad, front = table.squads[number], 0.0
    for entry in range(squad.first, squad.first + squad.count):
        base = table.bases[table.roll[entry]]
        front = max(front, (base.x - squad.banner_x) * ux + (base.y - squad.banner_y) * uy + base.radius)
    return front
