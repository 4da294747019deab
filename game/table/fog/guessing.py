"""Where a side supposes the squads that it cannot see to be.

A guess starts as the place where a squad was last seen. Once that is seen to be empty, it moves to the nearest hiding
place that has not lately been searched. It rests on nothing but what the side knows.
"""

from game.table.compass import length, toward
from game.table.compiler.compiling import Floats, rule
from game.table.contacts import apart, refresh
from game.table.fog.knowledge import exchange_bases
from game.table.fog.sighting import CLOSE, MOST_WATCHING, find_unseen, is_spotted
from game.table.formation import slot, wheel
from game.table.land import GROUND, WOODS, nearest_footing, onto_table, read
from game.table.movement.run_ups import halt
from game.table.pieces import DUE, FIGHTING, NOBODY, Squad, Table
from game.table.sight import SEEN, look

_STALE = 8  # turns after which a guess is given up, since it may be of a place that nobody can get to
_FORGOTTEN = 12.0  # turns in which a place that was searched becomes as likely as any
_ROAMING, _STRIDE = 4, 37  # turns for each goal, and how far down the haunts the next is
_UNDERFOOT = 3.0  # inches


@rule
def look_about(table: Table) -> None:
    """As a turn begins, and after an umpire's edit. The table must be fresh, and is left so."""
    if len(table.memory.traces) == 0:
        return
    for side in range(2):
        find_unseen(table, side, False)
    for side in range(2):
        if _bring_up_to_date(table, side):
            exchange_bases(table, side)
            _guess_again(table, side)
            exchange_bases(table, side)
    refresh(table)


@rule
def _bring_up_to_date(table: Table, side: int) -> bool:
    """Suppose that those who are due have come, and that the rest have halted. Says whether any enemy is unseen."""
    turn, unseen = table.victory.clock[0].turn, False
    for index in range(len(table.bases)):
        if table.bases[index].unseen and table.bases[index].side != side:
            ghost, unseen = table.memory.bases[index], True
            squad = table.squads[ghost.origin]
            ghost.hurried = False
            if ghost.status == DUE and turn >= max(squad.arrives, squad.arrives_by):
                ghost.status = FIGHTING
            if turn > table.memory.traces[index].seen + 1:
                halt(ghost)
    return unseen


@rule
def _guess_again(table: Table, side: int) -> None:
    enemies, turn = table.victory.armies[1 - side], table.victory.clock[0].turn
    for place in range(enemies.first, enemies.last):
        squad = table.squads[table.line[place]]
        if not squad.unseen or squad.nearest == NOBODY:
            continue
        stale = (turn - table.memory.traces[table.roll[squad.first]].seen) % _STALE == 0
        if stale or apart(squad, table.squads[squad.nearest]) < _UNDERFOOT or is_spotted(table, squad, False):
            haunt = _next_haunt(table, side, squad)
            _draw_up(table, squad, table.memory.haunts[haunt, 0], table.memory.haunts[haunt, 1])


@rule
def _next_haunt(table: Table, side: int, squad: Squad) -> int:
    haunts, searched, turn = table.memory.haunts, table.memory.searched, table.victory.clock[0].turn
    far, best = length(table.land.width, table.land.height), 0
    for nth in range(len(haunts)):
        if length(haunts[nth, 0] - squad.x, haunts[nth, 1] - squad.y) < _UNDERFOOT:
            searched[side, nth] = turn
    for _ in range(len(haunts)):
        least = 1e18
        for nth in range(len(haunts)):
            fresh = max(1.0 - (turn - searched[side, nth]) / _FORGOTTEN, 0.0) if searched[side, nth] > 0 else 0.0
            inches = length(haunts[nth, 0] - squad.x, haunts[nth, 1] - squad.y) + far * fresh
            if inches < least and searched[side, nth] != turn:
                best, least = nth, inches
        if least == 1e18:
            break
        if not _is_overlooked(table, side, haunts[best, 0], haunts[best, 1], squad.extent):
            return best
        searched[side, best] = turn
    return _somewhere_else(haunts, table.squads[squad.nearest], turn)


@rule
def _somewhere_else(haunts: Floats, seeker: Squad, turn: int) -> int:
    """With every haunt in sight and empty, a side roams, to see the ground between them from new places."""
    for nth in range(len(haunts)):
        haunt = (turn // _ROAMING * _STRIDE + nth) % len(haunts)
        if length(haunts[haunt, 0] - seeker.x, haunts[haunt, 1] - seeker.y) > seeker.extent + _UNDERFOOT:
            return haunt
    return 0


@rule
def _is_overlooked(table: Table, side: int, x: float, y: float, extent: float) -> bool:
    army, inches = table.victory.armies[side], table.victory.clock[0].visibility
    inches = min(inches, CLOSE) if read(table.land, GROUND, x, y) == WOODS else inches
    for place in range(army.first, army.last, (army.last - army.first) // MOST_WATCHING + 1):
        squad = table.squads[table.line[place]]
        away = length(squad.banner_x - x, squad.banner_y - y)
        if away < squad.extent + extent + _UNDERFOOT:
            return True
        if away <= inches and look(table.land, squad.banner_x, squad.banner_y, x, y)[0] == SEEN:
            return True
    return False


@rule
def _draw_up(table: Table, squad: Squad, x: float, y: float) -> None:
    """Set a supposed squad down round a place, facing those who look for it."""
    fx, fy, _ = toward(x, y, table.squads[squad.nearest].x, table.squads[squad.nearest].y)
    fx, fy = (fx, fy) if fx != 0.0 or fy != 0.0 else (1.0, 0.0)
    for nth in range(squad.count):
        base = table.bases[table.roll[squad.first + nth]]
        across, back = slot(nth, squad.count, squad.ranks, squad.radius)
        at_x, at_y = wheel(x, y, fx, fy, across, back)
        at_x, at_y = onto_table(table.land, at_x, at_y, base.radius)
        base.x, base.y = nearest_footing(table.land, at_x, at_y, base.radius)
        base.fx, base.fy = fx, fy
        halt(base)
