"""Armies on the table: contact, range, cover and the ways that they can go."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from game.core.geometry import Point, bearing, distance
from game.core.terrain import Ground
from game.rules.mail_and_steel.agenda import March
from game.rules.mail_and_steel.army import Army
from game.rules.mail_and_steel.display import events
from game.rules.mail_and_steel.field import Field
from game.rules.mail_and_steel.roster import radius
from game.rules.mail_and_steel.schema import Formation
from game.table.compass import toward
from game.table.layout import Layout, by_layout
from game.table.measuring import Disc, Others, Route, Ruler, walking
from game.table.movement.passing import Hitch, Move, advance
from game.table.movement.sweep import ENEMY_GAP, run_to

_HAIR = 1e-6
_STRIDE = 0.5


class Way(NamedTuple):
    """One move."""

    points: tuple[Point, ...]
    facing: float
    hitch: Hitch = ""
    filed: float = 0.0

    @property
    def end(self) -> Point:
        return self.points[-1]

    @property
    def inches(self) -> float:
        return Route(self.points, 0.0).inches


def disc(army: Army, at: Point | None = None) -> Disc:
    return Disc(at or (army.x, army.y), radius(army.magnitude), army.side)


def others(field: Field, army: Army) -> Others:
    return field.layout.others(army.id)


def within(field: Field, army: Army, inches: float, at: Point | None = None) -> list[Army]:
    """The enemies that are no farther from it."""
    return [field.armies[number] for _, number in field.layout.within(disc(army, at), inches, 1 - army.side)]


def gap(army: Army, other: Army, at: Point | None = None) -> float:
    """Between the bases' edges."""
    return distance(at or (army.x, army.y), (other.x, other.y)) - radius(army.magnitude) - radius(other.magnitude)


def foes(field: Field, army: Army, at: Point | None = None) -> list[Army]:
    """The enemies in contact with it, or that would be if it stood `at` that place."""
    layout = field.layout
    numbers = layout.foes(army.id) if at is None and army.status == "fighting" else layout.touching(disc(army, at))
    return [field.armies[number] for number in numbers] if numbers else []


def sees(field: Field, army: Army, enemy: Army, at: Point | None = None) -> bool:
    return field.ruler.sees(disc(army, at), disc(enemy))


def can_shoot(field: Field, army: Army, enemy: Army, inches: float, at: Point | None = None) -> bool:
    """For an army that is itself out of contact (L4)."""
    return gap(army, enemy, at) <= inches + _HAIR and not foes(field, enemy) and sees(field, army, enemy, at)


def in_range(field: Field, army: Army, inches: float) -> list[Army]:
    """The enemies that it `can_shoot`."""
    return [field.armies[number] for number in _marks(field.layout, field.ruler, army.id, inches)]


def has_mark(field: Field, army: Army, inches: float) -> bool:
    return _has_mark(field.layout, field.ruler, army.id, inches)


@by_layout
def _marks(layout: Layout, ruler: Ruler, army: int, inches: float) -> tuple[int, ...]:
    return tuple(_each_mark(layout, ruler, army, inches))


@by_layout
def _has_mark(layout: Layout, ruler: Ruler, army: int, inches: float) -> bool:
    return next(_each_mark(layout, ruler, army, inches), None) is not None


def _each_mark(layout: Layout, ruler: Ruler, army: int, inches: float) -> Iterator[int]:
    base = layout.bases[army]
    for _, number in layout.within(base, inches + _HAIR, 1 - base.side):
        if not layout.foes(number) and ruler.sees(base, layout.bases[number]):
            yield number


def cover(field: Field, army: Army, enemy: Army) -> int:
    """The successes that the enemy's cover takes from a volley (L4)."""
    if not field.sight(army.at, enemy.at, army.radius + enemy.radius).cover:
        return 0
    wooded = field.scenario.terrain.ground_at(enemy.at) == Ground.WOODS
    return field.rules.cover.woods if wooded else field.rules.cover.hedge


