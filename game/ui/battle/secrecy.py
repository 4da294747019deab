"""At one screen, the second player to order must not see how the first has just detached and joined squads."""

from dataclasses import replace

from game.core.orders import Order, Target
from game.core.view import View


def veiled(view: View, earlier: View, side: int) -> tuple[View, dict[int, int]]:
    """A side's view with the enemy in the squads of an earlier one; and for each that is gone, the squad it joined."""
    was = {piece.id: piece.squad for piece in earlier.pieces if piece.side != side}
    moved = [piece for piece in view.pieces if was.get(piece.id, piece.squad) != piece.squad]
    own = [card for card in view.cards if card.side == side]
    # A number that has passed from one side to the other cannot be shown for both.
    if not moved or any(card.squad in was.values() for card in own):
        return view, {}
    standing = {card.squad for card in view.cards if card.count}
    hosts = {was[p.id]: p.squad for p in moved if p.status == "fighting" and was[p.id] not in standing}
    pieces = tuple(replace(piece, squad=was.get(piece.id, piece.squad)) for piece in view.pieces)
    return replace(view, pieces=pieces, cards=(*own, *(card for card in earlier.cards if card.side != side))), hosts


def redirected(order: Order, hosts: dict[int, int]) -> Order:
    """An order against a squad that has joined another is against that one."""
    if order.target and order.target.squad in hosts:
        return replace(order, target=Target(hosts[order.target.squad]))
    return order
