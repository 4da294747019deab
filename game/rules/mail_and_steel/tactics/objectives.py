"""What the terms of victory ask of a side's armies, and whether it should seek a fight at all."""

import math
from collections.abc import Sequence
from functools import cached_property
from operator import attrgetter

from game.core.geometry import Point
from game.rules.mail_and_steel import ground
from game.rules.mail_and_steel.army import Army
from game.rules.mail_and_steel.combat import striking
from game.rules.mail_and_steel.field import Field, Setting
from game.rules.mail_and_steel.tactics.appraisal import best_levels, worth
from game.table.deployment.ground import in_zone
from game.table.layout import Layout, by_layout
from game.table.missions.scoresheet import Scoresheet
from game.table.objectives.assignments import Duties, Post, Unit
from game.table.objectives.units import Threat, duties, next_step, refuge

_LEVELS = attrgetter("levels")
_SAMPLE = 6
"""About so many of a side's armies stand for them all, in weighing it up."""


@by_layout
def _duties(
    layout: Layout,
    setting: Setting,
    side: int,
    moved: tuple[bool, ...],
    turn: int,
    sheet: Scoresheet,
    strength: tuple[float, float],
) -> Duties:
    """Several armies ask in turn about one position, and every battle of a batch opens alike.

    With no objectives `moved` is empty, and no units are needed.
    """
    units = []
    for army, has_moved in zip(setting.opening, moved, strict=False):
        if base := layout.bases.get(army.id):
            names, engaged = frozenset((army.name,)), bool(layout.foes(army.id))
            units.append(Unit(army.id, base, army.pace("skirmish"), 1, names, engaged, has_moved, (army.id,)))
    return duties(setting.scenario, side, units, turn, sheet, strength)


class Outlook:
    """A side's view of one position."""

    def __init__(self, field: Field, side: int) -> None:
        self._field, self._side = field, side
        self._duties: Duties | None = None

    @property
    def _own(self) -> list[Army]:
        return [self._field.armies[number] for number in self._field.layout.sides[self._side]]

    @property
    def _enemies(self) -> list[Army]:
        return [self._field.armies[number] for number in self._field.layout.sides[1 - self._side]]

    @property
    def duties(self) -> Duties:
        if self._duties is None:
            field = self._field
            moved = tuple([army.moved for army in field.armies]) if field.sheet.held else ()
            self._duties = _duties(
                field.layout, field.setting, self._side, moved, field.turn, field.sheet, field.shares()
            )
        return self._duties

    @cached_property
    def fighting(self) -> bool:
        return any(map(self._field.layout.foes, self._field.layout.sides[self._side]))

    @cached_property
    def content(self) -> bool:
        """Whether it does better to let the turn limit come than to seek a fight."""
        field = self._field
        if not self.duties.may_wait(-math.inf) or self.fighting or not self.duties.may_wait(self.advantage(self._own)):
            return False
        shot_at = {
            mark for enemy in self._enemies for marks in striking.openings(field, enemy).values() for mark in marks
        }
        return all(striking.has_opening(field, army) for army in shot_at)

    @cached_property
    def escorts(self) -> list[Army]:
        """Its armies that need not live, and that can get at an enemy."""
        some = _sample(self._enemies)
        return [
            army
            for army in self._own
            if army.id not in self.duties.wards and any(ground.can_meet(self._field, army, enemy) for enemy in some)
        ]

    def advantage(self, armies: Sequence[Army]) -> float:
        """The logarithm of how many times over these should beat the enemy: who would wear whom down first."""
        if not (enemies := self._enemies) or not armies:
            return math.inf if armies else -math.inf
        return round(math.log(self._wear(armies, enemies) / self._wear(enemies, armies)), 6)

    def _wear(self, armies: Sequence[Army], enemies: Sequence[Army]) -> float:
        """The share of the enemies' health levels that these would take in a sequence."""
        field, mark, some = self._field, max(enemies, key=_LEVELS), _sample(armies)
        prize = worth(field, mark)
        bites = [prize * best_levels(field, army, mark, army.shot) for army in some]
        levels = math.fsum(bites) / (prize or 1.0) * len(armies) / len(some)
        return (levels + 0.01) / sum(map(_LEVELS, enemies))

    def intruders(self, post: Post) -> list[Army]:
        """The enemies in an area that is to be held, or denied to them."""
        zone = self._field.scenario.terrain.zones[post.zone]
        return [] if post.kind == "reach" else [enemy for enemy in self._enemies if in_zone(zone, enemy.at)]

    def step_to(self, army: Army, post: Post) -> Point | None:
        """Where to send it, on its way to an area. None if it is there, or enemies bar the way."""
        field = self._field
        pace, crowd = army.pace("skirmish"), ground.others(field, army)
        return next_step(field.setting.ruler, ground.disc(army), post.way, pace, crowd) if post.way else None

    def refuge(self, army: Army) -> Point:
        """An enemy that has moved is a danger in this long turn only with its shots, but may move first in the next."""
        field = self._field
        threats = [
            Threat(
                ground.disc(enemy),
                enemy.pace("skirmish") * ground.can_meet(field, enemy, army),
                max((inches for _, inches in enemy.shots), default=0.0),
            )
            for enemy in self._enemies
            if not ground.foes(field, enemy)
        ]
        pace, crowd = army.pace("skirmish"), ground.others(field, army)
        return refuge(field.setting.ruler, ground.disc(army), pace, crowd, threats)


def _sample(armies: Sequence[Army]) -> Sequence[Army]:
    return armies[:: len(armies) // _SAMPLE or 1]
