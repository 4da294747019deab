"""The scenario inside a record: storing it, and getting it back."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.core.scenario import Scenario
from game.core.terrain import Terrain
from game.record.format import StoredScenario, StoredTerrain
from game.record.own_maps import stored_map


def store_scenario(scenario: Scenario) -> StoredScenario:
    land = scenario.terrain
    rows, columns = land.ground.shape
    elevation = np.broadcast_to(land.elevation, land.ground.shape)
    stored = StoredTerrain(land.width, land.height, rows, columns, _runs(land.ground), _runs(elevation), land.zones)
    return vars(scenario) | {"terrain": stored, "map": stored_map(scenario)}


def stored_scenario(stored: StoredScenario) -> Scenario:
    """The scenario that was stored. Its terrain must have passed `checks.check_opening`."""
    land: StoredTerrain = stored["terrain"]
    ground, elevation = (_raster(runs, land.rows, land.columns) for runs in (land.ground, land.elevation))
    terrain = Terrain(land.width, land.height, ground.astype(np.uint8), elevation, land.zones)
    held: dict[str, Any] = stored | {"terrain": terrain}
    return Scenario(**held)


def _runs(raster: NDArray[Any]) -> tuple[tuple[int, int], ...]:
    cells = raster.ravel()
    starts = np.flatnonzero(np.concatenate(([True], cells[1:] != cells[:-1])))
    return tuple(zip(cells[starts].tolist(), np.diff(starts, append=cells.size).tolist(), strict=True))


def _raster(runs: Sequence[tuple[int, int]], rows: int, columns: int) -> NDArray[np.int8]:
    values, lengths = zip(*runs, strict=True)
    return np.repeat(np.array(values, np.int8), lengths).reshape(rows, columns)
