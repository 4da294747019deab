"""The places in an objective's area on which a base could stand."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from game.core.geometry import Point
from game.core.terrain import CELL, Terrain
from game.table.compiler.compiling import Floats
from game.table.deployment.ground import in_zone
from game.table.land import has_footing
from game.table.surveying import plain_survey

_FEW, _MANY = 600, 20_000  # points tried, at first and where those find no footing
_SPOTS, _FOOT = 49, 0.5


@lru_cache(maxsize=64)
def places_in(terrain: Terrain, zone: str, radius: float, afloat: bool, tries: int = _FEW) -> tuple[Point, ...]:
    """Points of a grid over the area on which such a base could stand."""
    outline, land = terrain.zones[zone], plain_survey(terrain, afloat)
    xs, ys = zip(*outline, strict=True)
    left, top = max(min(xs), radius), max(min(ys), radius)
    width, height = min(max(xs), terrain.width - radius) - left, min(max(ys), terrain.height - radius) - top
    for most in (tries, _MANY) if width > 0 and height > 0 else ():
        pitch = max(math.sqrt(width * height / most), CELL if most == tries else CELL / 2)
        across, down = math.ceil(width / pitch), math.ceil(height / pitch)
        xs = tuple(left + (nth + 0.5) * width / across for nth in range(across))
        grid = ((x, top + (nth + 0.5) * height / down) for x in xs for nth in range(down))
        if places := tuple(at for at in grid if has_footing(land, *at, radius) and in_zone(outline, at)):
            return places
    return ()


def spots_for(terrain: Terrain, zones: Sequence[str]) -> Floats:
    """[goal, nth, x or y]: a few places in each area for a squad to make for. Unused entries are negative."""
    spots = np.full((len(zones), 2 * _SPOTS, 2), -1.0)
    for row, zone in zip(spots, zones, strict=True):
        if places := zone and places_in(terrain, zone, _FOOT, False, _SPOTS):
            kept = places[:: math.ceil(len(places) / len(row))]
            row[: len(kept)] = kept
    return spots
