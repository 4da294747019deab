"""The captain's rough reckoning of who would beat whom. It guides choices, and settles nothing."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import chain

from game.rules.maiden_saga.combat import shooting
from game.rules.maiden_saga.combat.blows import first_flight
from game.rules.maiden_saga.combat.parties import alone, joined
from game.rules.maiden_saga.combat.throws import THROWS, readings
from game.rules.maiden_saga.field import Field
from game.rules.maiden_saga.state import Party

_MOST_WAYS = 8
"""The enemies to which a band's way is measured."""


@cache
def _means(deft: bool, sets: tuple[int, ...]) -> tuple[float, float]:
    """The Combat and Constitution that a throw takes on average."""
    ways = readings(deft, sets)
    return sum(r.sixes * n for r, n in ways) / THROWS, sum(r.sets * n for r, n in ways) / THROWS


def first_in_reach(field: Field, band: int, enemies: Sequence[int]) -> int | None:
    """The first of these that it can touch; failing any, the first that it may yet get nearer to."""
    alike = sorted(enemies, key=lambda enemy: field.afloat(enemy) != field.afloat(band))
    met = (enemy for enemy in alike[:_MOST_WAYS] if field.can_meet(band, enemy))
    return next(chain(met, (enemy for enemy in alike if enemy not in field.bands[band].balked)), None)


class Matchups:
    """Good for one position: it remembers each band's pools."""

    def __init__(self, field: Field) -> None:
        self._field = field
        self._parties: dict[int, Party] = {}
        self._attackers: dict[int, Party] = {}

    def party(self, band: int) -> Party:
        if band not in self._parties:
            self._parties[band] = self._field.party_of(band) or alone(self._field, band)
        return self._parties[band]

    def worth(self, band: int) -> float:
        return math.fsum(self._field.roles[member].worth for member in self._field.standing(band))

    def might(self, band: int) -> float:
        """The harm that a band should do before it is seen off. Under weight of arms its Combat pool counts twice."""
        party = self.party(band)
        return self._staying_power(party) * (party.combat**2 if self._field.cast.weight_of_arms else 1)

    def melee(self, band: int, enemy: int) -> float:
        """The edge of a band that attacks another, together with any friends who are at it already."""
        if friends := self._against(enemy):
            return self.edge(joined(self._field, friends, band), self.party(enemy))
        return self.edge(self.party(band), self.party(enemy), self._left(enemy, band), self._left(band, enemy))

    def _left(self, shooter: int, target: int) -> float:
        """The share of a band's staying power that should outlast the free throws which it is owed on contact."""
        owed = shooting.owed(self._field, shooter, target)
        return max(1 - owed * self.shot(shooter, target, 0.0), 0.05) if owed else 1.0

    def advantage(self, own: Sequence[int], enemies: Sequence[int]) -> float:
        """The edge of some bands over others, were they to fight to the end.

        A fight has one throw a side however many are in it, so bands count one after another: each by how many times
        over it would beat the best of them all.
        """
        if not own or not enemies:
            return math.inf if own else -math.inf
        best = self.party(max((*own, *enemies), key=self.worth))

        def total(bands: Sequence[int], foes: Sequence[int]) -> float:
            return math.fsum(
                self._throws(best, self.party(band))
                / self._throws(self.party(band), best)
                * self._left(foes[nth % len(foes)], band)
                for nth, band in enumerate(bands)
            )

        return round(math.log(total(own, enemies) / total(enemies, own)), 6)

    def as_things_stand(self, enemy: int) -> float | None:
        """The edge of those who are fighting an enemy, or about to; None if nobody is."""
        friends = self._against(enemy)
        return self.edge(friends, self.party(enemy)) if friends else None

    def commit(self, band: int, enemy: int) -> None:
        """Count on a band's reaching an enemy in this go."""
        friends = self._against(enemy)
        self._attackers[enemy] = joined(self._field, friends, band) if friends else self.party(band)

    def _against(self, enemy: int) -> Party | None:
        if enemy in self._attackers:
            return self._attackers[enemy]
        fight = self._field.fight_of(enemy)
        return fight[1 - self._field.bands[enemy].side] if fight else None

    def edge(self, own: Party, foe: Party, own_left: float = 1.0, foe_left: float = 1.0) -> float:
        """Above 0 if the party that throws next should win; the logarithm of how many times over."""
        # Rounded, since the last bits of a logarithm differ between machines.
        lasts, needs = own_left * self._throws(foe, own), foe_left * self._throws(own, foe)
        return round(math.log((lasts + min(3 * own_left, 1.0)) / (needs + 0.5)), 6)

    def shot(self, band: int, enemy: int, inches: float | None = None) -> float:
        """The share of an enemy's staying power that one shot should take."""
        throw = shooting.aim(self._field, (band,), enemy, inches)
        return 1 / self._throws(throw.own, throw.foe, throw.cover) if throw else 0.0

    def _throws(self, own: Party, foe: Party, cover: bool = False) -> float:
        """About how many throws it takes to see the enemy off."""
        field = self._field
        sixes, damage = _means(field.roles[own.line[0]].character.deft, field.cast.sets)
        damage = max(damage - cover * field.numbers.shooting.cover, 0.1)
        if field.cast.weight_of_arms:
            limit = field.numbers.fight.weight
            damage *= min(max(own.combat / foe.combat, 1 / limit), limit)
        return min(self._staying_power(foe) / damage, foe.combat / sixes)

    def _staying_power(self, party: Party) -> float:
        """About how much Constitution it can lose before it has run or fallen."""
        field = self._field
        fighters = [(field.roles[member].character.pc, field.fighters[member]) for member in party.line]
        stubborn = sum(fighter.constitution for pc, fighter in fighters if pc or fighter.raging)
        flight = first_flight(field, party)
        return party.constitution if flight is None else min(party.constitution, flight + stubborn * 0.7)
