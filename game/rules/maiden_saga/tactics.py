"""The computer's doctrines. They roll no dice, and never read the enemy's orders."""

import math
from collections.abc import Sequence

from game.core.faults import Refusal
from game.core.geometry import Point, ahead, bearing, centre, distance
from game.core.orders import Order, Target
from game.core.terrain import Ground
from game.rules.maiden_saga import commands, rage, shooting
from game.rules.maiden_saga.field import Field
from game.rules.maiden_saga.matchups import Matchups
from game.table.muster import in_zone

# An edge is the logarithm of how many times over a band should win, so 0 is even.
_POOR, _SAFE = -0.25, 0.9
_A_TURN = 0.25
"""The edge that is worth one more turn's march."""
_HUNTED = 0.8
_PATIENCE = 4
"""Every this many turns nobody hangs back, so that two captains always meet."""


def orders(field: Field, doctrine: str, bands: Sequence[int]) -> list[Order]:
    """A doctrine's orders for these bands of the side whose go it is."""
    if doctrine == "recruit":
        return [_recruit(field, band) for band in bands if commands.is_free(field, band)]
    captain = _Captain(field)
    return [order for band in bands for order in captain.orders(band)]


def is_hunted(field: Field, member: int) -> bool:
    """Whether the enemy wins by slaying him, and not also by driving him off."""
    role = field.roles[member]
    goals = field.cast.scenario.sides[1 - role.side].objectives
    return {goal.kind for goal in goals if goal.squad == field.cast.squads[role.squad][1].name} == {"slay"}


def _at(verb: str, band: int, target: int, intent: str) -> Order:
    return Order(verb, band, Target(squad=target), intent=intent)


def _within_reach(field: Field, band: int) -> list[int]:
    """The enemies that it can hope to touch; failing any, all of them."""
    enemies, afloat = field.on_table(1 - field.bands[band].side), field.afloat(band)
    alike = [enemy for enemy in enemies if field.afloat(enemy) == afloat] or enemies
    return [enemy for enemy in alike if enemy not in field.bands[band].balked] or alike


def _recruit(field: Field, band: int) -> Order:
    enemies = _within_reach(field, band)
    if not enemies or not field.pace(band) or shooting.marks(field, band):
        return Order("hold", band, intent="Shoot at whatever offers.")
    return _at("attack", band, min(enemies, key=lambda enemy: field.gap(band, enemy)), "Close with the nearest enemy.")


