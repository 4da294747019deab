"""The picture of a campaign's land. It is laid from the terrain box, as a table that holds all the holdings."""

import math
import random
from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path

import numpy as np
import pygame

from game.campaign.state import WARBAND, Holding, State
from game.core.geometry import Point, ahead, distance
from game.core.heraldry import rgb
from game.core.scenario import Scenario, Side
from game.core.terrain import Terrain
from game.paint.camera import Camera
from game.paint.ground.picture import map_and_props
from game.paint.livery import Livery, dressed
from game.paint.scene import Scene
from game.terrain_box.features import Feature, feature, nearest_on
from game.terrain_box.landscape import Landscape
from game.terrain_box.noise import blur, clouds, seeded
from game.terrain_box.writing import as_map

SIZE = (96, 90)
"""In inches of table."""

_CELLS = 4  # to the inch, in the borders
# What stands round a holding: a kind of piece, its distance from the middle, and its scale.
_PIECES = {
    "farmland": [("barn", 6, 0.9), ("cottage", 7, 0.9), ("field", 11, 0.9), ("field", 11, 0.9), ("field", 12, 0.8)],
    "river": [("house", 7, 0.9), ("cottage", 8, 0.9), ("marsh", 12, 0.8), ("field", 12, 0.7), ("woods", 13, 0.6)],
    "village": [("manor", 8, 0.8), ("house", 7, 0.9), *[("cottage", 8, 0.8)] * 3, ("hut", 9, 0.9), ("field", 13, 0.7)],
    "forest": [("hut", 5, 1.0), *[("woods", 11, 1.1)] * 4, ("woods", 13, 0.8)],
    "hills": [("tower", 5, 1.2), ("hill", 9, 1.2), ("hill", 10, 1.0), ("crags", 10, 1.1), ("crags", 12, 0.9)],
    "desert": [("dome", 6, 1.0), ("tent", 7, 1.0), ("ruin", 11, 1.0), ("crags", 11, 1.0), ("scrub", 11, 1.0)],
}
_COPSES = 14


def livery_of(state: State, owner: str | None) -> Livery:
    """None is the strays."""
    if owner is None:
        return dressed(((state.colour, state.emblem), ("", "")))[1]
    arms = state if owner == WARBAND else state.rivals[owner]
    return Livery(int(owner != WARBAND), rgb(arms.colour) or (0, 0, 0), arms.emblem)


class Land:
    """Making one is slow, and needs no window."""

    def __init__(self, holdings: Sequence[Holding], seed: int) -> None:
        self.sites = [(holding.x * SIZE[0], holding.y * SIZE[1]) for holding in holdings]
        landscape = Landscape(*SIZE, tuple(_features(holdings, self.sites, random.Random(seed))), seed=seed % 10_000)
        bare = Scenario("", "", Terrain(*SIZE), (Side("", ()), Side("", ())), {}, {})
        self._scene = Scene(bare, map_and_props(as_map(landscape, Path("land.tmx"))[1]))
        shape = SIZE[1] * _CELLS, SIZE[0] * _CELLS
        y, x = np.indices(shape) / _CELLS + [1.1 * clouds(seeded(seed, axis), shape, 3.0 * _CELLS) for axis in "yx"]
        self._nearest = np.argmin([np.hypot(x - across, y - down) for across, down in self.sites], axis=0)
        self._ground = pygame.Surface((0, 0))

    def picture(self, state: State, width: int) -> pygame.Surface:
        """With each holding edged in its owner's colour."""
        size = width, round(width * SIZE[1] / SIZE[0])
        if self._ground.size != size:
            self._ground = pygame.Surface(size, depth=32)
            self._scene.paint(self._ground, Camera(SIZE, self._ground.get_rect()), ())
        picture = self._ground.copy()
        picture.blit(pygame.transform.smoothscale(self._borders(state), size))
        return picture

    def _borders(self, state: State) -> pygame.Surface:
        film = np.zeros((*self._nearest.shape, 4))
        for owner in (WARBAND, *state.unbeaten):
            own = np.isin(self._nearest, state.held_by(owner))
            # The blur wraps round, so the padding keeps one edge of the land from tinting the other.
            inland = blur(np.pad(own.astype(float), 16), 1.1 * _CELLS)[16:-16, 16:-16]
            film[own, :3] = livery_of(state, owner).colour
            film[own, 3] = np.clip(34 + 520 * (1 - inland[own]), 0, 225)
        marches = (self._nearest != np.roll(self._nearest, 1, 0)) | (self._nearest != np.roll(self._nearest, 1, 1))
        film[marches] = (30, 26, 20, 150)
        return pygame.image.frombytes(film.astype(np.uint8).tobytes(), self._nearest.shape[::-1], "RGBA")


