"""Missiles and heavy armament: who may shoot at whom, and the free throws (M11, M13, M15)."""

from collections.abc import Iterator, Sequence

from game.core.geometry import bearing
from game.rules.maiden_saga.combat import blows, fights
from game.rules.maiden_saga.combat.parties import alone, form, thrower
from game.rules.maiden_saga.field import Field
from game.rules.maiden_saga.schema import MOST
from game.rules.maiden_saga.state import Party, Throw


def is_heavy(field: Field, band: int) -> bool:
    return field.musters[band].heavy


def reach(field: Field, band: int) -> float:
    """Its longest range; 0 if it has no missiles."""
    return field.musters[band].reach


def allowance(field: Field, band: int, target: int) -> int:
    """The free throws that a band has at another, if it is the first of the two to shoot."""
    rule, enemy = field.numbers.shooting, field.musters[target]
    if field.musters[band].heavy:
        return rule.heavy_answered if enemy.heavy else rule.heavy
    return rule.answered if enemy.reach else rule.unanswered


def free_throws(field: Field, band: int, target: int) -> int:
    """How many of them are left. A pair of bands has them once a battle."""
    if target in field.bands[band].shot_by:
        return 0
    return max(0, allowance(field, band, target) - field.bands[target].shot_by.count(band))


def willing(field: Field, band: int) -> list[int]:
    """Those whose Greed, or the state of the battle, lets them shoot."""
    return field.standing(band) if is_provoked(field, band) else field.musters[band].greedy


def is_provoked(field: Field, band: int) -> bool:
    return field.cast.open_battle or field.position.provoked[field.bands[band].side]


def shooters(field: Field, band: int, inches: float) -> list[int]:
    """Those who can shoot so far. With heavy armament the whole band works as one."""
    muster, members = field.musters[band], willing(field, band)
    if muster.heavy and any(0 < muster.ranges[member][1] >= inches for member in members):
        return muster.standing
    return [member for member in members if 0 < muster.ranges[member][0] >= inches]


def range_now(field: Field, band: int) -> float:
    """The longest range of those who are willing to shoot."""
    muster = field.musters[band]
    return muster.reach if muster.reach == muster.greedy_reach or is_provoked(field, band) else muster.greedy_reach


def owed(field: Field, band: int, target: int) -> int:
    """The free throws that a band would make at once, on coming into contact with one that has no missiles (M15)."""
    if field.fight_of(band) or field.fight_of(target) or reach(field, target) or not range_now(field, band):
        return 0
    return free_throws(field, band, target)


def lasting_bar(field: Field, band: int, target: int) -> str:
    """Why a band could not shoot at another even by coming closer; empty if it could."""
    if not range_now(field, band):
        name = field.bands[band].name
        if not reach(field, band):
            return f"{name} has no missiles."
        return f"{name} will not shoot first: that needs Greed of {field.numbers.shooting.greed} times Pride (M11)."
    if field.fight_of(target):
        return f"{field.bands[target].name} is in a fight, and nobody shoots into one (M15)."
    return ""


def bar(field: Field, band: int, target: int) -> str:
    """Why a band cannot shoot at another this turn; empty if it can."""
    if lasting := lasting_bar(field, band, target):
        return lasting
    if field.gap(band, target) > range_now(field, band):
        return "It is out of range."
    return _passing_bar(field, band, target)


def _passing_bar(field: Field, band: int, target: int) -> str:
    """The same, of an enemy that is in range and in no fight."""
    if target in field.bands[band].pinned_by:
        return "It has another free throw before it may be answered."
    return "" if field.sees(band, target) else "It is out of sight."


def marks(field: Field, band: int) -> list[int]:
    """The enemies that a band can shoot at now, the nearest first."""
    return list(each_mark(field, band))


def each_mark(field: Field, band: int) -> Iterator[int]:
    """The same, found one at a time."""
    if (longest := range_now(field, band)) and not field.fight_of(band):
        for _, other in sorted(field.within(band, longest)):
            if not field.fight_of(other) and not _passing_bar(field, band, other):
                yield other


def has_mark(field: Field, band: int) -> bool:
    return next(each_mark(field, band), None) is not None


def aim(field: Field, bands: Sequence[int], target: int, inches: float | None = None) -> Throw | None:
    """The throw that these bands would make together, from where they stand or from `inches`. None if nobody can."""
    members = [m for b in bands for m in shooters(field, b, field.gap(b, target) if inches is None else inches)]
    if not members:
        return None
    own = volley(field, bands, members)
    member = thrower(field, own.line, max([field.bands[band].shots for band in bands]))
    cover = inches is None and field.covered(field.fighters[member].band, target)
    return Throw(own, alone(field, target), member, target, True, cover)


def volley(field: Field, bands: Sequence[int], members: Sequence[int]) -> Party:
    """The pools of the best five of those who can shoot."""
    if len(members) > MOST:
        members = sorted(members, key=lambda m: (not field.roles[m].arms.heavy, -field.points(m, True)))[:MOST]
    return form(field, bands, sorted(members), shooting=True)


def shoot(field: Field, throw: Throw) -> None:
    """Make a throw that `aim` gave, and count it against the free throws."""
    target, enemies = field.bands[throw.target], throw.foe.line
    for band in throw.own.bands:
        field.bands[band].shots += 1
        if field.pace(band):
            field.bands[band].facing = bearing(field.bands[band].at, target.at)
        if left := free_throws(field, band, throw.target):
            target.shot_by += (band,)
            target.pinned_by += (band,) * (left > 1)
    blows.strike(field, throw)
    if target.place == "off":
        for member in throw.own.line:
            if field.roles[member].character.pc:
                field.fighters[member].stake = fights.glory_for(field, member, throw.own.line, enemies)
        fights.win(field, throw.own.line)
