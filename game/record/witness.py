"""A battle under fog, as one side saw it."""

from dataclasses import replace

from game.core.faults import BadInput
from game.core.keys import recognise, suggest
from game.core.view import View
from game.core.witnessing import overheard, unveiled, witnessed
from game.play.players import HUMAN
from game.record.changes import RunningView
from game.record.format import Checkpoint, Entry, Glimpse, encode
from game.record.record import Record


def side_named(record: Record, name: str) -> int:
    """Raises BadInput if it has none of that name."""
    names = [side.name for side in record.scenario.sides]
    if (found := recognise(name, names)) is None:
        raise BadInput(f'{record.name} has no side "{name}". {suggest(name, names)}')
    return names.index(found)


def as_seen_by(record: Record, side: int | None) -> Record:
    """A record to watch or tell, but not to resume. With no fog, or no side, it is the record itself."""
    return record if side is None or not record.seen else Witness(record, side).seen


def secret_from(record: Record) -> int | None:
    """While a battle under fog goes on, the side whose view is all that may be shown: that of a person who plays it."""
    if record.result or not record.seen or HUMAN not in record.players:
        return None
    return record.players.index(HUMAN)


class Witness:
    """Follows a record of a battle under fog, and keeps in `seen` one of what a side saw."""

    def __init__(self, record: Record, side: int) -> None:
        self._record, self._side, self._line = record, side, 1
        self._blank = Checkpoint(record.opening.checkpoint.version, {})
        opening = replace(record.opening, view=record.opening.seen[side], checkpoint=self._blank, seen=())
        self.seen = Record(opening, encode(opening), record.scenario)
        self.seen.source, self.seen.witness = record.source, side
        self._whole, self._own = RunningView(record.opening.view), RunningView(opening.view)
        self.catch_up()

    def catch_up(self) -> list[tuple[View, Entry]]:
        """The steps that are new since the last call, each with the view from which to perform it."""
        start, self._line = self._line, len(self._record.lines)
        return [self._follow(entry) for entry in self._record.entries(start, self._line)]

    def _follow(self, entry: Entry) -> tuple[View, Entry]:
        before, whole = self._own.view(), self._whole.view()
        glimpse = entry.seen[self._side] if entry.seen else Glimpse()
        self._whole.follow(entry)
        self._own.follow(glimpse)
        after = self._own.view()
        told = replace(
            entry,
            orders=entry.orders if entry.side == self._side else overheard(entry.orders),
            events=witnessed(entry.events, self._side, before, after) if entry.seen else (),
            change=glimpse.change,
            view=glimpse.view,
            checkpoint=entry.checkpoint and self._blank,
            seen=(),
        )
        stage = unveiled(before, whole, after) if entry.events else before
        if stage is not before:
            self._add(Entry(entry.turn, entry.side, view=stage))
            told = replace(told, change=None, view=after)
        self._add(told)
        return stage, told

    def _add(self, entry: Entry) -> None:
        self.seen.add(entry, encode(entry))
