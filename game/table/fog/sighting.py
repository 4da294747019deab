"""Which squads are seen, as each turn begins (T26)."""

from game.table.compass import length
from game.table.compiler.compiling import rule
from game.table.lookout import can_see
from game.table.pieces import DUE, FIGHTING, NOBODY, SPARE, Squad, Table
from game.table.sight import in_cover

CLOSE = 8.0
"""Inches within which those who keep to cover are seen."""
MOST_WATCHING = 64  # squads; in a larger army, an evenly spread sample does the looking
_MOST_EYES = 24  # the same for the figures of one squad


@rule
def find_unseen(table: Table, side: int, by_seen: bool) -> None:
    """Mark which of a side's bases the enemy does not see. With `by_seen`, only enemies who are seen do the looking."""
    clock, memory = table.victory.clock[0], table.memory
    # This is 1 for a squad that is seen. The squads' own marks are kept, since the other side's turn needs them.
    for number in range(clock.squads):
        table.keys[number] = 0.0
    for index in range(len(table.bases)):
        base = table.bases[index]
        lost = table.squads[base.squad].count == 0 and base.status != DUE and base.status != SPARE
        if lost or memory.traces[index].exposed >= clock.turn or clock.over:
            table.keys[base.squad] = 1.0
    army = table.victory.armies[side]
    for place in range(army.first, army.last):
        if table.keys[table.line[place]] == 0.0 and is_spotted(table, table.squads[table.line[place]], by_seen):
            table.keys[table.line[place]] = 1.0
    for index in range(len(table.bases)):
        base = table.bases[index]
        if base.side == side:
            base.unseen = table.keys[base.squad] == 0.0
            # To see a squad is to see that some have left it.
            if base.unseen and table.keys[memory.bases[index].squad] == 1.0:
                memory.bases[index].squad = base.squad


@rule
def is_spotted(table: Table, squad: Squad, by_seen: bool) -> bool:
    enemies = table.victory.armies[1 - squad.side]
    if squad.nearest != NOBODY and _sees(table, table.squads[squad.nearest], squad, by_seen):
        return True
    for place in range(enemies.first, enemies.last, (enemies.last - enemies.first) // MOST_WATCHING + 1):
        if table.line[place] != squad.nearest and _sees(table, table.squads[table.line[place]], squad, by_seen):
            return True
    return False


@rule
def _sees(table: Table, watchers: Squad, squad: Squad, by_seen: bool) -> bool:
    if by_seen and watchers.unseen:
        return False
    inches = table.victory.clock[0].visibility
    if inches > CLOSE and keeps_to_cover(table, squad, watchers.x, watchers.y):
        inches = CLOSE
    if length(watchers.x - squad.x, watchers.y - squad.y) - watchers.extent - squad.extent > inches:
        return False
    for theirs in range(watchers.first, watchers.first + watchers.count, (watchers.count - 1) // _MOST_EYES + 1):
        for ours in range(squad.first, squad.first + squad.count, (squad.count - 1) // _MOST_EYES + 1):
            if can_see(table.land, inches, table.bases[table.roll[theirs]], table.bases[table.roll[ours]]):
                return True
    return False


@rule
def keeps_to_cover(table: Table, squad: Squad, from_x: float, from_y: float) -> bool:
    """Whether all of a squad are in woods or behind a hedge, for one who looks from there, and at most walked."""
    for entry in range(squad.first, squad.first + squad.count):
        base = table.bases[table.roll[entry]]
        if base.status == FIGHTING:
            if base.hurried or not in_cover(table.land, base.x, base.y, base.radius, from_x, from_y):
                return False
    return True
