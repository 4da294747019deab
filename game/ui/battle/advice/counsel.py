"""The computer's help: its buttons, and keeping what they ask for up to date."""

from pygame import FRect

from game.core.scenario import Scenario
from game.play.general import CAPTAIN, GENERAL
from game.ui.app import App
from game.ui.battle.advice.chance import Chance
from game.ui.battle.advice.suggestion import Suggestion
from game.ui.battle.advice.verdict import TIMES, Verdict
from game.ui.battle.match_worker import Snapshot, Update
from game.ui.battle.panels import prompts
from game.ui.battle.progress import Progress
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.widgets import button

_LOOK_EVERY = 1.0  # seconds between looks at whether the rules are compiled
_WAITING = "The general is waiting for the rules to be compiled. That happens once, and may take a minute."


class Counsel:
    def __init__(self, app: App, scenario: Scenario, progress: Progress) -> None:
        self.chance = Chance(app, scenario)
        self.suggestion: Suggestion | None = None
        self.ready = False
        """Whether the rules can fight at full speed."""
        self.revision = 0
        """Rises whenever there is something new to draw."""
        self._app, self._progress, self._ruleset = app, progress, app.registry[scenario.ruleset]
        self._unlooked = _LOOK_EVERY

    def update(self, seconds: float) -> bool:
        """Returns whether anything has changed."""
        try:
            changed = self._look(seconds) | bool(self.suggestion and self.suggestion.poll())
            changed |= self.chance.update(self._progress.position, self.ready)
        except Exception as error:
            self._app.report(error)
            self.suggestion, changed = None, True
        self.revision += changed
        return changed

    def arrived(self, earlier: Snapshot, report: Update) -> None:
        if report.position.serial != earlier.serial:
            self.suggestion = None

    def draw_buttons(self, canvas: Canvas, box: FRect) -> float:
        """From the left of a box. Returns the x after them."""
        progress, position = self._progress, self._progress.position
        first, second = FRect(box.topleft, (98, box.height)), FRect(box.x + 102, box.y, 134, box.height)
        thinking = self.suggestion and not self.suggestion.lines
        suggest = self._suggest if progress.question and position.view.turn and not thinking else None
        label = "Thinking…" if thinking else "Suggest (F2)"
        tip = "Have the computer give this side's orders. You can change them, or take them back."
        button(canvas, first, label, suggest, key="f2", tip=tip, name="suggest", type_=theme.SMALL_BOLD)
        refight = self._refight if position.fought and not progress.performance else None
        tip = f"Fight the last turn {TIMES} times with the same orders, and see where this result falls."
        button(canvas, second, "Me or the dice? (F3)", refight, key="f3", tip=tip, name="dice", type_=theme.SMALL_BOLD)
        return second.right

    def draw_waiting(self, canvas: Canvas, table: FRect) -> None:
        decision, players = self._progress.position.decision, self._progress.position.players
        if not self.ready and decision and players[decision.side] == GENERAL:
            prompts.plate(canvas, table, _WAITING)

    def _look(self, seconds: float) -> bool:
        self._unlooked += seconds
        if self.ready or self._unlooked < _LOOK_EVERY:
            return False
        self._unlooked, self.ready = 0.0, self._ruleset.prepare(wait=False)
        return self.ready

    def _refight(self) -> None:
        position = self._progress.position
        if position.fought:
            self._app.push(Verdict(self._app, position.fought, position.side or 0))

    def _suggest(self) -> None:
        """The general's orders; or, so that nobody waits for the compiler, the captain's."""
        self.suggestion = Suggestion(self._app, self._progress, GENERAL if self.ready else CAPTAIN)
