"""Squads whose figures can no longer keep together: some mounted and some on foot, or some in flight."""

from game.rules.skirmish.field import PARTED, Field, jot
from game.rules.skirmish.state import Fighter, Kit
from game.table.commands import give
from game.table.compiler.compiling import copy_row, rule
from game.table.pieces import FIGHTING, HOLD, NOBODY, STAND, Table

RIDING, ON_FOOT, RETREATING = 0, 1, 2


@rule
def _state(fighter: Fighter, kit: Kit) -> int:
    return RETREATING if fighter.retreating else RIDING if kit.mounted else ON_FOOT


@rule
def part_company(table: Table, field: Field, number: int, state: int) -> None:
    """Move a squad's figures in that state to a detachment, so that the rest need not keep to their pace."""
    squad, host = table.squads[number], NOBODY
    for entry in range(squad.first, squad.first + squad.count):
        index = table.roll[entry]
        base, fighter = table.bases[index], field.fighters[index]
        if base.status != FIGHTING or _state(fighter, field.kits[fighter.kit]) != state:
            continue
        if host == NOBODY:
            host = _detachment(table, field, number, index, state)
            if host == NOBODY:
                return
            jot(field, PARTED, index)
        base.squad = host


@rule
def _detachment(table: Table, field: Field, number: int, index: int, state: int) -> int:
    """A sister squad close by whose figures are in this state; or else a new one, if the table has room."""
    clock, parent, base = table.victory.clock[0], table.squads[number], table.bases[index]
    host, ordinal = clock.squads, 1
    for other in range(clock.squads):
        sister = table.squads[other]
        if sister.origin != parent.origin:
            continue
        ordinal = max(ordinal, sister.ordinal)
        if other != number and sister.count > 0 and state != RETREATING:
            leader = field.fighters[table.roll[sister.first]]
            near = abs(sister.x - base.x) + abs(sister.y - base.y) < 12.0 + sister.extent
            if near and table.bases[table.roll[sister.first]].squad == other:
                if _state(leader, field.kits[leader.kit]) == state:
                    return other
    if host == len(table.squads):
        return NOBODY
    clock.squads += 1
    squad = table.squads[host]
    squad.side, squad.origin, squad.ordinal, squad.arrives = parent.side, parent.origin, ordinal + 1, parent.arrives
    squad.banner_x, squad.banner_y, squad.fx, squad.fy = base.x, base.y, base.fx, base.fy
    squad.ranks, squad.count, squad.motion = 1, 0, STAND
    give(table.commands[host], HOLD, 0)
    table.commands[host].delegated = table.commands[number].delegated
    if len(table.briefs) > 0:
        copy_row(table.briefs, host, table.briefs, number)
        table.briefs[host].mustered = 1
    return host
