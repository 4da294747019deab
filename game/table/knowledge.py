"""What a side knows of the enemy: the truth for a squad that it sees, and a memory of any other.

A doctrine gives its orders while the memories stand in the table in place of the truth, so it can read nothing else.
A battle in which both sides see everything has no room for memories, and pays nothing.
"""

from typing import Any

import numpy as np

from game.table.compiler.compiling import Rows, copy_row, rows, rule
from game.table.contacts import refresh_all
from game.table.pieces import Base, Memory, Squad, Table


def new_memory(bases: int, squads: int) -> Memory:
    """Each array of records has a row to spare, through which two others change places."""
    flags = np.zeros(bases, np.int64), np.zeros(squads, np.int64)
    return Memory(*flags, rows(Base, bases + 1), rows(Squad, squads + 1))


@rule
def lose_sight_of(table: Table, figures: Rows[Any], remembered: Rows[Any], number: int) -> None:
    """From now on its enemies know a squad as it is at this moment. `figures` is the ruleset's row for each base."""
    memory, turn = table.memory, table.victory.clock[0].turn
    memory.squad_seen[number] = turn + 1
    copy_row(memory.squads, number, table.squads, number)
    for index in range(len(table.bases)):
        if table.bases[index].squad == number:
            memory.base_seen[index] = turn + 1
            copy_row(memory.bases, index, table.bases, index)
            copy_row(remembered, index, figures, index)


@rule
def exchange_memories(table: Table, figures: Rows[Any], remembered: Rows[Any], side: int) -> None:
    """Put what a side remembers in place of the truth. A second call puts the truth back."""
    memory = table.memory
    if len(memory.base_seen) == 0:
        return
    for number in range(len(memory.squad_seen)):
        if memory.squad_seen[number] > 0 and table.squads[number].side != side:
            _exchange(table.squads, memory.squads, number)
    for index in range(len(memory.base_seen)):
        if memory.base_seen[index] > 0 and table.bases[index].side != side:
            _exchange(table.bases, memory.bases, index)
            _exchange(figures, remembered, index)
    refresh_all(table)


@rule
def _exchange(truth: Rows[Any], memories: Rows[Any], row: int) -> None:
    spare = len(memories) - 1
    copy_row(memories, spare, truth, row)
    copy_row(truth, row, memories, row)
    copy_row(memories, row, memories, spare)
