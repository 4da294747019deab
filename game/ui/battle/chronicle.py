"""What has happened so far, for the summaries and the luck."""

from collections.abc import Sequence

from game.core.events import Event
from game.core.summary import Line, Luck, luck, summarise
from game.core.view import View
from game.play.match import HAND_OVER, UNDO, Step
from game.record.record import Record


class Chronicle:
    """The last two turns' events, and each side's luck over the whole battle."""

    def __init__(self) -> None:
        self.luck = [Luck(0, 0), Luck(0, 0)]
        self.summaries: list[tuple[int, list[Line]]] = []
        """The latest turns that have anything to tell, the latest first."""
        self.latest_roll: Event | None = None
        self.latest_headlines: list[str] = []
        """Those of the last step, which close a battle."""
        self._steps: dict[int, list[Sequence[Event]]] = {}

    @classmethod
    def of(cls, record: Record) -> "Chronicle":
        """A resumed battle's past."""
        chronicle = cls()
        for entry in record.entries():
            chronicle._note(Step(entry.turn, entry.side, entry.orders, entry.events))
        chronicle._summarise(record.table.view())
        return chronicle

    def add(self, step: Step, view: View) -> None:
        self._note(step)
        self.latest_headlines = [event.text for event in step.events if event.headline]
        if step.events or step.orders[0].verb == UNDO or step.turn != view.turn:
            self._summarise(view)

    def _note(self, step: Step) -> None:
        steps = self._steps.setdefault(step.turn, [])
        self._steps.pop(step.turn - 2, None)
        verb = step.orders[0].verb if step.orders else ""
        if verb == UNDO:
            del steps[-1:]
        elif verb != HAND_OVER:
            steps.append(step.events)
        self.latest_roll = next((event for event in reversed(step.events) if event.dice), self.latest_roll)
        for side, so_far in enumerate(self.luck):
            more = luck(step.events, side)
            self.luck[side] = Luck(so_far.losses + more.losses, so_far.expected + more.expected)

    def _summarise(self, view: View) -> None:
        self.summaries = []
        for turn in (view.turn, view.turn - 1):
            lines = summarise([event for events in self._steps.get(turn, ()) for event in events], view)
            if lines or 0 < turn < view.turn:
                self.summaries.append((turn, lines))
