"""Setting a company out at the place that its scenario gives it (T18)."""

import itertools
from collections.abc import Iterator
from dataclasses import replace

from game.core.faults import Refusal
from game.core.geometry import Point
from game.core.terrain import Ground, Terrain
from game.table.compass import direction
from game.table.deployment.cohesion import is_whole, joined_to, spreading
from game.table.deployment.ground import Company, Crowd, Stand, places_of
from game.table.deployment.parting import Parting
from game.table.land import ROOM, clear_run, has_footing, is_clear, onto_table, read, room_needed, spiral
from game.table.surveying import plain_survey

_UNTURNED = 135.0  # a facing for which the spiral is mirrored neither way
_STRAGGLERS = 0.25
"""The share of a formation that may stand out of place for the ground, before it takes other ranks."""


def as_given(company: Company, at: Point, facing: float) -> Stand:
    """Where it would stand, with nothing in its way."""
    return Stand(at, facing, company.depth, places_of(at, facing, company.bases, company.depth, company.radius))


def place(terrain: Terrain, company: Company, given: Stand, parting: Parting | None, crowd: Crowd, cram: bool) -> Stand:
    """Where it stands, once added to the crowd. Raises Refusal if it cannot.

    A base whose own place is taken, impassable or cut off from the rest stands as near to it as it can.
    """
    where = f"at = [{given.at[0]:g}, {given.at[1]:g}]"
    if not terrain.holds(given.at):
        raise Refusal(f"{where} is off the table. Keep x within {terrain.width:g} and y within {terrain.height:g}.")
    if read(plain_survey(terrain, company.afloat), ROOM, *given.at) < 0:
        ground = terrain.ground_at(given.at)
        if company.afloat:
            mend = "Move it onto water." if (terrain.ground == Ground.WATER).any() else "Use a map that has some."
            raise Refusal(
                f"a ship needs water, and {where} is on {'a wall' if ground == Ground.WALL else 'land'}. {mend}"
            )
        raise Refusal(f"{where} is on {ground.name.lower()}. Move it onto passable ground.")
    site = _Site(terrain, company, crowd)
    # One that arrives can wait for those before it to make room (T15).
    lenient = _Site(terrain, company, Crowd()) if company.turn > 1 else site
    stand = None
    if not cram:
        stand = (parting and site.in_one_piece(given, parting)) or site.in_one_piece(given, None)
    if stand is None and lenient is not site:
        stand = lenient.in_one_piece(given, None)
    stand = stand or lenient.crammed(given)
    if stand is None:
        needs = f' A ship needs water {2 * company.radius:g}" across.' * company.afloat
        raise Refusal(f"there is no room for it {where}.{needs} Move it, or lower its count.")
    for at in stand.places:
        crowd.add(at, company.radius)
    return stand


class _Site:
    """The ground and the crowd that one company must fit among."""

    def __init__(self, terrain: Terrain, company: Company, crowd: Crowd) -> None:
        self._land, self._company, self._crowd = plain_survey(terrain, company.afloat), company, crowd
        self._tries = 40 * company.bases + 600

    def in_one_piece(self, stand: Stand, parting: Parting | None) -> Stand | None:
        land, radius = self._land, self._company.radius
        if parting:
            inches = clear_run(land, *stand.at, *parting.away, parting.inches, room_needed(radius))
            back = onto_table(land, stand.at[0] + inches * parting.away[0], stand.at[1] + inches * parting.away[1], 0.0)
            stand = as_given(self._company, back, stand.facing)
        # A centre that is hard by a wall could see through a gap that the base cannot pass.
        footed = (at for at in self._round(stand.at, stand.facing, stand.at, 625, 0) if has_footing(land, *at, radius))
        if (root := next(footed, None)) is None:
            return None
        joined = joined_to(land, root, stand.places, radius)
        if len(stand.places) - len(joined) > _STRAGGLERS * len(stand.places) and (
            other := self._reformed(stand, root, parting)
        ):
            return other
        return self._filled(stand, joined, root, parting)

    def crammed(self, stand: Stand) -> Stand | None:
        """The last resort: each base in turn takes its own place, whatever cuts that off, or the first that is free."""
        radius, own, places = self._company.radius, Crowd(), []
        far = self._round(stand.at, _UNTURNED, stand.at, self._tries, 0)
        for wanted in stand.places:
            found = self._first_free(
                itertools.chain([wanted], self._round(wanted, _UNTURNED, stand.at, 49, 0), far), own, None
            )
            if found is None:
                return None
            places.append(found)
        return replace(stand, places=tuple(places), whole=is_whole(self._land, places, radius))

    def _reformed(self, stand: Stand, root: Point, parting: Parting | None) -> Stand | None:
        """The company in other ranks, in which every base has its place."""
        company = self._company
        for ranks in company.other_depths():
            places = places_of(stand.at, stand.facing, company.bases, ranks, company.radius)
            if all(self._is_free(at, parting) for at in places):
                if len(joined_to(self._land, root, places, company.radius)) == len(places):
                    return Stand(stand.at, stand.facing, ranks, places)
        return None

    def _filled(self, stand: Stand, joined: set[Point], root: Point, parting: Parting | None) -> Stand | None:
        """Each base on its own place, if that is joined to the rest and free; else near it; else near the root."""
        places = [at if at in joined and self._is_free(at, parting) else None for at in stand.places]
        if all(places):
            return stand
        radius, need, own = self._company.radius, room_needed(self._company.radius), Crowd()
        far = itertools.chain(
            self._round(stand.at, stand.facing, root, self._tries, need),
            itertools.islice(spreading(self._land, root, (0, 0), radius, lambda _: True, set()), self._tries),
        )
        for at in filter(None, places):
            own.add(at, radius)
        for nth, wanted in enumerate(stand.places):
            near = self._round(wanted, stand.facing, root, 49, need)
            places[nth] = places[nth] or self._first_free(itertools.chain(near, far), own, parting)
            if places[nth] is None:
                return None
        return replace(stand, places=tuple(filter(None, places)))

    def _first_free(self, places: Iterator[Point], own: Crowd, parting: Parting | None) -> Point | None:
        """It is added to the company's own bases."""
        radius = self._company.radius
        if found := next((at for at in places if own.has_room(at, radius) and self._is_free(at, parting)), None):
            own.add(found, radius)
        return found

    def _is_free(self, at: Point, parting: Parting | None) -> bool:
        radius = self._company.radius
        allowed = parting is None or parting.allows(at)
        return allowed and has_footing(self._land, *at, radius) and self._crowd.has_room(at, radius)

    def _round(self, around: Point, facing: float, root: Point, tries: int, need: int) -> Iterator[Point]:
        """Places ever farther from a point, with a straight way from the root. Mirrored armies try mirrored ones."""
        fx, fy = direction(facing)
        for nth in range(tries):
            dx, dy = spiral(nth, self._company.radius + 0.1)
            at = around[0] + (dx if fx >= 0 else -dx), around[1] + (dy if fy >= 0 else -dy)
            if is_clear(self._land, *root, *at, need):
                yield at
