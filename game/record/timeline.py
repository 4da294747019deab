"""One recorded turn laid out in time, so that it can be played, scrubbed, or stepped through event by event."""

from bisect import bisect_right

from game.core.events import Event
from game.core.view import Piece, View
from game.paint.action.performance import Performance
from game.paint.action.schedule import schedule
from game.record.record import Turn

_BREATH = 0.5  # seconds after a step's last act, to read its result
_SHORTEST = 0.8


class Timeline:
    """A turn's steps performed one after another, from 0 to `duration` seconds."""

    def __init__(self, turn: Turn) -> None:
        self.turn = turn
        self.events: tuple[Event, ...] = turn.events
        self.ends: list[float] = []
        """For each event, the time by which it and all before it are over."""
        self._starts: list[float] = []
        self._firsts: list[int] = []
        self._showing: tuple[int, Performance] | None = None
        now = 0.0
        for moment in turn.moments:
            self._starts.append(now)
            self._firsts.append(len(self.ends))
            ends = {id(act.event): now + act.end for act in schedule(moment.events)}
            for event in moment.events:
                now = max(now, ends.get(id(event), now))
                self.ends.append(now)
            now += _BREATH * bool(ends)
        self.duration = max(now, _SHORTEST)

    def told(self, time: float) -> int:
        """How many of the events are over at that time."""
        return bisect_right(self.ends, time) if time > 0 else 0

    def performance(self, time: float) -> Performance | None:
        """The step being performed at that time, set to the moment. None where the table is still."""
        if not self._starts or not 0 < time < self.duration:
            return None
        number = bisect_right(self._starts, time) - 1
        if self._showing is None or self._showing[0] != number:
            moment = self.turn.moments[number]
            self._showing = number, Performance(moment.before, moment.events)
        performance = self._showing[1]
        performance.seek(time - self._starts[number])
        return performance if performance.duration else None

    def view_after(self, told: int) -> View:
        """The latest whole view once so many of the events are over."""
        if told == 0:
            return self.turn.before
        number = bisect_right(self._firsts, told - 1) - 1
        moment = self.turn.moments[number]
        return moment.after if told - self._firsts[number] == len(moment.events) else moment.before

    def pieces_after(self, told: int) -> tuple[Piece, ...]:
        """The table once just so many of the events are over, though others happened at the same time."""
        if told == 0:
            return self.turn.before.pieces
        number = bisect_right(self._firsts, told - 1) - 1
        moment, within = self.turn.moments[number], told - self._firsts[number]
        if within == len(moment.events):
            return moment.after.pieces
        performance = Performance(moment.before, moment.events[:within])
        performance.seek(performance.duration)
        return tuple(performance.pieces)
