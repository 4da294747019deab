"""The umpire's edits."""

from game.core.faults import Refusal
from game.core.geometry import Point, centre
from game.core.orders import UMPIRE_VERBS, Order
from game.rules.mail_and_steel import combat, ground, telling
from game.rules.mail_and_steel.army import Army
from game.rules.mail_and_steel.field import Field

VERBS = {
    "umpire-move": "moves {}",
    "umpire-wound": "takes a health level from {}",
    "umpire-heal": "makes {} whole",
    "umpire-remove": "takes {} off the table",
}
assert set(VERBS) == {verb.name for verb in UMPIRE_VERBS}


def chosen(field: Field, order: Order) -> list[Army]:
    on_table = {army.id: army for army in field.armies if army.fighting}
    if not all(piece in on_table for piece in order.pieces):
        raise Refusal("The umpire can change only armies that are on the table.")
    return [on_table[piece] for piece in dict.fromkeys(order.pieces)]


def places(field: Field, order: Order) -> list[tuple[Army, Point]]:
    """Where an umpire's move puts each army. Several keep their places about their centre."""
    armies = chosen(field, order)
    (from_x, from_y), (x, y) = centre([army.at for army in armies]), order.path[0]
    return [(army, (x + (army.x - from_x), y + (army.y - from_y))) for army in armies]


def describe(field: Field, order: Order) -> str:
    return f"The umpire {VERBS[order.verb].format(' and '.join(army.name for army in chosen(field, order)))}."


def allow(field: Field, order: Order) -> None:
    armies = chosen(field, order)
    rest = [ground.disc(army) for army in field.armies if army.fighting and army not in armies]
    for army, at in places(field, order) if order.verb == "umpire-move" else ():
        if not field.setting.ruler.fits(ground.disc(army, at), rest):
            raise Refusal(f"There is no room for {army.name} there.")


def edit(field: Field, order: Order) -> None:
    armies = chosen(field, order)
    telling.tell(field, armies[0], "edit", describe(field, order), headline=True)
    if order.verb == "umpire-move":
        for army, at in places(field, order):
            army.x, army.y = at
            army.facing = army.facing if order.facing is None else float(order.facing % 360)
    for army in armies:
        if order.verb == "umpire-wound":
            combat.wound(field, army, 1)
        elif order.verb == "umpire-heal":
            _heal(field, army)
        elif order.verb == "umpire-remove":
            army.status = "gone"
    combat.note_the_idle(field)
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
