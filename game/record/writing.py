"""Writing a battle down as it is played."""

import sys
from dataclasses import replace
from pathlib import Path

from game.core.battle import Battle
from game.core.events import Event, Track
from game.core.faults import BadInput, Fault, Warn
from game.core.orders import UMPIRE_VERBS
from game.core.ruleset import Registry
from game.core.shipped import RELEASE
from game.core.view import Columnar, View, ViewInColumns
from game.files.storage.output import unused, whole_file
from game.play.match import REDO, UNDO, Match, Step
from game.play.players import HUMAN
from game.record.appending import Appender
from game.record.changes import RunningView, difference
from game.record.format import Checkpoint, Entry, Glimpse, Opening, current_format, encode, stored_odds
from game.record.packing.events import pack_events, unpack_events
from game.record.packing.steps import MANY_PIECES, pack
from game.record.record import Record
from game.record.stored_scenario import store_scenario

_CHECKPOINT_EVERY = 10  # turns
_UMPIRE = frozenset(verb.name for verb in UMPIRE_VERBS)


def to_stderr(warning: str) -> None:
    print(ascii(warning)[1:-1], file=sys.stderr)


class Recorder:
    """Watches a match, and appends each step to a file before the next is taken.

    It never writes over a file: if `path` is taken, it uses a name beside it. If it cannot write, it warns once,
    lets play go on, and catches up when it can.
    """

    def __init__(
        self,
        match: Match,
        path: Path,
        seed: int,
        registry: Registry,
        warn: Warn = to_stderr,
        *,
        after: Record | None = None,
    ) -> None:
        """`after` is the record that the match was resumed from; see `resuming.carry_on`."""
        self.match = match
        self._version = registry[match.battle.scenario.ruleset].version
        self.record = after or self._begin(seed)
        """The battle so far, whether or not the file could be written."""
        self._packs = is_packed(self.record)
        source = self.record.source
        self._appender = Appender(path, self.record.lines, warn, source if source and source.path == path else None)
        self._appender.flush(sync=True)
        match.watchers.append(self)

    @property
    def path(self) -> Path:
        return self._appender.path

    @property
    def trouble(self) -> str:
        """Why the battle is not being saved; empty while it is."""
        return self._appender.trouble

    def __call__(self, step: Step) -> None:
        battle = self.match.battle
        over = battle.outcome() is not None
        ends_turn = battle.turn != step.turn and not over
        entry = Entry(
            step.turn,
            step.side,
            step.orders,
            umpire=any(order.verb in _UMPIRE for order in step.orders),
            events=step.events if self._packs else stored_events(step.events),
            checkpoint=self._checkpoint() if ends_turn and not self._can_skip_checkpoint(step) else None,
            result=battle.result() if over else None,
        )
        self._append(self._with_view(entry) if shows(entry) else entry)

    def take_up(self, note: str) -> None:
        """Write down the battle as it now stands, where that does not follow from the steps before."""
        decision = self.match.battle.decision()
        side = decision.side if decision else 0
        events = (Event("note", note, headline=True),)
        self._append(self._with_view(Entry(self.record.table.turn, side, events=events, checkpoint=self._checkpoint())))

    def save_as(self, path: Path, overwrite: bool = False) -> None:
        """Write a copy of the battle so far, and go on recording where it was. Raises BadInput if that fails."""
        if self.trouble or path.resolve() != self.path.resolve():
            save_copy(self.record, path, overwrite)

    def _begin(self, seed: int) -> Record:
        battle = self.match.battle
        result = battle.result() if battle.outcome() else None
        stored = store_scenario(battle.scenario)
        players, checkpoint = self.match.players, self._checkpoint()
        view, seen = battle.view(None), self._seen()
        opening = Opening("record", current_format(), seed, players, stored, view, checkpoint, result, RELEASE, seen)
        return Record(opening, encode(opening), battle.scenario)

    def _can_skip_checkpoint(self, step: Step) -> bool:
        """They would be half of a large record. Between computers, giving the orders again makes up for one."""
        unwatched = self._packs and HUMAN not in self.match.players
        return unwatched and bool(step.events) and step.turn % _CHECKPOINT_EVERY != 0

    def _checkpoint(self) -> Checkpoint:
        return Checkpoint(self._version, self.match.battle.state())

    def _seen(self) -> tuple[View, ...]:
        return tuple(known.view(None) for known in self._as_known())

    def _as_known(self) -> list[Battle]:
        """Under fog, the battle as each side supposes it."""
        battle = self.match.battle
        return [battle.seen_by(side) for side in range(2) if battle.scenario.foggy]

    def _with_view(self, entry: Entry) -> Entry:
        if self._packs:
            return pack(entry, list(map(_in_columns, (self.match.battle, *self._as_known()))))
        whole = _glimpse(self.record.table, self.match.battle.view(None))
        return replace(
            entry, change=whole.change, view=whole.view, seen=tuple(map(_glimpse, self.record.seen, self._seen()))
        )

    def _append(self, entry: Entry) -> None:
        if self.match.players != self.record.players:
            entry = replace(entry, players=self.match.players)
        self.record.add(entry, encode(entry))
        self._appender.flush(sync=bool(entry.checkpoint or entry.result or entry.packed))


def _in_columns(battle: Battle) -> ViewInColumns:
    return battle.view_in_columns() if isinstance(battle, Columnar) else ViewInColumns.of(battle.view(None))


def _glimpse(table: RunningView, now: View) -> Glimpse:
    seen = difference(table.view(), now)
    return Glimpse(view=seen) if isinstance(seen, View) else Glimpse(seen)


def shows(entry: Entry) -> bool:
    """Whether a step is worth a look at the table. A plain order is not, and what it changes comes with the next."""
    takes_back = any(order.verb in (UNDO, REDO) for order in entry.orders)
    return bool(entry.events or entry.checkpoint or entry.result or entry.umpire or takes_back or entry.turn == 0)


def is_packed(record: Record) -> bool:
    """Whether the steps that are added to it, and that `shows`, are."""
    return len(record.opening.view.pieces) > MANY_PIECES


def stored_events(events: tuple[Event, ...], packed: bool = False) -> tuple[Event, ...]:
    """The events with their moves and odds rounded: those digits are most of a record, and no eye can see them."""
    return unpack_events(pack_events(events)) if packed else tuple(map(_rounded, events))


def save_copy(record: Record, path: Path, overwrite: bool = False) -> None:
    """Write a whole record, all or nothing. Raises BadInput if it cannot, or if the name is taken."""
    if not overwrite and unused(path) != path:
        raise BadInput(Fault("there is already a file of that name. Choose another.", file=str(path)))
    with whole_file(path) as file:
        file.writelines(record.lines)


def _rounded(event: Event) -> Event:
    cue, expected = event.cue, stored_odds(event.expected)
    if cue and cue.tracks:
        tracks = tuple(
            Track(track.piece, tuple((round(t, 3), round(x, 2), round(y, 2), round(f)) for t, x, y, f in track.points))
            for track in cue.tracks
        )
        cue = replace(cue, tracks=tracks)
    return event if cue is event.cue and expected == event.expected else replace(event, cue=cue, expected=expected)
