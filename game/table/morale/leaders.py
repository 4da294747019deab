"""Leaders: whom they hearten, and who screens them (T20)."""

from game.table.compass import length
from game.table.compiler.compiling import rule
from game.table.contacts import gap
from game.table.neighbours.searching import gather_box, gather_round
from game.table.pieces import FIGHTING, Base, Squad, Table


@rule
def is_screened(table: Table, index: int, shooter: Base) -> bool:
    """Whether a figure is a leader whom aimed fire cannot pick out, for the friends who stand nearer the shooter."""
    base, rules = table.bases[index], table.discipline[0]
    if not base.leader:
        return False
    inches, friends = length(base.x - shooter.x, base.y - shooter.y), 0
    for nth in range(
        gather_round(table.grid, table.bases, base.side, base.x, base.y, base.radius + rules.screen_within)
    ):
        friend = table.bases[table.grid.near[nth]]
        if friend.status == FIGHTING and gap(base, friend) <= rules.screen_within:
            friends += 1 if length(friend.x - shooter.x, friend.y - shooter.y) < inches else 0
    return friends >= rules.screen


@rule
def is_led(table: Table, squad: Squad) -> bool:
    """Whether a leader who is not in flight is near any of a squad, or is one of it."""
    near = table.discipline[0].near
    for entry in range(squad.first, squad.first + squad.count):
        if table.bases[table.roll[entry]].leader and table.bases[table.roll[entry]].status == FIGHTING:
            return True
    for nth in range(gather_about(table, squad, squad.side, near)):
        leader = table.bases[table.grid.near[nth]]
        if leader.leader and leader.status == FIGHTING and not leader.beaten and is_near(table, squad, leader, near):
            return True
    return False


@rule
def gather_about(table: Table, squad: Squad, side: int, inches: float) -> int:
    """As `neighbours.gather`, for a side's bases that may be so near to any of a squad, wherever it has moved."""
    left, top, right, bottom = table.land.width, table.land.height, 0.0, 0.0
    for entry in range(squad.first, squad.first + squad.count):
        base = table.bases[table.roll[entry]]
        left, top, right, bottom = min(left, base.x), min(top, base.y), max(right, base.x), max(bottom, base.y)
    return gather_box(table.grid, table.bases, side, left, top, right, bottom, inches + squad.radius)


@rule
def is_near(table: Table, squad: Squad, other: Base, inches: float) -> bool:
    for entry in range(squad.first, squad.first + squad.count):
        base = table.bases[table.roll[entry]]
        if base.status == FIGHTING and gap(base, other) <= inches:
            return True
    return False
