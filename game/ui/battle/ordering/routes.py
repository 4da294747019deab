"""Adding to the route that a squad already has."""

from dataclasses import replace
from typing import Literal

from game.core.orders import Decision, Order

Onward = Literal["", "add", "finish"]
"""How a click joins on: not at all; as one more waypoint; or as the place or the enemy at which the route ends."""


def continued(choices: tuple[Order, ...], standing: Order | None, how: Onward, decision: Decision) -> tuple[Order, ...]:
    """What a click may mean to a squad with that standing order. A withdrawal stays one, and an attack goes by way
    of a place that is added."""
    if not how or standing is None:
        return choices
    routed = [order for order in choices if decision.verb(order.verb).path > 1]
    if not routed or decision.verb(standing.verb).path <= 1:
        return choices
    return tuple(_joined(order, standing, how, decision) for order in routed)


def _joined(order: Order, standing: Order, how: Onward, decision: Decision) -> Order:
    path = (*standing.path, *order.path)
    if order.target or (standing.target and how == "finish"):
        return replace(order, path=path)
    verb = decision.verb(standing.verb)
    known = {key.name for key in verb.options}
    options = {**standing.options, **{name: value for name, value in order.options.items() if name in known}}
    return replace(standing, path=path, facing=order.facing if verb.facing else None, options=options, intent="")
