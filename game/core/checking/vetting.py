"""The checks that every order needs, whatever the rules: that it has the shape which its verb asks for."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from numbers import Integral, Real

from game.core.faults import Refusal
from game.core.geometry import Point
from game.core.keys import Value, suggest
from game.core.orders import Decision, Order, Target, Verb
from game.core.terrain import Terrain


def vet(order: Order, decision: Decision, terrain: Terrain) -> Order:
    """An order that has passed `vet_types`, with every option filled in; or a Refusal.

    Whether its pieces and its target exist, and are whose they should be, is for the battle to say.
    """
    verb = decision.verb(order.verb)
    if verb.squads is None and order.squad is not None:
        raise Refusal(f"{verb.label} is not given to a squad.")
    if verb.squads is not None and order.squad not in verb.squads:
        raise Refusal("Choose a squad." if order.squad is None else f"That squad cannot {verb.name} now.")
    if verb.pieces != bool(order.pieces):
        raise Refusal("Choose one or more figures." if verb.pieces else f"{verb.label} takes no figures.")
    if order.facing is not None and not (verb.facing and math.isfinite(order.facing)):
        raise Refusal("A facing is a number of degrees." if verb.facing else f"{verb.label} takes no facing.")
    _vet_target(order.target, verb, terrain)
    _vet_path(order.path, verb, terrain)
    return replace(order, options=_options(order, verb))


def vet_types(order: Order) -> None:
    """Raise Refusal unless each input is of its type, since a user's own player can put anything in an order."""
    if not isinstance(order, Order) or not isinstance(order.verb, str):
        raise Refusal('An order is made like Order("move", squad=0, path=((10, 20),)).')
    target = Target() if order.target is None else order.target
    if not isinstance(target, Target):
        raise Refusal("A target is made like Target(squad=1), Target(piece=7) or Target(spot=(10, 20)).")
    ids = [number for number in (order.squad, target.squad, target.piece) if number is not None]
    if not isinstance(order.pieces, Sequence) or not all(isinstance(n, Integral) for n in (*ids, *order.pieces)):
        raise Refusal("Squads and figures are given by their whole numbers, like squad=0 or pieces=(3, 4).")
    spots = () if target.spot is None else (target.spot,)
    if not isinstance(order.path, Sequence) or not all(map(is_point, (*order.path, *spots))):
        raise Refusal("A place is a pair of inches, and a path is a list of places, like ((10, 20),).")
    if not isinstance(order.facing, Real | None):
        raise Refusal("A facing is a number of degrees.")
    if not isinstance(order.options, Mapping) or not all(isinstance(name, str) for name in order.options):
        raise Refusal('Options are given by name, like {"ranks": 2}.')


def is_point(point: object) -> bool:
    return isinstance(point, Sequence) and len(point) == 2 and all(isinstance(inches, Real) for inches in point)


def _vet_target(target: Target | None, verb: Verb, terrain: Terrain) -> None:
    if target is None:
        if verb.aims:
            raise Refusal(f"{verb.label} needs a target.")
        return
    if sum(part is not None for part in (target.squad, target.piece, target.spot)) != 1:
        raise Refusal("A target is one squad, one figure or one spot.")
    if target.squad is not None and not {"enemy", "friend"} & set(verb.aims):
        raise Refusal(f"{verb.label} cannot be aimed at a squad.")
    if target.piece is not None and "figure" not in verb.aims:
        raise Refusal(f"{verb.label} cannot be aimed at one figure.")
    if target.spot is not None and "spot" not in verb.aims:
        raise Refusal(f"{verb.label} cannot be aimed at a spot.")
    if target.spot is not None and not terrain.holds(target.spot):
        raise Refusal("That spot is off the table.")


def _vet_path(path: tuple[Point, ...], verb: Verb, terrain: Terrain) -> None:
    if len(path) > verb.path:
        raise Refusal(f"{verb.label} takes at most {verb.path} waypoints.")
    if verb.path and not verb.aims and not path:
        raise Refusal(f"{verb.label} needs a place to go.")
    if not all(map(terrain.holds, path)):
        raise Refusal("That is off the table.")


def _options(order: Order, verb: Verb) -> dict[str, Value]:
    known = [key.name for key in verb.options]
    for name in order.options:
        if name not in known:
            raise Refusal(f'{verb.label} has no option "{name}". {suggest(name, known) if known else ""}'.strip())
    try:
        return {key.name: key.read(order.options.get(key.name, key.default)) for key in verb.options}
    except ValueError as error:
        raise Refusal(str(error)) from None
