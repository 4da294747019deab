"""The captain's rough reckoning of who would beat whom. It guides choices, and settles nothing."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain, cycle, filterfalse
from operator import attrgetter

from game.rules.maiden_saga.cast import Cast
from game.rules.maiden_saga.combat import shooting
from game.rules.maiden_saga.combat.blows import first_flight
from game.rules.maiden_saga.combat.parties import alone, joined
from game.rules.maiden_saga.combat.throws import THROWS, readings
from game.rules.maiden_saga.field import Field
from game.rules.maiden_saga.state import Party

_MOST_WAYS = 8
"""The enemies to which a band's way is measured."""
_MOST_CONDITIONS = 2**12
_WORTH = attrgetter("worth")
_STATE = attrgetter("constitution", "worn", "raging")


@cache
def _means(deft: bool, sets: tuple[int, ...]) -> tuple[float, float]:
    """The Combat and Constitution that a throw takes on average."""
    ways = readings(deft, sets)
    return sum(r.sixes * n for r, n in ways) / THROWS, sum(r.sets * n for r, n in ways) / THROWS


def can_touch(field: Field, band: int, enemy: int) -> bool:
    """Whether both are afloat or both ashore, with a way between them."""
    return field.afloat(enemy) == field.afloat(band) and field.can_meet(band, enemy)


def first_in_reach(field: Field, band: int, enemies: Sequence[int]) -> int | None:
    """The first of these that it can touch; failing any, the first that it may yet get nearer to."""
    if enemies and can_touch(field, band, enemies[0]):
        return enemies[0]
    alike = sorted(enemies, key=lambda enemy: field.afloat(enemy) != field.afloat(band))
    met = (enemy for enemy in alike[:_MOST_WAYS] if field.can_meet(band, enemy))
    return next(chain(met, (enemy for enemy in alike if enemy not in field.bands[band].balked)), None)


@dataclass(frozen=True, slots=True, eq=False)
class Weight:
    """All that the reckoning needs of a party. Like parties share one, so that it makes a quick key."""

    staying: float
    """About how much Constitution it can lose before it has run or fallen."""
    combat: int
    sixes: float
    damage: float
    """What its throws take on average."""


@lru_cache(maxsize=2**12)
def _weight_of(staying: float, combat: int, deft: bool, sets: tuple[int, ...]) -> Weight:
    return Weight(staying, combat, *_means(deft, sets))


def _weigh(field: Field, party: Party) -> Weight:
    staying: float = party.constitution
    if (flight := first_flight(field, party)) is not None:
        stubborn = 0
        for member in party.line:
            if field.roles[member].character.pc or field.fighters[member].raging:
                stubborn += field.fighters[member].constitution
        staying = min(staying, flight + stubborn * 0.7)
    return _weight_of(staying, party.combat, field.roles[party.line[0]].character.deft, field.cast.sets)


@lru_cache(maxsize=2**13)
def _throws(cast: Cast, own: Weight, foe: Weight, cover: bool = False) -> float:
    """About how many throws it takes to see the enemy off."""
    damage = max(own.damage - cast.numbers.shooting.cover if cover else own.damage, 0.1)
    if cast.weight_of_arms:
        limit = cast.numbers.fight.weight
        damage *= min(max(own.combat / foe.combat, 1 / limit), limit)
    return min(foe.staying / damage, foe.combat / own.sixes)


@lru_cache(maxsize=2**13)
def _edge(cast: Cast, own: Weight, foe: Weight, own_left: float, foe_left: float) -> float:
    # Rounded, since the last bits of a logarithm differ between machines.
    lasts, needs = own_left * _throws(cast, foe, own), foe_left * _throws(cast, own, foe)
    return round(math.log((lasts + min(3 * own_left, 1.0)) / (needs + 0.5)), 6)


@lru_cache(maxsize=2**11)
def _times_over(cast: Cast, own: Weight, foe: Weight) -> float:
    return _throws(cast, foe, own) / _throws(cast, own, foe)


class _Condition:
    """A band's fighters as they now are, and what follows from that alone. Most bands keep theirs from go to go."""

    def __init__(self, field: Field, band: int) -> None:
        self.party = alone(field, band)
        self.weight = _weigh(field, self.party)
        self.volleys: dict[tuple[bool, int], Weight | None] = {}
        """By whether it is provoked, and by the bracket of the range."""


@lru_cache(maxsize=8)
def _conditions(cast: Cast) -> dict[tuple[object, ...], _Condition]:
    return {}


def _conditions_of(field: Field, bands: Iterable[int]) -> dict[int, _Condition]:
    known, fighter, found = _conditions(field.cast), field.fighters.__getitem__, {}
    for band in bands:
        muster = field.musters[band]
        key = (muster, *map(_STATE, map(fighter, muster.standing)))
        if (condition := known.get(key)) is None:
            if len(known) >= _MOST_CONDITIONS:
                known.clear()
            condition = known[key] = _Condition(field, band)
        found[band] = condition
    return found


