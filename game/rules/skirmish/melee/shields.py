"""Before any blow is rolled: whom each shield is turned to (S5)."""

from game.rules.skirmish.field import LENT, SHIELD, Field, jot
from game.rules.skirmish.horses import helpless
from game.rules.skirmish.melee.modifiers import modifier
from game.rules.skirmish.state import Arc, Blow, Mark
from game.table.compiler.compiling import rule
from game.table.contacts import gap
from game.table.neighbours.searching import gather_round
from game.table.pieces import FIGHTING, NOBODY, Table


@rule
def lend_shields(table: Table, field: Field, number: int) -> None:
    """Each bearer of a squad covers one friend of its ward who is fighting, in place of his own attack (S5)."""
    squad, command, reach = table.squads[number], table.commands[number], field.laws[0].melee_bearer_reach
    if command.verb != SHIELD:
        return
    for entry in range(squad.first, squad.first + squad.count):
        index = table.roll[entry]
        base, bearer, bout = table.bases[index], field.fighters[index], field.bouts[index]
        if base.status != FIGHTING or field.kits[bearer.kit].shield == 0 or bout.spent or helpless(bearer):
            continue
        for nth in range(gather_round(table.grid, table.bases, base.side, base.x, base.y, base.radius + reach)):
            ward = table.grid.near[nth]
            friend = table.bases[ward]
            if friend.status != FIGHTING or friend.squad != command.squad or friend.contacts == 0:
                continue
            if gap(base, friend) <= reach + 1e-9 and field.bouts[ward].bearer == NOBODY:
                field.bouts[ward].bearer = index
                bout.spent = bout.lending = True
                jot(field, LENT, index).other = ward
                break


@rule
def turn_shields(field: Field, first: int) -> None:
    """Turn each shield to its most dangerous attacker among the blows from `first` on, and a bearer's to the next."""
    last = field.ledgers[0].blows
    for own in (True, False):
        for row in range(first, last):
            field.bouts[field.blows[row].victim].danger = -1e9
        for row in range(first, last):
            blow = field.blows[row]
            bout = field.bouts[blow.victim]
            if own:
                free = field.kits[blow.victim_kit].shield > 0 and not bout.lending and not bout.guarding
            else:
                free = bout.bearer != NOBODY and blow.attacker != bout.guard
            if free and _blockable(blow) and not field.fighters[blow.attacker].stunned and _danger(blow) > bout.danger:
                bout.danger = _danger(blow)
                bout.guard = blow.attacker if own else bout.guard
                bout.second_guard = bout.second_guard if own else blow.attacker
    for row in range(first, last):
        blow = field.blows[row]
        bout, blow.guard = field.bouts[blow.victim], 0
        if blow.attacker == bout.guard and not bout.lending:
            blow.guard = field.kits[blow.victim_kit].shield
            bout.guarding = True
        elif blow.attacker == bout.second_guard:
            blow.guard = field.kits[field.fighters[bout.bearer].kit].shield


@rule
def _blockable(blow: Blow) -> bool:
    return blow.mark == Mark.FIGURE and blow.arc != Arc.REAR


@rule
def _danger(blow: Blow) -> float:
    """Of two equal blows, the one that comes first is the more dangerous."""
    return modifier(blow) - blow.shield + 0.001 * blow.range
