"""A turn's events in a few lines, and each side's luck."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from game.core.events import Event
from game.core.view import View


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

    Every roll belongs to one line; those that did not earn their own are gathered in the last.
    """
    names = {card.squad: card.name for card in view.cards}
    squads = {piece.id: piece.squad for piece in view.pieces}
    attacks: dict[tuple[int, str], list[Event]] = {}
    headlines, others = [], []
    for event in events:
        if event.headline:
            headlines.append(Line(event.text, event.side, (event,)))
        elif event.expected is not None and event.actor in squads:
            attacks.setdefault((squads[event.actor], event.kind), []).append(event)
        elif event.dice:
            others.append(event)
    bloodiest = sorted(attacks.items(), key=lambda item: -sum(event.losses for event in item[1]))
    tallies = [_tally(names.get(squad, "A squad"), group) for (squad, _), group in bloodiest]
    # Headlines take at most half of the room when there is fighting to report too.
    first = max(most // 2, most - 1 - len(tallies))
    lines = headlines[:first] + tallies + headlines[first:]
    if len(lines) <= most and not others:
        return lines
    rest = (*(event for line in lines[most - 1 :] for event in line.events), *others)
    return [*lines[: most - 1], Line(f"{_count(len(rest), 'other event')}", None, rest)]


def _tally(name: str, attacks: list[Event]) -> Line:
    results = Counter(event.result for event in attacks if event.result)
    parts = [_count(len(attacks), attacks[0].kind), *(f"{n} {result}" for result, n in results.most_common())]
    return Line(f"{name}: {', '.join(parts)}", attacks[0].side, tuple(attacks))


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
