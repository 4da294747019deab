"""Each squad's brief: from the scenario, from its commander's temper, or from a player who delegates it."""

import math
from collections.abc import Collection, Container, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from game.core.checking.limits import MAX_TABLE_INCHES
from game.core.geometry import Point, centre, distance
from game.core.keys import Key
from game.core.scenario import PLANS, Scenario
from game.core.terrain import Ground, Terrain
from game.table.compass import toward
from game.table.objectives.areas import places_in
from game.table.pieces import NOBODY
from game.table.plans.briefs import ADVANCE, FREE_HAND, GUARD, KEEP, LEFT, RIGHT

PLAN = Key("plan", "as briefed", "What it is there for, while the computer commands it.", ("as briefed", *PLANS))
"""The option of the verb `delegate`."""

_KEPT = 4.0  # inches round its own place that a squad keeps
_STROLL = 16  # inches that one goes for better ground
_OPEN = (Ground.OPEN, Ground.ROAD, Ground.ROUGH)


@dataclass(frozen=True)
class Briefing:
    """A Brief as a plain value."""

    plan: int = FREE_HAND
    post: int = NOBODY
    turn: int = 0
    near: bool = False
    hurt: bool = False
    mustered: int = 0
    advised: bool = False
    x: float = 0.0
    y: float = 0.0
    half_width: float = 0.0
    half_height: float = 0.0
    fx: float = 0.0
    fy: float = 0.0

    @property
    def given(self) -> str:
        """The name of its plan, if an author or a player gave it one; or else nothing."""
        return "" if self.advised or self.plan == FREE_HAND else PLANS[self.plan]

    def fits(self, pieces: Collection[int]) -> bool:
        """Whether one that was saved could be real, in a battle of these pieces."""
        ground = (self.x, self.y, self.half_width, self.half_height, self.fx, self.fy)
        sound = 0 <= self.plan < len(PLANS) and (self.post == NOBODY or self.post in pieces)
        return sound and all(abs(number) <= MAX_TABLE_INCHES for number in ground)


NO_BRIEF = Briefing()


@dataclass(frozen=True)
class Troops:
    """A squad, a band or an army, on the table or yet to come, as the side that is being briefed knows it."""

    side: int
    origins: tuple[int, ...]
    """The scenario's squads that it is made of."""
    count: int
    at: Point
    extent: float
    pace: float
    shoots: bool


def has_plans(scenario: Scenario) -> bool:
    return any(side.temper != "steady" or any(squad.plan != "free" for squad in side.squads) for side in scenario.sides)


def opening_briefs(scenario: Scenario, side: int, temper: str, troops: Sequence[Troops]) -> dict[int, Briefing]:
    """For one side's troops, by their places among them all."""
    squads, briefs, axis = [squad for _, squad in scenario.squads()], {}, _axis(side, troops)
    numbers = {(t.side, squads[origin].name): n for n, t in reversed(list(enumerate(troops))) for origin in t.origins}
    for number, own in enumerate(troops):
        if own.side != side or not own.origins:
            continue
        squad = next((squads[n] for n in own.origins if squads[n].plan != "free"), squads[own.origins[0]])
        brief = _brief(PLANS.index(squad.plan), number, troops, axis)
        if squad.plan in ("hold", "advance") and squad.post in scenario.terrain.zones:
            brief = _at_zone(scenario, brief, squad.post)
        elif squad.post:
            sides = (side,) if squad.plan == "guard" else (1 - side, side)
            brief = replace(brief, post=next((numbers[s, squad.post] for s in sides if (s, squad.post) in numbers), -1))
        turn = squad.until if isinstance(squad.until, int) else 0
        briefs[number] = replace(brief, turn=turn, near=squad.until == "near", hurt=squad.until == "hurt")
    return briefs | advised(scenario, side, temper, troops, {n for n, brief in briefs.items() if brief.given})


def advised(
    scenario: Scenario, side: int, stratagem: str, troops: Sequence[Troops], bound: Container[int]
) -> dict[int, Briefing]:
    """The briefs that a temper or a stratagem gives to a side's troops who can move, and are not `bound` by a plan."""
    free = [n for n, own in enumerate(troops) if own.side == side and own.count and own.pace and n not in bound]
    briefs = {number: Briefing(mustered=troops[number].count) for number in free}
    shaded = _shaded(scenario, stratagem, free, troops, _axis(side, troops))
    return briefs | {number: replace(brief, advised=True) for number, brief in shaded}