def _features(holdings: Sequence[Holding], sites: list[Point], dice: random.Random) -> Iterator[Feature]:
    lines = [*_rivers([site for site, each in zip(sites, holdings, strict=True) if each.country == "river"], dice)]
    lines += _roads(sites, dice)
    laid: list[Feature] = []

    def lay(kind: str, scale: float, places: Iterator[Point]) -> None:
        pieces = [feature(kind, at, seed=dice.randrange(1, 10_000)).scaled(scale) for at in places]
        best = max(pieces, key=lambda piece: _room(piece, lines, laid, sites))
        if _room(best, lines, laid, sites) > (-2.5 if best.form == "patch" else -0.6):
            laid.append(best)

    for holding, site in zip(holdings, sites, strict=True):
        for kind, reach, scale in _PIECES[holding.country]:
            lay(kind, scale, (ahead(site, dice.uniform(0, 360), reach * dice.uniform(0.85, 1.15)) for _ in range(14)))
    for _ in range(_COPSES):
        places = ((dice.uniform(0, SIZE[0]), dice.uniform(0, SIZE[1])) for _ in range(8))
        lay(dice.choice(("woods", "woods", "woods", "scrub", "pond")), dice.uniform(0.5, 0.8), places)
    yield from (*lines, *laid, *(hill.scaled(0.55) for hill in laid if hill.kind == "hill"))


def _room(piece: Feature, lines: list[Feature], laid: list[Feature], sites: list[Point]) -> float:
    """The inches between it and whatever is nearest."""
    x, y = at = piece.at
    gaps = [distance(nearest_on(line.points, at)[0], at) - line.size[0] / 2 for line in lines]
    gaps += [distance(other.at, at) - sum(other.size) / 4 for other in laid]
    gaps += [distance(site, at) - 2 for site in sites]
    gaps += [min(x, y, SIZE[0] - x, SIZE[1] - y) - 1] * (piece.form != "patch")
    return min(gaps) - sum(piece.size) / 4


def _roads(sites: list[Point], dice: random.Random) -> Iterator[Feature]:
    """Between each two that have no third nearer to both, which joins them all with no road crossing another."""
    for start, end in combinations(sites, 2):
        if all(max(distance(start, third), distance(third, end)) >= distance(start, end) for third in sites):
            bends = (_between(start, end, part, dice.uniform(-2.2, 2.2)) for part in (0.33, 0.67))
            yield feature("road", start, *bends, end).sized(1.8, 1.8)


def _rivers(sites: list[Point], dice: random.Random) -> Iterator[Feature]:
    """One river, from edge to edge, past every holding that lies on it."""
    if not sites:
        return
    xs, ys = zip(*sites, strict=True)
    axis = int(max(ys) - min(ys) >= max(xs) - min(xs))
    stops = sorted(((x + 3.5, y + 3.5) for x, y in sites), key=lambda stop: stop[axis])
    source, mouth = ([stop[0] + dice.uniform(-9, 9), stop[1] + dice.uniform(-9, 9)] for stop in (stops[0], stops[-1]))
    source[axis], mouth[axis] = -5, SIZE[axis] + 5
    course = [(source[0], source[1])]
    for stop in (*stops, (mouth[0], mouth[1])):
        start, bends = course[-1], int(distance(course[-1], stop) / 13)
        course += [_between(start, stop, (n + 1) / (bends + 1), dice.uniform(2, 5) * (-1) ** n) for n in range(bends)]
        course.append(stop)
    yield feature("river", *course).sized(2.8, 2.8)


def _between(start: Point, end: Point, part: float, aside: float) -> Point:
    across, down = end[0] - start[0], end[1] - start[1]
    aside /= math.hypot(across, down) or 1
    return start[0] + part * across - aside * down, start[1] + part * down + aside * across
