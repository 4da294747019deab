"""What an order to a band would do, worked out on a copy by the rules that would do it."""

import math
from typing import NamedTuple

from game.core.forecast import Forecast
from game.core.geometry import Point
from game.core.orders import Order
from game.core.view import Overlay, Preview
from game.core.words.phrasebook import listed
from game.rules.maiden_saga import commands, marching
from game.rules.maiden_saga.combat import flight, shooting
from game.rules.maiden_saga.combat.parties import alone
from game.rules.maiden_saga.display import forecasts
from game.rules.maiden_saga.field import Field
from game.table.movement.passing import in_the_way

_NERVES = {
    "ask": "You will be asked before each enemy throw.",
    "stand": "They will always stand.",
    "wary": f"They will run from a {flight.WARY:.0%} chance of death.",
}


def preview(field: Field, band: int, order: Order) -> Preview:
    """Give a checked order on `field`, which must be a copy, and say what follows."""
    unit = field.bands[band]
    if order.verb == "run":
        pcs = flight.free_to_run(field, band)
        cost = sum(flight.shame(field, pc) for pc in pcs)
        names = listed([field.roles[pc].name for pc in pcs])
        return Preview(f"{names} will leave the battle, alive{f', for {cost} Glory' * bool(cost)}.")
    if order.verb == "break-away":
        return Preview(f"The PCs will leave {unit.name}.", (ghost(field, band, flight.parting_place(field, band)),))
    before = (field.party_of(band) or alone(field, band)).combat
    commands.give(field, band, order)
    if order.verb == "drink":
        return Preview(f"The Combat pool goes from {before} to {(field.party_of(band) or alone(field, band)).combat}.")
    if order.verb == "standing":
        return Preview(_NERVES[str(order.options["flight"])])
    if order.verb in ("delegate", "command"):
        return Preview(f"{'The computer' if unit.delegated else 'You'} will command {unit.name}.")
    if order.verb == "move":
        return _move(field, band)
    if unit.target is None:
        mark = commands.mark(field, band)
        return Preview(f"{unit.name} will stand.") if mark is None else _shot(field, band, mark)
    return {"attack": _attack, "shoot": _shoot, "insult": _insult}[order.verb](field, band, unit.target)


def ghost(field: Field, band: int, at: Point, facing: float | None = None) -> Overlay:
    return Overlay("ghost", (at,), "order", radius=field.radius(band), facing=facing, squad=band)


class _Step(NamedTuple):
    """A band's move of this turn."""

    marks: tuple[Overlay, ...]
    inches: float
    why: str
    """What cuts it short, as a sentence to follow another."""


def _step(field: Field, band: int) -> _Step:
    """Make this turn's move, after those of the friends who move before it."""
    for friend in marching.in_order(field)[:-1]:
        if commands.mark(field, friend) is None:
            marching.march(field, friend)
    route, why = marching.march(field, band)
    unit, why = field.bands[band], f" {why[:1].upper()}{why[1:]}." * bool(why)
    if not route.inches:
        return _Step((), 0.0, why)
    line = Overlay("route", route.points, "order", f'{route.inches:.1f}"', squad=band)
    return _Step((line, ghost(field, band, unit.at, unit.facing)), route.inches, why)


def _barred(field: Field, band: int) -> str:
    """Who stands in the way of the rest of its order."""
    base = in_the_way(field.ruler, field.disc(band), marching.way(field, band), field.others(band))
    enemy = next((other for other in field.on_table() if field.disc(other) == base), None)
    return "" if enemy in (None, field.bands[band].target) else f" {field.bands[enemy].name} is in the way."


def _move(field: Field, band: int) -> Preview:
    unit, whole = field.bands[band], marching.way(field, band)
    marks, inches, why = _step(field, band)
    if touched := field.touching(band):
        text, odds = _contact(field, band, touched[0])
        return Preview(f'{inches:.1f}" this turn. It meets {field.bands[touched[0]].name}, and {text}', marks, odds)
    text = f'{inches:.1f}" this turn.'
    if unit.path:
        turns = 1 + math.ceil(marching.way(field, band).cost / field.pace(band) - 1e-6)
        text = f'{inches:.1f}" this turn, of {whole.inches:.1f}"' + ("." if why else f" in {turns} turns.")
        why += _barred(field, band)
        marks += (Overlay("route", (unit.at, *unit.path), "faint", squad=band),)
    return Preview(text + why + _threats(field, band), marks)


