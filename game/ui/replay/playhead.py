"""Where in a recorded battle the viewer is, and the ways of moving about in it."""

from bisect import bisect_left
from collections.abc import Sequence

from game.core.events import Event
from game.core.view import Piece, View
from game.core.words.summary import Line, Luck, intents, luck
from game.paint.action.performance import Performance
from game.play.players import HUMAN
from game.record.record import Record, Turn
from game.record.timeline import Timeline


class Playhead:
    """A turn, a time in it, and how many of its events are over."""

    time: float
    told: int
    _stepped: tuple[Piece, ...] | None

    def __init__(self, record: Record, turn: int = 0) -> None:
        self.record = record
        self.numbers = list(record.turns)
        self.playing = False
        self.index = min(bisect_left(self.numbers, turn), len(self.numbers) - 1)
        self._luck: dict[int, tuple[Luck, Luck]] = {}
        self._meant: tuple[Turn, list[Line]] | None = None
        self.timeline = self._load(self.index)
        self._seek(0.0)

    @property
    def at_start(self) -> bool:
        return self.index == 0 and self.time == 0 and self.told == 0

    @property
    def at_end(self) -> bool:
        return self.index == len(self.numbers) - 1 and self.time >= self.timeline.duration

    @property
    def position(self) -> float:
        """From 0 to 1 through the battle, in which every turn is as long as the next."""
        return (self.index + self.time / self.timeline.duration) / len(self.numbers)

    @property
    def event(self) -> Event | None:
        """The latest that is over."""
        return self.timeline.events[self.told - 1] if self.told else None

    @property
    def stepping(self) -> bool:
        """Whether it stands just after one event, and not at a time."""
        return self._stepped is not None

    @property
    def performance(self) -> Performance | None:
        """What to draw, unless the table is still."""
        return None if self.stepping else self.timeline.performance(self.time)

    @property
    def view(self) -> View:
        """The latest whole view, for the cards and the head count."""
        return self.timeline.turn.after if self.time >= self.timeline.duration else self.timeline.view_after(self.told)

    @property
    def pieces(self) -> Sequence[Piece]:
        if self._stepped is not None:
            return self._stepped
        performance = self.performance
        return performance.posed() if performance else self.view.pieces

    @property
    def intents(self) -> list[Line]:
        """What the computer meant in this turn; nothing while it is unfinished, and its orders may be secret."""
        record, turn = self.record, self.timeline.turn
        if not turn.number or (turn.number >= record.table.turn and not record.result):
            return []
        if self._meant is None or self._meant[0] is not turn:
            computers = [side for side in (0, 1) if HUMAN not in (record.opening.players[side], record.players[side])]
            computers = [side for side in computers if record.witness in (None, side)]
            self._meant = turn, intents(turn.orders, self.timeline.events, turn.before, computers)
        return self._meant[1]

    def luck(self) -> tuple[Luck, Luck] | None:
        """Each side's luck so far; None until `tally` has been through the earlier turns."""
        if any(index not in self._luck for index in range(self.index)):
            return None
        turns = [*(self._luck[index] for index in range(self.index)), _both(self.timeline.events[: self.told])]
        first, second = (
            Luck(sum(turn[side].losses for turn in turns), sum(turn[side].expected for turn in turns))
            for side in (0, 1)
        )
        return first, second

    def tally(self) -> bool:
        """Count one more earlier turn's luck, and say if there was one. So a long jump never holds up a frame."""
        index = next((index for index in range(self.index) if index not in self._luck), None)
        if index is not None:
            self._luck[index] = _both(self.record.turn(self.numbers[index]).events)
        return index is not None

    def toggle(self) -> None:
        """Play or pause. At the end, play starts again from the beginning."""
        if self.at_end:
            self.go(0)
        self.playing = not self.playing

    def advance(self, seconds: float) -> None:
        if self.time >= self.timeline.duration and not self.at_end:
            self._turn_to(self.index + 1)
            self._seek(0.0)
        self._seek(self.time + seconds)
        self.playing &= not self.at_end

    def go(self, index: int, part: float = 0.0) -> None:
        """Pause at a share of the way through the turn with that place in `numbers`."""
        self.playing = False
        self._turn_to(index)
        self._seek(part * self.timeline.duration)

    def scrub(self, position: float) -> None:
        index = min(int(position * len(self.numbers)), len(self.numbers) - 1)
        self.go(index, position * len(self.numbers) - index)

    def next_turn(self) -> None:
        last = self.index == len(self.numbers) - 1
        self.go(self.index if last else self.index + 1, float(last))

    def previous_turn(self) -> None:
        """To the start of this turn, or from there to the start of the one before."""
        self.go(self.index if self.time or self.told else max(self.index - 1, 0))

    def step(self, by: int, piece: int | None = None) -> bool:
        """To the next event, or with -1 the one before, across turns; with a piece, to the next that concerns it.

        Where there is none it goes to that end of the battle, or with a piece stays where it is, and says False.
        """
        self.playing = False
        index, timeline = self.index, self.timeline
        told = self.told + by if self.stepping or by > 0 else self.told
        while True:
            while 1 <= told <= len(timeline.events):
                if piece is None or concerns(timeline.events[told - 1], piece):
                    self.index, self.timeline = index, timeline
                    self.time, self.told, self._stepped = timeline.ends[told - 1], told, timeline.pieces_after(told)
                    return True
                told += by
            index += by
            if not 0 <= index < len(self.numbers):
                break
            timeline = self._load(index)
            told = 1 if by > 0 else len(timeline.events)
        if piece is None:
            self.scrub(float(by > 0))
        return False

    def _turn_to(self, index: int) -> None:
        if index != self.index:
            self.index, self.timeline = index, self._load(index)

    def _load(self, index: int) -> Timeline:
        timeline = Timeline(self.record.turn(self.numbers[index]))
        self._luck[index] = _both(timeline.events)
        return timeline

    def _seek(self, time: float) -> None:
        self.time = min(max(time, 0.0), self.timeline.duration)
        self.told, self._stepped = self.timeline.told(self.time), None


def concerns(event: Event, piece: int) -> bool:
    """Whether a piece acts, suffers or moves in an event."""
    if piece in (event.actor, event.target):
        return True
    return bool(event.cue and (piece in event.cue.falls or any(track.piece == piece for track in event.cue.tracks)))


def _both(events: Sequence[Event]) -> tuple[Luck, Luck]:
    return luck(events, 0), luck(events, 1)
