"""Where a band should stand, so that the first throw of its next fight or exchange of shots is its own."""

from collections.abc import Mapping

from game.core.geometry import Point, ahead, bearing, distance
from game.rules.maiden_saga.field import Field
from game.table.measuring import Disc, Route, Ruler, remembered

Reaches = Mapping[int, float]
"""Enemies, and the inches within which each could throw at a band in its next go."""

_SPARE = 0.5
"""Inches beyond an enemy's reach that are safe from it."""
_STEP = 0.5
_SWINGS = (0, 30, 60, 90)


class Footwork:
    """Good for one go: it remembers where each band has been sent."""

    def __init__(self, field: Field) -> None:
        self._field = field
        self._places = field.layout.copy()
        self._arrivals: dict[tuple[int, int], bool] = {}

    def arrives(self, band: int, enemy: int) -> bool:
        """Whether an attack would touch in this go. One that fell short would give the first throw away."""
        field = self._field
        if field.gap(band, enemy) > field.pace(band) + _SPARE:
            return False
        if (band, enemy) not in self._arrivals:
            base, foe = field.disc(band), field.disc(enemy)
            way = field.ruler.close_with(base, foe, field.pace(band), field.others(band))
            self._arrivals[band, enemy] = field.ruler.in_contact(base.to(way.points[-1]), foe)
        return self._arrivals[band, enemy]

    def is_safe(self, band: int, threats: Reaches, spot: Point | None = None) -> bool:
        """Whether it is out of their reach at a spot, or where it stands."""
        base, places = self._field.disc(band), self._places.bases
        base = base.to(spot) if spot else base
        return all(base.gap(places[foe]) > reach + _SPARE for foe, reach in threats.items())

    def come_up(self, band: int, enemy: int, inches: float, threats: Reaches) -> Point | None:
        """Claim the farthest safe place within so many inches of its way to an enemy."""
        field, base = self._field, self._field.disc(band)
        whole = field.ruler.way_to(base, field.disc(enemy), field.others(band))
        for spot in _way_back(field.ruler, base, whole, inches):
            if self._will_do(band, spot, threats):
                self._places.put(band, base.to(spot))
                return spot
        return None

    def step_back(self, band: int, threats: Reaches) -> Point | None:
        """Claim the nearest safe place within a move. One that has turned its back already gives no more ground."""
        field, base, pace = self._field, self._field.disc(band), self._field.pace(band)
        worst = self._places.bases[min(threats, key=lambda enemy: field.gap(band, enemy) - threats[enemy])].at
        if distance(ahead(base.at, field.bands[band].facing, _STEP), worst) > distance(base.at, worst):
            return None
        away = bearing(worst, base.at)
        for steps in range(1, int(pace / _STEP) + 1):
            for swing in _SWINGS:
                spots = (ahead(base.at, away + hand * swing, steps * _STEP) for hand in (1, -1))
                for spot in sorted(spots, key=field.ruler.off_centre):
                    free = self._will_do(band, spot, threats) and field.ruler.is_open(base, spot)
                    if free and field.ruler.measured(base, (base.at, spot)).cost <= pace:
                        self._places.put(band, base.to(spot))
                        return spot
        return None

    def _will_do(self, band: int, spot: Point, threats: Reaches) -> bool:
        if not self.is_safe(band, threats, spot):
            return False
        return self._field.ruler.fits(self._field.disc(band).to(spot), self._places.others(band))


@remembered
def _way_back(ruler: Ruler, base: Disc, whole: Route, inches: float) -> list[Point]:
    """The places within so many inches of a way, the farthest first."""
    way = ruler.follow(base, whole.points[1:], inches, ())
    return [ruler.point_along(way, steps * _STEP, base.afloat) for steps in range(int(way.cost / _STEP), 0, -1)]
