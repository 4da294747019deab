"""A lesson: the controls or the rules, one at a time, as the player comes to need them."""

import tomllib

from pygame import FRect

from game.core.shipped import ASSETS
from game.files.catalogue import DEFAULT_RULESET
from game.record.record import Record
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.widgets import button

_QUESTION = "question"


def lesson_of(ruleset: str) -> tuple[dict[str, str], str]:
    """The steps, by the deed that ends each; and what is said with a question.

    Rules that have no lesson of their own are taught the controls.
    """
    lessons: dict[str, dict[str, str]] = tomllib.loads((ASSETS / "lessons.toml").read_text(encoding="utf-8"))
    steps = lessons.get(ruleset, lessons[DEFAULT_RULESET])
    return steps, steps.pop(_QUESTION, "")


class Coach:
    """Shows the first step that the player has not yet done. Each comes once, and lasts no longer than its turn."""

    def __init__(self, deeds: set[str], record: Record) -> None:
        self._deeds = deeds
        self._steps, self._remark = lesson_of(record.scenario.ruleset)
        self._shown = (0, "")
        self._asked_in = 0
        if (played := record.table.turn - 1) > 0:
            # A saved lesson goes on from the step about resolving a turn, and one further for each turn since.
            names = list(self._steps)
            deeds.update(names[: (names.index("resolve") if "resolve" in names else 0) + played])

    def remark(self, turn: int) -> str:
        """What to say with a question, in the first turn that asks one."""
        self._asked_in = self._asked_in or turn
        return self._remark if turn == self._asked_in else ""

    def draw(self, canvas: Canvas, table: FRect, turn: int, rolled: bool) -> None:
        """`rolled` is whether there are any dice to look at yet."""
        if self._shown[0] != turn:
            self._deeds.add(self._shown[1])
        deed = next((deed for deed in self._steps if deed not in self._deeds), None)
        if deed is None or (deed == "dice" and not rolled):
            return
        self._shown, number, text = (turn, deed), list(self._steps).index(deed), self._steps[deed]
        lines = canvas.wrap(text, 470)
        box = FRect(table.centerx - 290, table.y + 10, 580, 36 + max(2, len(lines)) * theme.BODY.line)
        canvas.spot("lesson", box)
        canvas.panel(box, theme.BACKGROUND, 9, theme.GOLD)
        heading = f"Lesson: step {number + 1} of {len(self._steps)}"
        canvas.text(heading, (box.x + 14, box.y + 8), theme.BOLD, theme.GOLD)
        canvas.paragraph(text, (box.x + 14, box.y + 28), 470)
        cell = FRect(box.right - 88, box.y + 9, 78, 26)
        button(canvas, cell, "Next", lambda: self._deeds.add(deed), type_=theme.SMALL_BOLD)
        button(canvas, cell.move(0, 30), "End lesson", self._end, type_=theme.SMALL_BOLD)

    def _end(self) -> None:
        self._deeds.update(self._steps)
        self._remark = ""
