"""An umpire's edits. A piece is a band."""

from game.core.orders import Order
from game.rules.maiden_saga import commands, judging
from game.rules.maiden_saga.combat import fights
from game.rules.maiden_saga.combat.parties import put_out, settle
from game.rules.maiden_saga.field import Field


def edit(field: Field, order: Order) -> None:
    """A fight that an edit touches is shared out and pooled afresh."""
    for number in order.pieces:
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
        field.moved(number)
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
