"""What the captain reckons armies and attacks to be worth, in points of strength."""

import math
from functools import lru_cache
from typing import NamedTuple

from game.rules.mail_and_steel.army import Army
from game.rules.mail_and_steel.combat import pools, striking
from game.rules.mail_and_steel.combat.odds import Odds
from game.rules.mail_and_steel.combat.pools import HAND_TO_HAND
from game.rules.mail_and_steel.field import Field, Setting, kept
from game.rules.mail_and_steel.schema import Means

Guards = tuple[tuple[int, int], ...]
"""The dice and added successes that would meet each attack in turn."""

_MOST_DODGES = 10
_PRIZE = 2.5


class Attack(NamedTuple):
    """One army's unsplit attack on another, in bare numbers."""

    dice: int
    bonus: int
    edge: int
    least: int
    most_parts: int


def size_up(field: Field, army: Army, enemy: Army, means: Means) -> Attack:
    """From where the two now stand."""
    return _size_up(field, army, enemy, means, striking.cover_from(field, army, enemy, means))


@kept
def _size_up(field: Field, army: Army, enemy: Army, means: Means, cover: int) -> Attack:
    rules = field.rules
    pool, harm = pools.attack(army, enemy, means, rules, cover=cover), pools.harm(army, enemy, means, rules)
    return Attack(pool.dice, pool.bonus, harm.raw - harm.soak, harm.least, pools.most_parts(army, means, rules))


def worth(field: Field, army: Army) -> float:
    """One of its health levels."""
    return _worths(field.setting)[army.id]


@lru_cache(maxsize=8)
def _worths(setting: Setting) -> list[float]:
    return [
        roster.troops.points / roster.leader.health * (_PRIZE if number in setting.quarries else 1.0)
        for number, roster in enumerate(setting.rosters)
    ]


@lru_cache(maxsize=2**16)
def levels(odds: Odds, attack: Attack, attacks: int, saved: int, guards: Guards) -> float:
    """The health levels to expect from an action, were Magnitude not to change during it."""
    met = (*guards, *((0, 0),) * attacks)
    return math.fsum(
        odds.outlook(attack.dice - cost, attack.bonus, *guard, attack.edge, attack.least)[1]
        for cost, guard in zip(pools.split(attacks + saved)[:attacks], met, strict=False)
    )


@lru_cache(maxsize=2**16)
def most_levels(odds: Odds, attack: Attack, guards: Guards = ()) -> float:
    """From the best number of attacks, with nothing saved."""
    return max(levels(odds, attack, attacks, 0, guards) for attacks in range(1, attack.most_parts + 1))


def guards_of(field: Field, army: Army, enemy: Army, means: Means) -> Guards:
    """How it could meet an enemy's attacks without giving up an action."""
    if pools.dodges_freely(army):
        return _dodges(pools.defence(army, enemy, "dodge", field.rules).dice)
    return saved_guards(best_part(field, army, enemy, means), army.saved) if army.saved else ()


@lru_cache(maxsize=128)
def _dodges(dice: int) -> Guards:
    return saved_guards((dice, 0), tuple(range(_MOST_DODGES)))


@kept
def best_part(field: Field, army: Army, enemy: Army, means: Means) -> tuple[int, int]:
    """The better defence that a saved part could make, before the part's cost."""
    rested = army.copy()
    rested.saved, rested.dodges, rested.spent, rested.hesitating = (0,), 0, True, False
    dodge = pools.defence(rested, enemy, "dodge", field.rules)
    parry = pools.defence(rested, enemy, "parry", field.rules) if means in HAND_TO_HAND else dodge
    # A die is worth half a success.
    return max((parry.dice, parry.bonus), (dodge.dice, 0), key=lambda pool: pool[0] + 2 * pool[1])


@lru_cache(maxsize=2**12)
def saved_guards(part: tuple[int, int], costs: tuple[int, ...]) -> Guards:
    return tuple([(max(part[0] - cost, 0), part[1]) for cost in costs])


def bite(field: Field, army: Army, enemy: Army, means: Means) -> float:
    """The points that one action would take from an enemy, once they have closed. One that is shot at may dodge."""
    return worth(field, enemy) * _bite(field, army, enemy, means)


@kept
def _bite(field: Field, army: Army, enemy: Army, means: Means) -> float:
    guards: Guards = ()
    if means not in HAND_TO_HAND and not enemy.roster.missile:
        guards = _dodges(best_part(field, enemy, army, means)[0])
    return most_levels(field.odds, _size_up(field, army, enemy, means, 0), guards)


@kept
def best_levels(field: Field, army: Army, enemy: Army, shot: Means | None) -> float:
    """The health levels that one action would take, hand to hand or with that shot."""
    return max(_bite(field, army, enemy, "melee"), _bite(field, army, enemy, shot or "melee"))


class Exchange(NamedTuple):
    """The health levels that one action would take: from the enemy and by it, hand to hand and with the first shot."""

    melee: float
    their_melee: float
    shot: float
    their_shot: float


@kept
def exchange(field: Field, army: Army, enemy: Army, shot: Means | None, their_shot: Means | None) -> Exchange:
    return Exchange(
        _bite(field, army, enemy, "melee"),
        _bite(field, enemy, army, "melee"),
        _bite(field, army, enemy, shot) if shot else 0.0,
        _bite(field, enemy, army, their_shot) if their_shot else 0.0,
    )
