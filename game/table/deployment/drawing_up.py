"""Drawing companies up in their side's zone (T18)."""

import itertools
import math
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from game.core.faults import Refusal
from game.core.geometry import Point, centre, distance
from game.core.scenario import Scenario
from game.table.compass import direction
from game.table.compiler.plain import plain
from game.table.deployment.cohesion import Knot, is_unbroken, is_whole, pitch_of, spreading
from game.table.deployment.ground import Company, Crowd, Stand, approaches, places_of, zone_of
from game.table.formation import wheel
from game.table.land import has_footing
from game.table.routes.regions import regions_for
from game.table.surveying import plain_survey
from game.table.victory import is_within

_BETWEEN_SQUADS = 1.5
_ON_FOOT = 0.5

_Ground = tuple[tuple[float, tuple[int, ...]], ...]
"""Where a company is to stand: for each radius, in one of those regions. With none, anywhere."""


class Marshal:
    """Fills one side's zone, from the enemy's end back."""

    def __init__(self, scenario: Scenario, side: int, facing: float, crowd: Crowd) -> None:
        self._scenario, self._side, self._facing, self._crowd = scenario, side, facing, crowd
        self._zone = zone_of(scenario, side)
        corners = np.array(self._zone)
        self._corners, self._low, self._high = (
            plain(corners),
            corners.min(axis=0).tolist(),
            corners.max(axis=0).tolist(),
        )
        # A place that failed one company will fail the next of its shape, so each shape keeps its own search going.
        self._searches: dict[tuple[object, ...], Iterator[Point]] = {}
        # Likewise, ground that could not hold so many bases cannot hold more.
        self._too_many: dict[tuple[object, ...], int] = {}

    def draw_up(self, company: Company, facing: float, cram: bool) -> Stand:
        """Where a company stands, once added to the crowd. Raises Refusal if there is no room."""
        attempts = itertools.chain(() if cram else self._attempts(company, facing), self._crammed(company, facing))
        stand = next(filter(None, attempts), None)
        if stand is None:
            raise Refusal(self._want(company))
        for place in stand.places:
            self._crowd.add(place, company.radius)
        return stand

    def _attempts(self, company: Company, facing: float) -> Iterator[Stand | None]:
        for ground in self._grounds(company):
            kind = company.radius, company.afloat, facing, ground
            if company.bases < self._too_many.get(kind, math.inf):
                yield self._in_ranks(company, facing, company.depth, _BETWEEN_SQUADS, ground)
                for ranks in (company.depth, *company.other_depths()):
                    yield self._in_ranks(company, facing, ranks, 0.0, ground)
                yield self._huddled(company, facing, ground)
                self._too_many[kind] = company.bases

    def _crammed(self, company: Company, facing: float) -> Iterator[Stand | None]:
        """The last resort: wherever each base has footing, whatever stands between them."""
        land, square = plain_survey(self._scenario.terrain, company.afloat), round(company.bases**0.5)
        for ranks, margin in ((company.depth, _BETWEEN_SQUADS), (company.depth, 0.0), (square, 0.0)):
            stand = self._in_ranks(company, facing, ranks, margin, (), whole=not land.obstructed)
            yield stand and replace(stand, whole=is_whole(land, stand.places, company.radius))

    def _grounds(self, company: Company) -> list[_Ground]:
        """The best first. A base too large to get to the enemy is put where the enemy's foot can get to it."""
        if not plain_survey(self._scenario.terrain, company.afloat).obstructed:
            return [()]
        own, foot = (approaches(self._scenario, self._side, r, company.afloat) for r in (company.radius, _ON_FOOT))
        best, reaching, reached = (company.radius, own[:1]), (company.radius, own), (_ON_FOOT, foot[:1])
        grounds: list[_Ground] = [(best, reached), (reaching, reached), (reaching,), (reached,)]
        possible = (ground for ground in grounds if all(regions for _, regions in ground))
        return [*dict.fromkeys(tuple(dict.fromkeys(ground)) for ground in possible), ()]

    def _admits(self, company: Company, ground: _Ground) -> Callable[[Point], bool]:
        terrain = self._scenario.terrain
        wanted = [(regions_for(terrain, radius, company.afloat), numbers) for radius, numbers in ground]
        return lambda at: all(regions.at(at) in numbers for regions, numbers in wanted)

    def _free(self, company: Company, margin: float) -> Callable[[Point], bool]:
        land, radius = plain_survey(self._scenario.terrain, company.afloat), company.radius
        return lambda at: (
            has_footing(land, *at, radius)
            and self._crowd.has_room(at, radius + margin)
            and is_within(self._corners, 0, len(self._zone), *at)
        )

    def _in_ranks(
        self, company: Company, facing: float, ranks: int, margin: float, ground: _Ground, whole: bool = True
    ) -> Stand | None:
        land = plain_survey(self._scenario.terrain, company.afloat)
        offsets = places_of((0.0, 0.0), facing, company.bases, ranks, company.radius)
        admits, is_free = self._admits(company, ground), self._free(company, margin)
        shape = company.bases, company.radius, company.afloat, facing, ranks, margin, ground, whole
        # The base that failed at one place is the likeliest to fail at the next.
        doubtful = offsets[0]
        for x, y in self._searches.setdefault(shape, self._front_to_back(offsets)):
            if not is_free((x + doubtful[0], y + doubtful[1])) or not admits((x + offsets[0][0], y + offsets[0][1])):
                continue
            if failed := next(((dx, dy) for dx, dy in reversed(offsets) if not is_free((x + dx, y + dy))), None):
                doubtful = failed
                continue
            places = tuple((x + dx, y + dy) for dx, dy in offsets)
            if not whole or is_unbroken(land, places, company.radius):
                return Stand((x, y), facing, ranks, places)
        return None

    def _huddled(self, company: Company, facing: float, ground: _Ground) -> Stand | None:
        """In one piece but not in ranks, where the ground is too crooked for any."""
        land, pitch = plain_survey(self._scenario.terrain, company.afloat), pitch_of(company.radius)
        if not land.obstructed:
            return None
        admits, is_free, seen = self._admits(company, ground), self._free(company, 0.0), set[Knot]()
        origin = centre([self._low, self._high])
        for x, y in self._front_to_back(((0.0, 0.0),)):
            knot = round((x - origin[0]) / (pitch / 2)), round((y - origin[1]) / (pitch / 2))
            start = origin[0] + knot[0] * (pitch / 2), origin[1] + knot[1] * (pitch / 2)
            if knot in seen or not admits(start) or not is_free(start):
                continue
            own, places = Crowd(), []
            for at in spreading(land, origin, knot, company.radius, is_free, seen):
                if own.has_room(at, pitch / 2):
                    own.add(at, pitch / 2)
                    places.append(at)
                    if len(places) == company.bases:
                        middle = centre(places)
                        return Stand(
                            min(places, key=lambda at: distance(at, middle)), facing, company.depth, (*places,)
                        )
        return None

    def _front_to_back(self, offsets: tuple[Point, ...]) -> Iterator[Point]:
        """Centres that keep a formation in the zone's bounds: by rows from the enemy's end, each from its middle."""
        (left, top), (right, bottom), (fx, fy) = self._low, self._high, direction(self._facing)
        depth, breadth = (right - left, bottom - top) if fx else (bottom - top, right - left)
        backs, sides = [-x * fx - y * fy for x, y in offsets], [y * fx - x * fy for x, y in offsets]
        (front, rear), (near, far) = (min(backs), max(backs)), (min(sides), max(sides))
        rows = [row + 0.5 - depth / 2 for row in range(int(depth)) if -front <= row + 0.5 <= depth - rear]
        files = ((file + 1) // 2 * (1 if file % 2 else -1) * (fx + fy) for file in range(int(breadth)))
        fitting = [across for across in files if -breadth / 2 - near <= across <= breadth / 2 - far]
        for back, across in itertools.product(rows, fitting):
            yield wheel((left + right) / 2, (top + bottom) / 2, fx, fy, across, back)

    def _want(self, company: Company) -> str:
        """Why there is no place for it."""
        terrain, across = self._scenario.terrain, f'{2 * company.radius:g}" across'
        if regions_for(terrain, company.radius, company.afloat).within(self._zone):
            room = "there is no room left for it" + " on the water" * company.afloat
            return f"{room} in its side's zone. Give it an `at`, or the side a larger zone."
        mend = "Give it an `at`, or the side another zone."
        if not company.afloat:
            return f"its side's zone has no passable ground for a base {across}. {mend}"
        if "water" not in terrain.areas():
            return "a ship needs water, and this table has none. Use a map that has some."
        return f"a ship needs water {across}, and its side's zone has none. {mend}"
