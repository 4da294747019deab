"""A line on the screen while the worker does something that the player must wait for."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from pygame import FRect

from game.ui.app import App, Screen
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas

T = TypeVar("T")


class Waiting(Screen):
    dialog = True

    def __init__(self, app: App, text: str) -> None:
        super().__init__(app)
        self._text = text

    def draw(self, canvas: Canvas) -> None:
        box = FRect(0, 0, canvas.breadth(self._text, theme.TITLE) + 80, 84)
        box.center = canvas.box.center
        canvas.panel(box, theme.PANEL, 12, theme.EDGE)
        canvas.text(self._text, box.center, theme.TITLE, theme.GOLD, "center")


def wait_for(app: App, text: str, job: Callable[[], T], then: Callable[[T], object]) -> None:
    """Show `text` until `job` is done, and then call `then`. A failure is reported to the player."""
    waiting = Waiting(app, text)

    def attempt() -> Callable[[], object]:
        try:
            result = job()
        except Exception as error:
            return partial(app.report, error)
        return partial(then, result)

    def finish(follow: Callable[[], object]) -> None:
        if waiting in app.stack:
            follow()
            waiting.close()

    app.push(waiting)
    app.worker.run(attempt, finish)
