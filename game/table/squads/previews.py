"""A standing order in words and in marks on the table."""

import contextlib
from typing import Any

from game.core.faults import Refusal
from game.core.geometry import Point, bearing, distance
from game.core.orders import Order
from game.core.view import Overlay, Preview
from game.table.compass import direction
from game.table.compiler.compiling import columns
from game.table.contacts import nearest_of
from game.table.formation import slot
from game.table.land import onto_table
from game.table.measuring import Disc, Route, Ruler
from game.table.morale.pursuit import is_carried_away, takes_orders
from game.table.movement.banners import BERTH, squeezed
from game.table.movement.edges import leaves_table
from game.table.movement.hindrances import is_held
from game.table.pieces import ATTACK, HOLD, MOVE, NO_FACING, NOBODY, SHOOT, WITHDRAW
from game.table.squads.briefing import plan_of
from game.table.squads.position import Position, Rehearsal
from game.table.squads.rehearsal import rehearse


def preview(trial: Position[Any], order: Order) -> Preview:
    """The preview of an order, from a copy of the battle that has obeyed it."""
    number = order.squad
    if number is None or order.verb not in trial.standing_verbs:
        shown = order.pieces or (trial.figures(number) if number is not None else ())
        ghosts = [_ghost_of(trial, index, number) for index in shown]
        return Preview(order.verb.capitalize(), tuple(ghosts))
    if order.verb == "delegate":
        return Preview(order_text(trial, number))
    route = route_of(trial, number, True)
    text, marks = order_text(trial, number), order_marks(trial, number, route)
    move = rehearse(trial, number, route) if route or trial.table.squads[number].foe != NOBODY else None
    if is_held(trial.table, number):
        text = f"{trial.squad_name(number)}: held in melee, and will fight on. Only Withdraw breaks contact."
    elif route and move:
        slow = route.cost > route.inches + 0.1
        text += f': {route.cost:.0f}"{", slow ground counted double" * slow}'
        marks = _where_it_stops(move, number, route) if move.thwarted else marks + _paces(trial, number, route)
    return trial.add_odds(order, move, Preview(text, tuple(marks)))


def _paces(trial: Position[Any], number: int, route: Route) -> list[Overlay]:
    """How far along a route each pace would take the squad."""
    ruler = Ruler(trial.scenario)
    return [
        Overlay("ring", (ruler.point_along(route, inches),), "plain", f'{pace} {inches:g}"', 0.3, squad=number)
        for pace, inches in trial.paces(number)
        if inches < route.cost
    ]


def _where_it_stops(move: Rehearsal, number: int, route: Route) -> list[Overlay]:
    """The way that a squad was sent, faintly, and the places at which it will really end."""
    bases = columns(move.after.table.bases)[move.after.figures(number)]
    places, radius = tuple(bases[["x", "y"]].tolist()), float(bases["radius"].max())
    way = [Overlay("line", route.points, "faint", squad=number)] * (len(route.points) > 1)
    return [*way, Overlay("ghost", places, "warning", radius=radius, squad=number)]


def reach(battle: Position[Any], number: int) -> tuple[Overlay, ...]:
    if not 0 <= number < battle.clock.squads or battle.table.squads[number].count == 0:
        return ()
    if battle.table.squads[number].unseen and battle.table.squads[number].side != battle.observer:
        return ()
    centre = (_centre(battle, number),)
    paces, ranges = battle.paces(number), battle.ranges(number)
    return (
        *(Overlay("ring", centre, "faint", f'{pace} {inches:g}"', inches, squad=number) for pace, inches in paces),
        *(Overlay("ring", centre, "danger", f'{band} {inches:g}"', inches, squad=number) for band, inches in ranges),
    )


