"""Where one turn ends and the next begins, within a step that does both.

The order that closes a turn runs on to the next decision, so its last events may be of the next turn.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from game.core.events import Event
from game.core.view import View

ARRIVAL, INITIATIVE = "arrival", "initiative"
"""The kinds of event with which a turn opens. They, and all after them, are of the new turn."""


def split_at_opening(events: Sequence[Event], phases: Sequence[str]) -> tuple[tuple[Event, ...], tuple[Event, ...]]:
    """The events of a step that closed a turn: those of that turn, and those of the next, whose phases are given."""
    opens = [False, *(event.kind in (ARRIVAL, INITIATIVE) for event in events)]
    # The last run of them, since a battle's first step may tell the opening of its own turn too.
    first = max((n for n in range(len(events)) if opens[n + 1] and not opens[n]), default=len(events))
    opening = (replace(e, phase=phases[0]) if e.kind == ARRIVAL and phases else e for e in events[first:])
    return tuple(events[:first]), tuple(opening)


def before_arrivals(opening: Sequence[Event], earlier: View, after: View) -> View:
    """The table as a turn left it: the view `after` its last step, without those who came on for the next."""
    actors = {event.actor for event in opening if event.kind == ARRIVAL}
    absent = {piece.id: piece for piece in earlier.pieces if piece.status == "gone"}
    # A squad of figures arrives in one event, which has no actor.
    come = {p.id: p for p in after.pieces if p.status == "fighting" and p.id in absent and actors & {p.id, None}}
    newcomers = Counter(piece.squad for piece in come.values())
    awaited = {card.squad: card for card in earlier.cards if not card.count}
    cards = tuple(
        awaited.get(card.squad, replace(card, count=card.count - newcomers[card.squad]))
        if card.squad in newcomers
        else card
        for card in after.cards
    )
    return replace(after, pieces=tuple(absent[p.id] if p.id in come else p for p in after.pieces), cards=cards)
