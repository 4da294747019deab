"""Waiting one's turn at a bridge or a gate, or at the back of a deep press (T8)."""

from game.table.compass import length, toward
from game.table.compiler.compiling import rule
from game.table.land import NARROW, ROOM, Land, read
from game.table.movement.run_ups import is_under_way
from game.table.neighbours.searching import gather_round
from game.table.pieces import CLOSE, FIGHTING, MARCH, NOBODY, Squad, Table

_QUEUE = 36.0  # a narrow place counts only this near to the enemy
_GO_ROUND = 8.0
_DEEP = 4  # ranks
_BEHIND = 5.0
_THRONG = 3.0  # inches of bases, side by side


@rule
def squad_in_front(table: Table, number: int) -> int:
    """The friendly squad that an attacking one should halt behind, or NOBODY.

    It yields to a squad that is nearer to the enemy and is not stuck, so the nearest yields to nobody, and a queue
    always moves. In the open it overtakes, and goes round once it is near enough.
    """
    squad = table.squads[number]
    quarry, x, y = table.bases[squad.quarry], squad.banner_x, squad.banner_y
    narrow = table.land.obstructed and squad.to_go < _QUEUE and _is_narrow(table.land, x, y, quarry.x, quarry.y)
    if not narrow and (squad.to_go < _GO_ROUND + squad.extent or (squad.steps_taken > 0 and squad.lag < 0.2)):
        return NOBODY
    ux, uy, _ = toward(x, y, squad.aim_x, squad.aim_y)
    around = min(squad.extent, 3.0) + 0.5
    ahead = squad.ranks * squad.radius + 0.5 * (squad.pace / squad.steps + around)
    index = _friend_ahead(table, number, x + ux * ahead, y + uy * ahead, around)
    if index == NOBODY:
        return NOBODY
    figure = table.bases[index]
    theirs = table.squads[figure.squad]
    if theirs.foe != NOBODY or theirs.waits or theirs.broken or is_deep(theirs):
        return figure.squad
    if narrow and theirs.pace >= 0.75 * squad.pace:
        return figure.squad
    # It may overtake one squad, but not push into a press of them.
    ahead += 2.0 * theirs.ranks * theirs.radius + _GO_ROUND
    beyond = _friend_ahead(table, number, x + ux * ahead, y + uy * ahead, around)
    return NOBODY if beyond == NOBODY or table.bases[beyond].squad == figure.squad else figure.squad


@rule
def is_deep(squad: Squad) -> bool:
    """Whether friends could not get through its ranks in one move."""
    return squad.ranks >= _DEEP and squad.count >= _DEEP * _DEEP


@rule
def holds_up_friends(table: Table, number: int) -> bool:
    """Whether a deep squad has a throng of friends close behind it, who cannot go on until it does."""
    squad = table.squads[number]
    if not is_deep(squad) or squad.nearest == NOBODY:
        return False
    ux, uy, _ = toward(squad.x, squad.y, table.squads[squad.nearest].x, table.squads[squad.nearest].y)
    back, throng = 2.0 * squad.ranks * squad.radius + _BEHIND, 0.0
    x, y = squad.x - ux * back, squad.y - uy * back
    for nth in range(gather_round(table.grid, table.bases, squad.side, x, y, _BEHIND)):
        other = table.bases[table.grid.near[nth]]
        throng += 2.0 * other.radius if other.squad != number and other.status == FIGHTING else 0.0
    return throng >= 2.0 * _THRONG


@rule
def _friend_ahead(table: Table, number: int, x: float, y: float, around: float) -> int:
    """One of a throng near a point whose squads are nearer to the enemy, and are fighting, queueing or moving; or
    are deep, and marching the same way.

    A figure or two are no throng: a squad can get past them.
    """
    squad, throng, nearest, least = table.squads[number], 0.0, NOBODY, 1e9
    for nth in range(gather_round(table.grid, table.bases, squad.side, x, y, around)):
        other = table.bases[table.grid.near[nth]]
        if other.squad != number and other.status == FIGHTING:
            theirs, inches = table.squads[other.squad], length(other.x - x, other.y - y)
            first = theirs.to_go < squad.to_go or (theirs.to_go == squad.to_go and other.squad < number)
            lively = theirs.foe != NOBODY or theirs.waits or (theirs.motion == CLOSE and is_under_way(other))
            marching = theirs.motion == MARCH and other.dx * squad.fx + other.dy * squad.fy > 0.5 and is_deep(theirs)
            if ((first and lively) or marching) and inches < around + 0.5:
                throng += 2.0 * other.radius
                # The nearest, and not the first found, since the search runs from west to east (T10).
                if inches < least:
                    nearest, least = table.grid.near[nth], inches
    return nearest if throng >= _THRONG else NOBODY


@rule
def _is_narrow(land: Land, x: float, y: float, to_x: float, to_y: float) -> bool:
    """Whether a line crosses an obstacle, or passes close by one."""
    ux, uy, inches = toward(x, y, to_x, to_y)
    gone = 0.0
    while gone <= inches:
        room = read(land, ROOM, x + ux * gone, y + uy * gone) * 0.25
        if room < NARROW:
            return True
        gone += max(room - NARROW, 1.0)
    return False
