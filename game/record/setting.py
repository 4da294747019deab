"""The scenario inside a record: storing it, getting it back, and fitting it to today's rules."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.core.faults import BadInput, Fault
from game.core.keys import Key, Value
from game.core.ruleset import Ruleset
from game.core.scenario import Scenario, Squad, Tables
from game.core.terrain import Terrain
from game.record.format import StoredScenario, StoredTerrain


def store_scenario(scenario: Scenario) -> StoredScenario:
    land = scenario.terrain
    rows, columns = land.ground.shape
    elevation = np.broadcast_to(land.elevation, land.ground.shape)
    stored = StoredTerrain(land.width, land.height, rows, columns, _runs(land.ground), _runs(elevation), land.zones)
    return vars(scenario) | {"terrain": stored}


def stored_scenario(stored: StoredScenario) -> Scenario:
    """The scenario that was stored. Its terrain must have passed `checks.check_opening`."""
    land: StoredTerrain = stored["terrain"]
    ground, elevation = (_raster(runs, land.rows, land.columns) for runs in (land.ground, land.elevation))
    terrain = Terrain(land.width, land.height, ground.astype(np.uint8), elevation, land.zones)
    held: dict[str, Any] = stored | {"terrain": terrain}
    return Scenario(**held)


def fitted(scenario: Scenario, ruleset: Ruleset) -> Scenario:
    """The scenario, checked by today's rules. A table, switch or key that is newer than it takes its default.

    Raises BadInput if the rules cannot use it.
    """
    tables = _filled(scenario.tables, ruleset.tables(), "tables")
    if faults := ruleset.check_tables(tables):
        raise BadInput(Fault(faults[0].message, f"tables.{faults[0].place}"))
    keys = ruleset.squad_keys(tables)
    first, second = (
        replace(side, squads=tuple(_mustered(squad, keys, ruleset, tables) for squad in side.squads))
        for side in scenario.sides
    )
    rulings = _read(scenario.rulings, ruleset.switches(), "rulings")
    return replace(scenario, tables=tables, rulings=rulings, sides=(first, second))


def _runs(raster: NDArray[Any]) -> tuple[tuple[int, int], ...]:
    cells = raster.ravel()
    starts = np.flatnonzero(np.concatenate(([True], cells[1:] != cells[:-1])))
    return tuple(zip(cells[starts].tolist(), np.diff(starts, append=cells.size).tolist(), strict=True))


def _raster(runs: Sequence[tuple[int, int]], rows: int, columns: int) -> NDArray[np.int8]:
    values, lengths = zip(*runs, strict=True)
    return np.repeat(np.array(values, np.int8), lengths).reshape(rows, columns)


def _filled(stored: object, today: Tables, place: str) -> Tables:
    if not isinstance(stored, Mapping):
        raise BadInput(Fault("this should be a table.", place))
    # The stored keys stay first and in order, since a state may count on their positions.
    tables = dict(stored)
    for name, value in today.items():
        if name not in tables:
            tables[name] = value
        elif isinstance(value, Mapping):
            tables[name] = _filled(tables[name], value, f"{place}.{name}")
    return tables


def _mustered(squad: Squad, keys: Sequence[Key], ruleset: Ruleset, tables: Tables) -> Squad:
    values = _read(squad.keys, keys, squad.name)
    ruleset.muster(values, tables)
    return replace(squad, keys=values)


def _read(stored: Mapping[str, Value], keys: Sequence[Key], place: str) -> dict[str, Value]:
    try:
        return {
            key.name: key.default if stored.get(key.name, key.default) == key.default else key.read(stored[key.name])
            for key in keys
        }
    except ValueError as error:
        raise BadInput(Fault(str(error), place)) from None