def given(plan: str, number: int, troops: Sequence[Troops]) -> Briefing:
    """A player's plan for a squad. It holds the place where it stands, or guards its nearest friend."""
    return _brief(PLANS.index(plan), number, troops, _axis(troops[number].side, troops))


def _brief(plan: int, number: int, troops: Sequence[Troops], axis: Point) -> Briefing:
    own = troops[number]
    brief = Briefing(plan, mustered=own.count, fx=axis[0], fy=axis[1])
    if plan == GUARD:
        friends = [n for n, other in enumerate(troops) if other.side == own.side and other.count and n != number]
        return replace(brief, post=min(friends, key=lambda n: distance(own.at, troops[n].at), default=NOBODY))
    return _at_place(brief, own.at, own) if plan == KEEP else brief


def _axis(side: int, troops: Sequence[Troops]) -> Point:
    ours, theirs = ([t.at for t in troops if t.side == s and t.count] or [(0.0, 0.0)] for s in (side, 1 - side))
    return toward(*centre(ours), *centre(theirs))[:2]


def _at_place(brief: Briefing, at: Point, own: Troops) -> Briefing:
    half = 0.5 * own.extent + _KEPT
    return replace(brief, x=at[0], y=at[1], half_width=half, half_height=half)


def _at_zone(scenario: Scenario, brief: Briefing, zone: str) -> Briefing:
    xs, ys = zip(*scenario.terrain.zones[zone], strict=True)
    middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    x, y = min(places_in(scenario.terrain, zone, 0.5, False), key=lambda at: distance(at, middle), default=middle)
    return replace(brief, x=x, y=y, half_width=max(max(xs) - min(xs), 1) / 2, half_height=max(max(ys) - min(ys), 1) / 2)


def _shaded(
    scenario: Scenario, temper: str, free: list[int], troops: Sequence[Troops], axis: Point
) -> Iterator[tuple[int, Briefing]]:
    """The plans that a temper gives to those who have none. None waits for long, so that no battle stalls."""

    def waiting(number: int, at: Point) -> tuple[int, Briefing]:
        brief = _at_place(_brief(KEEP, number, troops, axis), at, troops[number])
        return number, replace(brief, turn=scenario.turn_limit // 3 + 1, near=True, hurt=True)

    if plan := {"rash": ADVANCE, "left": LEFT, "right": RIGHT}.get(temper):
        yield from ((number, _brief(plan, number, troops, axis)) for number in free)
    elif temper == "cautious":
        yield from (waiting(number, _high_ground(scenario.terrain, troops[number].at)) for number in free)
    elif temper == "cunning" and len(free) > 1:
        fighters = sorted(free, key=lambda number: (troops[number].shoots, -troops[number].pace))
        (x, y), flankers = centre([troops[number].at for number in free]), 1 + len(free) // 6
        for number in fighters[:flankers]:
            left = (troops[number].at[0] - x) * axis[1] - (troops[number].at[1] - y) * axis[0] >= 0
            yield number, _brief(LEFT if left else RIGHT, number, troops, axis)
        for number in fighters[flankers : flankers + len(free) // 3] if scenario.foggy else ():
            own = troops[number]
            if woods := [at for at in _round_about(scenario.terrain, own.at) if _is_deep_in_woods(scenario, at)]:
                yield waiting(number, woods[0])


@lru_cache(maxsize=256)
def _high_ground(terrain: Terrain, at: Point) -> Point:
    """The general asks for each of its plans."""
    places = [place for place in _round_about(terrain, at) if terrain.ground_at(place) in _OPEN]
    return max(places or [at], key=terrain.elevation_at)


def _round_about(terrain: Terrain, at: Point) -> list[Point]:
    """Places within a stroll, the nearest first."""
    steps = range(-_STROLL, _STROLL + 1, 2)
    offsets = sorted(((dx, dy) for dx in steps for dy in steps), key=lambda offset: offset[0] ** 2 + offset[1] ** 2)
    places = ((at[0] + dx, at[1] + dy) for dx, dy in offsets if math.hypot(dx, dy) <= _STROLL)
    return [place for place in places if terrain.holds(place)]


def _is_deep_in_woods(scenario: Scenario, at: Point) -> bool:
    places = [(at[0] + dx, at[1] + dy) for dx, dy in ((2, 0), (-2, 0), (0, 2), (0, -2))]
    return all(scenario.terrain.holds(p) and scenario.terrain.ground_at(p) == Ground.WOODS for p in places)
