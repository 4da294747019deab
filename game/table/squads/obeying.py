"""Orders into records, and back: standing orders, deploying, detaching and joining, and an umpire's edits."""

from typing import Any

import numpy as np

from game.core.faults import Refusal
from game.core.geometry import bearing
from game.core.keys import Key, Value
from game.core.orders import Decision, Order, Target, Verb
from game.table.commands import give, send
from game.table.compass import direction, length
from game.table.compiler.compiling import columns
from game.table.compiler.plain import plain, run_plainly
from game.table.contacts import refresh_all
from game.table.deployment.ground import Company, Crowd, check_deployment, places_of
from game.table.fog.guessing import look_about
from game.table.fog.setting import without_secrets
from game.table.land import ROOM, read
from game.table.movement.banners import raise_banner
from game.table.movement.run_ups import halt
from game.table.neighbours.places import lift, set_down
from game.table.pieces import DEAD, FIGHTING, GONE, HOLD, LOOSE, NO_FACING, NOBODY, Task
from game.table.plans.briefing import PLAN
from game.table.squads.briefing import brief_squad
from game.table.squads.laying_out import round_a_leader
from game.table.squads.position import Position
from game.table.upkeep import drop_lost_target
from game.table.victory import judge

_JOINING_RANGE = 6.0


def give_order(battle: Position[Any], verb: Verb, order: Order) -> None:
    """Make a vetted order the squad's standing one. Raises Refusal, with nothing changed."""
    assert order.squad is not None
    table, number, intents = battle.table, order.squad, list(battle.intents)
    _check_target(battle, verb, order)
    battle.check_order(order)
    command = table.commands[number]
    if order.verb == "delegate":
        command.delegated = True
        if (plan := str(order.options[PLAN.name])) != PLAN.default:
            brief_squad(battle, number, plan)
        return
    kept = columns(table.commands)[number : number + 1].copy(), table.waypoints[number].copy()
    purpose = intents.index(order.purpose) if order.purpose in intents else 0
    give(command, Task(battle.verb_names.index(order.verb)), purpose)
    for point in order.path:
        impassable = read(table.land, ROOM, *point) < 0
        if impassable or not send(table, plain(battle.router), number, *map(float, point)):
            columns(table.commands)[number : number + 1], table.waypoints[number] = kept
            ground = battle.scenario.terrain.ground_at(point).name.lower()
            name = battle.squad_name(number)
            raise Refusal(f"That is {ground}, where nobody can stand." if impassable else f"{name} has no way there.")
    command.delegated = False
    command.facing = NO_FACING if order.facing is None else order.facing % 360
    if target := order.target:
        if target.spot is not None:
            command.x, command.y = target.spot
        elif target.piece is not None:
            command.squad, command.piece = table.bases[target.piece].squad, target.piece
        elif target.squad is not None:
            command.squad = target.squad
    for key in verb.options:
        value = order.options[key.name]
        setattr(command, field_for(key), key.choices.index(str(value)) if key.choices else int(value))


def spoken(battle: Position[Any], decision: Decision, number: int) -> Order:
    """The order that would make a squad's Command what it is."""
    command = battle.table.commands[number]
    verb = decision.verb(battle.verb_names[command.verb])
    target = None
    if command.piece != NOBODY:
        target = Target(piece=int(command.piece))
    elif command.squad != NOBODY:
        target = Target(squad=int(command.squad))
    elif "spot" in verb.aims:
        target = Target(spot=(float(command.x), float(command.y)))
    options: dict[str, Value] = {}
    for key in verb.options:
        if value := int(getattr(command, field_for(key))):
            options[key.name] = key.choices[value] if key.choices else value
    path = tuple((x, y) for x, y in battle.table.waypoints[number, : command.waypoints].tolist())
    facing = None if command.facing == NO_FACING else float(command.facing)
    purpose, words = list(battle.intents.items())[command.intent]
    return Order(verb.name, number, target, path, facing, options=options, intent=words, purpose=purpose)


def rearrange(battle: Position[Any], order: Order) -> None:
    """Obey a vetted order that changes a squad at once. Raises Refusal, with nothing changed."""
    assert order.squad is not None
    _settle(battle, {"place": _place, "detach": _detach, "join": _join}[order.verb](battle, order, order.squad))


def edit(battle: Position[Any], order: Order) -> None:
    table = battle.table
    for piece in order.pieces:
        base = table.bases[piece]
        if order.verb == "umpire-move":
            set_down(table, piece, FIGHTING, *order.path[0])
            halt(base)
            base.fx, base.fy = (base.fx, base.fy) if order.facing is None else direction(order.facing % 360)
        elif order.verb == "umpire-wound":
            battle.wound(piece)
        elif order.verb == "umpire-remove":
            lift(table, piece, GONE)
        # A dead horse is no fighter, and one of the fallen may find no room to rise.
        elif base.heads and (base.status != DEAD or set_down(table, piece, FIGHTING, base.x, base.y)):
            battle.heal(piece)
            if others := [other for other in battle.figures(int(base.squad)) if other != piece]:
                base.shaken = table.bases[others[0]].shaken
                base.beaten = table.bases[others[0]].beaten if base.shaken else base.beaten
    _settle(battle, {int(table.bases[piece].squad) for piece in order.pieces})
    judge(table.victory, table.bases, False)
    if battle.scenario.foggy:
        run_plainly(look_about, table)
        _settle(battle, set())


def _settle(battle: Position[Any], moved: set[int]) -> None:
    table = battle.table
    run_plainly(refresh_all, table)
    for number in moved:
        raise_banner(table.land, table.bases, table.roll, table.squads[number])
    for number in range(battle.clock.squads):
        drop_lost_target(table, number)


