"""An umpire's edits. A piece is a band."""

from dataclasses import replace

from game.core.faults import Refusal
from game.core.orders import Order
from game.rules.maiden_saga import commands, fights, judging, telling
from game.rules.maiden_saga.field import Field
from game.rules.maiden_saga.parties import put_out, settle

_DONE = {"umpire-move": "moves", "umpire-wound": "wounds", "umpire-heal": "heals", "umpire-remove": "removes"}


def check(field: Field, order: Order) -> None:
    if not set(order.pieces) <= set(field.on_table()):
        raise Refusal("Choose bands that are on the table.")
    if order.verb == "umpire-move":
        band = order.pieces[0]
        if len(order.pieces) > 1:
            raise Refusal("Move one band at a time.")
        if not field.ruler.fits(replace(field.disc(band), at=order.path[0]), field.others(band)):
            raise Refusal(f"{field.bands[band].name} cannot stand there.")


def describe(field: Field, order: Order) -> str:
    names = telling.listed([field.bands[band].name for band in dict.fromkeys(order.pieces)])
    return f"The umpire {_DONE[order.verb]} {names}."


def edit(field: Field, order: Order) -> None:
    """Obey an order that `check` has passed. A fight that it touches is shared out and pooled afresh."""
    telling.tell(field, "edit", describe(field, order), headline=True)
    for number in dict.fromkeys(order.pieces):
        if party := field.party_of(number):
            settle(field, party)
        if members := field.standing(number):
            _edit_band(field, number, members, order)
    fights.regroup(field)
    for band in field.on_table(field.position.side):
        commands.review(field, band)
    judging.judge(field)


def _edit_band(field: Field, number: int, members: list[int], order: Order) -> None:
    band = field.bands[number]
    if order.verb == "umpire-move":
        band.hold()
        band.at = float(order.path[0][0]), float(order.path[0][1])
        band.facing = band.facing if order.facing is None else float(order.facing % 360)
    elif order.verb == "umpire-wound":
        victim = max(reversed(members), key=lambda member: field.fighters[member].constitution)
        field.fighters[victim].constitution -= 1
        put_out(field, [] if field.fighters[victim].constitution else [victim], "dead")
    elif order.verb == "umpire-heal":
        for member in members:
            field.fighters[member].constitution = field.roles[member].character.constitution
            field.fighters[member].worn = 0
    else:
        put_out(field, members, "removed")
