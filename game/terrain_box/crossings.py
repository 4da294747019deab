"""Bridges and fords: those that a road or a track brings with it, and those that are dropped on a river."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from game.core.geometry import Point, bearing, distance
from game.terrain_box.features import Feature, feature, nearest_on, upright
from game.terrain_box.landscape import Landscape

_LANDING = 1.7  # inches of a crossing that lie on each bank
_LEAST_SINE = 0.45  # a road that meets a river at a flatter angle is carried square across it
_REACH = 3.0  # inches from a bank within which a dropped crossing finds the river


def crossings(land: Landscape) -> list[Feature]:
    """Every bridge and ford. One that was put down by hand takes the place of a road's own."""
    found = land.of("bridge", "ford")
    for way in land.of("road", "track"):
        for river in land.of("river"):
            for at, along, flow in _meetings(way, river):
                if land.holds(at) and not any(distance(at, other.at) < other.size[1] for other in found):
                    found.append(_carrying(way, river, at, along, flow))
    return found


def spanning(crossing: Feature, land: Landscape) -> Feature:
    """A bridge or a ford, set square across the river that it is near. Anything else is left as it is."""
    if crossing.kind not in ("bridge", "ford") or crossing.drawn:
        return crossing
    for river in land.of("river", "stream"):
        if river.covers(crossing.at, _REACH):
            at, n = nearest_on(river.trace, crossing.at)
            facing = upright(round(bearing(*river.trace[n : n + 2])))
            length = river.size[0] + 2 * _LANDING * (1 if crossing.kind == "bridge" else 2)
            return replace(crossing.through([at]), facing=facing).sized(length, crossing.size[1])
    return crossing


def _carrying(way: Feature, river: Feature, at: Point, along: float, flow: float) -> Feature:
    if abs(math.sin(math.radians(along - flow))) < _LEAST_SINE:
        along = flow + 90
    slant = math.radians(along - flow)
    kind, breadth = ("bridge", way.size[0] + 1) if way.kind == "road" else ("ford", way.size[0] + 5.5)
    length = (river.size[0] + breadth * abs(math.cos(slant))) / abs(math.sin(slant))
    length += 2 * _LANDING * (1 if kind == "bridge" else 2)
    return feature(kind, at, facing=upright(round(along) - 90)).sized(length, breadth)


def _meetings(way: Feature, river: Feature) -> Iterator[tuple[Point, float, float]]:
    """Where two lines cross, and the bearing of each there."""
    first, second = np.array(way.trace) @ (1, 1j), np.array(river.trace) @ (1, 1j)
    runs, flows, apart = np.diff(first)[:, None], np.diff(second)[None, :], second[None, :-1] - first[:-1, None]
    with np.errstate(divide="ignore", invalid="ignore"):
        parts = [(apart.conj() * other).imag / (runs.conj() * flows).imag for other in (flows, runs)]
    meet = np.all([(part > -1e-6) & (part < 1 + 1e-6) for part in parts], axis=0)
    for n, m in np.argwhere(meet).tolist():
        at = complex(first[n] + parts[0][n, m] * runs[n, 0])
        yield (at.real, at.imag), bearing(*way.trace[n : n + 2]), bearing(*river.trace[m : m + 2])
