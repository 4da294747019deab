"""The curtain between two players at one screen."""

from pygame import FRect

from game.core.scenario import Scenario
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.inputs import Action
from game.ui.kit.widgets import button


def draw_handover(canvas: Canvas, scenario: Scenario, turn: int, side: int | None, ready: Action) -> None:
    """To one side, or with None to both. It is told nothing else of the battle, so it can give nothing away."""
    x, y = canvas.box.center
    heading, note = "Both players", "The orders are given. Watch what comes of them together."
    if side is not None:
        heading = f"Over to {scenario.sides[side].name}"
        note = f"{scenario.sides[1 - side].name}, look away: the orders are secret."
    when = f"turn {turn}" if turn else "deployment"
    canvas.text(f"{scenario.title} · {when}", (x, y - 150), theme.TITLE, theme.GOLD, "center", 1200)
    canvas.panel(FRect(x - 60, y - 116, 120, 5), theme.GOLD if side is None else canvas.side_text(side), 2)
    canvas.text(heading, (x, y - 66), theme.BANNER, canvas.side_text(side), "center", 1200)
    canvas.text(note, (x, y - 10), theme.READING, theme.MUTED, "center", 1200)
    box = FRect(x - 150, y + 40, 300, 54)
    button(canvas, box, "Ready (Enter)", ready, key="enter", primary=True, name="ready", type_=theme.TITLE)
