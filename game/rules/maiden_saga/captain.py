"""The captain: takes its free throws, picks its fights, gets the first throw in them, and minds the objectives."""

import math
from collections.abc import Sequence

from game.core.faults import Refusal
from game.core.geometry import Point, ahead, bearing, centre, distance
from game.core.orders import Order, Target
from game.core.terrain import Ground, Zone
from game.rules.maiden_saga import commands, rage, shooting
from game.rules.maiden_saga.field import Field
from game.rules.maiden_saga.matchups import Matchups, within_reach
from game.table.muster import in_zone

# These are edges: the logarithm of how many times over a band should win, so 0 is even.
_SURE = 0.9
"""More than this is worth nothing further."""
_POOR = -0.25
_HOPELESS = -0.5
_A_TURN = 0.8
"""The cost of each turn's march."""
_PREY = 0.8
"""The worth of an enemy whose defeat is the objective."""
_CROWDING = 0.8
"""The cost of joining a fight, which has one throw a side however many are in it."""

_PATIENCE = 0.5
"""The share of the turn limit after which nobody hangs back."""
_SOFTENING = 4
"""The shots by one band for which the rest will wait."""


def plan_go(field: Field, bands: Sequence[int]) -> list[Order]:
    """Bands hang back only while their side has something else in hand, so that two captains always meet."""
    if field.position.turn <= _PATIENCE * field.cast.scenario.turn_limit:
        captain = _Captain(field, patient=True)
        orders = [order for band in bands for order in captain.orders(band)]
        if field.position.fights or not captain.waiting or any(map(captain.gets_on, orders)):
            return orders
    captain = _Captain(field, patient=False)
    return [order for band in bands for order in captain.orders(band)]


