"""A step of a battle as one side saw it, from the whole of it and that side's views before and after (T26)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from game.core.events import Event
from game.core.openings import ARRIVAL
from game.core.orders import Order
from game.core.view import UNSEEN, View
from game.core.words.phrasebook import PHRASES
from game.core.words.summary import INTENT


def overheard(orders: Sequence[Order]) -> tuple[Order, ...]:
    """What a side knows of the enemy's orders: only that it has finished, or given up."""
    return tuple(
        Order(order.verb, options=order.options) for order in orders if order.squad is None and not order.pieces
    )


def witnessed(events: Sequence[Event], side: int, before: View, after: View) -> tuple[Event, ...]:
    """A squad that has come into sight is seen to come, and one that has gone out of it is not seen to go."""
    hidden = _unseen(after)
    throughout, told = hidden & _unseen(before), []
    for event in events:
        theirs = event.side != side
        if theirs and (event.kind == INTENT or (event.target if event.actor is None else event.actor) in hidden):
            continue
        if not theirs and event.cue and event.cue.template:
            told.append(_blind(event, event.target in throughout))
        elif event.target not in throughout:
            told.append(event)
    opening = next((n for n, event in enumerate(told) if event.kind == ARRIVAL), len(told))
    return (*told[:opening], *_sightings(before, after), *told[opening:])


def unveiled(before: View, whole: View, after: View) -> View:
    """The view from which to perform a step: `before`, with those who come into sight as they then really stood."""
    if not (shown := _unseen(before) - _unseen(after)):
        return before
    pieces = tuple(real if own.id in shown else own for own, real in zip(before.pieces, whole.pieces, strict=True))
    squads = {piece.squad for piece in (*before.pieces, *pieces) if piece.id in shown}
    cards = {card.squad: card for card in before.cards} | {c.squad: c for c in whole.cards if c.squad in squads}
    overlays = tuple(mark for mark in before.overlays if mark.squad not in squads)
    return replace(before, pieces=pieces, cards=tuple(cards[n] for n in sorted(cards)), overlays=overlays)


def _unseen(view: View) -> set[int | None]:
    return {piece.id for piece in view.pieces if UNSEEN in piece.badges}


def _blind(shot: Event, struck_unseen: bool) -> Event:
    """A shot at an area. Its odds would tell who is there, and so would a miss that differed from an unseen hit."""
    assert shot.cue
    if shot.cue.landing is None or (shot.dice and not struck_unseen):
        return replace(shot, losses=0.0, expected=0.0)
    lost = PHRASES.event("blind shot", {}, phase=shot.phase, side=shot.side, actor=shot.actor, weapon=shot.weapon)
    return replace(lost, kind=shot.kind, effect="miss", expected=0.0, cue=replace(shot.cue, falls=(), badges=()))


def _sightings(before: View, after: View) -> Iterator[Event]:
    was = {card.squad: card for card in before.cards if card.count}
    for card in after.cards if 0 < before.turn < after.turn else ():
        if card.count and card.squad in was and card.unseen != was[card.squad].unseen:
            variant, phase = "lost" * card.unseen, after.phases[-1]
            yield PHRASES.event("sighting", {"squad": card.name}, variant, phase=phase, side=card.side)