def field_for(option: Key) -> str:
    return option.name if option.name in ("gait", "ranks") else "option"


def _check_target(battle: Position[Any], verb: Verb, order: Order) -> None:
    table, target = battle.table, order.target
    if target is None or target.spot is not None or order.squad is None:
        return
    # Under fog, one that is not there and one that is not seen are refused in the same words.
    number, side, unseen = target.squad, table.squads[order.squad].side, "in sight" * battle.scenario.foggy
    if target.piece is not None:
        base = table.bases[target.piece] if 0 <= target.piece < len(table.bases) else None
        if base is None or base.status != FIGHTING or (base.unseen and base.side != side):
            raise Refusal(f"That figure is not {unseen or 'fighting on the table'}.")
        number = int(base.squad)
    squad = table.squads[number] if number is not None and 0 <= number < battle.clock.squads else None
    if squad is None or squad.count == 0 or (squad.unseen and squad.side != side):
        raise Refusal(f"That squad is not {unseen or 'on the table'}.")
    friend = squad.side == side
    if number == order.squad or ("friend" if friend else "enemy") not in verb.aims:
        raise Refusal(f"{verb.label} needs {'another friendly squad' if 'friend' in verb.aims else 'an enemy'}.")


def _place(battle: Position[Any], order: Order, number: int) -> set[int]:
    squad, bases = battle.table.squads[number], columns(battle.table.bases)
    own = np.flatnonzero((bases["squad"] == number) & (bases["heads"] > 0))
    crowd = Crowd()
    known = ~bases["unseen"] | (bases["side"] == squad.side)
    others = bases[(bases["status"] <= LOOSE) & (bases["squad"] != number) & known]
    for x, y, radius in others[["x", "y", "radius"]].tolist():
        crowd.add((x, y), radius)
    company = Company(int(squad.side), battle.squad_name(number), len(own), float(bases["radius"][own].max()))
    facing = bearing((0, 0), (squad.fx, squad.fy)) if order.facing is None else order.facing % 360
    ranks = min(int(order.options["ranks"]) or int(squad.ranks), len(own))
    places = places_of(order.path[0], facing, len(own), ranks, company.radius)
    # Under fog, a refusal must not tell where the enemy has been put.
    whole = battle.scenario.foggy and battle.observer is None
    scenario = without_secrets(battle.scenario, company.side) if whole else battle.scenario
    check_deployment(scenario, company, places, crowd)
    squad.ranks, (squad.banner_x, squad.banner_y), (squad.fx, squad.fy) = ranks, order.path[0], direction(facing)
    bases["x"][own], bases["y"][own] = np.array(round_a_leader(places, facing, bases["leader"][own])).T
    bases["fx"][own], bases["fy"][own] = squad.fx, squad.fy
    return set()


def _detach(battle: Position[Any], order: Order, number: int) -> set[int]:
    table, figures, chosen = battle.table, set(battle.figures(number)), sorted(set(order.pieces))
    if not figures > set(chosen):
        raise Refusal(f"Choose some of the figures of {battle.squad_name(number)}, but not all.")
    battle.check_order(order)
    squads, bases = columns(table.squads), columns(table.bases)
    used = {*bases["squad"].tolist(), *columns(table.memory.bases)["squad"][np.flatnonzero(bases["unseen"])].tolist()}
    # A detachment that has been joined away leaves its record free.
    spare = (n for n in range(battle.clock.squads) if squads["ordinal"][n] > 1 and n not in used)
    new = next(spare, int(battle.clock.squads))
    if new == len(squads):
        raise Refusal("There are as many squads as the battle can hold.")
    battle.clock.squads = max(battle.clock.squads, new + 1)
    squads["ordinal"][new] = 0
    taken = set(squads["ordinal"][squads["origin"] == squads["origin"][number]].tolist())
    squads[new] = squads[number]
    squads["ordinal"][new] = next(n for n in range(2, len(squads) + 3) if n not in taken)
    bases["squad"][chosen] = new
    give(table.commands[new], HOLD, 0)
    table.commands[new].delegated = False
    if len(briefs := columns(table.briefs)):
        briefs[new] = briefs[number]
        briefs["mustered"][[number, new]] = len(figures) - len(chosen), len(chosen)
    return {number, new}


def _join(battle: Position[Any], order: Order, number: int) -> set[int]:
    decision = battle.decision()
    assert decision and order.target and order.target.squad is not None
    _check_target(battle, decision.verb(order.verb), order)
    table, host = battle.table, order.target.squad
    squad, other = table.squads[number], table.squads[host]
    if squad.radius != other.radius:
        raise Refusal("Only squads with bases of one size can be joined.")
    if length(other.x - squad.x, other.y - squad.y) - squad.extent - other.extent > _JOINING_RANGE:
        raise Refusal(f'Bring the two squads within {_JOINING_RANGE:g}" of each other first.')
    battle.check_order(order)
    if table.bases[table.roll[other.first]].beaten:
        raise Refusal(f"{battle.squad_name(host)} is in flight, and cannot be joined.")
    # Fear is catching, so a shaken squad cannot be mended by joining a steady one.
    both = [*battle.figures(number), *battle.figures(host)]
    columns(table.bases)["shaken"][both] = columns(table.bases)["shaken"][both].any()
    for records in (columns(table.bases), columns(table.commands)):
        records["squad"][records["squad"] == number] = host
    if table.commands[host].squad == host:
        give(table.commands[host], HOLD, 0)
    return {host}