class _Captain:
    """Takes its free throws, picks fights that it should win, gets the first throw, and minds the objectives."""

    def __init__(self, field: Field) -> None:
        self.field, self.side = field, field.position.side
        self.matchups = Matchups(field)
        self.enemies = field.on_table(1 - self.side)
        self.claimed: set[int] = set()
        """Enemies that a friend will reach this go."""
        self.patient = field.position.turn % _PATIENCE != 0
        sides = field.cast.scenario.sides
        wanted = {goal.squad for goal in sides[self.side].objectives}
        self.prey = {band for band in self.enemies if self._has_squad(band, wanted)}
        guarded = {goal.squad for goal in sides[1 - self.side].objectives}
        self.wards = {band for band in field.on_table(self.side) if self._has_squad(band, guarded)}
        self.posts = self._posts()

    def _has_squad(self, band: int, names: set[str]) -> bool:
        field = self.field
        return any(field.cast.squads[field.roles[m].squad][1].name in names for m in field.standing(band))

    def _posts(self) -> dict[int, tuple[Point, ...]]:
        """The bands that are sent to an objective's area: enough of the nearest to gain it, or one to deny it."""
        field, posts = self.field, {}
        goals = [(n, goal) for n, side in enumerate(field.cast.scenario.sides) for goal in side.objectives]
        for (side, goal), held in zip(goals, field.position.held, strict=True):
            if not goal.zone or (side != self.side and not held):
                continue
            zone = field.cast.scenario.terrain.zones[goal.zone]
            middle = centre(zone)
            able = [b for b in field.on_table(self.side) if field.pace(b) and not field.fight_of(b) and b not in posts]
            able = [
                b for b in able if field.afloat(b) == (field.cast.scenario.terrain.ground_at(middle) is Ground.WATER)
            ]
            able.sort(key=lambda band: (not in_zone(zone, field.bands[band].at), self._turns_to(band, middle)))
            needed = goal.count if goal.kind == "reach" else 1
            if sum(map(field.figures, able)) >= needed:
                for band in able:
                    if needed > 0:
                        posts[band] = zone
                        needed -= field.figures(band)
        return posts

    def _turns_to(self, band: int, at: Point) -> float:
        return distance(self.field.bands[band].at, at) / self.field.pace(band)

    def orders(self, band: int) -> list[Order]:
        field = self.field
        drink = [Order("potion", band, intent="This fight needs it.")] if rage.drinkers(field, band) else []
        if fight := field.fight_of(band):
            return drink if drink and self.matchups.edge(fight[self.side], fight[1 - self.side]) < _SAFE else []
        if not commands.is_free(field, band):
            return []
        order = self._order(band)
        target = commands.target_of(order)
        if order.verb == "attack" and target is not None and field.gap(band, target) <= field.pace(band):
            self.claimed.add(target)
            return [*drink, order] if self.matchups.melee(band, target) < _SAFE else [order]
        return [order]

    def _order(self, band: int) -> Order:
        field = self.field
        shot = self._best_shot(band)
        if not field.pace(band) or not self.enemies:
            return shot or self._to_post(band) or Order("hold", band, intent="Wait for a target.")
        target = max(_within_reach(field, band), key=lambda enemy: self._appeal(band, enemy))
        edge, near = self.matchups.melee(band, target), field.gap(band, target) <= field.pace(band)
        if near and edge > 0 and not (shot and self._can_wait(band, target, edge)):
            return _at("attack", band, target, "Take a fight that we should win.")
        return (
            shot
            or self._lure(band)
            or self._to_post(band)
            or self._come_to_range(band)
            or self._hang_back(band, target, edge)
            or _at("attack", band, target, "Close with the enemy that suits us best.")
        )

    def _can_wait(self, band: int, target: int, edge: float) -> bool:
        """Whether a free throw now is better than the first throw hand to hand."""
        return self.field.gap(band, target) > self.field.pace(target) and not self.field.fight_of(target)

    def _appeal(self, band: int, enemy: int) -> float:
        field = self.field
        turns = math.ceil(max(field.gap(band, enemy), 0.1) / field.pace(band))
        edge = min(self.matchups.melee(band, enemy), _SAFE)
        if fight := field.fight_of(enemy):
            # Joining is worth only the difference that it makes.
            edge = 0.3 if self.matchups.edge(fight[self.side], fight[1 - self.side]) < 0 else -0.3
        return edge - _A_TURN * turns + _HUNTED * (enemy in self.prey) - 0.4 * (enemy in self.claimed)

    def _best_shot(self, band: int) -> Order | None:
        field = self.field
        values = {}
        for enemy in shooting.marks(field, band):
            free, share = shooting.free_throws(field, band, enemy), self.matchups.shot(band, enemy)
            if free or not field.pace(band) or share - self.matchups.shot(enemy, band) > -0.02:
                values[enemy] = min(share, 1.0) * self.matchups.worth(enemy) * (1 + (enemy in self.prey))
        if not values:
            return None
        return _at("shoot", band, max(values, key=values.__getitem__), "Shoot where it costs them most.")

    def _come_to_range(self, band: int) -> Order | None:
        field = self.field
        if not shooting.reach(field, band) or not self.patient:
            return None
        fresh = [
            e for e in self.enemies if shooting.free_throws(field, band, e) and not shooting.lasting_bar(field, band, e)
        ]
        if not fresh:
            return None
        return _at("shoot", band, min(fresh, key=lambda enemy: field.gap(band, enemy)), "Use our free throws.")

    def _lure(self, band: int) -> Order | None:
        """Insult a berserker out of an area that we want, if we could beat him even so."""
        field, zone = self.field, self.posts.get(band)
        for enemy in self.enemies if zone else ():
            if zone and in_zone(zone, field.bands[enemy].at) and not rage.insult_bar(field, band, enemy):
                return _at("insult", band, enemy, "Draw him off the objective.")
        return None

    def _to_post(self, band: int) -> Order | None:
        field, zone = self.field, self.posts.get(band)
        if zone is None:
            return None
        if inside := [enemy for enemy in self.enemies if in_zone(zone, field.bands[enemy].at)]:
            best = max(inside, key=lambda enemy: self._appeal(band, enemy))
            return _at("attack", band, best, "Clear the objective.")
        if in_zone(zone, field.bands[band].at):
            return Order("hold", band, intent="Hold the objective.")
        return self._move(band, centre(zone), "Make for the objective.")

    def _hang_back(self, band: int, target: int, edge: float) -> Order | None:
        """Stay out of the reach of an enemy who would have the better of the first throw."""
        field = self.field
        if not self.patient or (field.gap(band, target) <= field.pace(band) and edge > _POOR):
            return None
        here, there = field.bands[band].at, field.bands[target].at
        threats = [
            (field.bands[e].at, field.pace(e) + field.radius(e) + field.radius(band) + 0.5)
            for e in self.enemies
            if field.pace(e) and not field.fight_of(e) and e not in self.claimed
            and field.gap(band, e) <= field.pace(e) + field.pace(band) + 0.5
            and (band in self.wards or self.matchups.melee(e, band) > -0.5)
        ]  # fmt: skip
        if not threats:
            return None
        for share in (1.0, 0.75, 0.5, 0.25, 0.0, -0.5, -1.0):
            spot = ahead(here, bearing(here, there), field.pace(band) * share)
            if all(distance(spot, at) > inches for at, inches in threats):
                if share == 1.0:
                    return None
                if share == 0.0:
                    return Order("hold", band, intent="Let them come to us.")
                return self._move(band, spot, "Keep out of reach, and so get the first throw.", straight=True)
        return None

    def _move(self, band: int, spot: Point, intent: str, straight: bool = False) -> Order | None:
        """An order to move, if there is a way."""
        field = self.field
        if not field.cast.scenario.terrain.holds(spot):
            return None
        if straight and not field.ruler.is_open(field.disc(band), spot):
            return None
        order = Order("move", band, path=(spot,), intent=intent)
        try:
            commands.check(field, band, order)
        except Refusal:
            return None
        return order
