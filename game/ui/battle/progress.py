"""A battle going forward at the pace of the screen: each step is performed before the next is shown."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from game.core.faults import BadInput, Refusal
from game.core.orders import Decision, Order
from game.core.view import View
from game.paint.action.performance import Performance
from game.ui.app import App
from game.ui.battle.chronicle import Chronicle
from game.ui.battle.match_worker import MatchWorker, Snapshot, Update
from game.ui.battle.ordering.plans import Plan
from game.ui.battle.ordering.routes import Onward


class Progress:
    """Sends orders to the worker, lets the computer take its steps, and plays back what comes of both."""

    def __init__(
        self, app: App, match_worker: MatchWorker, position: Snapshot, chronicles: Sequence[Chronicle]
    ) -> None:
        """The first chronicle is of the whole battle. Under fog each side's follows."""
        self.match_worker = match_worker
        self.position = position
        self._chronicles = chronicles
        self.performance: Performance | None = None
        self.paused = False
        self.arrived: Callable[[Snapshot, Update], object] = lambda earlier, report: None
        """Told when a report's position becomes the one on the screen."""
        self._app = app
        self._reports: deque[Update] = deque()
        self._part = 0  # of the first report, the one that is performed
        self._beyond: Snapshot | None = None  # the one to come, while two players share a look at the table
        self._awaited = 0
        self._closing: int | None = None
        self._skipping = False

    @property
    def chronicle(self) -> Chronicle:
        side = self.position.side
        return self._chronicles[1 + side if side is not None and len(self._chronicles) > 1 else 0]

    @property
    def view(self) -> View:
        """What the panels show: while a step is performed, the table before it."""
        return self._reports[0].parts[self._part][0] if self.performance else self.position.view

    @property
    def question(self) -> Decision | None:
        """The decision, if a human may answer it now."""
        return None if self.performance or self._closing == self.position.serial else self.position.question

    @property
    def resolving(self) -> bool:
        """Whether what is performed follows the close of a decision, as an umpire's edit does not."""
        return bool(self.performance) and self._reports[0].position.serial != self.position.serial

    @property
    def quiet(self) -> bool:
        """Whether the worker is leaving the match and its record alone."""
        return not self._awaited

    def give(self, plan: Plan, closes: bool = False, onward: Onward = "") -> None:
        if plan and self.question:
            self._closing = self.position.serial if closes else None
            self._send(partial(self.match_worker.carry_out, plan, self.position.serial, onward))

    def request(self, order: Order) -> None:
        self._send(partial(self.match_worker.request, order))

    def pass_on(self) -> None:
        """End the two players' look at the turn that has been played."""
        if self._beyond:
            self.position, self._beyond = self._beyond, None

    def skip(self) -> None:
        """Go straight to the next thing that a human decides, or else to the end of the turn."""
        self._skipping, self.paused = True, False

    def update(self, seconds: float) -> bool:
        """Returns whether the picture has changed."""
        if self.paused:
            return False
        changed = bool(self._reports)
        if self.performance:
            self.performance.seek(self.performance.time + seconds * self._app.settings.speed)
        while self._reports:
            parts = self._reports[0].parts
            if self._part == len(parts):
                self._arrive(self._reports.popleft())
                continue
            self._turn_to(self._reports[0])
            self.performance = self.performance or Performance(*parts[self._part])
            if not (self.performance.over or self._skipping):
                break
            self._part, self.performance = self._part + 1, None
        # The computer thinks one step ahead of the performance, so that there is no gap between them.
        latest = (self._reports[-1].shared or self._reports[-1].position) if self._reports else self.position
        if latest.decision and not (latest.question or latest.shared) and not self._awaited and len(self._reports) < 2:
            self._send(self.match_worker.think)
        return changed

    def _turn_to(self, report: Update) -> None:
        """Under fog, nothing of one side's may stay on the screen while the other watches its turn."""
        if report.witnessed and report.position.side != self.position.side:
            # The serial stays the old one, so that on arrival all that was kept for the old decision is dropped.
            serial = self.position.serial
            self.position = replace(report.position, view=report.parts[0][0], decision=None, serial=serial)

    def _arrive(self, report: Update) -> None:
        earlier, self.position, self._part = self.position, report.shared or report.position, 0
        self._beyond = report.position if report.shared else None
        if self.position.question or (self.position.side is None and self.position.view.turn != report.step.turn):
            self._skipping = False
        self._chronicles[0].add(report.step, self.position)
        for step in report.witnessed:
            self.chronicle.add(step, self.position)
        self.arrived(earlier, report)

    def _send(self, job: Callable[[], Update | None]) -> None:
        self._awaited += 1
        self._app.worker.run(partial(_caught, job), self._receive)

    def _receive(self, answer: Update | Exception | None) -> None:
        self._awaited -= 1
        if isinstance(answer, Update):
            self._reports.append(answer)
        elif answer is not None:
            self._closing = None
            self._fail(answer)

    def _fail(self, error: Exception) -> None:
        if isinstance(error, Refusal | BadInput) and self.position.question:
            self._app.notify(str(error))
        else:
            # Or the computer would be asked again at once, and fail again.
            self.paused = not self.position.question
            self._app.report(error)


def _caught(job: Callable[[], Update | None]) -> Update | Exception | None:
    try:
        return job()
    except Exception as error:
        return error
