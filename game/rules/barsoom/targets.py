"""Whom each fighter shoots at, or strikes."""

from game.rules.barsoom.combat import has_charged, modifier, weigh_blow
from game.rules.barsoom.state import Field
from game.table.compass import REAR, arc, length
from game.table.compiler.compiling import Ints, Rows, rule
from game.table.contacts import gap
from game.table.lookout import can_see
from game.table.missions.errands import is_laden
from game.table.morale.leaders import is_screened
from game.table.neighbours.nearest import stretch_near
from game.table.pieces import FIGHTING, NOBODY, Base, Squad, Table

# Each attack already aimed at a figure counts for this much range, or of the die, so that a squad spreads them.
_SPREAD = 1_000.0


@rule
def code_allows(field: Field, bases: Rows[Base], roll: Ints, rank: int, enemy: Squad) -> bool:
    """Whether a gun of that rank may be used on a squad: it is as well armed, or it has attacked (B8)."""
    if not field.rulings[0].code_of_arms:
        return True
    for place in range(enemy.first, enemy.first + enemy.count):
        if field.troops[bases[roll[place]].origin].rank >= rank or field.warriors[roll[place]].has_attacked:
            return True
    return False


@rule
def choose_mark(table: Table, field: Field, index: int, squad: int, piece: int) -> int:
    """The figure that a fighter would shoot at, or NOBODY: of that squad, or of any if it is NOBODY (B7)."""
    base, troop = table.bases[index], field.troops[table.bases[index].origin]
    if troop.rank == 0 or base.contacts > 0 or field.warriors[index].unaware or is_laden(table.victory, index):
        return NOBODY
    mark, least = NOBODY, 1e18
    first, last = stretch_near(table, 1 - base.side, base.x, base.y, troop.range + base.radius)
    for entry in range(first, last):
        enemy = table.squads[table.line[entry]]
        nearest = length(enemy.x - base.x, enemy.y - base.y) - enemy.extent - base.radius
        if enemy.unseen or (squad != NOBODY and table.line[entry] != squad) or nearest > min(troop.range, least):
            continue
        if not code_allows(field, table.bases, table.roll, troop.rank, enemy):
            continue
        for place in range(enemy.first, enemy.first + enemy.count):
            other = table.roll[place]
            inches = gap(base, table.bases[other])
            score = inches + _SPREAD * field.warriors[other].aimed_at
            if score < least and inches <= troop.range and table.bases[other].contacts == 0:
                if (piece == NOBODY or piece == other) and not is_screened(table, other, base):
                    if can_see(table.land, table.victory.clock[0].visibility, base, table.bases[other]):
                        mark, least = other, score
    return mark


@rule
def move_of(table: Table, field: Field, index: int) -> float:
    """Its inches this turn, which a load cuts (T22)."""
    inches = field.troops[table.bases[index].origin].move
    return min(inches, field.rulings[0].laden_move) if is_laden(table.victory, index) else inches


@rule
def pace_of(table: Table, field: Field, squad: Squad) -> float:
    """That of its slowest."""
    inches = 1e9
    for entry in range(squad.first, squad.first + squad.count):
        inches = min(inches, move_of(table, field, table.roll[entry]))
    return inches


@rule
def choose_foe(table: Table, field: Field, index: int) -> int:
    """The enemy to its front or flank that a fighter strikes: the one ordered, or else the likeliest kill (T8)."""
    base, command = table.bases[index], table.commands[table.bases[index].squad]
    foe, best, trial = NOBODY, -1e18, field.log[len(field.log) - 1]
    for entry in range(base.first_contact, base.first_contact + base.contacts):
        other = table.contacts[entry]
        enemy = table.bases[other]
        if enemy.status == FIGHTING and arc(base.fx, base.fy, enemy.x - base.x, enemy.y - base.y) != REAR:
            weigh_blow(
                table.land, field, trial, base, enemy, has_charged(field, base, enemy), field.warriors[other].unaware
            )
            score = modifier(trial) - trial.needed - 1.5 * field.warriors[other].aimed_at
            score += (2.0 if other == command.piece else 1.0) * _SPREAD if enemy.squad == command.squad else 0.0
            if score > best:
                foe, best = other, score
    return foe
