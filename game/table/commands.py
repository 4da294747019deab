"""Writing a squad's standing order. A player's orders and a doctrine's both come through here."""

from game.table.compass import length, toward
from game.table.compiling import Floats, rule
from game.table.edges import leaves_table
from game.table.land import Land, has_footing, nearest_footing, onto_table
from game.table.pieces import FIGHTING, HOLD, MOST_WAYPOINTS, NO_FACING, NOBODY, WITHDRAW, Command, Goal, Squad, Table
from game.table.roads import Roads
from game.table.routes import can_reach
from game.table.victory import DEFEAT

_BARRED = 10_000.0  # more than any table is wide, so that a long free way beats a short barred one


@rule
def give(command: Command, verb: int, intent: int) -> None:
    """Start a new order, with no target, waypoint or option. Fill in the rest afterwards."""
    command.verb, command.intent, command.fresh = verb, intent, True
    command.gait, command.option, command.waypoints, command.ranks = 0, 0, 0, 0
    command.squad, command.piece, command.x, command.y, command.facing = NOBODY, NOBODY, 0.0, 0.0, NO_FACING


@rule
def add_waypoint(
    land: Land, roads: Roads, waypoints: Floats, number: int, squad: Squad, command: Command, x: float, y: float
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
    if not can_reach(land, roads, from_x, from_y, x, y, squad.radius):
        return False
    waypoints[number, command.waypoints, 0], waypoints[number, command.waypoints, 1] = x, y
    command.waypoints += 1
    return True


@rule
def send(table: Table, roads: Roads, number: int, x: float, y: float) -> bool:
    """As `add_waypoint`."""
    return add_waypoint(table.land, roads, table.waypoints, number, table.squads[number], table.commands[number], x, y)


@rule
def flee(table: Table, roads: Roads, number: int) -> bool:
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
            if can_reach(land, roads, squad.banner_x, squad.banner_y, x, y, squad.radius):
                best_x, best_y, least = x, y, inches
    give(command, WITHDRAW, 0)
    if least == 1e9 or not send(table, roads, number, best_x, best_y):
        give(command, HOLD, 0)
    return command.verb == WITHDRAW


@rule
def _in_the_way(table: Table, squad: Squad, x: float, y: float) -> float:
    """How squarely the enemies who touch a squad's first figure stand between it and a place. 0 if none does."""
    base, barred = table.bases[table.roll[squad.first]], 0.0
    ux, uy, _ = toward(base.x, base.y, x, y)
    for entry in range(base.first_contact, base.first_contact + base.contacts):
        enemy = table.bases[table.contacts[entry]]
        vx, vy, _ = toward(base.x, base.y, enemy.x, enemy.y)
        barred += max(0.0, ux * vx + uy * vy - 0.1)
    return barred


@rule
def goal_of(table: Table, side: int) -> int:
    """A side's first objective, or NOBODY."""
    for index in range(len(table.victory.goals)):
        if table.victory.goals[index].side == side:
            return index
    return NOBODY


@rule
def wanted_figure(table: Table, goal: Goal) -> int:
    """A fighter that an objective says to slay or defeat, or NOBODY."""
    if goal.kind <= DEFEAT:
        for index in range(len(table.bases)):
            if table.bases[index].origin == goal.origin and table.bases[index].status == FIGHTING:
                return index
    return NOBODY


@rule
def middle_of(corners: Floats, goal: Goal) -> tuple[float, float]:
    """The middle of an objective's area."""
    x = y = 0.0
    for corner in range(goal.first_corner, goal.first_corner + goal.corners):
        x, y = x + corners[corner, 0], y + corners[corner, 1]
    return x / goal.corners, y / goal.corners
