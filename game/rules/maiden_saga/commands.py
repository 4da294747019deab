"""Orders to bands: who may be given each, and giving them. They stand until changed."""

from collections.abc import Callable
from typing import cast

from game.core.faults import Refusal
from game.core.orders import Order
from game.rules.maiden_saga import judging
from game.rules.maiden_saga.briefs import give_plan
from game.rules.maiden_saga.combat import fights, flight, rage, shooting
from game.rules.maiden_saga.display import events
from game.rules.maiden_saga.field import Field
from game.rules.maiden_saga.state import Nerve, Task
from game.table.plans.briefing import PLAN

AIMED = ("shoot", "attack", "insult")


def is_free(field: Field, band: int) -> bool:
    """Whether it is neither locked in a fight nor bound to avenge an insult."""
    return not field.fight_of(band) and rage.offender(field, band) is None


def _enemies(field: Field, band: int) -> list[int]:
    return field.on_table(1 - field.bands[band].side)


MAY: dict[str, Callable[[Field, int], object]] = {
    "move": lambda field, band: is_free(field, band) and field.pace(band),
    "shoot": lambda field, band: is_free(field, band) and shooting.reach(field, band),
    "attack": lambda field, band: is_free(field, band) and field.pace(band),
    "hold": is_free,
    "insult": lambda field, band: (
        is_free(field, band)
        and any(not rage.insult_bar(field, band, enemy) for _, enemy in field.within(band, field.numbers.rage.insult))
    ),
    "drink": rage.drinkers,
    "break-away": lambda field, band: is_free(field, band) and flight.may_part(field, band),
    "run": flight.free_to_run,
    "standing": flight.free_to_run,
    "delegate": lambda field, band: True,
    "command": lambda field, band: field.bands[band].delegated,
}
"""For each verb, whether a band on the table may be given it."""


def has_choice(field: Field, side: int) -> bool:
    """Whether any of a side's bands could do anything but stand, or fight on."""
    bands = field.on_table(side)
    return any(MAY[verb](field, band) for verb in ("move", "run", "drink", "shoot", "insult") for band in bands)


def refuse_the_held(field: Field, order: Order) -> None:
    """Say why a band takes no order that would have it move or shoot."""
    band = order.squad
    if order.verb not in ("move", "hold", *AIMED) or band not in field.on_table(field.position.side):
        return
    name = field.bands[band].name
    if field.fight_of(band):
        raise Refusal(f"{name} is held in a fight, until one side runs or falls (M15).")
    if (offender := rage.offender(field, band)) is not None:
        raise Refusal(f"{name} has been insulted, and must attack {field.bands[offender].name} (M9).")


def target_of(order: Order) -> int | None:
    return order.target.squad if order.target else None


def check(field: Field, band: int, order: Order) -> None:
    """Raise Refusal if an order of the right shape, to a band that may take it, cannot be obeyed."""
    if order.verb == "move":
        field.ruler.route(field.disc(band), order.path)
    elif order.verb == "break-away":
        flight.parting_place(field, band)
    elif order.verb in AIMED:
        target = target_of(order)
        if target is None or target not in _enemies(field, band):
            raise Refusal("Choose an enemy band that is on the table.")
        if order.verb == "insult" and (why := rage.insult_bar(field, band, target)):
            raise Refusal(why)
        if order.verb == "shoot" and (why := _shooting_bar(field, band, target)):
            raise Refusal(why)


def _shooting_bar(field: Field, band: int, target: int) -> str:
    """One that can move may be told to shoot at what it must first come up to."""
    return (shooting.lasting_bar if field.pace(band) else shooting.bar)(field, band, target)


def give(field: Field, band: int, order: Order) -> None:
    """Obey an order that `check` has passed."""
    unit = field.bands[band]
    if order.verb in ("delegate", "command"):
        unit.delegated = order.verb == "delegate"
        if (plan := order.options.get(PLAN.name, PLAN.default)) != PLAN.default:
            give_plan(field, band, str(plan))
    elif order.verb == "drink":
        rage.drink(field, band)
    elif order.verb == "break-away":
        flight.part(field, band)
    elif order.verb == "standing":
        for pc in field.pcs(band):
            field.fighters[pc].nerve = cast(Nerve, order.options["flight"])
    elif order.verb == "run":
        for pc in flight.free_to_run(field, band):
            flight.run(field, pc)
        fights.regroup(field)
        judging.judge(field)
    else:
        unit.hold()
        unit.task, unit.target, unit.delegated = cast(Task, order.verb), target_of(order), False
        if band in (ordered := field.position.ordered):
            ordered = tuple(other for other in ordered if other != band)
        field.position.ordered = (*ordered, band)
        if order.verb == "move":
            # The whole way is kept, so that later turns need not find it again.
            unit.path = field.ruler.route(field.disc(band), order.path).points[1:] or (unit.at,)
            unit.last_facing = None if order.facing is None else float(order.facing % 360)


def review(field: Field, band: int) -> None:
    """Drop an order that can no longer be obeyed, and bind an insulted berserker's band to its attack."""
    unit = field.bands[band]
    if field.fight_of(band):
        unit.hold()
    elif (offender := rage.offender(field, band)) is not None:
        unit.hold()
        unit.task, unit.target = "attack", offender
    elif unit.target is not None:
        if field.bands[unit.target].place != "on":
            unit.hold()
        elif unit.task == "shoot" and (why := _shooting_bar(field, band, unit.target)):
            events.halt(field, band, f"stops shooting. {why}")
            unit.hold()


def mark(field: Field, band: int) -> int | None:
    """The enemy that a band's order has it shoot at this turn. One that holds shoots at the nearest that it can."""
    unit = field.bands[band]
    if unit.task == "hold":
        return next(shooting.each_mark(field, band), None)
    if unit.task == "shoot" and unit.target is not None and not shooting.bar(field, band, unit.target):
        return unit.target
    return None
