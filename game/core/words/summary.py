"""A turn's events in a few lines, what the computer meant, and each side's luck."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass

from game.core.events import Event
from game.core.orders import Order
from game.core.view import Piece, View
from game.core.words.text import counted

INTENT = "intent"
"""The kind of an event that says what the computer meant by a delegated squad's order. Its actor is of that squad."""

HALT = "halt"
"""The kind of an event that says why a squad got no further. A summary always tells it."""

MOST_LINES = 12
# The other results of an attack are words such as "dead" and "parried".
_NOUNS = ("miss", "stun", "wound", "hit", "spook", "throw")
_MOST_KINDS = 4
_MOST_HALTS = 12


@dataclass(frozen=True)
class Line:
    """A line of a summary, and the events that it opens into."""

    text: str
    side: int | None
    events: tuple[Event, ...]

    @property
    def dead(self) -> int:
        return sum(event.dead for event in self.events)


@dataclass(frozen=True)
class Luck:
    """The losses that a side caused, against what the odds gave."""

    losses: float
    expected: float


def luck(events: Iterable[Event], side: int) -> Luck:
    attacks = [(e.losses, e.expected) for e in events if e.side == side and e.expected is not None]
    return Luck(sum(losses for losses, _ in attacks), sum(expected for _, expected in attacks))


def summarise(events: Sequence[Event], view: View, most: int = MOST_LINES) -> list[Line]:
    """The headlines, each squad's attacks and why any squad halted, in the order in which they began.

    Halts apart, there are at most `most` lines. Every roll and every death belongs to one. A roll that aims an
    attack goes with it, and the last line counts by kind whatever has no other.
    """
    pieces = {piece.id: piece for piece in view.pieces}
    attacks: dict[tuple[int, str, str], list[Event]] = {}
    aiming: dict[int, list[Event]] = {}
    headlines, halts, others = [], [], []
    for event in events:
        if event.kind == HALT:
            halts.append(event)
        elif event.headline:
            headlines.append(_headline(event))
        elif _is_attack(event) and event.actor in pieces:
            group = attacks.setdefault((pieces[event.actor].squad, event.kind, event.phase), [])
            group += [*aiming.pop(event.actor, ()), event]
        elif event.dice and event.actor is not None and event.target is not None:
            aiming.setdefault(event.actor, []).append(event)
        elif event.dice or event.dead:
            others.append(event)
    others += [event for unspent in aiming.values() for event in unspent]
    names = {card.squad: card.name for card in view.cards}
    tallies = [_tally(squad, group, pieces, names) for (squad, _, _), group in attacks.items()]
    tallies.sort(key=lambda line: (-line.dead, -sum(event.losses for event in line.events)))
    headlines.sort(key=lambda line: -line.dead)
    # Headlines take at most half of the room when there is fighting to report too.
    first = max(most // 2, most - 1 - len(tallies))
    lines = headlines[:first] + tallies + headlines[first:]
    if others or len(lines) > most:
        others += [event for line in lines[most - 1 :] for event in line.events]
        del lines[most - 1 :]
    when = {id(event): n for n, event in enumerate(events)}
    lines = sorted([*lines, *_halts(halts)], key=lambda line: when[id(line.events[0])])
    others.sort(key=lambda event: when[id(event)])
    return [*lines, _remainder(tuple(others), alone=not lines)] if others else lines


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


def _is_attack(event: Event) -> bool:
    """A friend's death has no odds, and is told like any other."""
    return event.expected is not None or event.dead > 0


def _headline(event: Event) -> Line:
    # An umpire's wound is told in the same words whether or not it kills.
    killed = f" {event.dead} dead." if event.dead and event.kind == "umpire" else ""
    return Line(event.text + killed, event.side, (event,))


def _halts(events: Sequence[Event]) -> list[Line]:
    """A line for each; or where there are many, for each side and reason."""
    if len(events) <= _MOST_HALTS:
        return [Line(event.text, event.side, (event,)) for event in events]
    alike: dict[tuple[int | None, str, str], list[Event]] = {}
    for event in events:
        alike.setdefault((event.side, event.result, event.rule), []).append(event)
    return [
        Line(same[0].text + f" Likewise {len(same) - 1:,} more." * (len(same) > 1), same[0].side, tuple(same))
        for same in alike.values()
    ]


def _tally(squad: int, events: list[Event], pieces: Mapping[int, Piece], names: Mapping[int, str]) -> Line:
    attacks = list(filter(_is_attack, events))
    side, who = attacks[0].side, names.get(squad, "A squad")
    struck = (pieces[event.target] for event in attacks if event.target is not None and event.target in pieces)
    enemies = list(dict.fromkeys(names[p.squad] for p in struck if p.side != side and p.squad in names))
    if 0 < len(enemies) <= 2:
        who += f" v {' and '.join(enemies)}"
    results = Counter(filter(None, (_result(event, pieces) for event in attacks)))
    costly = {_result(event, pieces) for event in attacks if event.losses or event.dead}
    ranked = sorted(results.most_common(), key=lambda pair: pair[0] not in costly)
    parts = [
        counted(len(attacks), attacks[0].kind),
        *(counted(n, how) if how in _NOUNS else f"{n} {how}" for how, n in ranked),
    ]
    return Line(f"{who}: {', '.join(parts)}", side, tuple(events))


def _result(attack: Event, pieces: Mapping[int, Piece]) -> str:
    """Whatever fells a figure counts it dead. Attacks fall together, so others may kill it again."""
    if not attack.dead:
        return "already slain" if attack.effect == "dead" else attack.result
    friend = attack.target is not None and attack.target in pieces and pieces[attack.target].side == attack.side
    return "dead of their own side" if friend else "dead"


def _remainder(events: tuple[Event, ...], alone: bool) -> Line:
    kinds, killed = Counter(event.kind for event in events).most_common(), sum(event.dead for event in events)
    if len(events) == 1 and not killed:
        return Line("Also: " * (not alone) + events[0].text, events[0].side, events)
    parts = [counted(number, kind) for kind, number in kinds[:_MOST_KINDS]]
    more = sum(number for _, number in kinds[_MOST_KINDS:])
    text = "Also " * (not alone) + ", ".join(parts) + f" and {more} more" * bool(more)
    return Line(text + f": {killed} dead" * bool(killed), None, events)
