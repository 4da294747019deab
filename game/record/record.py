"""A record in memory. It keeps the lines as they are written, and decodes a turn when it is asked for."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial
from pathlib import Path

from game.core.events import Event
from game.core.faults import BadInput, Fault
from game.core.openings import before_arrivals, split_at_opening
from game.core.orders import Order
from game.core.outcome import Result
from game.core.scenario import Scenario
from game.core.view import View
from game.play.match import HAND_OVER, REDO, UNDO
from game.record.changes import RunningView
from game.record.checks import check_checkpoint, check_events, check_views
from game.record.decoding import decode
from game.record.format import Checkpoint, Entry, Glimpse, Opening
from game.record.packing.events import unpack_events
from game.record.packing.steps import unpack_checkpoint, unpack_views


@dataclass(frozen=True)
class Source:
    """The file that a record was read from."""

    path: Path
    size: int
    torn: int = 0
    """How many of its last bytes were dropped, being no whole line."""
    upgraded: bool = False


@dataclass(frozen=True)
class Moment:
    """The events of one step. The views round it are made when asked for, since a turn may have very many steps."""

    events: tuple[Event, ...]
    line: int
    record: "Record" = field(compare=False, repr=False)
    opens: bool = False
    """Whether they open a turn, and so are the last part of the step that closed the one before."""

    @cached_property
    def before(self) -> View:
        return self.after if self.opens else self.record.view(self.line - 1)

    @cached_property
    def after(self) -> View:
        return self.record.view(self.line) if self.opens else self.record.view_within_turn(self.line)


@dataclass(frozen=True)
class Turn:
    """A turn as an onlooker saw it, without the steps that were taken back."""

    number: int
    before: View
    after: View
    moments: tuple[Moment, ...]
    orders: tuple[tuple[int, Order], ...] = ()
    """Each with the side that gave it."""

    @property
    def events(self) -> tuple[Event, ...]:
        return tuple(event for moment in self.moments for event in moment.events)


def damaged(why: BadInput, line: int, turn: int) -> Fault:
    """`line` is of the file, from 1."""
    mend = f"Delete this line and all after it to keep the battle as far as turn {turn}."
    return Fault(f"the record is damaged: {why}. {mend}", f"line {line}")


class Record:
    """A battle so far. Line 0 is its opening, and each later line is a step. Watching it needs no rules."""

    def __init__(self, opening: Opening, line: bytes, scenario: Scenario) -> None:
        self.opening = opening
        self.scenario = scenario
        self.lines = [line]
        self.source: Source | None = None
        self.players = opening.players
        """Who commands each side now."""
        self.result: Result | None = opening.result
        self.umpired = False
        self.witness: int | None = None
        """The side whose sight it is limited to, if it was made from a record of a battle under fog."""
        self.table = RunningView(opening.view)
        """The table as it stands after the last line."""
        self.seen = tuple(map(RunningView, opening.seen))
        """Under fog, the same for each side."""
        self.turns = [0]
        """The turns in which there is something to watch. Turn 0 is the deployment."""
        self._line_turns = [-1]
        self._openings: dict[int, tuple[Event, ...]] = {}  # by the line that holds them
        self._last_checkpoint = 0
        self._views: list[tuple[int, View | None]] = [(0, opening.view)]  # None where a line has it packed
        self._packed_views = lru_cache(maxsize=3)(self._unpack_views)
        self._changes: list[int] = []
        self._bytes_since_view = 0

    @property
    def seed(self) -> int:
        return self.opening.seed

    @property
    def name(self) -> str:
        """What to call it in a message."""
        return str(self.source.path) if self.source else self.scenario.title

    def add(self, entry: Entry, line: bytes) -> None:
        """Take in the next step, with the line that holds it."""
        number = len(self.lines)
        self.lines.append(line)
        self._line_turns.append(entry.turn)
        self.players = entry.players or self.players
        self.result = entry.result
        self.umpired |= entry.umpire
        if packed := entry.packed:
            for nth, table in enumerate((self.table, *self.seen)):
                table.put_off(packed.turn, partial(self._packed_view, number, nth))
            self._views.append((number, None))
            saves, told, opening = packed.saves, bool(packed.events), packed.opening
        else:
            self.table.follow(entry)
            for table, glimpse in zip(self.seen, entry.seen, strict=False):
                table.follow(glimpse)
            saves, told = bool(entry.checkpoint), bool(entry.events)
            opening = split_at_opening(entry.events, self.table.phases)[1] if self.table.turn > entry.turn else ()
        if saves:
            self._last_checkpoint = number
        if (told or saves or entry.result or self.table.turn > entry.turn) and entry.turn > self.turns[-1]:
            self.turns.append(entry.turn)
        if opening:
            self._openings[number] = opening
            self.turns += [entry.turn + 1] * (entry.turn == self.turns[-1])
        self._bytes_since_view += len(line)
        if entry.change or entry.view:
            self._changes.append(number)
            # Whole views are kept to seek from, but never so often that they outweigh the lines themselves.
            if self._bytes_since_view >= 8 * (len(self.table.pieces) + len(self.table.cards)):
                self._views.append((number, self.table.view()))
                self._bytes_since_view = 0

    def entries(self, start: int = 1, stop: int | None = None) -> Iterator[Entry]:
        """The steps on a range of lines, unpacked."""
        for number in range(len(self.lines))[start:stop]:
            entry = self._told(number)
            if entry.packed:
                view, *seen = self._packed_views(number)
                glimpses = tuple(Glimpse(view=each) for each in seen)
                entry = replace(entry, view=view, checkpoint=self._checkpoint(number), seen=glimpses, packed=None)
            yield entry

    def _told(self, line: int) -> Entry:
        """A step with its events, but with the rest still packed if it was."""
        if not (entry := decode(self.lines[line], Entry)).packed:
            return entry
        with self._unpacking(line):
            check_events(events := unpack_events(entry.packed.events))
        return replace(entry, events=events)

    def _checkpoint(self, line: int) -> Checkpoint | None:
        if not (entry := decode(self.lines[line], Entry)).packed:
            return entry.checkpoint
        with self._unpacking(line):
            if checkpoint := unpack_checkpoint(entry.packed):
                check_checkpoint(checkpoint)
        return checkpoint

    def _unpack_views(self, line: int) -> list[View]:
        packed = decode(self.lines[line], Entry).packed
        assert packed
        with self._unpacking(line):
            check_views(views := unpack_views(packed), packed.turn, len(self.seen))
        return views

    def _packed_view(self, line: int, nth: int) -> View:
        return self._packed_views(line)[nth]

    @contextmanager
    def _unpacking(self, line: int) -> Iterator[None]:
        """A packed step passed its checksum as it was read. The rest of its checks wait until it is wanted."""
        try:
            yield
        except BadInput as error:
            raise BadInput(damaged(error, line + 1, self._line_turns[line]).within(file=self.name)) from None

    def view(self, line: int) -> View:
        """The table after that line."""
        kept, view = self._views[bisect_right(self._views, line, key=lambda kept: kept[0]) - 1]
        view = view or self._packed_view(kept, 0)
        since = self._changes[bisect_right(self._changes, kept) : bisect_right(self._changes, line)]
        if not since:
            return view
        table = RunningView(view)
        for number in since:
            table.follow(decode(self.lines[number], Entry))
        return table.view()

    def view_within_turn(self, line: int) -> View:
        """The same, but where that line opens another turn, without the squads that arrive in it."""
        opening = self._openings.get(line)
        return before_arrivals(opening, self.view(line - 1), self.view(line)) if opening else self.view(line)

    def turn(self, number: int) -> Turn:
        """Everything to watch in one turn."""
        start, stop = bisect_left(self._line_turns, number), bisect_right(self._line_turns, number)
        standing: list[tuple[Moment, int, tuple[Order, ...]]] = []
        undone: list[tuple[Order, ...]] = []
        for line in range(start, stop):
            entry = self._told(line)
            verb = entry.orders[0].verb if entry.orders else ""
            if verb == UNDO and standing:
                undone.append(standing.pop()[2])
            elif verb not in (UNDO, HAND_OVER):
                given = undone.pop() if verb == REDO and undone else entry.orders
                own = entry.events[: len(entry.events) - len(self._openings.get(line, ()))]
                standing.append((Moment(own, line, self), entry.side, given))
        opened = self._openings.get(start - 1, ()) if self._line_turns[start - 1] == number - 1 else ()
        every = (Moment(opened, start - 1, self, opens=True), *(moment for moment, _, _ in standing))
        moments = tuple(moment for moment in every if moment.events)
        orders = tuple((side, order) for _, side, given in standing for order in given)
        before = self.view(start - 1)
        return Turn(number, before, self.view_within_turn(stop - 1) if stop > start else before, moments, orders)

    def last_checkpoint(self) -> tuple[int, Checkpoint]:
        """The latest state to resume from, and its line."""
        line = self._last_checkpoint
        checkpoint = self._checkpoint(line) if line else None
        return line, checkpoint or self.opening.checkpoint

    def before_turn(self, number: int) -> "Record":
        """A new record of this battle as far as the start of a turn."""
        record = Record(self.opening, self.lines[0], self.scenario)
        for line in self.lines[1 : bisect_left(self._line_turns, number)]:
            record.add(decode(line, Entry), line)
        return record

    def notice(self) -> str:
        """What a reader should be told if the battle has no end; otherwise nothing."""
        if self.result:
            return ""
        when = f"turn {self.table.turn}" if self.table.turn else "the deployment"
        if self.source and self.source.torn:
            return f"{self.name} was cut short. It opens up to its last whole step, in {when}."
        return f"{self.name} is unfinished. It stops at its last whole step, in {when}."
