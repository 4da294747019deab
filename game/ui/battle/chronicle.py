"""What has happened so far, for the summaries, the computer's intents and the luck."""

from dataclasses import replace

from game.core.events import Event
from game.core.openings import split_at_opening
from game.core.view import View
from game.core.words.summary import Line, Luck, intents, luck, summarise
from game.play.match import HAND_OVER, UNDO, Step
from game.play.players import HUMAN
from game.record.record import Record
from game.ui.battle.match_worker import Snapshot


class Chronicle:
    """The last two turns' events, and each side's luck over the whole battle."""

    def __init__(self, overhears: bool = True) -> None:
        self._overhears = overhears
        self.luck = [Luck(0, 0), Luck(0, 0)]
        self.summaries: list[tuple[int, list[Line]]] = []
        """The latest turns that have anything to tell, the latest first."""
        self.intents: list[Line] = []
        """What the computer meant in the last turn that is over."""
        self.latest_roll: Event | None = None
        self.latest_headlines: list[str] = []
        """Those of the last step, which close a battle."""
        self._steps: dict[int, list[Step]] = {}
        self._openings: dict[int, tuple[Event, ...]] = {}

    @classmethod
    def of(cls, record: Record) -> "Chronicle":
        """A resumed battle's past."""
        chronicle, view = cls(record.witness is None), record.table.view()
        for entry in record.entries():
            chronicle._note(Step(entry.turn, entry.side, entry.orders, entry.events), view, bool(entry.checkpoint))
        chronicle._summarise(view, record.players, over=False)
        return chronicle

    def add(self, step: Step, position: Snapshot) -> None:
        view, over = position.view, position.result is not None
        self._note(step, view, view.turn > step.turn)
        self.latest_headlines = [event.text for event in step.events if event.headline]
        if over or step.events or step.orders[0].verb == UNDO or step.turn != view.turn:
            self._summarise(view, position.players, over)

    def _note(self, step: Step, view: View, ends_turn: bool) -> None:
        told, opening = split_at_opening(step.events, view.phases) if ends_turn else (step.events, ())
        if opening:
            self._openings[step.turn + 1] = opening
        self._openings.pop(step.turn - 2, None)
        steps = self._steps.setdefault(step.turn, [])
        self._steps.pop(step.turn - 2, None)
        verb = step.orders[0].verb if step.orders else ""
        if verb == UNDO:
            del steps[-1:]
        elif verb != HAND_OVER:
            steps.append(replace(step, events=told))
        self.latest_roll = next((event for event in reversed(step.events) if event.dice), self.latest_roll)
        for side, so_far in enumerate(self.luck):
            more = luck(step.events, side)
            self.luck[side] = Luck(so_far.losses + more.losses, so_far.expected + more.expected)

    def _summarise(self, view: View, players: tuple[str, str], over: bool) -> None:
        self.summaries = []
        for turn in (view.turn, view.turn - 1):
            lines = summarise(self._events(turn), view)
            if lines or 0 < turn < view.turn:
                self.summaries.append((turn, lines))
        last = view.turn if over else view.turn - 1
        orders = [(step.side, order) for step in self._steps.get(last, ()) for order in step.orders]
        computers = [side for side, player in enumerate(players) if player != HUMAN and last > 0 and self._overhears]
        self.intents = intents(orders, self._events(last), view, computers)

    def _events(self, turn: int) -> list[Event]:
        return [*self._openings.get(turn, ()), *(event for step in self._steps.get(turn, ()) for event in step.events)]
