"""What a side knows of the enemy: the truth for a squad that it sees, and a memory of any other.

A doctrine gives its orders while the memories stand in the table in place of the truth, so it can read nothing else.
A battle with no fog has no room for memories, and pays nothing.
"""

from typing import Any

from game.table.compiler.compiling import Rows, copy_row, rule
from game.table.contacts import refresh
from game.table.formation import files_of
from game.table.movement.banners import raise_banner
from game.table.neighbours.nearest import find_nearest
from game.table.neighbours.strips import register
from game.table.pieces import Table


@rule
def expose(table: Table, index: int) -> None:
    """A figure has shot or fought, so that its squad is seen until the end of the next turn (T26)."""
    if len(table.memory.traces) > 0:
        table.memory.traces[index].exposed = table.victory.clock[0].turn + 1


@rule
def remember(table: Table, figures: Rows[Any], remembered: Rows[Any]) -> None:
    """Note all who are in sight, before they move. `figures` is the ruleset's row for each base."""
    memory = table.memory
    for index in range(len(memory.traces)):
        base, trace = table.bases[index], memory.traces[index]
        # A horse that an unseen rider has just turned loose is not marked as unseen yet.
        if not (base.unseen or table.squads[base.squad].unseen):
            trace.seen, trace.x, trace.y = table.victory.clock[0].turn, base.x, base.y
            copy_row(memory.bases, index, table.bases, index)
            copy_row(remembered, index, figures, index)


@rule
def exchange_memories(table: Table, figures: Rows[Any], remembered: Rows[Any], side: int) -> None:
    """Put what a side remembers in place of the truth. A second call puts the truth back."""
    if len(table.memory.traces) > 0:
        exchange_bases(table, side)
        for index in range(len(table.memory.traces)):
            if table.memory.traces[index].exchanged:
                _exchange(figures, remembered, index)


@rule
def exchange_bases(table: Table, side: int) -> None:
    """The table's own part of `exchange_memories`."""
    memory, clock, changed = table.memory, table.victory.clock[0], False
    clock.believing = not clock.believing
    for index in range(len(memory.traces)):
        trace = memory.traces[index]
        if clock.believing:
            trace.exchanged = table.bases[index].unseen and table.bases[index].side != side
        if trace.exchanged:
            _exchange(table.bases, memory.bases, index)
            table.bases[index].unseen = changed = True
            register(table.grid, table.bases[index], index)
    for number in range(clock.squads if changed else 0):
        if clock.believing:
            copy_row(memory.squads, number, table.squads, number)
        else:
            copy_row(table.squads, number, memory.squads, number)
    if changed or clock.stale:
        refresh(table)
    else:
        # Only who counts as the nearest enemy hangs on whether the table is believed.
        find_nearest(table)
    for number in range(clock.squads if changed and clock.believing else 0):
        squad = table.squads[number]
        if squad.unseen and squad.side != side:
            first = table.bases[table.roll[squad.first]]
            squad.fx, squad.fy, squad.balked = first.fx, first.fy, False
            squad.ranks = files_of(squad.count, 6 + squad.count // 8)
            raise_banner(table.land, table.bases, table.roll, squad)


@rule
def _exchange(truth: Rows[Any], memories: Rows[Any], row: int) -> None:
    spare = len(memories) - 1
    copy_row(memories, spare, truth, row)
    copy_row(truth, row, memories, row)
    copy_row(memories, row, memories, spare)
