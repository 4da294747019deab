"""The captain: takes its free throws, picks its fights, gets the first throw in them, and minds the objectives."""

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from heapq import heapify, heapreplace
from itertools import islice

from game.core.orders import Order, Target
from game.rules.maiden_saga import commands
from game.rules.maiden_saga.combat import rage, shooting
from game.rules.maiden_saga.field import Field
from game.rules.maiden_saga.tactics import objectives
from game.rules.maiden_saga.tactics.footwork import Footwork, Reaches
from game.rules.maiden_saga.tactics.matchups import Matchups, can_touch, first_in_reach
from game.table.layout import Layout, by_layout
from game.table.objectives.assignments import Duties, Post

# These are edges: the logarithm of how many times over a band should win, so 0 is even.
_SURE = 0.9
"""More than this is worth nothing further."""
_POOR = -0.25
_HOPELESS = -2.0
_A_TURN = 0.8
"""The cost of each turn's march."""
_PREY = 0.8
"""The worth of an enemy whose defeat is the objective."""
_RUNNER = 2.4
"""The worth of one that will win by an area unless it is stopped."""
_CROWDING = 0.8
"""The cost of joining a fight, which has one throw a side however many are in it."""

_OUTSHOT = 1.5
"""How many times over an enemy must be winning an exchange of shots, for a band to close with it."""

_DUEL = 15.0
"""How many times their might shooters are worth shooting, since they do harm on every turn and at no risk."""
_DETOUR = 8.0
"""The inches further that shooters go, to have the enemy's in range."""

_MOST_WEIGHED = 10
"""The nearest enemies that a band chooses among, beside those that the objectives name."""

_PATIENCE = 0.5
"""The share of the turn limit after which nobody hangs back."""
_SOFTENING = 4
"""The shots by one band for which the rest will wait."""


def plan_go(field: Field, bands: Sequence[int]) -> list[Order]:
    """Bands hang back only while their side has something else in hand, so that two captains always meet."""
    bands = [band for band in bands if commands.is_free(field, band) or rage.drinkers(field, band)]
    if not bands:
        return []
    duties = objectives.duties_of(field)
    # They move in the order in which they are told to, so those in front clear the way.
    bands = sorted(bands, key=_gaps(field.layout, field.position.side).__getitem__)
    if field.position.turn <= _PATIENCE * field.cast.scenario.turn_limit:
        captain = _Captain(field, duties, patient=True)
        orders = [order for band in bands for order in captain.orders(band)]
        if field.position.fights or not captain.waiting or any(map(captain.gets_on, orders)):
            return orders
    captain = _Captain(field, duties, patient=False)
    return [order for band in bands for order in captain.orders(band)]


@lru_cache(maxsize=2**12)
def _aimed(verb: str, band: int, target: int, intent: str, name: str) -> Order:
    """The same few orders are given go after go, and finding one is quicker than making it."""
    return Order(verb, band, Target(squad=target), intent=intent.format(name))


@lru_cache(maxsize=2**12)
def _hold(band: int, intent: str) -> Order:
    return Order("hold", band, intent=intent)


@by_layout
def _gaps(layout: Layout, side: int) -> dict[int, float]:
    """How far each of a side's bands is from the nearest enemy."""
    nearest = {band: layout.nearest(band, _MOST_WEIGHED) for band in layout.sides[side]}
    return {band: enemies[0][0] if enemies else 0.0 for band, enemies in nearest.items()}


@by_layout
def _marches(layout: Layout, band: int, pace: float, enemies: tuple[int, ...]) -> dict[int, int]:
    """The turns that a band would take to cover the distance to each enemy."""
    base, bases = layout.bases[band], layout.bases
    return {enemy: math.ceil(max(base.gap(bases[enemy]), 0.1) / pace) for enemy in enemies}


