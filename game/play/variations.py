"""Other things that a side's squads might do, made from a decision's verbs alone, so that they suit any rules."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, starmap, zip_longest

from game.core.battle import Battle
from game.core.geometry import Point, ahead, bearing, centre, distance
from game.core.keys import Value
from game.core.orders import ERRAND, Decision, Order, Target, Verb

Variation = dict[int, Order]
"""Orders by squad, each in place of what the plan had for it."""

_HOLD = "hold"
"""The one verb with no inputs that is tried. Others, such as delegating or leaving the field, are no manoeuvres."""

_MOST_SQUADS = 24  # the largest of a side; the rest keep their orders
_MARKS = 3  # the nearest enemies that a squad is tried against
_NEAR = 14.0  # inches
_PATIENCE, _PATIENCE_NEAR = 0.25, 0.4  # the shares of the turn limit for which a squad may wait or manoeuvre
_STRIDE = 10.0
_LONG_WAY = 24.0  # inches by waypoints
_WAYS = (("moves up", 0, False), ("works to its left", -65, False), ("works to its right", 65, False))
_BACK = ("gives ground", 180, True)


@dataclass(frozen=True)
class _Body:
    """A squad on the table."""

    squad: int
    side: int
    name: str
    count: int
    at: Point


def variations(battle: Battle, plan: Sequence[Order], other: Sequence[Order]) -> list[Variation]:
    """Changes to `plan`, the likeliest first: for the whole army, and then for each squad in turn.

    `other` is another doctrine's plan, to borrow from. The rules may refuse some.
    """
    decision = battle.decision()
    if decision is None:
        return []
    bodies = _bodies(battle)
    enemies = [body for body in bodies if body.side != decision.side]
    own = [body for body in bodies if body.side == decision.side and decision.squad in (None, body.squad)]
    if not enemies:
        return []
    planned = {order.squad: order for order in plan}
    borrowed = {order.squad: order for order in other}
    ideas = {
        body.squad: dict(_ideas(battle, decision, body, enemies, planned.get(body.squad), borrowed.get(body.squad)))
        for body in sorted(own, key=lambda body: -body.count)[:_MOST_SQUADS]
        if not (battle.has_plan(body.squad) or _is_let_be(body, planned.get(body.squad)))
    }
    # An idea that several squads share, such as falling on one enemy, is also tried for all of them together.
    shared = dict.fromkeys(idea for row in zip_longest(*ideas.values()) for idea in row if idea)
    groups = [{squad: orders[idea] for squad, orders in ideas.items() if idea in orders} for idea in shared]
    singles = zip_longest(*([{squad: order} for order in orders.values()] for squad, orders in ideas.items()))
    rounds = zip_longest((group for group in groups if len(group) > 1), singles)
    found: list[Variation] = []
    for group, row in rounds:
        for variation in (group, *(row or ())):
            news = {n: order for n, order in (variation or {}).items() if not _same(order, planned.get(n))}
            if news and news not in found:
                found.append(news)
    return found


def varied(plan: Sequence[Order], variation: Variation, decision: Decision) -> list[Order]:
    """The plan with a variation's orders in it."""
    if closing := [order for order in variation.values() if decision.verb(order.verb).ends]:
        return closing[:1]
    return [*(order for order in plan[:-1] if order.squad not in variation), *variation.values(), plan[-1]]


def _bodies(battle: Battle) -> list[_Body]:
    view = battle.view(None)
    places: dict[int, list[Point]] = {}
    for piece in view.pieces:
        if piece.status == "fighting":
            places.setdefault(piece.squad, []).append((piece.x, piece.y))
    return [_Body(c.squad, c.side, c.name, c.count, centre(places[c.squad])) for c in view.cards if c.squad in places]


def _is_let_be(body: _Body, order: Order | None) -> bool:
    """An errand may bear fruit only after a play-out ends; and one turned from a long way round is sent back to it."""
    if order is None or order.target is None:
        return order is not None and order.purpose == ERRAND
    return sum(starmap(distance, pairwise((body.at, *order.path)))) > _LONG_WAY


