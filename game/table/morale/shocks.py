"""What befalls a squad in a turn that may make it test: losses, a charge out of the flank, a leader's fall (T23)."""

from game.table.compass import FRONT, REAR, arc
from game.table.compiler.compiling import rule
from game.table.contacts import gap
from game.table.morale.state import DREAD, FLANKED, LEADERLESS, NOTHING
from game.table.neighbours.searching import gather_round
from game.table.pieces import FIGHTING, Base, Squad, Table


@rule
def clear_nerves(table: Table) -> None:
    """A ruleset calls it before anything else happens in a turn."""
    for number in range(table.victory.clock[0].squads if len(table.nerves) > 0 else 0):
        nerve = table.nerves[number]
        nerve.began, nerve.lost, nerve.dealt, nerve.taken, nerve.causes = table.squads[number].count, 0, 0, 0, 0
        nerve.rolled, nerve.gives, nerve.follows = NOTHING, False, False


@rule
def note_blow(table: Table, striker: int, victim: int, slew: bool) -> None:
    """A blow in melee that has told."""
    if len(table.nerves) > 0:
        table.nerves[table.bases[striker].squad].dealt += 2 if slew else 1
        table.nerves[table.bases[victim].squad].taken += 2 if slew else 1


@rule
def note_loss(table: Table, index: int) -> None:
    """A figure has been put out of the fight."""
    if len(table.nerves) == 0:
        return
    base, near = table.bases[index], table.discipline[0].near
    table.nerves[base.squad].lost += 1
    if base.leader:
        for nth in range(gather_round(table.grid, table.bases, base.side, base.x, base.y, base.radius + near)):
            friend = table.bases[table.grid.near[nth]]
            if friend.status == FIGHTING and gap(base, friend) <= near:
                table.nerves[friend.squad].causes |= LEADERLESS


@rule
def note_charges(table: Table) -> None:
    """After the move: which squads a fresh enemy has taken in the flank or the rear, and which a dragon has met."""
    for place in range(table.victory.armies[1].last if len(table.nerves) > 0 else 0):
        squad = table.squads[table.line[place]]
        if _is_fresh(table, squad):
            _charge_home(table, squad, _is_outflanking(table, squad))


@rule
def _is_fresh(table: Table, squad: Squad) -> bool:
    """Whether it has just fallen on an enemy. Those that a scenario sets down in contact have."""
    moved = opens = table.victory.clock[0].turn == 1
    for entry in range(squad.first, squad.first + squad.count):
        base = table.bases[table.roll[entry]]
        if base.beaten or (base.engaged and not opens):
            return False
        moved = moved or base.spent > 0.0
    return moved


@rule
def _is_outflanking(table: Table, squad: Squad) -> bool:
    """It goes by most of those who are in contact, since a few lap round the ends of any line."""
    lead = 0
    for entry in range(squad.first, squad.first + squad.count):
        base = table.bases[table.roll[entry]]
        for contact in range(base.first_contact, base.first_contact + base.contacts):
            lead += 1 if _is_unfaced(base, table.bases[table.contacts[contact]]) else -1
    return lead > 0


@rule
def _is_unfaced(base: Base, victim: Base) -> bool:
    """Whether it came from outside its victim's front, or has got right behind him."""
    if arc(victim.fx, victim.fy, base.start_x - victim.x, base.start_y - victim.y) != FRONT:
        return True
    return arc(victim.fx, victim.fy, base.x - victim.x, base.y - victim.y) == REAR


@rule
def _charge_home(table: Table, squad: Squad, outflanks: bool) -> None:
    for entry in range(squad.first, squad.first + squad.count):
        base = table.bases[table.roll[entry]]
        for contact in range(base.first_contact, base.first_contact + base.contacts):
            victim = table.bases[table.contacts[contact]]
            table.nerves[victim.squad].causes |= FLANKED if outflanks and _is_unfaced(base, victim) else 0
            table.nerves[victim.squad].causes |= DREAD if table.nerves[base.origin].dreadful else 0