class _Captain:
    """Plans one go, a band at a time."""

    def __init__(self, field: Field, duties: Duties, patient: bool) -> None:
        self.field, self.side, self.duties, self.patient = field, field.position.side, duties, patient
        self.waiting: set[int] = set()
        """The bands that it has told to hang back."""
        self.matchups, self.footwork = Matchups(field), Footwork(field)
        self.own, self.enemies = field.on_table(self.side), field.on_table(1 - self.side)
        self.gaps = _gaps(field.layout, self.side)
        self.wanted = duties.prey | duties.runners.keys()
        self._slowest: dict[tuple[float, bool], float | None] = {}
        self._worths = {
            enemy: _PREY * (enemy in duties.prey) + _RUNNER * (enemy in duties.runners) for enemy in self.wanted
        }

    @cached_property
    def fastest(self) -> float:
        return max(map(self.field.pace, self.enemies), default=0.0)

    def _weighed(self, band: int) -> list[int]:
        if len(self.enemies) <= _MOST_WEIGHED:
            return self.enemies
        return sorted(self.wanted.union([enemy for _, enemy in self.field.nearest(band, _MOST_WEIGHED)]))

    @cached_property
    def longest(self) -> float:
        """The enemy's longest range."""
        return max([shooting.range_now(self.field, enemy) for enemy in self.enemies], default=0.0)

    def _is_shot_at(self, band: int) -> bool:
        field = self.field
        near = field.within(band, self.longest + 0.01) if self.longest else ()
        return any(not field.fight_of(enemy) and not shooting.bar(field, enemy, band) for _, enemy in near)

    @cached_property
    def content(self) -> bool:
        """Whether it does better to let the turn limit come than to seek a fight."""
        if self.field.position.fights or not self.duties.may_wait(-math.inf):
            return False
        if not self.duties.may_wait(self.matchups.advantage(self.own, self.enemies)):
            return False
        return all(shooting.has_mark(self.field, band) for band in self.own if self._is_shot_at(band))

    @cached_property
    def needs_wards(self) -> bool:
        """Whether the bands that need not live are too few to win."""
        field = self.field
        rest = [band for band in self.own if band not in self.duties.wards and field.pace(band)]
        able = [
            band
            for band in rest
            if field.fight_of(band) or first_in_reach(field, band, self._weighed(band)) is not None
        ]
        return self.matchups.advantage(able, self.enemies) < 0

    def orders(self, band: int) -> list[Order]:
        field = self.field
        drink = [Order("drink", band, intent="drinks, as the fight needs it")] if rage.drinkers(field, band) else []
        if fight := field.fight_of(band):
            return drink if drink and self.matchups.edge(fight[self.side], fight[1 - self.side]) < _SURE else []
        if not commands.is_free(field, band):
            return []
        order = self._order(band)
        target = commands.target_of(order)
        if order.verb != "attack" or target is None or not self.footwork.arrives(band, target):
            return [order]
        doubtful = drink and self.matchups.melee(band, target) < _SURE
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
        if post := self.duties.posts.get(order.squad):
            return post.kind != "deny"
        return order.verb == "move" and order.squad not in self.duties.wards

    def _at(self, verb: str, band: int, target: int, intent: str) -> Order:
        return _aimed(verb, band, target, intent, self.field.bands[target].name)

    def _order(self, band: int) -> Order:
        field, post = self.field, self.duties.posts.get(band)
        shot = self._best_shot(band)
        if post and (post.pressing or not post.way) and (order := self._at_post(band, post, shot)):
            return order
        if not post and (order := self._from_afar(band, shot)):
            return order
        target = self._target(band) if field.pace(band) else None
        if target is None:
            idle = _hold(band, "stands, with no enemy that it can reach")
            return (post and self._at_post(band, post, shot)) or shot or self._come_to_range(band) or idle
        if band in self.duties.wards and not post and self._keeps_back(band, self._gain(band, target)):
            stand = shot or _hold(band, "keeps out of harm's way")
            return objectives.to_safety(field, band) or stand
        near = self.footwork.arrives(band, target)
        if target in self.duties.runners and not field.fight_of(target) and (near or not (shot or post)):
            return self._at("attack", band, target, "heads {} off from the objective")
        # A shot costs nothing if the first throw hand to hand will still be ours next turn.
        unhurried = near and shot and field.gap(band, target) > field.pace(target) and not field.fight_of(target)
        if near and not unhurried and self._gain(band, target) > 0:
            return self._at("attack", band, target, "falls on {}, whom it should beat")
        if post and (order := self._at_post(band, post, shot)):
            return order
        if shot and self._is_outshot(band, shot, target):
            return self._at("attack", band, target, "closes with {}, who has the better of the shooting")
        return (
            shot
            or self._come_to_range(band)
            or self._sit_tight(band, near and self._gain(band, target) > _POOR)
            or (None if near else self._hang_back(band, target))
            or self._at("attack", band, target, "closes with {}")
        )

    def _from_afar(self, band: int, shot: Order | None) -> Order | None:
        """A shooter's order, where it would be the same whichever enemy it chose to fight, so that it need not."""
        field = self.field
        if not shooting.range_now(field, band) or band in self.duties.wards or self.footwork.may_arrive(band):
            return None
        if not shot:
            return None if self.duties.runners else self._come_to_range(band)
        mark = commands.target_of(shot)
        return None if mark is None or self._is_outshot(band, shot, mark) else shot

    def _target(self, band: int) -> int | None:
        """The enemy with most appeal that it can reach. It looks beyond the nearest only if it can reach none."""
        field, weighed = self.field, self._weighed(band)
        best = self._most_appealing(band, weighed)
        if best is None or can_touch(field, band, best):
            return best
        for enemies in (weighed, self.enemies):
            target = first_in_reach(field, band, self._by_appeal(band, enemies))
            if len(enemies) == len(self.enemies) or (target is not None and field.can_meet(band, target)):
                break
        return target

    def _at_post(self, band: int, post: Post, shot: Order | None) -> Order | None:
        """Go to an area and stay in it, leaving its place only for an enemy who is in it too."""
        field = self.field
        inside = objectives.intruders(field, post) if field.pace(band) and not (post.pressing and post.way) else []
        for enemy in inside:
            if not post.pressing and not rage.insult_bar(field, band, enemy):
                return self._at("insult", band, enemy, "goads {} off the objective")
        target = first_in_reach(field, band, self._by_appeal(band, inside))
        if target is not None and (post.kind == "hold" or self._gain(band, target) > _POOR or not self.content):
            return self._at("attack", band, target, "drives {} from the objective")
        return (not post.way and shot) or objectives.to_post(field, band, post)

    def _keeps_back(self, band: int, edge: float) -> bool:
        """A band that must live fights only if it is all but sure to win, or the battle cannot be won without it."""
        if edge >= _SURE and self.matchups.advantage([band], self.enemies) > 0:
            return False
        if self.content or not self.needs_wards:
            return True
        field = self.field
        others = any(field.pace(other) for other in self.own if other not in self.duties.wards)
        return others and edge < _POOR and (self.patient or bool(field.position.fights))

    def _sit_tight(self, band: int, may_charge: bool) -> Order | None:
        if may_charge or not self.content:
            return None
        return _hold(band, "lets the enemy come, since the clock promises more than an attack")

    def _is_outshot(self, band: int, shot: Order, target: int) -> bool:
        matchups, mark = self.matchups, commands.target_of(shot)
        if mark != target or not shooting.reach(self.field, target) or self._gain(band, target) <= 0:
            return False
        losing = matchups.shot(target, band) > _OUTSHOT * matchups.shot(band, target)
        return losing and self._is_shot_at(band) and self.field.can_meet(band, target)

    def _gain(self, band: int, enemy: int) -> float:
        """The edge of attacking an enemy; where friends are at it already, what joining them would add."""
        without = self.matchups.beset.get(enemy)
        edge = min(self.matchups.melee(band, enemy), _SURE)
        if without is None:
            return edge
        return edge - min(without, _SURE) - _CROWDING

    def _appeal(self, band: int, enemy: int, turns: int) -> float:
        return self._gain(band, enemy) - _A_TURN * turns + self._worths.get(enemy, 0.0)

    def _turns(self, band: int, enemy: int, turns: int) -> int:
        """A march that the distance puts at so many turns."""
        return turns + (turns == 1 and not self.footwork.arrives(band, enemy))

    def _by_appeal(self, band: int, enemies: Sequence[int]) -> Sequence[int]:
        if len(enemies) < 2:
            return enemies
        marches = _marches(self.field.layout, band, self.field.pace(band), tuple(enemies))
        return sorted(enemies, key=lambda enemy: -self._appeal(band, enemy, self._turns(band, enemy, marches[enemy])))

    def _most_appealing(self, band: int, enemies: Sequence[int]) -> int | None:
        """The first with the most appeal. Only the one that leads is looked into: first the fight, and then the way."""
        if len(enemies) < 2:
            return next(iter(enemies), None)
        hopes, beset, worths = [], self.matchups.beset, self._worths
        for enemy, turns in _marches(self.field.layout, band, self.field.pace(band), tuple(enemies)).items():
            gain = _SURE - min(beset[enemy], _SURE) - _CROWDING if enemy in beset else _SURE
            hopes.append((-(gain - _A_TURN * turns + worths.get(enemy, 0.0)), enemy, turns, False))
        heapify(hopes)
        while True:
            _, enemy, turns, weighed = hopes[0]
            if weighed:
                if self._turns(band, enemy, turns) == turns:
                    return enemy
                turns += 1
            heapreplace(hopes, (-self._appeal(band, enemy, turns), enemy, turns, True))

    def _best_shot(self, band: int) -> Order | None:
        field, matchups, wanted = self.field, self.matchups, self.wanted
        if not shooting.range_now(field, band):
            return None
        found = shooting.each_mark(field, band)
        marks = [*islice(found, _MOST_WEIGHED), *(enemy for enemy in (found if wanted else ()) if enemy in wanted)]
        if len(marks) < 2:
            return self._at("shoot", band, marks[0], "shoots at {}") if marks else None
        values = {
            enemy: min(matchups.shot(band, enemy), 1.0)
            * matchups.might(enemy)
            * (_DUEL if shooting.reach(field, enemy) or enemy in wanted else 1.0)
            * (1 + (enemy in wanted))
            for enemy in marks
        }
        return self._at("shoot", band, max(values, key=values.__getitem__), "shoots at {}")

    def _come_to_range(self, band: int) -> Order | None:
        """A side that is content to wait goes only to shoot at those who cannot answer."""
        field = self.field
        if not (inches := shooting.range_now(field, band)) or not field.pace(band):
            return None
        marks = self._marks_among(band, self._weighed(band), inches) or self._marks_among(band, self.enemies, inches)
        if not marks:
            return None
        mark = min(marks, key=lambda enemy: field.gap(band, enemy) - _DETOUR * bool(shooting.reach(field, enemy)))
        return self._keep_out_of_range(band, mark) or self._at("shoot", band, mark, "comes into range of {}")

    def _marks_among(self, band: int, enemies: Sequence[int], inches: float) -> list[int]:
        field = self.field
        return [
            enemy
            for enemy in enemies
            if not shooting.lasting_bar(field, band, enemy)
            and (shooting.reach(field, enemy) < inches or not self.content)
            and (enemy not in field.bands[band].balked or field.can_meet(band, enemy))
        ]

    def _keep_out_of_range(self, band: int, mark: int) -> Order | None:
        """A band shoots or moves, so the one that walks into range is shot at first."""
        field, inches = self.field, shooting.range_now(self.field, band)
        threats = tuple(
            (enemy, inches)
            for _, enemy in field.within(band, inches + field.pace(band))
            if field.pace(enemy) and not field.fight_of(enemy) and shooting.range_now(field, enemy) == inches
        )
        if not (self.patient and threats and self.footwork.is_safe(band, threats)):
            return None
        if spot := self.footwork.come_up(band, mark, field.pace(band), threats):
            return Order("move", band, path=(spot,), intent="comes up to just beyond the enemy's range")
        self.waiting.add(band)
        return _hold(band, "lets the enemy come, to have the first shot")

    def _chargers(self, band: int) -> Reaches:
        """The enemies that could charge it after its move, and might be glad to."""
        field = self.field
        own, afloat, chargers = field.pace(band), field.afloat(band), []
        for gap, enemy in field.within(band, self.fastest + own + 0.5):
            able = (pace := field.pace(enemy)) and gap <= pace + own + 0.5 and field.afloat(enemy) == afloat
            if able and enemy not in self.matchups.beset and self.matchups.melee(enemy, band) > _HOPELESS:
                chargers.append((enemy, pace))
        return tuple(chargers)

    def _stride(self, band: int) -> float:
        """The inches that keep it abreast of slower friends, until the first blow."""
        field, pace = self.field, self.field.pace(band)
        if field.position.fights or self.duties.runners:
            return pace
        if (kind := (pace, field.afloat(band))) not in self._slowest:
            slower = [
                self.gaps[friend] - field.pace(friend)
                for friend in self.own
                if 0 < field.pace(friend) < pace and field.afloat(friend) == field.afloat(band)
                if not (shooting.is_heavy(field, friend) or friend in self.duties.posts or friend in self.duties.wards)
            ]
            self._slowest[kind] = min(slower, default=None)
        return pace if (lag := self._slowest[kind]) is None else min(pace, max(self.gaps[band] - lag, 0.0))

    def _hang_back(self, band: int, target: int) -> Order | None:
        """Come only as near as is safe from a charge, so that the first throw is ours."""
        if not self.patient:
            return None
        threats, inches = self._chargers(band), self._stride(band)
        if not threats and inches == self.field.pace(band):
            return None
        if spot := self.footwork.come_up(band, target, inches, threats):
            intent = "comes up to just beyond a charge" if threats else "keeps abreast of slower friends"
            return Order("move", band, path=(spot,), intent=intent)
        if self.footwork.is_safe(band, threats):
            self.waiting.add(band)
            intent = "lets the enemy come, to have the first throw" if threats else "waits for slower friends"
            return _hold(band, intent)
        if spot := self.footwork.step_back(band, threats):
            self.waiting.add(band)
            return Order("move", band, path=(spot,), intent="steps back from a charge, to have the first throw")
        return None