class _Captain:
    """Plans one go, a band at a time."""

    def __init__(self, field: Field, patient: bool) -> None:
        self.field, self.side, self.patient = field, field.position.side, patient
        self.waiting: set[int] = set()
        """The bands that it has told to hang back."""
        self.matchups = Matchups(field)
        self.enemies = field.on_table(1 - self.side)
        sides = field.cast.scenario.sides
        wanted = {goal.squad for goal in sides[self.side].objectives}
        self.prey = {band for band in self.enemies if self._has_squad(band, wanted)}
        guarded = {goal.squad for goal in sides[1 - self.side].objectives}
        self.wards = {band for band in field.on_table(self.side) if self._has_squad(band, guarded)}
        self.posts = self._posts()

    def _has_squad(self, band: int, names: set[str]) -> bool:
        field = self.field
        return any(field.cast.squads[field.roles[m].squad][1].name in names for m in field.standing(band))

    def _posts(self) -> dict[int, Zone]:
        """The bands that are sent to an objective's area: enough of the nearest to gain it, or one to deny it."""
        field, scenario = self.field, self.field.cast.scenario
        posts: dict[int, Zone] = {}
        goals = [(number, goal) for number, side in enumerate(scenario.sides) for goal in side.objectives]
        for (side, goal), held in zip(goals, field.position.held, strict=True):
            if not goal.zone or (side != self.side and not held):
                continue
            zone = scenario.terrain.zones[goal.zone]
            needed = goal.count if goal.kind == "reach" else 1
            able = [band for band in self._nearest_to(zone) if band not in posts]
            for band in able if sum(map(field.figures, able)) >= needed else ():
                if needed > 0:
                    posts[band] = zone
                    needed -= field.figures(band)
        return posts

    def _nearest_to(self, zone: Zone) -> list[int]:
        """The bands that could go to an area, by the time that it would take them."""
        field, middle = self.field, centre(zone)
        afloat = field.cast.scenario.terrain.ground_at(middle) is Ground.WATER
        turns = {
            band: 0 if in_zone(zone, field.bands[band].at) else distance(field.bands[band].at, middle) / pace
            for band in field.on_table(self.side)
            if (pace := field.pace(band)) and field.afloat(band) == afloat and commands.is_free(field, band)
        }
        return sorted(turns, key=turns.__getitem__)

    def orders(self, band: int) -> list[Order]:
        field = self.field
        drink = [Order("drink", band, intent="drinks, as the fight needs it")] if rage.drinkers(field, band) else []
        if fight := field.fight_of(band):
            return drink if drink and self.matchups.edge(fight[self.side], fight[1 - self.side]) < _SURE else []
        if not commands.is_free(field, band):
            return []
        order = self._order(band)
        target = commands.target_of(order)
        if order.verb != "attack" or target is None or field.gap(band, target) > field.pace(band):
            return [order]
        doubtful = self.matchups.melee(band, target) < _SURE
        self.matchups.commit(band, target)
        return [*drink, order] if doubtful else [order]

    def gets_on(self, order: Order) -> bool:
        """Whether an order brings the battle nearer its end."""
        if order.squad is None or order.squad in self.waiting:
            return False
        if order.verb == "shoot":
            return self.field.bands[order.squad].shots < _SOFTENING
        if order.verb == "attack":
            return commands.target_of(order) not in self.field.bands[order.squad].balked
        return order.verb != "hold" or (order.squad in self.posts and self._is_winning())

    def _is_winning(self) -> bool:
        """Whether the turns are being counted for an area of its own side's."""
        sides = [number for number, side in enumerate(self.field.cast.scenario.sides) for _ in side.objectives]
        return any(held and side == self.side for side, held in zip(sides, self.field.position.held, strict=True))

    def _at(self, verb: str, band: int, target: int, intent: str) -> Order:
        return Order(verb, band, Target(squad=target), intent=intent.format(self.field.bands[target].name))

    def _order(self, band: int) -> Order:
        field = self.field
        shot = self._best_shot(band)
        if not field.pace(band) or not self.enemies:
            return shot or self._to_post(band) or Order("hold", band, intent="waits for a target")
        target = max(within_reach(field, band), key=lambda enemy: self._appeal(band, enemy))
        edge, gap = self._gain(band, target), field.gap(band, target)
        # A shot costs nothing if the first throw hand to hand will still be ours next turn.
        unhurried = shot and gap > field.pace(target) and not field.fight_of(target)
        if gap <= field.pace(band) and edge > 0 and not unhurried:
            return self._at("attack", band, target, "falls on {}, whom it should beat")
        return (
            shot
            or self._lure(band)
            or self._to_post(band)
            or self._come_to_range(band)
            or self._stand_off(band, target)
            or self._hang_back(band, target, edge)
            or self._at("attack", band, target, "closes with {}")
        )

    def _gain(self, band: int, enemy: int) -> float:
        """The edge of attacking an enemy; where friends are at it already, what joining them would add."""
        without = self.matchups.as_things_stand(enemy)
        edge = min(self.matchups.melee(band, enemy), _SURE)
        if without is None:
            return edge
        return edge - min(without, _SURE) - _CROWDING

    def _appeal(self, band: int, enemy: int) -> float:
        turns = math.ceil(max(self.field.gap(band, enemy), 0.1) / self.field.pace(band))
        return self._gain(band, enemy) - _A_TURN * turns + _PREY * (enemy in self.prey)

    def _best_shot(self, band: int) -> Order | None:
        field, matchups = self.field, self.matchups
        values = {
            enemy: min(matchups.shot(band, enemy), 1.0) * matchups.worth(enemy) * (1 + (enemy in self.prey))
            for enemy in shooting.marks(field, band)
        }
        if not values:
            return None
        return self._at("shoot", band, max(values, key=values.__getitem__), "shoots at {}")

    def _come_to_range(self, band: int) -> Order | None:
        field = self.field
        if not shooting.reach(field, band):
            return None
        fresh = [e for e in self.enemies if shooting.free_throws(field, band, e)]
        fresh = [e for e in fresh if not shooting.lasting_bar(field, band, e)]
        if not fresh or not self.patient:
            return None
        nearest = min(fresh, key=lambda enemy: field.gap(band, enemy))
        return self._at("shoot", band, nearest, "comes into range of {}, for its free throws")

    def _lure(self, band: int) -> Order | None:
        """Insult a berserker out of an area that we want."""
        field, zone = self.field, self.posts.get(band)
        for enemy in self.enemies:
            if zone and in_zone(zone, field.bands[enemy].at) and not rage.insult_bar(field, band, enemy):
                return self._at("insult", band, enemy, "goads {} off the objective")
        return None

    def _to_post(self, band: int) -> Order | None:
        field, zone = self.field, self.posts.get(band)
        if zone is None:
            return None
        if inside := [enemy for enemy in self.enemies if in_zone(zone, field.bands[enemy].at)]:
            return self._at(
                "attack", band, max(inside, key=lambda e: self._appeal(band, e)), "drives {} from the objective"
            )
        if in_zone(zone, field.bands[band].at):
            return Order("hold", band, intent="holds the objective")
        order = Order("move", band, path=(centre(zone),), intent="makes for the objective")
        try:
            commands.check(field, band, order)
        except Refusal:
            return None
        return order

    def _stand_off(self, band: int, target: int) -> Order | None:
        """A ship has no business with enemies ashore, nor a band with ships, unless they are at the water's edge."""
        field = self.field
        if field.afloat(band) == field.afloat(target) or target not in field.bands[band].balked:
            return None
        return Order("hold", band, intent="stands, with no enemy that it can reach")

    def _threats(self, band: int) -> list[tuple[Point, float]]:
        """The circles within which an enemy could charge it, and would be glad to."""
        field = self.field
        return [
            (field.bands[enemy].at, pace + field.radius(enemy) + field.radius(band) + 0.5)
            for enemy in self.enemies
            if (pace := field.pace(enemy))
            and field.gap(band, enemy) <= pace + field.pace(band) + 0.5
            and field.afloat(enemy) == field.afloat(band)
            and self.matchups.as_things_stand(enemy) is None
            and (band in self.wards or self.matchups.melee(enemy, band) > _HOPELESS)
        ]

    def _hang_back(self, band: int, target: int, edge: float) -> Order | None:
        """Come only as near as is safe from a charge, so that the first throw is ours."""
        field = self.field
        if not self.patient or (field.gap(band, target) <= field.pace(band) and edge > _POOR):
            return None
        threats, here = self._threats(band), field.bands[band].at
        # Only a band that must live gives ground. Others would go to and fro for turns, and gain nothing by it.
        for share in (1.0, 0.75, 0.5, 0.25, 0.0, *(-0.5, -1.0) * (band in self.wards)):
            spot = ahead(here, bearing(here, field.bands[target].at), field.pace(band) * share)
            if any(distance(spot, at) <= inches for at, inches in threats):
                continue
            if share == 1.0:
                return None
            if share == 0.0:
                self.waiting.add(band)
                return Order("hold", band, intent="lets the enemy come, to have the first throw")
            if field.ruler.is_open(field.disc(band), spot):
                self.waiting.add(band)
                intent = "comes up to just beyond a charge" if share > 0 else "keeps out of harm's way"
                return Order("move", band, path=(spot,), intent=intent)
        return None
