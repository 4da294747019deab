"""What an order to a band would do, worked out on a copy by the rules that would do it."""

import math

from game.core.geometry import Point
from game.core.orders import Order
from game.core.view import Overlay, Preview
from game.rules.maiden_saga import commands, flight, forecasts, marching, shooting, telling
from game.rules.maiden_saga.field import Field
from game.rules.maiden_saga.parties import alone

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
        names = telling.listed([field.roles[pc].name for pc in pcs])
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


def _step(field: Field, band: int) -> tuple[tuple[Overlay, ...], float]:
    """Make this turn's move, and give its marks and its inches."""
    route = marching.stretch(field, band)
    marching.march(field, band)
    unit, inches = field.bands[band], route.inches
    if not inches:
        return (), 0.0
    line = Overlay("route", route.points, "order", f'{inches:.1f}"', squad=band)
    return (line, ghost(field, band, unit.at, unit.facing)), inches


def _move(field: Field, band: int) -> Preview:
    unit = field.bands[band]
    whole = field.ruler.route(field.disc(band), unit.path)
    marks, inches = _step(field, band)
    turns = math.ceil(whole.cost / field.pace(band) - 1e-6)
    text = f'{inches:.1f}" this turn' + (f', of {whole.inches:.1f}" in {turns} turns.' if unit.path else ".")
    if unit.path:
        marks += (Overlay("route", (unit.at, *unit.path), "faint", squad=band),)
    touched = field.touching(band)
    if not touched:
        return Preview(text + _threats(field, band), marks)
    fight = forecasts.meeting(field, band, touched[0])
    return Preview(
        f"{text} It meets {field.bands[touched[0]].name}.", marks, forecasts.of_fight(field, fight, unit.side)
    )


def _threats(field: Field, band: int) -> str:
    enemies = field.on_table(1 - field.bands[band].side)
    near = [field.bands[e].name for e in enemies if not field.fight_of(e) and field.gap(e, band) <= field.pace(e)]
    return f" {telling.listed(near)} may reach it there." if near else ""


def _attack(field: Field, band: int, target: int) -> Preview:
    unit, enemy = field.bands[band], field.bands[target]
    marks, inches = _step(field, band)
    touched = field.touching(band)
    met = target if target in touched or not touched else touched[0]
    fight = forecasts.meeting(field, band, met)
    if touched:
        waits = not set(field.standing(band)) & set(fight[unit.side].line)
        part = "waits in reserve" if waits else "joins the fight" if field.fight_of(met) else "throws first"
        text = f"Reaches {field.bands[met].name} this turn, and {part}."
    elif inches:
        text = (
            f'Moves {inches:.1f}", and is then {field.gap(band, target):.1f}" from {enemy.name}.{_threats(field, band)}'
        )
        marks += (Overlay("line", (unit.at, enemy.at), "faint", squad=band),)
    else:
        text = f"It can get no nearer to {enemy.name}."
    return Preview(text, marks, forecasts.of_fight(field, fight, unit.side))


def _shoot(field: Field, band: int, target: int) -> Preview:
    why = shooting.bar(field, band, target)
    if not why:
        return _shot(field, band, target)
    marks, inches = _step(field, band)
    throw = shooting.aim(field, (band,), target, shooting.range_at(field, band, target))
    odds = (forecasts.of_throw(field, throw, "Once it can shoot", _allowance(field, band, target)),) if throw else ()
    return Preview(f"No shot this turn. {why}" + f' It moves {inches:.1f}".' * bool(inches), marks, odds)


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
    return f"{free} free throw{'s' * (free != 1)} left" if free else "An exchange: they may shoot back"


def _insult(field: Field, band: int, target: int) -> Preview:
    line = Overlay("line", (field.bands[band].at, field.bands[target].at), "warning", "insult", squad=band)
    return Preview(f"Insults {field.bands[target].name}.", (line,), (forecasts.of_insult(field, target),))