class Matchups:
    """Good for one position, and for the side whose go it is."""

    def __init__(self, field: Field) -> None:
        self._field, self._cast = field, field.cast
        self._conditions = _conditions_of(field, filterfalse(field.fight_of, field.layout.bases))
        self._weights = {band: condition.weight for band, condition in self._conditions.items()}
        """Of the party that each band fights in, or would make alone."""
        self._attackers: dict[int, tuple[Party, Weight]] = {}
        self._melees: dict[tuple[int, int], float] = {}
        self.beset: dict[int, float] = {}
        """For each enemy that friends are fighting, or are about to, their edge."""
        for fight in field.position.fights:
            own, foe = fight[field.position.side], fight[1 - field.position.side]
            ours, theirs = _weigh(field, own), _weigh(field, foe)
            self._weights |= dict.fromkeys(own.bands, ours) | dict.fromkeys(foe.bands, theirs)
            for enemy in foe.bands:
                self._set_on(enemy, own, ours)

    def _set_on(self, enemy: int, party: Party, weight: Weight) -> None:
        self._attackers[enemy] = party, weight
        self.beset[enemy] = _edge(self._cast, weight, self._weights[enemy], 1.0, 1.0)

    def might(self, band: int) -> float:
        """The harm that a band should do before it is seen off. Under weight of arms its Combat pool counts twice."""
        weight = self._weights[band]
        return weight.staying * (weight.combat**2 if self._cast.weight_of_arms else 1)

    def melee(self, band: int, enemy: int) -> float:
        """The edge of a band that attacks another, together with any friends who are at it already."""
        if (edge := self._melees.get((band, enemy))) is None:
            own, foe, musters = self._weights[band], self._weights[enemy], self._field.musters
            if enemy in self._attackers:
                edge = _edge(self._cast, self._with(band, enemy)[1], foe, 1.0, 1.0)
            elif musters[band].reach or musters[enemy].reach:
                edge = _edge(self._cast, own, foe, self._left(enemy, band), self._left(band, enemy))
            else:
                edge = _edge(self._cast, own, foe, 1.0, 1.0)
            self._melees[band, enemy] = edge
        return edge

    def _with(self, band: int, enemy: int) -> tuple[Party, Weight]:
        """Those who are at an enemy, once a band that is in no fight has joined them."""
        friends = self._attackers[enemy]
        party = joined(self._field, friends[0], band)
        return friends if party is friends[0] else (party, _weigh(self._field, party))

    def _left(self, shooter: int, target: int) -> float:
        """The share of a band's staying power that should outlast the free throws which it is owed on contact."""
        musters = self._field.musters
        owed = musters[shooter].reach and not musters[target].reach and shooting.owed(self._field, shooter, target)
        return max(1 - owed * self.shot(shooter, target, 0.0), 0.05) if owed else 1.0

    def advantage(self, own: Sequence[int], enemies: Sequence[int]) -> float:
        """The edge of some bands over others, were they to fight to the end.

        A fight has one throw a side however many are in it, so bands count one after another: each by how many times
        over it would beat the best of them all.
        """
        if not own or not enemies:
            return math.inf if own else -math.inf
        cast, musters = self._cast, self._field.musters
        best = self._weights[max(map(musters.__getitem__, (*own, *enemies)), key=_WORTH).band]

        def total(bands: Sequence[int], foes: Sequence[int]) -> float:
            return math.fsum(
                [
                    _times_over(cast, self._weights[band], best) * self._left(foe, band)
                    for band, foe in zip(bands, cycle(foes))
                ]
            )

        return round(math.log(total(own, enemies) / total(enemies, own)), 6)

    def commit(self, band: int, enemy: int) -> None:
        """Count on a band's reaching an enemy in this go."""
        if enemy in self._attackers:
            self._set_on(enemy, *self._with(band, enemy))
        else:
            self._set_on(enemy, self._conditions[band].party, self._weights[band])
        self._melees.clear()

    def edge(self, own: Party, foe: Party) -> float:
        """Above 0 if the party that throws next should win; the logarithm of how many times over."""
        return _edge(self._cast, _weigh(self._field, own), _weigh(self._field, foe), 1.0, 1.0)

    def shot(self, band: int, enemy: int, inches: float | None = None) -> float:
        """The share of an enemy's staying power that one shot should take."""
        field = self._field
        away = field.gap(band, enemy) if inches is None else inches
        # Those who can shoot change only where one of the band's ranges ends.
        key = shooting.is_provoked(field, band), bisect_left(field.musters[band].brackets, away)
        if key not in (volleys := self._alone(band).volleys):
            members = shooting.shooters(field, band, away)
            volleys[key] = _weigh(field, shooting.volley(field, (band,), members)) if members else None
        if (volley := volleys[key]) is None:
            return 0.0
        cover = inches is None and field.covered(band, enemy)
        return 1 / _throws(self._cast, volley, self._alone(enemy).weight, cover)

    def _alone(self, band: int) -> _Condition:
        return self._conditions.get(band) or _conditions_of(self._field, [band])[band]