def _contact(field: Field, band: int, enemy: int) -> tuple[str, tuple[Forecast, ...]]:
    """What a band that has just touched an enemy does next, and the odds."""
    side, fight = field.bands[band].side, forecasts.meeting(field, band, enemy)
    odds = forecasts.of_fight(field, fight, side)
    for shooter, target in (*((other, band) for other in field.touching(band)), (band, enemy)):
        if (owed := shooting.owed(field, shooter, target)) and (throw := shooting.aim(field, (shooter,), target)):
            title, throws = f"{field.bands[shooter].name} on contact", f"{owed} free throw{'s' * (owed != 1)}"
            shot = forecasts.of_throw(field, throw, title, _allowance(field, shooter, target))
            if shooter == band:
                return f"makes {throws} at once.", (shot, odds[1])
            return f"suffers {throws} before it throws.", (shot, *odds)
    if not set(field.standing(band)) & set(fight[side].line):
        return "waits in reserve.", odds
    return "joins the fight." if len(fight[side].bands) > 1 else "throws first.", odds


def _threats(field: Field, band: int) -> str:
    enemies = field.on_table(1 - field.bands[band].side)
    near = [field.bands[e].name for e in enemies if not field.fight_of(e) and field.gap(e, band) <= field.pace(e)]
    return f" {listed(near)} may reach it there." if near else ""


def _attack(field: Field, band: int, target: int) -> Preview:
    unit, enemy = field.bands[band], field.bands[target]
    marks, inches, why = _step(field, band)
    if touched := field.touching(band):
        met = target if target in touched else touched[0]
        text, odds = _contact(field, band, met)
        place = f"Reaches {enemy.name}" if met == target else f"Runs into {field.bands[met].name}"
        return Preview(f"{place} this turn, and {text}", marks, odds)
    text = f'Moves {inches:.1f}", and is then {field.gap(band, target):.1f}" from {enemy.name}.' * bool(inches) + why
    if inches and not field.can_meet(band, target):
        text += " The ground leaves it no way there."
    marks += (Overlay("line", (unit.at, enemy.at), "faint", squad=band),) * bool(inches)
    odds = forecasts.of_fight(field, forecasts.meeting(field, band, target), unit.side)
    return Preview((text + _barred(field, band) + _threats(field, band)).strip(), marks, odds)


def _shoot(field: Field, band: int, target: int) -> Preview:
    bar = shooting.bar(field, band, target)
    if not bar:
        return _shot(field, band, target)
    marks, inches, why = _step(field, band)
    text = f"No shot this turn. {bar}" + f' It moves {inches:.1f}".' * bool(inches)
    if touched := field.touching(band):
        then, odds = _contact(field, band, touched[0])
        return Preview(f"{text} It runs into {field.bands[touched[0]].name}, and {then}", marks, odds)
    throw = shooting.aim(field, (band,), target, shooting.range_now(field, band))
    odds = (forecasts.of_throw(field, throw, "Once it can shoot", _allowance(field, band, target)),) if throw else ()
    return Preview(text + why * (target not in field.bands[band].pinned_by), marks, odds)


def _shot(field: Field, band: int, target: int) -> Preview:
    unit, enemy = field.bands[band], field.bands[target]
    free = shooting.free_throws(field, band, target)
    together = [
        other
        for other in field.on_table(unit.side)
        if other == band
        or (not free and commands.mark(field, other) == target and not shooting.free_throws(field, other, target))
    ]
    throw, note = shooting.aim(field, together, target), _allowance(field, band, target)
    odds = (forecasts.of_throw(field, throw, f"{unit.name} at {enemy.name}", note),) if throw else ()
    arc = Overlay("flight", (unit.at, enemy.at), "order", f'{field.gap(band, target):.1f}"', squad=band)
    return Preview(f"Shoots at {enemy.name} this turn.", (arc,), odds)


def _allowance(field: Field, band: int, target: int) -> str:
    free = shooting.free_throws(field, band, target)
    if free:
        return f"{free} free throw{'s' * (free != 1)} left"
    answered = shooting.reach(field, target) >= max(field.gap(band, target), 0.1)
    return "An exchange: they may shoot back" if answered else "They cannot answer from there"


def _insult(field: Field, band: int, target: int) -> Preview:
    line = Overlay("line", (field.bands[band].at, field.bands[target].at), "warning", "insult", squad=band)
    return Preview(f"Insults {field.bands[target].name}.", (line,), (forecasts.of_insult(field, target),))
