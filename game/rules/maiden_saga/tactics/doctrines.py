"""The computer's doctrines. They roll no dice, and never read the enemy's orders."""

from collections.abc import Sequence
from functools import lru_cache

from game.core.orders import Order, Target
from game.rules.maiden_saga import commands, judging
from game.rules.maiden_saga.cast import Cast
from game.rules.maiden_saga.combat import blows, flight, shooting
from game.rules.maiden_saga.field import Field
from game.rules.maiden_saga.state import Throw
from game.rules.maiden_saga.tactics import objectives
from game.rules.maiden_saga.tactics.captain import plan_go
from game.rules.maiden_saga.tactics.matchups import can_touch, first_in_reach
from game.rules.maiden_saga.tactics.plans import planned
from game.table.objectives.assignments import Duties

_LIKELY = 0.5
_STAND = Order("stand", intent="stands, since he is likely to live")
_MOST_KEPT = 30_000  # fighters, over all the positions whose orders are kept


def orders(field: Field, doctrine: str, bands: Sequence[int]) -> list[Order]:
    """A doctrine's orders for these bands of the side whose go it is."""
    if field.position.fights or any(field.position.provoked):
        return _think(field, doctrine, bands)
    # No die has yet mattered, so a batch or the general comes to this very position again and again.
    known, key = _openings(field.cast), (doctrine, *bands, field.position.key())
    if (found := known.get(key)) is None:
        if len(known) * len(field.fighters) > _MOST_KEPT:
            known.clear()
        found = known[key] = _think(field, doctrine, bands)
    return list(found)


@lru_cache(maxsize=8)
def _openings(cast: Cast) -> dict[tuple[object, ...], list[Order]]:
    return {}


def _think(field: Field, doctrine: str, bands: Sequence[int]) -> list[Order]:
    bound = planned(field, bands)
    return [*bound.values(), *_unbound(field, doctrine, [band for band in bands if band not in bound])]


def _unbound(field: Field, doctrine: str, bands: Sequence[int]) -> list[Order]:
    if doctrine == "recruit":
        scenario = field.cast.scenario
        duties = objectives.duties_of(field) if scenario.scored or scenario.has_errands else Duties(0)
        return [_recruit(field, band, duties) for band in bands if commands.is_free(field, band)]
    return plan_go(field, bands)


def stand_or_run(field: Field, pc: int, throw: Throw) -> Order:
    """The captain's answer to one throw. He is wary with a PC whom the enemy must slay (M7)."""
    hunted = field.roles[pc].squad in _hunted(field.cast)
    if not (flight.is_deadly(field, throw) if hunted else blows.chance_of_death(field, throw) > _LIKELY):
        return _STAND
    without = field.copy(field.dice)
    without.fighters[pc].fate = "fled"
    without.changed(field.fighters[pc].band)
    if judging.verdict(without).outcome:
        return Order("stand", intent="stands, since his flight would lose the battle")
    why = ", since his death would lose the battle" if hunted else " from a throw that is likely to kill him"
    return Order("run", intent=f"runs{why}")


@lru_cache(maxsize=8)
def _hunted(cast: Cast) -> set[int]:
    """The squads that the enemy must slay, and gains nothing by driving off."""
    goals = [side.objectives for side in cast.scenario.sides]
    kinds = [{goal.kind for goal in goals[1 - side] if goal.squad == squad.name} for side, squad in cast.squads]
    return {number for number, each in enumerate(kinds) if each == {"slay"}}


def _recruit(field: Field, band: int, duties: Duties) -> Order:
    if (post := duties.posts.get(band)) and post.errand and (order := objectives.to_post(field, band, post)):
        return order
    if not field.pace(band) or shooting.has_mark(field, band):
        return Order("hold", band, intent="shoots at whatever offers")
    nearest = _nearest(field, band)
    if nearest is None:
        return Order("hold", band, intent="stands, with no enemy that it can reach")
    return Order("attack", band, Target(squad=nearest), intent=f"closes with {field.bands[nearest].name}")


def _nearest(field: Field, band: int) -> int | None:
    """The nearest enemy that it can get at, or the nearest with a load. It looks at them all only if it must."""
    for _, enemy in () if field.position.sheet.loads else field.nearest(band, 1):
        if can_touch(field, band, enemy):
            return enemy
    enemies = field.on_table(1 - field.bands[band].side)
    return first_in_reach(
        field, band, sorted(enemies, key=lambda enemy: (not field.loads(enemy), field.gap(band, enemy)))
    )
