"""The lesson: the controls, one at a time, as the player comes to need them."""

from pygame import FRect

from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.widgets import button

STEPS = {
    "select": "Select a squad: click one of your figures or its card, or press its number.",
    "face": "Hold the right button where the squad should stand, and drag the way it should face. "
    "The ghosts show where each figure will go.",
    "attack": "With a squad selected, point at an enemy: the odds appear on the right. Right-click to give the order.",
    "resolve": "Orders stand until you change them, and Ctrl+Z takes one back. Press Enter to play the turn.",
    "zoom": "Turn the wheel to look closer. Drag with the middle button, or use the arrow keys, to look about.",
    "threat": "Press X to see how far the enemy can move and shoot, and again to hide it.",
    "measure": "Press T and drag to measure; L tests a line of sight. Escape puts the tool down.",
    "dice": "When dice have been rolled, click a line under Last turn to see them. F1 opens the rules.",
    "help": "Press F2 to have orders suggested, or D to let the computer command the selected squad. "
    "After a fight, F3 shows whether it was you or the dice.",
}


class Coach:
    """Shows the first step that the player has not yet done. One that is passed over for a turn goes last."""

    def __init__(self, deeds: set[str]) -> None:
        self._deeds = deeds
        self._left = list(STEPS)
        self._shown = (0, "")

    def draw(self, canvas: Canvas, table: FRect, turn: int) -> None:
        self._left = [deed for deed in self._left if deed not in self._deeds]
        if not self._left:
            return
        if self._shown[0] != turn and self._shown[1] == self._left[0]:
            self._left.append(self._left.pop(0))
        deed, number = self._left[0], list(STEPS).index(self._left[0])
        self._shown, text = (turn, deed), STEPS[deed]
        lines = canvas.wrap(text, 470)
        box = FRect(table.centerx - 290, table.y + 10, 580, 36 + max(2, len(lines)) * theme.BODY.line)
        canvas.spot("lesson", box)
        canvas.panel(box, theme.BACKGROUND, 9, theme.GOLD)
        canvas.text(f"Lesson {number + 1} of {len(STEPS)}", (box.x + 14, box.y + 8), theme.BOLD, theme.GOLD)
        canvas.paragraph(text, (box.x + 14, box.y + 28), 470)
        cell = FRect(box.right - 88, box.y + 9, 78, 26)
        button(canvas, cell, "Next", lambda: self._deeds.add(deed), type_=theme.SMALL_BOLD)
        button(canvas, cell.move(0, 30), "End lesson", self._end, type_=theme.SMALL_BOLD)

    def _end(self) -> None:
        self._deeds.update(STEPS)
