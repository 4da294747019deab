"""The lesson: the controls, one at a time, as the player comes to need them."""

from pygame import FRect

from game.record.record import Record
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
    """Shows the first step that the player has not yet done. Each comes once, and lasts no longer than its turn."""

    def __init__(self, deeds: set[str], record: Record) -> None:
        self._deeds = deeds
        self._shown = (0, "")
        if (played := record.table.turn - 1) > 0:
            # A saved lesson goes on from the step about resolving a turn, and one further for each turn since.
            deeds.update(list(STEPS)[: list(STEPS).index("resolve") + played])

    def draw(self, canvas: Canvas, table: FRect, turn: int, rolled: bool) -> None:
        """`rolled` is whether there are any dice to look at yet."""
        if self._shown[0] != turn:
            self._deeds.add(self._shown[1])
        deed = next((deed for deed in STEPS if deed not in self._deeds), None)
        if deed is None or (deed == "dice" and not rolled):
            return
        self._shown, number, text = (turn, deed), list(STEPS).index(deed), STEPS[deed]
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
