"""Waiting one's turn at a bridge or a gate (T8)."""

from game.table.compass import length, toward
from game.table.compiling import rule
from game.table.land import ROOM, Land, read
from game.table.neighbours import gather_round
from game.table.pieces import CLOSE, FIGHTING, NOBODY, Base, Squad, Table

_NARROW = 2.5  # inches from the middle of a way to its side
_QUEUE = 36.0  # nobody waits farther than this from the enemy


@rule
def squad_in_front(table: Table, number: int) -> int:
    """The friendly squad that an attacking one should halt behind, or NOBODY.

    In the open it would go round. But where the way to the enemy is narrow it yields to a squad that is nearer to
    the enemy and is not stuck. The nearest yields to nobody, so a queue always moves.
    """
    squad = table.squads[number]
    quarry, x, y = table.bases[squad.quarry], squad.banner_x, squad.banner_y
    if not table.land.obstructed or squad.to_go > _QUEUE or not _is_narrow(table.land, x, y, quarry.x, quarry.y):
        return NOBODY
    ux, uy, _ = toward(x, y, squad.aim_x, squad.aim_y)
    around = min(squad.extent, 3.0) + 0.5
    ahead = squad.ranks * squad.radius + 0.5 * (squad.pace / squad.steps + around)
    x, y = x + ux * ahead, y + uy * ahead
    for nth in range(gather_round(table.grid, table.bases, x, y, around)):
        other = table.bases[table.grid.near[nth]]
        if other.side == squad.side and other.squad != number and other.status == FIGHTING:
            theirs = table.squads[other.squad]
            first = theirs.to_go < squad.to_go or (theirs.to_go == squad.to_go and other.squad < number)
            if first and _holds_the_way(squad, theirs, other) and length(other.x - x, other.y - y) < around + 0.5:
                return other.squad
    return NOBODY


@rule
def _holds_the_way(squad: Squad, theirs: Squad, figure: Base) -> bool:
    """Whether a squad is fighting, or queueing, or going on no slower than ours would."""
    if theirs.foe != NOBODY or theirs.waits:
        return True
    return theirs.motion == CLOSE and figure.run_up > 0.0 and (theirs.broken or theirs.pace >= 0.75 * squad.pace)


@rule
def _is_narrow(land: Land, x: float, y: float, to_x: float, to_y: float) -> bool:
    """Whether a line crosses an obstacle, or passes close by one."""
    ux, uy, inches = toward(x, y, to_x, to_y)
    gone = 0.0
    while gone <= inches:
        room = read(land, ROOM, x + ux * gone, y + uy * gone) * 0.25
        if room < _NARROW:
            return True
        gone += max(room - _NARROW, 1.0)
    return False