def order_text(battle: Position[Any], number: int) -> str:
    command, gait = battle.table.commands[number], battle.gait
    if len(battle.table.nerves) and not takes_orders(battle.table, number):
        return "In pursuit" if is_carried_away(battle.table, number) else "In flight"
    if command.delegated:
        return " · ".join(filter(None, ("Computer commands", plan_of(battle, number))))
    text = battle.verb_names[command.verb].capitalize() + " at" * int(command.verb == SHOOT)
    if command.piece != NOBODY:
        text += f" {battle.figure_name(int(command.piece))}"
    elif command.squad != NOBODY:
        text += f" {battle.squad_name(int(command.squad))}"
    elif command.verb == SHOOT:
        text += " a spot"
    elif command.verb == WITHDRAW:
        x, y = battle.table.waypoints[number, command.waypoints - 1]
        text += " off the table" * int(leaves_table(battle.table.land, x, y, battle.table.squads[number].radius))
    text += f" at a {gait.choices[command.gait]}" if gait and command.gait else ""
    return f"Held in melee · {text}" if is_held(battle.table, number) else text


def target_of(battle: Position[Any], number: int) -> int:
    """The figure that a squad's order singles out, or the nearest of its target squad; else NOBODY."""
    table = battle.table
    squad, command = table.squads[number], table.commands[number]
    if command.piece != NOBODY or command.squad == NOBODY:
        return int(command.piece)
    return int(nearest_of(table.bases, table.roll, table.squads[command.squad], squad.banner_x, squad.banner_y, 0))


def route_of(battle: Position[Any], number: int, routed: bool) -> Route | None:
    """The way that a squad's order takes its banner, if it moves. An attack's ends at the enemy's base."""
    table = battle.table
    squad, command = table.squads[number], table.commands[number]
    if command.verb not in (MOVE, ATTACK, WITHDRAW) or command.delegated or is_held(table, number):
        return None
    start = float(squad.banner_x), float(squad.banner_y)
    points: list[Point] = [(x, y) for x, y in table.waypoints[number, : command.waypoints].tolist()]
    short = 0.0
    if command.verb == ATTACK:
        enemy = table.bases[target_of(battle, number)]
        points.append((float(enemy.x), float(enemy.y)))
        short = float(enemy.radius + squad.radius)
    route = Route((start, *points), 0.0)
    route = Route(route.points, route.inches)
    if routed:
        # An enemy that cannot be reached is still made for in a straight line.
        with contextlib.suppress(Refusal):
            route = Ruler(battle.scenario).route(Disc(start, float(squad.radius)), points, BERTH)
    return Route(route.points, max(route.cost - short, 0.0))


def order_marks(battle: Position[Any], number: int, route: Route | None) -> list[Overlay]:
    command = battle.table.commands[number]
    if command.delegated or command.verb == HOLD or is_held(battle.table, number):
        return []
    if route is None:
        target = target_of(battle, number)
        if target == NOBODY and command.verb != SHOOT:
            return []
        aim = command if target == NOBODY else battle.table.bases[target]
        ends = _centre(battle, number), (float(aim.x), float(aim.y))
        return [Overlay("flight" if command.verb == SHOOT else "line", ends, "order", squad=number)]
    line = [Overlay("route", route.points, "danger" if command.verb == ATTACK else "order", squad=number)]
    if len(route.points) < 2:
        line = []
    return line if command.verb == ATTACK else [*line, _ghosts(battle, number, route)]


def _ghosts(battle: Position[Any], number: int, route: Route) -> Overlay:
    land, squad, command = battle.table.land, battle.table.squads[number], battle.table.commands[number]
    facing = float(command.facing)
    if facing == NO_FACING:
        far = distance(route.points[0], route.points[-1]) > 3
        facing = bearing(*route.points[-2:]) if far else bearing((0, 0), (squad.fx, squad.fy))
    count, radius = int(squad.count), float(squad.radius)
    ranks = min(int(command.ranks or squad.ranks), count)
    slots = (slot(nth, count, ranks, radius) for nth in range(count))
    places = (squeezed(land, *route.points[-1], *direction(facing), *place, radius) for place in slots)
    points = tuple(onto_table(land, x, y, radius) for x, y in places)
    return Overlay("ghost", points, "order", radius=radius, facing=facing, squad=number)


def _ghost_of(battle: Position[Any], index: int, number: int | None) -> Overlay:
    base = battle.table.bases[index]
    at, facing = (float(base.x), float(base.y)), bearing((0, 0), (base.fx, base.fy))
    return Overlay("ghost", (at,), "order", radius=float(base.radius), facing=facing, squad=number)


def _centre(battle: Position[Any], number: int) -> Point:
    return float(battle.table.squads[number].x), float(battle.table.squads[number].y)
