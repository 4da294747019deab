"""Writing a squad's standing order. A player's orders and a doctrine's both come through here."""

from game.table.compass import length, toward
from game.table.compiler.compiling import Floats, rule
from game.table.contacts import apart
from game.table.land import Land, has_footing, nearest_footing, onto_table
from game.table.movement.edges import leaves_table
from game.table.pieces import HOLD, MOST_WAYPOINTS, NO_FACING, NOBODY, WITHDRAW, Command, Squad, Table, Task
from game.table.routes.network import Router
from game.table.routes.search import can_reach

ANY_RISK = -1
"""A Command's `risked` until the order's first turn, in which the player has seen the risk and takes it."""

_SAMPLE = 64  # enemy squads that are tried for a way to them
_TOO_NEAR = 18.0
_BARRED = 10_000.0  # more than any table is wide, so that a long free way beats a short barred one


@rule
def give(command: Command, verb: Task, intent: int) -> None:
    """Start a new order, with no target, waypoint or option. Fill in the rest afterwards."""
    command.verb, command.intent, command.fresh = verb, intent, True
    command.gait, command.option, command.waypoints, command.ranks, command.risked = 0, 0, 0, 0, ANY_RISK
    command.squad, command.piece, command.x, command.y, command.facing = NOBODY, NOBODY, 0.0, 0.0, NO_FACING


@rule
def squad_bit(number: int) -> int:
    """A squad's bit in a set of squads. Those 62 apart share one, so that a set is one number."""
    return 1 << (number % 62)


@rule
def add_waypoint(
    land: Land, router: Router, waypoints: Floats, number: int, squad: Squad, command: Command, x: float, y: float
) -> bool:
    """Send a squad by the footing nearest to a point. False means that there is no way there.

    A move or a withdrawal must have a waypoint, so a doctrine that gets False gives another order.
    """
    from_x, from_y = squad.banner_x, squad.banner_y
    if command.waypoints > 0:
        from_x, from_y = waypoints[number, command.waypoints - 1, 0], waypoints[number, command.waypoints - 1, 1]
    x, y = nearest_footing(land, x, y, squad.radius)
    if command.waypoints == MOST_WAYPOINTS or not has_footing(land, x, y, squad.radius):
        return False
    if not can_reach(land, router, from_x, from_y, x, y, squad.radius):
        return False
    waypoints[number, command.waypoints, 0], waypoints[number, command.waypoints, 1] = x, y
    command.waypoints += 1
    return True


@rule
def send(table: Table, router: Router, number: int, x: float, y: float) -> bool:
    """As `add_waypoint`."""
    return add_waypoint(table.land, router, table.waypoints, number, table.squads[number], table.commands[number], x, y)


@rule
def flee(table: Table, router: Router, number: int) -> bool:
    """Order a squad off the table by the nearest edge that its enemies do not bar. If it can reach none, it holds."""
    squad, command, land = table.squads[number], table.commands[number], table.land
    best_x, best_y, least = 0.0, 0.0, 1e9
    for nth in range(20):
        # Straight out to each edge, and failing that somewhat along it.
        along = (nth // 4 + 1) // 2 * (12.0 if nth // 4 % 2 == 0 else -12.0)
        x = squad.banner_x + along if nth % 4 < 2 else (nth % 2) * land.width
        y = (nth % 2) * land.height if nth % 4 < 2 else squad.banner_y + along
        x, y = onto_table(land, x, y, squad.radius)
        inches = length(x - squad.banner_x, y - squad.banner_y) + _BARRED * _in_the_way(table, squad, x, y)
        if inches < least and has_footing(land, x, y, squad.radius) and leaves_table(land, x, y, squad.radius):
            if can_reach(land, router, squad.banner_x, squad.banner_y, x, y, squad.radius):
                best_x, best_y, least = x, y, inches
    give(command, WITHDRAW, 0)
    if least == 1e9 or not send(table, router, number, best_x, best_y):
        give(command, HOLD, 0)
    return command.verb == WITHDRAW


@rule
def _in_the_way(table: Table, squad: Squad, x: float, y: float) -> float:
    """How squarely enemies stand between a squad and a place: those who touch its first figure, or are near a rout."""
    base, barred = table.bases[table.roll[squad.first]], 0.0
    ux, uy, _ = toward(base.x, base.y, x, y)
    for entry in range(base.first_contact, base.first_contact + base.contacts):
        enemy = table.bases[table.contacts[entry]]
        vx, vy, _ = toward(base.x, base.y, enemy.x, enemy.y)
        barred += max(0.0, ux * vx + uy * vy - 0.1)
    if base.shaken and squad.nearest != NOBODY:
        enemies = table.squads[squad.nearest]
        vx, vy, inches = toward(squad.x, squad.y, enemies.x, enemies.y)
        # Those who ran along the enemy's line would be caught by the next man in it.
        barred += max(0.0, ux * vx + uy * vy + 0.3) if inches < _TOO_NEAR + squad.extent else 0.0
    return barred


@rule
def enemy_in_reach(table: Table, router: Router, number: int, other: int) -> int:
    """That enemy squad, if the ground lets this one get at it; or else the nearest that it does; or NOBODY."""
    squad = table.squads[number]
    if other == NOBODY or _can_get_at(table, router, squad, table.squads[other]):
        return other
    enemies, best, least = table.victory.armies[1 - squad.side], NOBODY, 1e18
    for place in range(enemies.first, enemies.last, (enemies.last - enemies.first) // _SAMPLE + 1):
        enemy = table.squads[table.line[place]]
        if apart(squad, enemy) < least and _can_get_at(table, router, squad, enemy):
            best, least = table.line[place], apart(squad, enemy)
    return best


@rule
def _can_get_at(table: Table, router: Router, squad: Squad, enemy: Squad) -> bool:
    return can_reach(table.land, router, squad.banner_x, squad.banner_y, enemy.banner_x, enemy.banner_y, squad.radius)
