"""Painting a landscape on a board, in the order in which one kind of ground lies over another."""

import random
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from game.files.tiled.cells import area
from game.terrain_box.board import Board, Square
from game.terrain_box.crossings import crossings
from game.terrain_box.features import Feature, feature
from game.terrain_box.landscape import CLOTHS, Landscape
from game.terrain_box.noise import Field, ramp
from game.terrain_box.shapes import overlap, union
from game.terrain_box.villages import houses

_REACH = 8  # inches from a piece beyond which it changes nothing
_HIGHEST = 3
_FRAY = {"hill": 0.1, "woods": 0.25, "marsh": 0.5, "scrub": 0.45, "crags": 0.2, "pond": 0.12, "river": 0.1}
"""Inches by which an edge strays."""


@dataclass(frozen=True)
class Laid:
    board: Board
    fields: list[Feature]
    bridges: list[Feature]
    buildings: list[Feature]


def lay(land: Landscape) -> Laid:
    return _Layer(land).lay()


class _Layer:
    def __init__(self, land: Landscape) -> None:
        self._land, self._cloth = land, CLOTHS[land.cloth or "grass"]
        self._board = Board(str(land.seed), land.width, land.height)
        fray = self._board.noise(1.6, "fray") + 0.4 * self._board.noise(0.8, "fray")
        # It is the same from either end, so that twin pieces are true twins. Over a picture, an edge is as traced.
        self._fray = 0.7 * (fray + fray[:, ::-1]) * (not land.picture)
        self._crossings = crossings(land)

    def lay(self) -> Laid:
        land, board, cloth = self._land, self._board, self._cloth
        buildings = [each for each in land.features if each.form == "building"]
        buildings += [house for village in land.of("village") for house in houses(village, land)]
        bridges = [each for each in self._crossings if each.kind == "bridge"]
        roofs, ruins, fields = self._depth(buildings), self._of("ruin"), self._of("field")
        roads, stream, water = self._of("road", "track"), self._of("stream"), self._of("river", "pond")
        cleared = union(roads, stream, water, roofs + 0.8, ruins, fields, self._depth(bridges) + 1)
        crags = overlap(self._of("crags"), -roads - 0.3)
        woods = overlap(self._of("woods"), -cleared - 0.7, -crags)
        marsh, scrub = self._of("marsh"), overlap(self._of("scrub"), -cleared)
        if land.cloth:
            board.spread(land.cloth, cloth.dark)
        if cloth.red:
            board.tint("moss", 0.2 + 0.36 * board.noise(3.5, "moss") + 0.22 * board.noise(1, "moss"))
        self._floors(roofs, ruins, marsh, scrub, crags)
        board.coat("road", overlap(roads, 1 - water))
        board.weather(roads, ruins, scrub, roofs + 1, strength=0.3)
        board.hills(*self._contours(water))
        self._waters(water, stream)
        for litter, share in cloth.litter if land.cloth else ():
            board.strew(litter, -union(cleared, woods, crags, marsh) - 1, share)
        banks = union(water, stream)
        board.strew("reeds", overlap(union(overlap(banks + 0.9, 0.1 - banks), marsh), -roads - 1.5, 0.1 - water), 0.4)
        board.strew("red-blocks" if cloth.red else "blocks", overlap(union(ruins + 0.5, crags + 1), -banks), 0.4)
        if not cloth.red:
            board.stand("bushes", scrub, spacing=0.7)
        self._fences(union(roads - 0.1, water, stream, roofs))
        board.crags(crags, red=cloth.red)
        board.woods(cloth.trees, woods)
        board.layers = [layer for layer in board.layers if layer.cells.any()]
        return Laid(board, land.of("field"), bridges, buildings)

    def _floors(self, roofs: Field, ruins: Field, marsh: Field, scrub: Field, crags: Field) -> None:
        board, red = self._board, self._cloth.red
        greens = [
            feature("hill", v.at, facing=v.facing).sized(*np.multiply(v.size, 0.5)) for v in self._land.of("village")
        ]
        trodden = union(roofs + 1, ruins + 0.8, self._depth(greens)) + 0.5 * self._fray
        board.coat("rust" if red else "earth", trodden)
        board.coat("paving", ruins - 1.3 + 0.5 * self._fray)
        board.coat("mud", marsh)
        board.tint("lush", ramp(marsh, -3, 0) * (0.5 + 0.4 * board.noise(1.5, "rushes")))
        board.weather(marsh, strength=0.7)
        board.coat(self._cloth.rough, scrub)
        board.coat("rubble" if red else "scree", crags + (1.1 + 0.4 * self._fray) * (not self._land.picture))

    def _contours(self, water: Field) -> list[Field]:
        """A hill is a level higher for each larger one that its middle stands on. Water cuts through them all."""
        hills = sorted(self._land.of("hill"), key=lambda hill: -area(hill.trace))
        levels = [sum(under.covers(hill.at) for under in hills[:n]) for n, hill in enumerate(hills)]
        tiers = ([hill for hill, level in zip(hills, levels, strict=True) if level >= tier] for tier in range(_HIGHEST))
        return [overlap(self._depth(tier), -water - 1) for tier in tiers]

    def _waters(self, water: Field, stream: Field) -> None:
        board = self._board
        shallows = overlap(water + 0.2, self._depth([each for each in self._crossings if each.kind == "ford"]))
        board.coat("stream", stream)
        board.coat("water", water)
        board.tint("deep", 0.8 * ramp(water, 0.6, 2.8) * ramp(shallows, -0.5, -4))
        board.coat("ford", shallows)

    def _fences(self, gates: Field) -> None:
        """A hedge or a wall leaves a gap for a road, and stops at water."""
        land = self._land
        for kind, tileset in (("hedge", "hedge"), ("palisade", "palisade"), ("wall", self._cloth.wall)):
            squares = {square for line in land.of(kind) for square in _squares(line)}
            squares |= {square for ruin in land.of("ruin") for square in _broken_walls(ruin) if kind == "wall"}
            on_table = ((x, y) for x, y in squares if 0 <= x < land.width and 0 <= y < land.height)
            self._board.fence(tileset, *([(x, y)] for x, y in on_table if gates[y : y + 2, x : x + 2].mean() < 0))

    def _of(self, *kinds: str) -> Field:
        return self._depth(self._land.of(*kinds))

    def _depth(self, features: list[Feature]) -> Field:
        board = self._board
        depth = np.full(board.x.shape, -float(_REACH))
        for each in features:
            if each.open_ended:
                own = each.size[0] / 2 - board.distance(np.array(each.trace), _REACH + int(each.size[0]))
            else:
                own = board.within(np.array(each.trace), _REACH)
            depth = np.maximum(depth, own + _FRAY.get(each.kind, 0.04) * self._fray)
        return depth


def _squares(fence: Feature) -> list[Square]:
    """Those that a line passes through, each sharing a side with the last, so that a wall has no gaps."""
    squares = []
    for (x, y), (last_x, last_y) in pairwise((int(x // 1), int(y // 1)) for x, y in fence.points):
        across, down, gone_across, gone_down = abs(last_x - x), abs(last_y - y), 0, 0
        squares.append((x, y))
        for _ in range(across + down):
            if (1 + 2 * gone_across) * down < (1 + 2 * gone_down) * across:
                x, gone_across = x + (1 if last_x > x else -1), gone_across + 1
            else:
                y, gone_down = y + (1 if last_y > y else -1), gone_down + 1
            squares.append((x, y))
    return squares


def _broken_walls(ruin: Feature) -> list[Square]:
    """The back wall and a stump of each side wall. The front has fallen."""
    dice, (across, down) = random.Random(abs(ruin.seed)), (length / 2 - 0.5 for length in ruin.size)
    left, right = (down * (dice.uniform(-0.2, 1) if ruin.seed else 0.5) for _ in range(2))
    course = (-across, left), (-across, -down), (across, -down), (across, right)
    return _squares(feature("wall", *(ruin.place(ruin.hand * x, y) for x, y in course)))
