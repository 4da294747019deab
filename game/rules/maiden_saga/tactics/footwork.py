"""Where a band should stand, so that the first throw of its next fight or exchange of shots is its own."""

from game.core.geometry import Point, ahead, bearing, distance
from game.rules.maiden_saga.field import Field
from game.table.layout import Layout, by_layout
from game.table.measuring import Disc, Route, Ruler, near, remembered, walking
from game.table.movement.passing import trial

Reaches = tuple[tuple[int, float], ...]
"""Enemies, and the inches within which each could throw at a band in its next go."""

_SPARE = 0.5
"""Inches beyond an enemy's reach that are safe from it."""
_STEP = 0.5
_SWINGS = (0, 30, 60, 90)


class Footwork:
    """Good for one go: it remembers where each band has been sent."""

    def __init__(self, field: Field) -> None:
        self._field, self._places = field, field.layout

    def arrives(self, band: int, enemy: int) -> bool:
        """Whether an attack would touch in this go. One that fell short would give the first throw away."""
        return _arrives(self._field.layout, band, enemy, self._field.pace(band))

    def may_arrive(self, band: int) -> bool:
        """Whether it can move, and any enemy is near enough for that."""
        return bool((pace := self._field.pace(band)) and self._field.within(band, pace + _SPARE))

    def is_safe(self, band: int, threats: Reaches) -> bool:
        """Whether it is out of their reach where it stands."""
        return _is_safe(self._places, self._field.disc(band), threats)

    def come_up(self, band: int, enemy: int, inches: float, threats: Reaches) -> Point | None:
        """Claim the farthest safe place within so many inches of its way to an enemy."""
        whole = self._field.layout.way_to(band, enemy)
        return self._claim(band, _place_before(self._places, band, whole, inches, threats))

    def step_back(self, band: int, threats: Reaches) -> Point | None:
        """Claim the nearest safe place within a move. One that has turned its back already gives no more ground."""
        field = self._field
        return self._claim(band, _place_behind(self._places, band, field.bands[band].facing, field.pace(band), threats))

    def _claim(self, band: int, spot: Point | None) -> Point | None:
        if spot:
            if self._places is self._field.layout:
                self._places = self._places.copy()
            self._places.put(band, self._field.disc(band).to(spot))
        return spot


@by_layout
def _arrives(layout: Layout, band: int, enemy: int, inches: float) -> bool:
    base, foe = layout.bases[band], layout.bases[enemy]
    if base.gap(foe) > inches + _SPARE:
        return False
    way, _ = trial(layout.ruler, base, layout.way_to(band, enemy), inches, layout.others(band))
    return layout.ruler.in_contact(base.to(way.points[-1]), foe)


def _is_safe(places: Layout, base: Disc, threats: Reaches) -> bool:
    for foe, reach in threats:  # noqa: SIM110, since a loop is twice as quick as `all`
        if base.gap(places.bases[foe]) <= reach + _SPARE:
            return False
    return True


@by_layout
def _place_before(places: Layout, band: int, whole: Route, inches: float, threats: Reaches) -> Point | None:
    ruler, base, others = places.ruler, places.bases[band], places.others(band)
    blockers: tuple[Disc, ...] = ()
    way, spots = _way_within(ruler, base, whole, inches)
    for steps in range(int(way.cost / _STEP), 0, -1):
        if (spot := spots.get(steps)) is None:
            spot = spots[steps] = ruler.point_along(way, steps * _STEP, base.afloat)
        # Whoever stood on the last place most likely stands on this one too.
        if not _is_safe(places, there := base.to(spot), threats) or there.overlaps(blockers):
            continue
        if ruler.fits(there, blockers := near(others, there, 0.0)):
            return spot
    return None


@remembered
def _way_within(ruler: Ruler, base: Disc, whole: Route, inches: float) -> tuple[Route, dict[int, Point]]:
    """So many inches of a way, and the places on it that have been found, by their steps from its start."""
    return walking.follow_among(ruler, base, whole.points[1:], inches, ()), {}


@by_layout
def _place_behind(places: Layout, band: int, facing: float, inches: float, threats: Reaches) -> Point | None:
    ruler, base, bases = places.ruler, places.bases[band], places.bases
    worst, reach = min(((bases[foe], reach) for foe, reach in threats), key=lambda each: base.gap(each[0]) - each[1])
    if distance(ahead(base.at, facing, _STEP), worst.at) > distance(base.at, worst.at):
        return None
    away = bearing(worst.at, base.at)
    # No shorter step could take it out of the worst one's reach.
    least = max(int((reach + _SPARE - base.gap(worst)) / _STEP), 1)
    for steps in range(least, int(inches / _STEP) + 1):
        for swing in _SWINGS:
            spots = [ahead(base.at, away + hand * swing, steps * _STEP) for hand in ((1, -1) if swing else (1,))]
            for spot in sorted([at for at in spots if _is_safe(places, base.to(at), threats)], key=ruler.off_centre):
                free = ruler.fits(base.to(spot), places.others(band)) and ruler.is_open(base, spot)
                if free and ruler.measured(base, (base.at, spot)).cost <= inches:
                    return spot
    return None
