"""What fighters can see of each other."""

from game.table.compass import FRONT, arc, length
from game.table.compiler.compiling import rule
from game.table.contacts import gap
from game.table.land import Land
from game.table.movement.planning import TICKS
from game.table.neighbours.nearest import stretch_near
from game.table.pieces import FIGHTING, Base, Table
from game.table.sight import SEEN, look


@rule
def can_see(land: Land, visibility: float, base: Base, other: Base) -> bool:
    """T4 and T5, from centre to centre. Figures do not block sight."""
    return gap(base, other) <= visibility and look(land, base.x, base.y, other.x, other.y)[0] == SEEN


@rule
def sees_enemy_ahead(table: Table, number: int, inches: float) -> bool:
    """Whether any fighter of a squad sees an enemy in its front arc, within that range: what alerts a sentry."""
    squad = table.squads[number]
    first, last = stretch_near(table, 1 - squad.side, squad.x, squad.y, squad.extent + inches + 3.0 * TICKS)
    for place in range(first, last):
        enemy = table.squads[table.line[place]]
        # Contacts were found before the move, so the enemy may have come nearer since.
        if length(enemy.x - squad.x, enemy.y - squad.y) > squad.extent + enemy.extent + inches + 3.0 * enemy.steps:
            continue
        for theirs in range(enemy.first, enemy.first + enemy.count):
            other = table.bases[table.roll[theirs]]
            for ours in range(squad.first, squad.first + squad.count):
                base = table.bases[table.roll[ours]]
                if base.status == FIGHTING and other.status == FIGHTING and gap(base, other) <= inches:
                    if arc(base.fx, base.fy, other.x - base.x, other.y - base.y) == FRONT:
                        if can_see(table.land, table.victory.clock[0].visibility, base, other):
                            return True
    return False
