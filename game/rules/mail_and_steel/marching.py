"""Moves, and what comes of making and breaking contact (L4, L11)."""

from game.core.faults import Refusal
from game.core.geometry import bearing, distance
from game.rules.mail_and_steel import ground
from game.rules.mail_and_steel.agenda import Check, March, Strike
from game.rules.mail_and_steel.army import Army
from game.rules.mail_and_steel.combat import pools
from game.rules.mail_and_steel.display import events
from game.rules.mail_and_steel.field import Field
from game.table.movement.passing import HITCHES

_STILL = 0.5


def left_behind(field: Field, army: Army, way: ground.Way) -> list[Army]:
    """The enemies that would have a free attack on it for going that way."""
    staying = ground.foes(field, army, way.end)
    return [foe for foe in ground.foes(field, army) if foe not in staying and not foe.hesitating]


def hitch(field: Field, move: March, way: ground.Way) -> str:
    """Why a move that is yet to be made would not get on; empty if it would."""
    army = field.armies[move.army]
    held, touched = ground.foes(field, army), ground.foes(field, army, way.end)
    if not set(touched) <= set(held):
        return ""
    if way.hitch:
        return HITCHES[way.hitch]
    if way.inches >= _STILL or (move.path and distance(way.end, move.path[-1]) < _STILL):
        return ""
    if touched:
        return f"held in melee by {touched[0].name}, which bars its way"
    if move.target is None:
        return "the ground leaves it no way on"
    enemy = field.armies[move.target]
    in_range = (
        move.gap and ground.gap(army, enemy, way.end) <= move.gap + 1e-6 and ground.sees(field, army, enemy, way.end)
    )
    return "" if in_range else f"it can get no nearer to {enemy.name}"


def set_off(field: Field, move: March) -> None:
    army = field.armies[move.army]
    army.moved = True
    field.agenda.append(move)
    if ground.foes(field, army):
        for foe in reversed(left_behind(field, army, ground.way(field, move))):
            field.agenda.append(Strike(foe.id, army.id, "melee", (0,), aimed="only"))
            events.deed(field, foe, "opening", army, shown=False)


def march(field: Field, move: March) -> None:
    army = field.armies[move.army]
    try:
        way = ground.way(field, move)
    except Refusal:
        # Closing up after a free attack has left it somewhere from which its path cannot be followed.
        events.halt(field, army, "the ground leaves it no way on")
        return
    before, inches = ground.foes(field, army), way.inches
    why = "" if field.log is None else hitch(field, move, way)
    (army.x, army.y), army.filed = way.end, way.filed
    field.moved(army)
    army.toiled = army.toiled or inches > 0
    met = [foe for foe in ground.foes(field, army) if foe not in before]
    army.facing = bearing(army.at, met[0].at) if met else way.facing
    if inches or not why:
        events.moved(field, army, way.points, inches, met)
    if why:
        events.halt(field, army, why)
    if met:
        field.agenda.append(Check(army.id, "contact", max(pools.dread(foe, field.rules) for foe in met)))
    for foe in reversed(met):
        if len(ground.foes(field, foe)) == 1:
            foe.facing = bearing(foe.at, army.at)
        field.agenda.append(Check(foe.id, "contact", pools.dread(army, field.rules)))


def bring_on(field: Field) -> None:
    """Reinforcements come on at their places, or as near as there is room (T15)."""
    if not (waiting := [army for army in field.armies if army.status == "waiting"]):
        return
    first = field.dice.first_to_arrive(field.turn)
    for army in sorted(waiting, key=lambda army: army.side != first):
        squad = field.setting.squads[army.id]
        due = field.dice.brings(field.turn, army.id, squad)
        if due and (spot := ground.room_near(field, army)):
            army.x, army.y = spot
            army.status = "fighting"
            field.moved(army)
            events.deed(field, army, "arrival")
