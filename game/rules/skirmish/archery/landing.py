"""Where an arrow that flies true may come down, and whom it may find there (S19, S20, S22)."""

from game.rules.skirmish.archery.arrow import cell_centre, covers, goes_astray, stands_in
from game.rules.skirmish.field import Field
from game.rules.skirmish.harm.chances import chance_to_hit, tally_hit
from game.rules.skirmish.melee.meeting import arc_of
from game.rules.skirmish.state import Harm, Shot
from game.table.commands import squad_bit
from game.table.compass import toward
from game.table.compiler.compiling import Rows, rule
from game.table.grid import Grid
from game.table.neighbours.searching import gather_round
from game.table.pieces import EITHER, FIGHTING, NOBODY, Base, Table

_CELL_DIAGONAL = 0.71


@rule
def cell_on_table(archer: Base, shot: Shot, slide: float, cell: int) -> tuple[float, float, float, float]:
    """The centre of a cell of an area shot's grid, and the direction of the line of fire (S19)."""
    ux, uy, inches = toward(archer.x, archer.y, shot.x, shot.y)
    if inches == 0.0:
        ux, uy = archer.fx, archer.fy
    beyond, right = cell_centre(slide, cell)
    return shot.x + ux * beyond - uy * right, shot.y + uy * beyond + ux * right, ux, uy


@rule
def found_in_cell(grid: Grid, bases: Rows[Base], shot: Shot, slide: float, cell: int) -> int:
    """The figure that an arrow in this cell hits, or NOBODY (S20)."""
    x, y, ux, uy = cell_on_table(bases[shot.archer], shot, slide, cell)
    found = NOBODY
    for nth in range(gather_round(grid, bases, EITHER, x, y, _CELL_DIAGONAL)):
        base = bases[grid.near[nth]]
        beyond, right = (base.x - x) * ux + (base.y - y) * uy, (base.y - y) * ux - (base.x - x) * uy
        if base.status == FIGHTING and covers(base.radius, beyond, right):
            return int(grid.near[nth])
        if base.status == FIGHTING and stands_in(beyond, right):
            found = grid.near[nth]
    return found


@rule
def in_the_press(table: Table, target: int, die: int) -> int:
    """Who takes an aimed hit on a figure in contact. The low faces are shared among its opponents (S22)."""
    base = table.bases[target]
    return int(table.contacts[base.first_contact + (die - 1) % base.contacts]) if goes_astray(die) else target


@rule
def ways_of(table: Table, shot: Shot) -> int:
    """How many equally likely rolls decide whom an arrow that flies true will find."""
    return 36 if shot.area else 6 if table.bases[shot.target].contacts > 0 else 1


@rule
def found_by(table: Table, field: Field, shot: Shot, way: int) -> int:
    """Whom it finds on one of those rolls, or NOBODY."""
    if shot.area:
        return found_in_cell(table.grid, table.bases, shot, field.scatter[way % 6], way // 6 + 1)
    return in_the_press(table, shot.target, way + 1) if table.bases[shot.target].contacts > 0 else shot.target


@rule
def peril(table: Table, field: Field, shot: Shot, index: int) -> float:
    """The expected toll if the arrow hits this figure, as things stand."""
    victim = field.fighters[index]
    shot.arc = arc_of(table.bases[index], table.bases[shot.archer])
    return tally_hit(field.odds, 1.0, field.laws[0], field.locations, shot, victim, field.kits[victim.kit], field.parts)


@rule
def expected_toll(table: Table, field: Field, shot: Shot) -> float:
    """What the shot is expected to cost the enemy."""
    ways, lost = ways_of(table, shot), 0.0
    for way in range(ways):
        index = found_by(table, field, shot, way)
        if index != NOBODY and table.bases[index].side != table.bases[shot.archer].side:
            lost += peril(table, field, shot, index)
    return chance_to_hit(shot) * lost / ways


@rule
def chance_of_harm(table: Table, field: Field, shot: Shot) -> float:
    """The chance that a shot at a figure finds an enemy and does more than stun, if the enemies are all like him."""
    ways, found = ways_of(table, shot), 0
    for way in range(ways):
        index = found_by(table, field, shot, way)
        found += 1 if index != NOBODY and table.bases[index].side != table.bases[shot.archer].side else 0
    field.odds[Harm.MISS.value] = field.odds[Harm.STUN.value] = field.odds[Harm.SPOOK.value] = 0.0
    peril(table, field, shot, shot.target)
    harmless = field.odds[Harm.MISS.value] + field.odds[Harm.STUN.value] + field.odds[Harm.SPOOK.value]
    return chance_to_hit(shot) * found / ways * float(1.0 - harmless)


@rule
def friends_at_risk(table: Table, field: Field, shot: Shot) -> int:
    """The squads of the friends whom a shot could hit, as a set of `squad_bit`s (S22)."""
    side, farthest, squads = table.bases[shot.archer].side, 0.0, 0
    if not shot.area:
        target = table.bases[shot.target]
        for entry in range(target.first_contact, target.first_contact + target.contacts):
            squads |= squad_bit(table.bases[table.contacts[entry]].squad)
        return squads
    for face in range(6):
        farthest = max(farthest, abs(field.scatter[face]))
    if gather_round(table.grid, table.bases, side, shot.x, shot.y, farthest + 2.5) == 0:
        return 0
    for face in range(6):
        for cell in range(1, 7 if face == 0 or field.scatter[face] != field.scatter[face - 1] else 1):
            found = found_in_cell(table.grid, table.bases, shot, field.scatter[face], cell)
            if found != NOBODY and table.bases[found].side == side:
                squads |= squad_bit(table.bases[found].squad)
    return squads
