"""Where the houses of a village stand."""

import math
import random
from collections.abc import Iterator
from itertools import pairwise

from game.core.geometry import distance
from game.terrain_box.features import Feature, feature, nearest_on, upright
from game.terrain_box.landscape import Landscape

_LANE = 2.2  # inches between houses, so that a horse can pass
_VERGE = 0.6
_RING = 9.0  # inches from one ring of houses to the next
_MOST_HOUSES = 40
_DWELLINGS = ("cottage", "cottage", "cottage", "hut", "hut", "house", "barn")
_DESERT_DWELLINGS = ("dome", "dome", "tent", "hut")
_IN_THE_WAY = ("river", "stream", "road", "track", "pond", "crags", "bridge", "hedge", "wall", "palisade", "ruin")


def houses(village: Feature, land: Landscape) -> list[Feature]:
    """They stand round its green, and keep off roads, water, other buildings and the table's edge."""
    dice = random.Random(village.seed)
    near = [each for each in land.features if each.kind in _IN_THE_WAY or each.form == "building"]
    reach = math.hypot(*village.size) / 2 + 4
    near = [each for each in near if each.covers(village.at) or _gap(each, village) < reach]
    built: list[Feature] = []
    for across, down in _sites(village, dice):
        facing = village.facing + round(math.degrees(math.atan2(-across, down)) / 22.5) * 22.5
        kind = dice.choice(_DESERT_DWELLINGS if land.cloth == "red-sand" else _DWELLINGS)
        house = feature(kind, village.place(across, down), facing=upright(facing)).scaled(0.9)
        if len(built) < _MOST_HOUSES and _has_room(house, land, [*near, *built]):
            built.append(house)
    well = feature("well", village.place(1.5, -1))
    return [*built, well] if _has_room(well, land, [*near, *built]) else built


def _sites(village: Feature, dice: random.Random) -> Iterator[tuple[float, float]]:
    """Places about an inch apart, round ovals from the outermost in."""
    across, down = (length / 2 - 2 for length in village.size)
    while min(across, down) >= 3:
        count, start = min(round(3 * (across + down)), 120), math.tau * dice.random()
        for turn in (start + math.tau * n / count for n in range(count)):
            yield across * math.cos(turn), down * math.sin(turn)
        across, down = across - _RING, down - _RING


def _gap(other: Feature, piece: Feature) -> float:
    return distance(nearest_on(other.trace, piece.at)[0], piece.at) - other.open_ended * other.size[0] / 2


def _has_room(house: Feature, land: Landscape, others: list[Feature]) -> bool:
    if not all(map(land.holds, house.corners)):
        return False
    for other in reversed(others):
        margin = _LANE if other.form in ("building", "fence") else _VERGE
        if other.covers(house.at):
            return False
        if _gap(other, house) < math.hypot(*house.size) / 2 + margin and _touches(house, other, margin):
            return False
    return True


def _touches(house: Feature, other: Feature, margin: float) -> bool:
    margin += other.open_ended * other.size[0] / 2
    middles = [((ax + bx) / 2, (ay + by) / 2) for (ax, ay), (bx, by) in pairwise(house.trace)]
    pairs = [(other, point) for point in (*house.corners, *middles)]
    pairs += [(house, point) for point in other.trace] if other.form == "building" else []
    return any(distance(nearest_on(piece.trace, point)[0], point) < margin for piece, point in pairs)
