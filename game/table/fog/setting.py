"""The fog's switch, what each side knows as a battle opens, and a table with only what one side knows."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.core.geometry import Point, bearing, centre
from game.core.keys import Key
from game.core.scenario import Scenario, Squad
from game.core.terrain import CELL, Ground
from game.table.compass import direction
from game.table.compiler.compiling import Floats, columns, rows
from game.table.compiler.plain import plain, run_plainly
from game.table.contacts import refresh_all
from game.table.deployment.ground import places_of, zone_of
from game.table.fog.knowledge import exchange_memories
from game.table.fog.sighting import find_unseen
from game.table.formation import usual_ranks
from game.table.land import has_footing, nearest_footing, onto_table
from game.table.pieces import NOBODY, Base, Memory, Table, Trace
from game.table.pieces import Squad as SquadRecord

FOG = Key("fog", False, "Whether each side knows only what its figures have seen (T26).")

_BLOCKS = 10  # along each edge of the table; each has one hiding place


def no_memory() -> Memory:
    return Memory(rows(Trace, 0), rows(Base, 0), rows(SquadRecord, 0), np.zeros((0, 2)), np.zeros((2, 0), np.int64))


def with_fog(scenario: Scenario, table: Table) -> Table:
    """The table at turn 0. Each side supposes the enemy's squads to be spread through its zone."""
    bases, haunts, land = columns(table.bases), _haunts(scenario, table), plain(table.land)
    bases["unseen"] = True
    # The row to spare is that through which two others change places.
    supposed, first = np.concatenate([bases, bases[:1]]), 0
    supposed["x"], supposed["y"], supposed["fx"], supposed["fy"] = 0.0, 0.0, 0.0, -1.0
    for (side, squad), at in zip(scenario.squads(), _supposed_places(scenario), strict=True):
        own, facing = supposed[first : first + squad.count], bearing(at, centre(zone_of(scenario, 1 - side)))
        radius, first = float(own["radius"][0]), first + squad.count
        places = places_of(at, round(facing), squad.count, usual_ranks(squad.count), radius)
        own["x"], own["y"] = np.array([nearest_footing(land, *onto_table(land, *p, radius), radius) for p in places]).T
        own["fx"], own["fy"] = direction(round(facing) % 360)
    searched = np.zeros((2, len(haunts)), np.int64)
    memory = Memory(rows(Trace, len(bases)), supposed, rows(SquadRecord, len(table.squads)), haunts, searched)
    run_plainly(refresh_all, table)
    return table._replace(memory=memory)


def believe(table: Table, figures: NDArray[Any], remembered: NDArray[Any], side: int) -> None:
    """Make what a side supposes the truth, and leave no trace of what was."""
    run_plainly(exchange_memories, table, figures, remembered, side)
    clock, memory, bases = table.victory.clock[0], table.memory, columns(table.bases)
    traces, own = columns(memory.traces), bases["side"] == side
    supposed = traces["exchanged"].copy()
    clock.believing, clock.figure_turns, traces["exchanged"] = False, 0, False
    columns(memory.bases)[:], remembered[:] = np.concatenate([bases, bases[:1]]), np.concatenate([figures, figures[:1]])
    squads = columns(table.squads)[: clock.squads]
    absent = (squads["side"] != side) & (squads["count"] == 0)
    for name, blank in {"banner_x": 0, "banner_y": 0, "fx": 0, "fy": -1, "ranks": 2, "balked": False}.items():
        squads[name][absent] = blank
    columns(memory.squads)[:], memory.searched[1 - side] = columns(table.squads), 0
    traces["exposed"][supposed] = 0
    traces["seen"][own], traces["x"][own], traces["y"][own] = clock.turn, bases["x"][own], bases["y"][own]
    if len(errands := columns(table.victory.errands)):
        errands["torch"][supposed], errands["sallied"][supposed] = NOBODY, True
    # Whether it is seen by an enemy whom it cannot see is a thing that a side does not know.
    if clock.turn:
        run_plainly(_look_back, table, side)


def _look_back(table: Table, side: int) -> None:
    find_unseen(table, side, True)
    refresh_all(table)


@lru_cache(maxsize=8)
def without_secrets(scenario: Scenario, side: int) -> Scenario:
    """A scenario as one side may read it: the enemy's list is there, but neither its places nor its plans."""
    places = [at for (owner, _), at in zip(scenario.squads(), _supposed_places(scenario), strict=True) if owner != side]
    enemy = scenario.sides[1 - side]
    squads = tuple(_listed(squad, at) for squad, at in zip(enemy.squads, places, strict=True))
    sides = scenario.sides[side], replace(enemy, squads=squads)
    return replace(scenario, sides=(sides[side], sides[1 - side]))


def _listed(squad: Squad, at: Point) -> Squad:
    return replace(squad, at=squad.at and at, facing=None, ranks=None, plan="free", post="", until=0)


def _supposed_places(scenario: Scenario) -> list[Point]:
    places = []
    for number, side in enumerate(scenario.sides):
        xs, ys = zip(*zone_of(scenario, number), strict=True)
        width, height = max(xs) - min(xs), max(ys) - min(ys)
        for nth in range(len(side.squads)):
            along = (nth + 1) / (len(side.squads) + 1)
            across, down = (along, 0.5) if width > height else (0.5, along)
            places.append((min(xs) + width * across, min(ys) + height * down))
    return places


def _haunts(scenario: Scenario, table: Table) -> Floats:
    """A place in each block of the table: among its trees if it has any, and otherwise at its middle."""
    terrain, land, found = scenario.terrain, plain(table.land), []
    width, height = terrain.width / _BLOCKS, terrain.height / _BLOCKS
    for column, row in np.ndindex(_BLOCKS, _BLOCKS):
        x, y = (column + 0.5) * width, (row + 0.5) * height
        top, left = int(row * height / CELL), int(column * width / CELL)
        block = terrain.ground[top : int((row + 1) * height / CELL), left : int((column + 1) * width / CELL)]
        if len(trees := np.argwhere(block == Ground.WOODS)):
            down, across = trees[len(trees) // 2].tolist()
            x, y = (left + across + 0.5) * CELL, (top + down + 0.5) * CELL
        if has_footing(land, x, y, 0.5):
            found.append((x, y))
    return np.array(found or [(terrain.width / 2, terrain.height / 2)], float)
