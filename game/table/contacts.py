"""Who is in each squad, where it is, which enemy is nearest, and who is in contact.

All of it follows from where the bases stand, so none of it is saved.
"""

from game.table.compass import length
from game.table.compiler.compiling import Ints, Rows, rule
from game.table.formation import sort_by
from game.table.land import Land
from game.table.neighbours.nearest import find_nearest
from game.table.neighbours.searching import gather_round
from game.table.neighbours.strips import register_all
from game.table.pieces import CONTACT, FIGHTING, NOBODY, Base, Squad, Table
from game.table.plans.briefs import Body
from game.table.sight import wall_between
from game.table.victory import count_armies

# A search for a squad's nearest figure looks at no more than about this many, however large the squad.
_SAMPLE = 32


@rule
def refresh_all(table: Table) -> None:
    """For use after any change at all."""
    register_all(table.grid, table.bases)
    refresh(table)


@rule
def refresh(table: Table) -> None:
    """The same result, more quickly, if bases have been moved by the rules of `neighbours` alone."""
    count_armies(table.victory.armies, table.bases)
    _call_roll(table.bases, table.squads, table.roll, table.victory.clock[0].squads)
    _form_line(table)
    find_nearest(table)
    find_contacts(table, table.grid.shifted[0] == 0)
    table.victory.clock[0].stale = False


@rule
def _call_roll(bases: Rows[Base], squads: Rows[Squad], roll: Ints, in_use: int) -> None:
    for number in range(in_use):
        squad = squads[number]
        squad.count, squad.x, squad.y, squad.radius, squad.extent = 0, 0.0, 0.0, 0.0, 0.0
        squad.unseen = False
    for index in range(len(bases)):
        base = bases[index]
        if base.status == FIGHTING:
            squad = squads[base.squad]
            squad.count += 1
            squad.x += base.x
            squad.y += base.y
            squad.radius = max(squad.radius, base.radius)
    first = 0
    for number in range(in_use):
        squad = squads[number]
        squad.x, squad.y = squad.x / max(squad.count, 1), squad.y / max(squad.count, 1)
        squad.first, first, squad.count = first, first + squad.count, 0
    for index in range(len(bases)):
        base = bases[index]
        if base.status == FIGHTING:
            squad = squads[base.squad]
            roll[squad.first + squad.count] = index
            squad.unseen = base.unseen and (squad.unseen or squad.count == 0)
            squad.count += 1
            squad.extent = max(squad.extent, length(base.x - squad.x, base.y - squad.y) + base.radius)


@rule
def _form_line(table: Table) -> None:
    """List each side's squads that have fighters, along the front."""
    squads, line, keys, armies = table.squads, table.line, table.keys, table.victory.armies
    count, breadth = 0, 0.0
    for side in range(2):
        armies[side].first, armies[side].widest = count, 0.0
        left, top, right, bottom = table.land.width, table.land.height, 0.0, 0.0
        for number in range(table.victory.clock[0].squads):
            squad = squads[number]
            if squad.side == side:
                squad.nearest = NOBODY
                if squad.count > 0:
                    line[count] = number
                    count += 1
                    armies[side].widest = max(armies[side].widest, squad.extent)
                    left, right = min(left, squad.x), max(right, squad.x)
                    top, bottom = min(top, squad.y), max(bottom, squad.y)
        armies[side].last = count
        breadth += (right - left) - (bottom - top) if count > armies[side].first else 0.0
    # The order of the line settles who steps first, so under fog it must not hang on where the unseen are.
    across = breadth > 0.0 if len(table.memory.traces) == 0 else table.land.height > table.land.width
    table.victory.clock[0].across = across
    for place in range(count):
        keys[line[place]] = squads[line[place]].x if across else squads[line[place]].y
    for side in range(2):
        sort_by(line, keys, armies[side].first, armies[side].last)


@rule
def find_contacts(table: Table, unmoved: bool) -> None:
    """List the enemies that each fighter touches. If all are `unmoved`, one that touched none still does not."""
    bases, count = table.bases, 0
    table.grid.shifted[0] = 0
    for number in range(table.victory.clock[0].squads):
        table.squads[number].foe = NOBODY
    # The first side's fighters come first. Each marks those whom it touches, and none of the rest need search.
    for index in range(0 if unmoved else len(bases)):
        bases[index].contacts = 1 - bases[index].side
    for index in range(len(bases)):
        base = bases[index]
        searches = base.contacts > 0 and base.status == FIGHTING
        base.first_contact, base.contacts = count, 0
        if searches:
            count = _list_contacts(table, base, count)


@rule
def _list_contacts(table: Table, base: Base, count: int) -> int:
    for nth in range(gather_round(table.grid, table.bases, 1 - base.side, base.x, base.y, base.radius + CONTACT)):
        other = table.bases[table.grid.near[nth]]
        if other.status == FIGHTING and count < len(table.contacts) and touches(table.land, base, other):
            table.contacts[count] = table.grid.near[nth]
            count += 1
            base.contacts += 1
            table.squads[base.squad].foe = other.squad
            if base.side == 0:
                other.contacts = 1
    return count


@rule
def gap(base: Base, other: Base) -> float:
    """The range between two bases' edges."""
    return length(other.x - base.x, other.y - base.y) - (base.radius + other.radius)


@rule
def apart(squad: Body, other: Body) -> float:
    """About the range between the nearest figures of two squads."""
    return length(other.x - squad.x, other.y - squad.y) - 0.5 * (squad.extent + other.extent)


@rule
def touches(land: Land, base: Base, other: Base) -> bool:
    """Whether two bases are in contact (T2). Each is, or neither: the line is always drawn from the first side."""
    if gap(base, other) > CONTACT + 1e-9:
        return False
    start, end = (base, other) if base.side <= other.side else (other, base)
    return not wall_between(land, start.x, start.y, end.x, end.y)


@rule
def nearest_of(bases: Rows[Base], roll: Ints, squad: Squad, x: float, y: float, offset: int) -> int:
    """A squad's fighter nearest to a point, or NOBODY. In a large squad it is the nearest of a sample.

    Searchers with different offsets take different samples.
    """
    nearest, least = NOBODY, 1e18
    stride = squad.count // _SAMPLE + 1
    for place in range(squad.first + offset % stride, squad.first + squad.count, stride):
        base = bases[roll[place]]
        square = (base.x - x) * (base.x - x) + (base.y - y) * (base.y - y)
        if square < least and base.status == FIGHTING:
            nearest, least = roll[place], square
    return nearest
