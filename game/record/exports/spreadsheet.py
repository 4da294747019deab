"""A row for each event of a battle, as CSV."""

from collections.abc import Iterator
from pathlib import Path

from game.pages.sheets import write_sheet
from game.record.record import Record

COLUMNS = (
    *("turn", "phase", "side", "kind", "actor", "actor_name", "target", "target_name"),
    *("dice", "modifier", "result", "losses", "expected", "rule", "text"),
)


def write_events(record: Record, path: Path) -> None:
    write_sheet(path, COLUMNS, _event_rows(record))


def _event_rows(record: Record) -> Iterator[tuple[object, ...]]:
    sides: dict[int | None, str] = {number: side.name for number, side in enumerate(record.scenario.sides)}
    for turn in map(record.turn, record.turns):
        names: dict[int | None, str] = {piece.id: piece.name for piece in (*turn.before.pieces, *turn.after.pieces)}
        for e in turn.events:
            who = (e.actor, names.get(e.actor), e.target, names.get(e.target))
            roll = (" ".join(map(str, e.dice)), sum(term.value for term in e.terms), e.result, e.losses, e.expected)
            yield turn.number, e.phase, sides.get(e.side), e.kind, *who, *roll, e.rule, e.text
