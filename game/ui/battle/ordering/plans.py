"""From a gesture to the orders that it may mean, by the inputs that each verb takes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from pygame import Vector2

from game.core.geometry import Point, centre
from game.core.keys import Value
from game.core.orders import CONCEDE, DONE, Decision, Order, Target, Verb
from game.core.view import Piece

Plan = tuple[tuple[Order, ...], ...]
"""For each squad, the orders that a gesture may mean, the likeliest first."""


@dataclass(frozen=True)
class Aim:
    """Where on the table the player points."""

    at: Point
    piece: Piece | None = None
    facing: float | None = None
    single: bool = False
    """Whether the one figure is meant, and not its squad."""
    adds: bool = False
    """Whether it is to be added to the squad's route."""


@dataclass
class Draft:
    """An order in the making."""

    squads: list[int] = field(default_factory=list)
    pieces: list[int] = field(default_factory=list)
    verb: Verb | None = None
    """The one that the player has picked up, to point with or to confirm."""
    waypoints: list[Point] = field(default_factory=list)
    """Those of a march that is made as soon as it is ordered, and so cannot be added to afterwards."""
    route: Literal["", "open", "sent"] = ""
    """`open` once Shift has begun a route, which a plain click ends; `sent` once a plain click has given one."""
    options: dict[str, Value] = field(default_factory=dict)


def points(verb: Verb) -> bool:
    """Whether it needs a place or a target."""
    return bool(verb.aims or verb.path)


def closing_verb(decision: Decision) -> Verb | None:
    """What Enter gives. It is never a concession."""
    ready = (verb for verb in decision.verbs if verb.ends and not (points(verb) or verb.pieces))
    return next((v for v in ready if v.name != CONCEDE.name and (v.squads is None or len(v.squads) == 1)), None)


def offered(decision: Decision, umpire: bool = False) -> list[Verb]:
    """The player's verbs, or else the umpire's."""
    return [verb for verb in decision.verbs if verb.umpire == umpire and verb.name != CONCEDE.name]


def is_plain_question(decision: Decision) -> bool:
    """Whether it is answered by one button, as a defender's choice is."""
    names = [verb.name for verb in answers(decision)]
    return names not in ([], [DONE]) and not any(points(verb) or verb.pieces for verb in offered(decision))


def is_idle(decision: Decision) -> bool:
    """Whether there is nothing to do but close it."""
    return [verb.name for verb in offered(decision) if verb.squads != ()] == [DONE]


def answers(decision: Decision) -> list[Verb]:
    """The verbs that close it, but for conceding."""
    return [verb for verb in offered(decision) if verb.ends]


def takers(verb: Verb, squads: Sequence[int]) -> list[int | None]:
    """Who would be given the verb, with these squads selected."""
    if verb.squads is None:
        return [None]
    chosen: list[int | None] = [squad for squad in squads if squad in verb.squads]
    # An answer that only one squad can give needs no selection, unless it is aimed from one.
    if len(verb.squads) == 1 and verb.ends and not (squads and points(verb)):
        return [verb.squads[0]]
    return chosen[:1] if verb.ends else chosen


def plain_plan(verb: Verb, draft: Draft, fighters: Mapping[int, list[Piece]]) -> Plan:
    """For a verb that needs no pointing."""
    orders = (_order(verb, squad, draft, fighters) for squad in takers(verb, draft.squads))
    return tuple((order,) for order in orders if order.pieces or not verb.pieces)


def aimed_plan(verbs: Sequence[Verb], draft: Draft, aim: Aim, side: int, fighters: Mapping[int, list[Piece]]) -> Plan:
    """For pointing at the table, with the draft's verb or else with whichever of `verbs` fits."""
    verbs = [draft.verb] if draft.verb else [verb for verb in verbs if not verb.pieces or draft.pieces]
    squads: Sequence[int | None] = draft.squads or [None]
    plan = []
    for squad, own_aim in zip(squads, _spread(draft.squads, aim, fighters), strict=True):
        # A verb that is given to no squad is given once, however many are selected.
        able = [verb for verb in verbs if (squad in verb.squads if verb.squads is not None else squad == squads[0])]
        orders = [(v, _order(v, None if v.squads is None else squad, draft, fighters)) for v in able if points(v)]
        if choices := _choices(orders, draft, aim, own_aim, side):
            plan.append(choices)
    ending = {verb.name for verb in verbs if verb.ends}
    return tuple(plan[:1] if any(order.verb in ending for choices in plan for order in choices) else plan)


def _choices(orders: list[tuple[Verb, Order]], draft: Draft, aim: Aim, own: Aim, side: int) -> tuple[Order, ...]:
    """At a piece if any verb takes one; else to the place; else at the spot."""
    at_piece, to_place, at_spot = [], [], []
    for verb, order in orders:
        if not verb.aims:
            shift = Vector2(own.at) - aim.at
            path = (*((x + shift.x, y + shift.y) for x, y in draft.waypoints[: verb.path - 1]), own.at)
            to_place.append(replace(order, path=path, facing=aim.facing if verb.facing else None))
            continue
        order = replace(order, path=tuple(draft.waypoints[: verb.path]))
        if target := _target(verb, order.squad, aim, side, picked=draft.verb is not None):
            at_piece.append(replace(order, target=target))
        elif "spot" in verb.aims:
            at_spot.append(replace(order, target=Target(spot=aim.at)))
    return tuple(at_piece or to_place or at_spot)


def _target(verb: Verb, squad: int | None, aim: Aim, side: int, picked: bool) -> Target | None:
    piece = aim.piece
    if piece is None or piece.status != "fighting":
        return None
    if piece.side == side:
        # A stray click on a friend should move there, and not join two squads.
        return Target(squad=piece.squad) if picked and "friend" in verb.aims and piece.squad != squad else None
    if "figure" in verb.aims and (aim.single or "enemy" not in verb.aims):
        return Target(piece=piece.id)
    return Target(squad=piece.squad) if "enemy" in verb.aims else None


def _order(verb: Verb, squad: int | None, draft: Draft, fighters: Mapping[int, list[Piece]]) -> Order:
    pieces = draft.pieces if verb.pieces else []
    if pieces and squad is not None:
        own = {piece.id for piece in fighters.get(squad, ())}
        pieces = [number for number in pieces if number in own]
    return Order(verb.name, squad, pieces=tuple(pieces), options=options_for(verb, draft))


def options_for(verb: Verb, draft: Draft) -> dict[str, Value]:
    """Those of the draft's that the verb takes. Two verbs may have an option of one name, with other choices."""
    chosen = ((key, draft.options[key.name]) for key in verb.options if key.name in draft.options)
    return {key.name: value for key, value in chosen if key.span or not key.choices or value in key.choices}


def _spread(squads: Sequence[int], aim: Aim, fighters: Mapping[int, list[Piece]]) -> list[Aim]:
    """Each squad's own destination: several keep their places in the line, and wheel as one."""
    if len(squads) < 2 or not all(squad in fighters for squad in squads):
        return [aim] * max(1, len(squads))
    centres = [Vector2(centre([(piece.x, piece.y) for piece in fighters[squad]])) for squad in squads]
    middle = sum(centres, Vector2()) / len(centres)
    front = sum((Vector2(0, -1).rotate(fighters[squad][0].facing) for squad in squads), Vector2())
    wheel = 0.0 if aim.facing is None else aim.facing - Vector2(0, -1).angle_to(front)
    places = [(each - middle).rotate(wheel) + aim.at for each in centres]
    return [replace(aim, at=(round(place.x, 2), round(place.y, 2))) for place in places]
