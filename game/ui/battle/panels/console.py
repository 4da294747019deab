"""The big button at the bottom right, which always does the next thing."""

from functools import partial

from pygame import FRect

from game.core.orders import DONE
from game.ui.app import App
from game.ui.battle.ordering import plans
from game.ui.battle.ordering.command import Command
from game.ui.battle.progress import Progress
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.inputs import Action
from game.ui.kit.widgets import button, columns, stepper
from game.ui.settings import KEYS

_LARGE = theme.Type(18, True)


class Console:
    def __init__(self, app: App, progress: Progress, command: Command, show_result: Action) -> None:
        self._app, self._progress, self._command, self._show_result = app, progress, command, show_result

    def draw(self, canvas: Canvas, box: FRect) -> None:
        progress, command, position = self._progress, self._command, self._progress.position
        if progress.performance or (position.decision and not position.question and not position.shared):
            self._playback(canvas, box)
            return
        label, action = "Resolving…", None
        if position.result:
            label, action = "The result (Enter)", self._show_result
        elif position.shared:
            label, action = "Next turn (Enter)", progress.pass_on
        elif progress.question and command.draft.waypoints:
            label, action = "Go by the waypoints (Enter)", command.march
        elif question := progress.question:
            held, usual = command.draft.verb, command.answer or plans.closing_verb(question)
            verb = held if held and not (plans.points(held) or held.pieces) else usual
            label, action = (f"{verb.label} (Enter)", partial(command.give, verb)) if verb else ("Give an order", None)
            if verb and verb.name == DONE and question.secret and position.view.turn and position.hot_seat:
                label = "Orders given (Enter)"
        button(canvas, box, label, action, key="enter", primary=True, name="next", type_=_LARGE)

    def _playback(self, canvas: Canvas, box: FRect) -> None:
        progress, settings = self._progress, self._app.settings
        left, right = columns(box, 2)
        pause = "Play (P)" if progress.paused else "Pause (P)"
        top = FRect(left.topleft, (left.width, left.height / 2 - 2))
        button(canvas, top, pause, self._pause, key="p", on=progress.paused, name="pause")
        stepper(canvas, top.move(0, top.height + 4), KEYS[0], settings["speed"], partial(settings.put, "speed"))
        label = "Skip (Space)" if progress.performance or progress.paused else "Thinking…"
        button(canvas, right, label, progress.skip, key="space", primary=True, name="skip", type_=theme.HEADING)

    def _pause(self) -> None:
        self._progress.paused = not self._progress.paused
