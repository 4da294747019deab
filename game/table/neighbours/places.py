"""Taking a base off the table, and finding it room on it."""

from game.table.compass import length
from game.table.compiler.compiling import rule
from game.table.land import has_footing, is_clear, room_needed, spiral
from game.table.neighbours.searching import gather_round
from game.table.neighbours.strips import register
from game.table.pieces import EITHER, NOBODY, Base, Status, Table


@rule
def lift(table: Table, index: int, status: Status) -> None:
    """Take a base off the table, as DEAD, GONE or SPARE."""
    table.bases[index].status = status
    register(table.grid, table.bases[index], index)
    table.victory.clock[0].stale = True


@rule
def set_down(table: Table, index: int, status: Status, x: float, y: float) -> bool:
    """Put a base on the table, FIGHTING or LOOSE, at the nearest free place within about 12 inches.

    Set its radius first. It may be on the table already. False means that there was no room, and nothing changed.
    """
    base = table.bases[index]
    need, occupant = room_needed(base.radius), NOBODY
    for nth in range(2_401):
        dx, dy = spiral(nth, 0.5)
        # Mirrored figures try mirrored places (T10).
        dx, dy = dx if base.fx >= 0.0 else -dx, dy if base.fy >= 0.0 else -dy
        # Whoever stood on the last place most likely stands on this one too.
        if occupant != NOBODY and _overlaps(table.bases[occupant], x + dx, y + dy, base.radius):
            continue
        if not has_footing(table.land, x + dx, y + dy, base.radius):
            continue
        occupant = _occupant(table, index, x + dx, y + dy, base.radius)
        if occupant == NOBODY and is_clear(table.land, x, y, x + dx, y + dy, need):
            base.x, base.y, base.status = x + dx, y + dy, status
            register(table.grid, base, index)
            table.victory.clock[0].stale = True
            return True
    return False


@rule
def is_free(table: Table, index: int, x: float, y: float, radius: float) -> bool:
    """Whether the base `index` could stand here with that radius."""
    return has_footing(table.land, x, y, radius) and _occupant(table, index, x, y, radius) == NOBODY


@rule
def _occupant(table: Table, index: int, x: float, y: float, radius: float) -> int:
    for nth in range(gather_round(table.grid, table.bases, EITHER, x, y, radius)):
        if table.grid.near[nth] != index and _overlaps(table.bases[table.grid.near[nth]], x, y, radius):
            return int(table.grid.near[nth])
    return NOBODY


@rule
def _overlaps(base: Base, x: float, y: float, radius: float) -> bool:
    return length(base.x - x, base.y - y) < radius + base.radius
