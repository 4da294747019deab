"""The curtain between two players at one screen."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.core.scenario import Scenario
from game.ui.battle.progress import Progress
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.widgets import button


class Curtain:
    """`lifted` is told each time that the screen has changed hands."""

    def __init__(self, scenario: Scenario, progress: Progress, lifted: Callable[[], object]) -> None:
        self._scenario, self._progress, self._lifted = scenario, progress, lifted
        self._seated: int | None = None  # the side whose player is alone at the screen

    @property
    def down(self) -> bool:
        """Whether the screen must pass to the other player, or to both, before anything more is shown."""
        position, question = self._progress.position, self._progress.position.question
        if not position.hot_seat:
            return False
        if self._scenario.foggy and position.side is not None:
            return position.side != self._seated
        if self._progress.performance:
            return self._seated is not None and self._progress.resolving
        if position.shared:
            return self._seated is not None
        return question is not None and question.secret and question.side != self._seated

    def draw(self, canvas: Canvas) -> None:
        """It shows only the turn and who is wanted, so it can give nothing away."""
        scenario, position, (x, y) = self._scenario, self._progress.position, canvas.box.center
        side = None if self._progress.performance and not scenario.foggy else position.side
        heading, note = "Both players", "The orders are given. Watch what comes of them together."
        if side is not None:
            heading = f"Over to {scenario.sides[side].name}"
            secret = "each side has its own view of the table" if scenario.foggy else "the orders are secret"
            note = f"{scenario.sides[1 - side].name}, look away: {secret}."
        when = f"turn {position.view.turn}" if position.view.turn else "deployment"
        canvas.text(f"{scenario.title} · {when}", (x, y - 150), theme.TITLE, theme.GOLD, "center", 1200)
        canvas.panel(FRect(x - 60, y - 116, 120, 5), theme.GOLD if side is None else canvas.side_text(side), 2)
        canvas.text(heading, (x, y - 66), theme.BANNER, canvas.side_text(side), "center", 1200)
        canvas.text(note, (x, y - 10), theme.READING, theme.MUTED, "center", 1200)
        box, ready = FRect(x - 150, y + 40, 300, 54), partial(self._seat, side)
        button(canvas, box, "Ready (Enter)", ready, key="enter", primary=True, name="ready", type_=theme.TITLE)

    def _seat(self, side: int | None) -> None:
        self._seated = side
        self._lifted()
