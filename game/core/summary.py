"""A turn's events in a few lines, what the computer meant, and each side's luck."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass

from game.core.events import Event
from game.core.orders import Order
from game.core.view import Piece, View

INTENT = "intent"
"""The kind of an event that says what the computer meant by a delegated squad's order. Its actor is of that squad."""

_MOST_KINDS = 4
_Mark = tuple[str, int | None]  # a kind of attack, and its target


@dataclass(frozen=True)
class Line:
    """A line of a summary, and the events that it opens into."""

    text: str
    side: int | None
    events: tuple[Event, ...]


@dataclass(frozen=True)
class Luck:
    """The losses that a side caused, against what the odds gave."""

    losses: float
    expected: float


def luck(events: Iterable[Event], side: int) -> Luck:
    attacks = [(e.losses, e.expected) for e in events if e.side == side and e.expected is not None]
    return Luck(sum(losses for losses, _ in attacks), sum(expected for _, expected in attacks))


def summarise(events: Sequence[Event], view: View, most: int = 8) -> list[Line]:
    """At most `most` lines: the headlines, then each squad's attacks, the bloodiest first.

    Every roll belongs to one line. One that aims an attack goes with it, and the last line counts the rest by kind.
    """
    pieces = {piece.id: piece for piece in view.pieces}
    attacks: dict[tuple[int, str], list[Event]] = {}
    aiming: dict[int, list[Event]] = {}
    headlines, others = [], []
    for event in events:
        if event.headline:
            headlines.append(Line(event.text, event.side, (event,)))
        elif event.expected is not None and event.actor in pieces:
            group = attacks.setdefault((pieces[event.actor].squad, event.kind), [])
            group += [*aiming.pop(event.actor, ()), event]
        elif event.dice and event.actor is not None and event.target is not None:
            aiming.setdefault(event.actor, []).append(event)
        elif event.dice:
            others.append(event)
    others += [event for unspent in aiming.values() for event in unspent]
    names = {card.squad: card.name for card in view.cards}
    bloodiest = sorted(attacks.items(), key=lambda item: -sum(event.losses for event in item[1]))
    slain = {(event.kind, event.target) for event in events if event.result == "dead" and event.losses}
    tallies = [_tally(squad, group, pieces, names, slain) for (squad, _), group in bloodiest]
    # Headlines take at most half of the room when there is fighting to report too.
    first = max(most // 2, most - 1 - len(tallies))
    lines = headlines[:first] + tallies + headlines[first:]
    if len(lines) <= most and not others:
        return lines
    rest = (*(event for line in lines[most - 1 :] for event in line.events), *others)
    return [*lines[: most - 1], _remainder(rest, alone=not lines[: most - 1])]


def intents(
    orders: Iterable[tuple[int, Order]], events: Iterable[Event], view: View, computers: Container[int] = ()
) -> list[Line]:
    """What the computer meant in a turn, a line for each squad: by a side's orders, and for delegated squads.

    Every squad of the sides in `computers` has one. Orders may be secret, so this is for a turn that is over.
    """
    names, squads = {card.squad: card.name for card in view.cards}, {piece.id: piece.squad for piece in view.pieces}
    lines: dict[int | None, Line] = {}
    for event in events:
        if event.kind == INTENT and event.actor in squads:
            lines[squads[event.actor]] = Line(event.text, event.side, ())
    ordered = set()
    for side, order in orders:
        ordered.add(order.squad)
        if order.intent and order.squad in names:
            lines[order.squad] = Line(f"{names[order.squad]}: {order.intent}", side, ())
    for card in view.cards:
        if card.side in computers and card.count and card.squad not in ordered:
            lines.setdefault(card.squad, Line(f"{card.name}: has no new order", card.side, ()))
    return list(lines.values())


def _tally(
    squad: int, events: list[Event], pieces: Mapping[int, Piece], names: Mapping[int, str], slain: Container[_Mark]
) -> Line:
    attacks = [event for event in events if event.expected is not None]
    side, who = attacks[0].side, names.get(squad, "A squad")
    struck = (pieces[event.target] for event in attacks if event.target is not None and event.target in pieces)
    enemies = list(dict.fromkeys(names[p.squad] for p in struck if p.side != side and p.squad in names))
    if 0 < len(enemies) <= 2:
        who += f" v {' and '.join(enemies)}"
    results = Counter(_result(event, slain) for event in attacks if event.result)
    costly = {event.result for event in attacks if event.losses}
    ranked = sorted(results.most_common(), key=lambda pair: pair[0] not in costly)
    parts = [_count(len(attacks), attacks[0].kind), *(f"{n} {result}" for result, n in ranked)]
    return Line(f"{who}: {', '.join(parts)}", side, tuple(events))


def _result(attack: Event, slain: Container[_Mark]) -> str:
    """Attacks fall together, so several may kill one figure, who is to be counted once."""
    overkill = attack.result == "dead" and not attack.losses and (attack.kind, attack.target) in slain
    return "dead already" if overkill else attack.result


def _remainder(events: tuple[Event, ...], alone: bool) -> Line:
    kinds = Counter(event.kind for event in events).most_common()
    if len(events) == 1:
        return Line(events[0].text, events[0].side, events)
    parts = [_count(number, kind) for kind, number in kinds[:_MOST_KINDS]]
    more = sum(number for _, number in kinds[_MOST_KINDS:])
    return Line("Also " * (not alone) + ", ".join(parts) + f" and {more} more" * bool(more), None, events)


def _count(number: int, noun: str) -> str:
    plural = re.sub(r"(?<=[^aeiou])y$", "ie", noun) + ("es" if noun.endswith(("s", "sh", "ch", "x")) else "s")
    return f"{number} {noun if number == 1 else plural}"