def fits(field: Field, army: Army, at: Point) -> bool:
    return field.setting.ruler.fits(disc(army, at), others(field, army))


def room_near(field: Field, army: Army) -> Point | None:
    spot = field.setting.ruler.free_spot(disc(army), others(field, army))
    return spot and (float(spot[0]), float(spot[1]))


def whole_way(field: Field, move: March) -> Route:
    """However many moves it takes. Raises Refusal if the ground allows no way along its path."""
    return _whole_way(field.layout, move.army, move.path, move.target)


def _whole_way(layout: Layout, army: int, path: tuple[Point, ...], target: int | None) -> Route:
    return layout.ruler.route(layout.bases[army], path) if target is None else layout.way_to(army, target)


@by_layout
def _move(layout: Layout, army: int, path: tuple[Point, ...], target: int | None, inches: float, filed: float) -> Move:
    whole = _whole_way(layout, army, path, target)
    return advance(layout.ruler, layout.bases[army], whole, inches, layout.others(army), filed)


def way(field: Field, move: March, formation: Formation | None = None) -> Way:
    """Where a move would take its army. Raises Refusal if the ground allows no way along its path."""
    army = field.armies[move.army]
    made = _move(field.layout, army.id, move.path, move.target, army.pace(formation), army.filed)
    points = made.route.points
    if move.target is None:
        facing = bearing(*points[-2:]) if len(points) > 1 else army.facing
        return Way(points, facing if move.facing is None else move.facing % 360, made.hitch, made.filed)
    enemy = field.armies[move.target]
    if move.gap:
        for legs, spot in _within(points, enemy.at, move.gap + army.radius + enemy.radius):
            if fits(field, army, spot) and sees(field, army, enemy, spot):
                return Way((*points[:legs], spot), bearing(spot, enemy.at))
    return Way(points, bearing(points[-1], enemy.at), "friends" if made.hitch == "taken" else made.hitch, made.filed)


def arrives_in(field: Field, army: Army, enemy: Army) -> Formation | None:
    """The best order for melee in which it can come to grips in this move."""
    inches = gap(army, enemy) - ENEMY_GAP
    for formation in field.setting.melee_orders:
        if inches <= (pace := army.pace(formation)):
            end = _move(field.layout, army.id, (), enemy.id, pace, army.filed).route.points[-1]
            if field.setting.ruler.in_contact(disc(army, end), disc(enemy)):
                return formation
    return None


def can_meet(field: Field, army: Army, enemy: Army) -> bool:
    """Whether the ground lets it come to grips with an enemy that stands still."""
    return walking.can_meet(field.setting.ruler, disc(army), disc(enemy))


def _within(points: Sequence[Point], mark: Point, inches: float) -> Iterator[tuple[int, Point]]:
    """Places on a route that are so near a mark, in order, each with the number of points before it."""
    for legs, (start, end) in enumerate(pairwise(points), 1):
        ux, uy, whole = toward(*start, *end)
        run = max(0.0, run_to(mark[0] - start[0], mark[1] - start[1], ux, uy, inches, inches))
        while run <= whole:
            spot = float(start[0] + ux * run), float(start[1] + uy * run)
            if distance(spot, mark) <= inches + _HAIR:
                yield legs, spot
            run += _STRIDE


def close_ranks(field: Field, army: Army, were: list[Army]) -> None:
    """Keep an army whose base has shrunk in contact with the enemies that it `were` fighting (L10)."""
    for foe in were if army.fighting else ():
        if foe not in foes(field, army) and not _step_up(field, army, foe):
            _step_up(field, foe, army)


def _step_up(field: Field, army: Army, foe: Army) -> bool:
    ux, uy, _ = toward(*army.at, *foe.at)
    run = gap(army, foe) - ENEMY_GAP
    start, spot = army.at, (float(army.x + ux * run), float(army.y + uy * run))
    if not fits(field, army, spot) or not {foe, *foes(field, army)} <= set(foes(field, army, spot)):
        return False
    army.x, army.y = spot
    field.moved(army)
    events.closed_up(field, army, foe, start)
    return True