def _same(order: Order, other: Order | None) -> bool:
    return other is not None and replace(order, intent="") == replace(other, intent="")


def _ideas(
    battle: Battle, decision: Decision, body: _Body, enemies: list[_Body], planned: Order | None, borrowed: Order | None
) -> Iterator[tuple[str, Order]]:
    """One squad's other orders, each under a name that the same idea has for every squad."""
    verbs = [verb for verb in decision.verbs if body.squad in (verb.squads or ()) and not verb.pieces]
    marks = sorted(enemies, key=lambda enemy: distance(body.at, enemy.at))[:_MARKS]
    # Play-outs expect the enemy to come on. Against one who does not, waiting would look best for ever.
    patience = _PATIENCE_NEAR if distance(body.at, marks[0].at) < _NEAR else _PATIENCE
    patient = battle.turn <= math.ceil(patience * battle.scenario.turn_limit)
    aimed = [verb for verb in verbs if "enemy" in verb.aims]
    going = [verb for verb in verbs if verb.path and not verb.aims]
    if patient and (aimed or going) and any(verb.name == _HOLD for verb in verbs):
        yield _HOLD, Order(_HOLD, body.squad, intent="stands its ground")
    if borrowed:
        yield "borrowed", borrowed
    for enemy in marks:
        for verb in aimed:
            order = Order(verb.name, body.squad, Target(enemy.squad), intent=f"turns on {enemy.name}")
            yield f"{verb.name} {enemy.squad}", _with(order, verb, {})
            if verb.path and (haste := _haste(verb)):
                yield f"{verb.name} {enemy.squad} in haste", _with(order, verb, haste)
        if enemy is marks[0]:
            yield from _other_options(decision, planned)
            yield from _marches(battle, body, enemy, going, patient)


def _marches(
    battle: Battle, body: _Body, enemy: _Body, verbs: list[Verb], patient: bool
) -> Iterator[tuple[str, Order]]:
    table, towards = battle.scenario.terrain, bearing(body.at, enemy.at)
    stride = min(_STRIDE, max(distance(body.at, enemy.at) / 2, _STRIDE / 3))
    for intent, angle, backwards in (*_WAYS, _BACK) if patient else ():
        x, y = ahead(body.at, towards + angle, stride)
        # Rounded, so that the last bits of a sine, which differ between machines, cannot change a battle.
        place = (round(x, 1), round(y, 1))
        if stride < min(x, y, table.width - x, table.height - y) * 3:
            for verb in verbs if backwards else verbs[:1]:
                facing = round(bearing(place, enemy.at)) if verb.facing else None
                order = Order(verb.name, body.squad, path=(place,), facing=facing, intent=intent)
                yield f"{verb.name} {intent}", order if verb is verbs[0] else _with(order, verb, {})


def _other_options(decision: Decision, planned: Order | None) -> Iterator[tuple[str, Order]]:
    """The planned order, with one of its choices made otherwise."""
    if planned is None:
        return
    verb = decision.verb(planned.verb)
    for key in verb.options:
        for choice in key.choices:
            if choice != planned.options.get(key.name, key.default):
                intent = f"{planned.intent.rstrip('.') or verb.label.lower()} ({key.name}: {choice})"
                options = {**planned.options, key.name: choice}
                yield f"{key.name} {choice}", replace(planned, options=options, intent=intent)


def _haste(verb: Verb) -> dict[str, Value]:
    """A moving verb's first option is how fast to go, if it has one, and the last choice is the fastest."""
    return {key.name: key.choices[-1] for key in verb.options[:1] if key.choices}


def _with(order: Order, verb: Verb, options: dict[str, Value]) -> Order:
    manner = ", ".join((verb.label.lower(), *map(str, options.values())))
    return replace(order, options=options, intent=f"{order.intent} ({manner})")
