"""Laying a battlefield from a seed and a kind of country.

Twin armies are drawn up as mirror images, so whatever lies between them comes in mirrored pairs, and neither end is
the better. Roads, crops and the flanks, which seldom sway a battle, are freer, so that the table looks no ink blot.
A way runs from end to end and nothing is laid on it, so the table can always be crossed.
"""

import math
import random
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from game.core.geometry import Point
from game.terrain_box.features import Feature, box_zone, feature
from game.terrain_box.landscape import USUAL_TABLE, Landscape, ends, table_size
from game.terrain_box.noise import Field
from game.terrain_box.shapes import Shapes

MIDDLE = "middle"
CAMPS = ("west camp", "east camp")

_TRIES = 60
_LANE = 2.5  # inches left clear between pieces
_CAMP = 6
_STRAY = 8  # inches by which a twin might be out of place, on the very flank
_OFF = 4  # inches by which a road or a river runs off the table
_REACH = 6


class _Table:
    """The pieces so far, and the room that they leave."""

    def __init__(self, width: int, height: int, dice: random.Random) -> None:
        self.width, self.height, self.dice = width, height, dice
        self.middle = width / 2, height / 2
        self.cloth = "grass"
        self.features: list[Feature] = []
        self.scale = min(max(math.sqrt(width * height / math.prod(USUAL_TABLE)), 0.6), 1.25)
        """Of the pieces: a small table has smaller ones, and a large one more."""
        self._shapes = Shapes("", width, height)
        self._taken = np.full(self._shapes.x.shape, -float(_REACH))
        self._ends = ends(width, height)
        self.front = self._ends[0].points[1][0]
        """How far from its edge of the table a side's zone reaches."""
        for zone in self._ends:
            self.put(zone, shrink=2)

    def put(self, piece: Feature, shrink: float = 0.0) -> None:
        """`shrink` lets other pieces come that much nearer."""
        self.features.append(piece)
        self.keep_clear(piece, shrink)

    def keep_clear(self, piece: Feature, shrink: float = 0.0) -> None:
        self._taken = np.maximum(self._taken, self._depth(piece) - shrink)

    def seed(self) -> int:
        return self.dice.randrange(1, 10_000)

    def road(self, kind: str = "road", straight: float = 5) -> Feature:
        """From end to end, and level for so many inches either side of the middle."""
        (x, y), swing = self.middle, self.height * 0.11
        bends = [(along, y + self.dice.uniform(-swing, swing)) for along in (-_OFF, (x - straight) * 0.45)]
        west = [*bends, (x - straight, y)]
        east = [(self.width - along, self.height - down) for along, down in reversed(west)]
        self.put(road := feature(kind, *west, *east), shrink=1.5)
        return road

    def north_to_south(self, kind: str, swing: float) -> Feature:
        """Nearly straight between the armies, and winding on the flanks."""
        x, dice = self.middle[0], self.dice
        north, south = dice.choice((-1, 1)), dice.choice((-1, 1))
        sways = {-0.1: -north, 0.08: north * 0.8, 0.24: -north * 0.3, 0.42: north * 0.12}
        sways |= {0.58: -north * 0.12, 0.76: -south * 0.3, 0.92: south * 0.8, 1.1: -south}
        course = ((x + sway * swing * dice.uniform(0.6, 1), down * self.height) for down, sway in sways.items())
        return feature(kind, *course)

    def scatter(self, kind: str, pairs: float, size: float = 1.0) -> list[Feature]:
        """About so many pairs on the usual table, where there is room."""
        return self._lay(kind, pairs, size, self._paired)

    def flank(self, kind: str, count: float, size: float = 1.0) -> list[Feature]:
        """Single pieces, along the northern and southern edges."""
        return self._lay(kind, count, size, self._on_an_edge)

    def astride(self, kind: str, chance: float, size: float = 1.0) -> list[Feature]:
        """A single piece, half way between the ends."""
        return self._lay(kind, chance, size, self._half_way)

    def camps(self) -> None:
        """On a flank of each half, as far out as there is room."""
        flank, taken = self.dice.choice((0, 1)), np.maximum(self._taken, self._taken[:, ::-1])
        spots = [(x, y) for y in range(3, self.height // 2) for x in range(1, self.width // 2 - _CAMP - 3)]
        spots = [(x, y if flank else self.height - _CAMP - y) for x, y in spots]

        def crowding(spot: tuple[int, int]) -> float:
            x, y = spot
            astray = abs(x - self.front - 2) + min(y, self.height - _CAMP - y)
            return 20 * max(float(taken[y : y + _CAMP + 1, x : x + _CAMP + 1].max()), -0.5) + astray

        x, y = min(spots, key=crowding)
        camp = box_zone(CAMPS[0], x, y, x + _CAMP, y + _CAMP)
        self.put(camp, shrink=1.5)
        self.put(replace(self.twin(camp), name=CAMPS[1]), shrink=1.5)

    def _lay(self, kind: str, count: float, size: float, site: Callable[[Feature], list[Feature]]) -> list[Feature]:
        """A piece that finds no room is tried smaller."""
        laid: list[Feature] = []
        wanted = count * self.width * self.height / math.prod(USUAL_TABLE) / self.scale**2
        for _ in range(int(wanted + self.dice.random())):
            tries = (site(self._piece(kind, size * (1 - 0.4 * n / _TRIES))) for n in range(_TRIES))
            for piece in next((pieces for pieces in tries if self.has_room(*pieces)), ()):
                self.put(piece)
                laid.append(piece)
        return laid

    def _piece(self, kind: str, size: float) -> Feature:
        dice, piece = self.dice, feature(kind, (0, 0), seed=self.seed())
        if piece.form == "building":
            return piece.turned(piece.step * dice.randint(-2, 2))
        across, down = (length * size * self.scale * dice.uniform(0.85, 1.2) for length in piece.size)
        if piece.form == "plot":  # its walls or hedges follow the squares
            return piece.sized(2 * round(across / 2), 2 * round(down / 2)).turned(90 * dice.randrange(4))
        return piece.sized(across, down).turned(piece.step * dice.randrange(48))

    def _paired(self, piece: Feature) -> list[Feature]:
        dice = self.dice
        piece = piece.moved(dice.randint(5, self.width // 2), dice.randint(5, self.height - 5))
        twin = self.twin(piece)
        stray = self._stray(piece)
        if piece.form == "patch" and stray:
            twin = replace(twin, seed=self.seed()).turned(piece.step * dice.randint(-2 * stray, 2 * stray))
        return [piece, twin.moved(dice.randint(-stray, stray), dice.randint(-stray, stray))]

    def _on_an_edge(self, piece: Feature) -> list[Feature]:
        dice = self.dice
        if piece.form == "patch":
            piece = replace(piece, facing=piece.step * dice.randint(-3, 3) % 360)
        inset = dice.randint(-1, 3) if piece.form == "patch" else round(max(y for _, y in piece.trace)) + 2
        return [piece.moved(dice.randint(0, self.width), dice.choice((inset, self.height - inset)))]

    def _half_way(self, piece: Feature) -> list[Feature]:
        facing = 0 if piece.form == "building" else self.dice.choice((0, 180))
        piece = replace(piece, facing=facing).moved(self.width / 2, self.dice.randint(5, self.height - 5))
        return [piece if self._stray(piece) else replace(piece, seed=0)]

    def _stray(self, piece: Feature) -> int:
        """The inches by which it may break the symmetry: the more, the farther it is from the thick of the fight."""
        return round(_STRAY * max(abs(2 * piece.at[1] / self.height - 1) - 0.35, 0))

    def has_room(self, *pieces: Feature) -> bool:
        """Whether each would have a lane all round."""
        if not all(map(self._may_fit, pieces)):
            return False
        taken = self._taken
        for depth in map(self._depth, pieces):
            if taken[depth > 0].max(initial=-_REACH) >= -_LANE:
                return False
            taken = np.maximum(taken, depth)
        return True

    def _may_fit(self, piece: Feature) -> bool:
        """Its edge alone rules out most places, and is far quicker to try."""
        xs, ys = np.array([*piece.trace, piece.at]).T
        if piece.form != "patch" and not (
            min(xs.min(), ys.min()) >= 2 and ys.max() <= self.height - 2 and xs.max() <= self.width - 2
        ):
            return False
        edge = np.clip(ys.round().astype(int), 0, self.height), np.clip(xs.round().astype(int), 0, self.width)
        return bool(self._taken[edge].max() < 0.7 - _LANE)

    def twin(self, piece: Feature) -> Feature:
        twin = replace(piece.through([(self.width - x, y) for x, y in piece.points]), facing=-piece.facing % 360)
        return replace(twin, seed=self.seed() if piece.kind == "field" else -piece.seed)

    def _depth(self, piece: Feature) -> Field:
        if piece.open_ended:
            return piece.size[0] / 2 - self._shapes.distance(np.array(piece.trace), 2 * _REACH)
        return self._shapes.within(np.array(piece.trace), _REACH + 2)


def _hedge(table: _Table, fields: list[Feature]) -> None:
    """A hedge along two sides of each."""
    for field in fields:
        across, down = (length / 2 + 1.5 for length in field.size)
        across *= 1 if field.at[0] < table.middle[0] else -1
        corners = field.place(-across, down - 1), field.place(-across, -down), field.place(across, -down)
        table.put(feature("hedge", *corners), shrink=1)


def _crest(table: _Table, hill: Feature) -> None:
    if min(hill.size) >= 11:
        table.put(hill.scaled(0.52).turned(180))


def _nearest(line: Feature, axis: int, inches: float) -> Point:
    return min(line.trace, key=lambda point: abs(point[axis] - inches))


def _farmland(table: _Table) -> None:
    table.road()
    table.put(table.north_to_south(table.dice.choice(("track", "track", "stream")), 5 * table.scale), shrink=1.5)
    table.camps()
    _hedge(table, table.scatter("field", 1))
    _hedge(table, table.flank("field", 2, 1.1))
    table.scatter(table.dice.choice(("barn", "cottage")), 1)
    table.flank("woods", 2.3, 1.3)
    _hedge(table, table.scatter("field", 0.6))
    table.scatter("hill", 0.7, 0.9)
    table.flank("cottage", 1)
    table.flank("pond", 0.6, 0.9)
    table.scatter("woods", 1, 0.7)


def _forest(table: _Table) -> None:
    table.cloth = table.dice.choice(("grass", "grass", "moor"))
    table.road("track")
    if table.dice.random() < 0.4:
        table.put(table.north_to_south("stream", 6 * table.scale), shrink=2.5)
    table.camps()
    table.flank("woods", 5, 1.9)
    table.astride(table.dice.choice(("woods", "woods", "pond", "ruin")), 1)
    table.scatter("woods", 1, 1.2)
    table.scatter(table.dice.choice(("ruin", "hut", "pond", "crags")), 1, 0.9)
    table.scatter("woods", 4)
    table.scatter("scrub", 1.5, 0.8)


def _hills(table: _Table) -> None:
    table.cloth = table.dice.choice(("moor", "moor", "grass"))
    table.road("track")
    table.camps()
    if table.dice.random() < 0.6:
        table.put(knoll := feature("hill", table.middle, facing=table.dice.choice((0, 90))).scaled(table.scale))
        table.put(knoll.scaled(0.5))
    for hill in [*table.astride("hill", 0.7, 1.6), *table.scatter("hill", 1, 1.2), *table.flank("hill", 2, 1.6)]:
        _crest(table, hill)
    table.scatter("crags", 1.3)
    table.flank("woods", 2.5, 1.2)
    table.flank("crags", 1.5, 1.4)
    table.scatter(table.dice.choice(("ruin", "tower", "pond")), 0.7, 0.9)
    table.scatter("scrub", 1.5, 0.9)


def _river(table: _Table) -> None:
    dice = table.dice
    road = table.road(straight=8 * table.scale)
    breadth = dice.uniform(4, 5.4) * min(table.scale, 1)
    table.put(river := table.north_to_south("river", 4.5 * table.scale).sized(breadth, breadth), shrink=1)
    # A track leaves the road on each bank for a ford. The other flank may have a second.
    flank, forks = dice.choice((-1, 1)), (table.front, table.width - table.front)
    (x, y), other = (_nearest(river, 1, table.height * (0.5 + way * 0.28)) for way in (flank, -flank))
    west, east = (_nearest(road, 0, along) for along in forks)
    bends = [(fork[0] + 0.25 * (x - fork[0]), y - 2 * flank) for fork in (west, east)]
    table.put(feature("track", west, bends[0], (x - 6, y), (x + 6, y), bends[1], east), shrink=2)
    table.keep_clear(feature("road", (x - 9, y), (x + 9, y)))  # so that a base too wide for the bridge can ford it
    if dice.random() < 0.5:
        table.put(feature("ford", other).sized(breadth + 7, 6))
    table.camps()
    table.scatter("hill", 1)
    table.flank("woods", 3, 1.3)
    _hedge(table, table.flank("field", 1))
    table.scatter(dice.choice(("ruin", "cottage", "tower")), 1)
    table.scatter("marsh", 1, 0.8)
    table.scatter("woods", 1, 0.7)


def _village(table: _Table) -> None:
    dice, x, scale = table.dice, table.middle[0], min(table.scale, 1)
    table.road(straight=min(14, x - table.front))
    table.put(table.north_to_south("track", 3 * table.scale), shrink=1.5)
    # Houses line the street, as far as the ends of the table leave room.
    for side in (-1, 1):
        reach = max(dice.choice((5.0, 6.0)) * scale, 3.5)
        while reach < min(x - table.front, 26):
            house = feature(dice.choice(("cottage", "cottage", "hut", "house", "barn")), table.middle)
            house, verge = house.scaled(scale), max(dice.randint(4, 7) * scale, 4)
            house = house.moved(-reach - house.size[0] / 2, side * (verge + house.size[1] / 2))
            house = house.turned(house.step * dice.choice((-1, 0, 0, 0, 1)))
            reach += house.size[0] + dice.uniform(3, 4)
            twin = table.twin(house)
            for each in (house, twin) if table.has_room(house, twin) else ():
                table.put(each)
    table.camps()
    table.flank("well", 0.7)
    table.flank("woods", 2, 1.2)
    _hedge(table, table.flank("field", 2))
    table.flank(dice.choice(("manor", "barn", "tower")), 1)
    table.flank("hut", 1.5)
    table.flank("pond", 0.7, 0.8)
    table.scatter("woods", 1, 0.7)


def _desert(table: _Table) -> None:
    table.cloth = "red-sand"
    table.features.remove(table.road("track"))  # the way stays clear, but the sand has covered it
    table.camps()
    for hill in table.astride("hill", 0.6, 1.4) or table.scatter("hill", 1, 1.2):
        _crest(table, hill)
    table.astride(table.dice.choice(("ruin", "dome")), 1, 1.3)
    table.scatter("ruin", 1.2)
    table.flank("crags", 3, 1.6)
    table.flank("hill", 1, 1.3)
    table.flank("dome", 1.5)
    table.flank("ruin", 1)
    table.scatter("crags", 1.2, 0.75)
    table.scatter("scrub", 1.2, 0.8)


COUNTRIES: dict[str, Callable[[_Table], None]] = {
    "farmland": _farmland,
    "forest": _forest,
    "hills": _hills,
    "river": _river,
    "village": _village,
    "desert": _desert,
}


def country_of(seed: int) -> str:
    """For a battlefield that was given none."""
    return random.Random(f"country {seed}").choice(list(COUNTRIES))


def battlefield(country: str, seed: int, width: float, height: float) -> Landscape:
    """With the zones `west`, `east`, `middle`, `west camp` and `east camp`. Raises BadInput for a bad size."""
    table = _Table(*table_size(width, height), random.Random(f"{country} {seed}"))
    (x, y), reach = table.middle, 5 if table.scale > 0.8 else 4
    table.put(box_zone(MIDDLE, x - reach, y - reach, x + reach, y + reach), shrink=2)
    COUNTRIES[country](table)
    return Landscape(table.width, table.height, tuple(table.features), table.cloth, seed)
