"""The umpire's edits."""

from game.core.orders import Order
from game.rules.mail_and_steel import ground
from game.rules.mail_and_steel.army import Army
from game.rules.mail_and_steel.combat import striking
from game.rules.mail_and_steel.field import Field


def edit(field: Field, order: Order) -> None:
    for army in (field.armies[piece] for piece in order.pieces):
        if order.verb == "umpire-move":
            army.x, army.y = map(float, order.path[0])
            army.facing = army.facing if order.facing is None else float(order.facing % 360)
        elif order.verb == "umpire-wound":
            striking.wound(field, army, 1)
        elif order.verb == "umpire-heal":
            _heal(field, army)
        else:
            army.status = "gone"
        field.moved(army)
    striking.note_the_idle(field)
    field.judge()


def _heal(field: Field, army: Army) -> None:
    """Its base grows again, so it may have to give ground; with no room at all it stays the size it is."""
    roster, was = army.roster, army.magnitude
    army.wounds, army.endurance, army.magnitude = 0, roster.endurance, roster.magnitude
    if spot := ground.room_near(field, army):
        army.x, army.y = spot
        army.relays, army.heroes = roster.relays, roster.heroes
        army.archers, army.sorcerers = roster.archers, roster.sorcerers
    else:
        army.magnitude = was
