"""The loser of a melee gives ground, and the winner follows or pursues (T24)."""

from game.table.commands import give
from game.table.compass import toward
from game.table.compiler.compiling import rule
from game.table.formation import sort_by
from game.table.land import is_clear, room_needed
from game.table.morale.ladder import foremost, step_of
from game.table.morale.state import STEADY
from game.table.neighbours.places import is_free
from game.table.neighbours.strips import shift
from game.table.pieces import ATTACK, FIGHTING, NOBODY, Base, Table


@rule
def is_carried_away(table: Table, number: int) -> bool:
    """Whether a squad of rash troops touches a broken enemy, and so takes no order but to pursue it."""
    squad = table.squads[number]
    if len(table.nerves) == 0 or squad.foe == NOBODY or not table.nerves[squad.origin].rash:
        return False
    prey = table.bases[table.roll[table.squads[squad.foe].first]]
    return prey.beaten and prey.shaken and step_of(table, squad) == STEADY


@rule
def takes_orders(table: Table, number: int) -> bool:
    return not (table.bases[table.roll[table.squads[number].first]].beaten or is_carried_away(table, number))


@rule
def pursue_unbidden(table: Table) -> None:
    for place in range(table.victory.armies[1].last if len(table.nerves) > 0 else 0):
        number = table.line[place]
        if is_carried_away(table, number):
            give(table.commands[number], ATTACK, 0)
            table.commands[number].squad = table.squads[number].foe


@rule
def give_ground(table: Table) -> None:
    """After the tests. Contacts are still as the move left them."""
    squads = table.victory.armies[1].last
    for place in range(squads):
        squad, nerve = table.squads[table.line[place]], table.nerves[table.line[place]]
        for entry in range(squad.first, squad.first + squad.count):
            table.bases[table.roll[entry]].shoved = False
        if nerve.taken > nerve.dealt and step_of(table, squad) != STEADY and not _is_dreadful(table, place):
            nerve.gives = _aims_away(table, table.line[place])
    for place in range(squads):
        if table.nerves[table.line[place]].gives:
            table.nerves[table.line[place]].gives = _shove(table, table.line[place], False)
    for place in range(squads):
        number = table.line[place]
        squad, nerve = table.squads[number], table.nerves[number]
        eager = table.commands[number].verb == ATTACK or table.nerves[squad.origin].rash
        if eager and not nerve.gives and step_of(table, squad) == STEADY and _aims_after(table, number):
            nerve.follows = _shove(table, number, True)


@rule
def _is_dreadful(table: Table, place: int) -> bool:
    """A beaten dragon flees by a rule of its own."""
    return table.nerves[table.bases[foremost(table, table.squads[table.line[place]])].origin].dreadful


@rule
def _aims_away(table: Table, number: int) -> bool:
    """Set its step straight back from the enemies who touch it. False if none does, or they are all round it."""
    squad, nerve, dx, dy = table.squads[number], table.nerves[number], 0.0, 0.0
    for entry in range(squad.first, squad.first + squad.count):
        base = table.bases[table.roll[entry]]
        for contact in range(base.first_contact, base.first_contact + base.contacts):
            enemy = table.bases[table.contacts[contact]]
            if enemy.status == FIGHTING:
                dx, dy = dx + base.x - enemy.x, dy + base.y - enemy.y
    ux, uy, inches = toward(0.0, 0.0, dx, dy)
    nerve.back_x, nerve.back_y = ux * table.discipline[0].give, uy * table.discipline[0].give
    return inches > 0.1 and table.discipline[0].give > 0.0


@rule
def _aims_after(table: Table, number: int) -> bool:
    """Set its step to that of an enemy that has given ground before it. False if none has."""
    squad, nerve = table.squads[number], table.nerves[number]
    for entry in range(squad.first, squad.first + squad.count):
        base = table.bases[table.roll[entry]]
        for contact in range(base.first_contact, base.first_contact + base.contacts):
            theirs = table.nerves[table.bases[table.contacts[contact]].squad]
            if theirs.gives:
                nerve.back_x, nerve.back_y = theirs.back_x, theirs.back_y
                return True
    return False


@rule
def _shove(table: Table, number: int, following: bool) -> bool:
    """Each figure takes the step if there is room, the foremost first. Says whether any did."""
    squad, nerve, moved = table.squads[number], table.nerves[number], False
    for entry in range(squad.first, squad.first + squad.count):
        base = table.bases[table.roll[entry]]
        table.keys[table.roll[entry]] = -(base.x * nerve.back_x + base.y * nerve.back_y)
    sort_by(table.roll, table.keys, squad.first, squad.first + squad.count)
    for entry in range(squad.first, squad.first + squad.count):
        index = table.roll[entry]
        base = table.bases[index]
        x, y = base.x + nerve.back_x, base.y + nerve.back_y
        if base.status != FIGHTING or (following and _is_still_fought(table, base)):
            continue
        if is_free(table, index, x, y, base.radius) and is_clear(
            table.land, base.x, base.y, x, y, room_needed(base.radius)
        ):
            shift(table.grid, table.bases, index, x, y)
            base.shoved = moved = True
    return moved


@rule
def _is_still_fought(table: Table, base: Base) -> bool:
    for contact in range(base.first_contact, base.first_contact + base.contacts):
        enemy = table.bases[table.contacts[contact]]
        if enemy.status == FIGHTING and not (enemy.shoved and table.nerves[enemy.squad].gives):
            return True
    return False
