"""The strips above and below the table: the title, the phases, the armies' strength and the timeline."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.core.scenario import Scenario
from game.core.view import View
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.widgets import bar, columns


def draw_title(canvas: Canvas, box: FRect, title: str) -> None:
    """Smaller if it is long, and then on two lines."""
    if canvas.breadth(title, theme.TITLE) <= box.width * 1.15:
        canvas.text(title, box.midleft, theme.TITLE, theme.GOLD, "midleft", box.width)
    elif len(lines := canvas.fold(title, box.width, theme.BOLD, 2)) == 1:
        canvas.text(title, box.midleft, theme.HEADING, theme.GOLD, "midleft", box.width)
    else:
        canvas.lines(lines, (box.x, box.centery - theme.BOLD.line), theme.BOLD, theme.GOLD, width=box.width)


def draw_phases(canvas: Canvas, box: FRect, scenario: Scenario, view: View, phase: str) -> None:
    """The turn, and its phases with the present one lit."""
    turn = f"Turn {view.turn} of {scenario.turn_limit}" if view.turn else "Deployment"
    left = canvas.text(turn, box.midleft, theme.Type(14.5, True), anchor="midleft").right + 14
    if not view.turn:
        return
    widths = [canvas.breadth(name.title(), theme.SMALL_BOLD) for name in view.phases]
    room = box.right - left - 3 * len(widths)
    padding = min(max((room - sum(widths)) / max(len(widths), 1), 10), 26)
    widths = [width + padding for width in widths]
    squeeze = min(1.0, room / max(sum(widths), 1))
    for name, width in zip(view.phases, widths, strict=True):
        pill, now = FRect(left, box.y + 2, width * squeeze, box.height - 4), name.casefold() == phase.casefold()
        canvas.panel(pill, (46, 108, 186) if now else theme.PANEL, pill.height / 2)
        colour = theme.TEXT if now else theme.MUTED
        canvas.text(name[:1].upper() + name[1:], pill.center, theme.SMALL_BOLD, colour, "center", pill.width - 6)
        left = pill.right + 3


def draw_strength(
    canvas: Canvas, box: FRect, scenario: Scenario, strength: tuple[float, float], scores: tuple[int, int]
) -> None:
    """Each side's share of its strength left; and between them the score, if points are at stake."""
    canvas.spot("strength", box, tip="Each side's share of its points left. At the turn limit the larger share wins.")
    gap = 12.0
    if scenario.scored:
        score = canvas.text(f"{scores[0]:,} : {scores[1]:,}", box.center, theme.HEADING, theme.GOLD, "center", 90)
        canvas.spot("score", score, tip="The score. The side with more wins when the battle ends.")
        gap += score.width + 6
    cells = columns(box, 2, gap)
    longest = max(canvas.breadth(side.name, theme.SMALL_BOLD) for side in scenario.sides)
    roomy = longest + 4 + canvas.breadth("100% left", theme.SMALL) <= cells[0].width
    for side, cell in enumerate(cells):
        words = f"{strength[side]:.0%}" + " left" * roomy
        share = canvas.text(words, cell.topright, theme.SMALL, theme.MUTED, "topright")
        name, room = scenario.sides[side].name, share.left - cell.x - 4
        canvas.text(name, cell.topleft, theme.SMALL_BOLD, canvas.side_text(side), width=room)
        bar(canvas, FRect(cell.x, cell.y + 20, cell.width, 8), strength[side], canvas.side_text(side))


def draw_timeline(
    canvas: Canvas, box: FRect, turn: int, limit: int, past: Sequence[int], review: Callable[[int], object] | None
) -> None:
    """The turns so far along a track. A click on one of `past` reviews it."""
    length = max(2, min(limit, max(12, turn + 3)))
    step, y = box.width / (length - 1), box.y + 8
    bar(canvas, FRect(box.x, y - 2.5, box.width, 5), (max(turn, 1) - 1) / (length - 1), theme.GOLD)
    every = 1 + int(26 // step)
    for number in (*range(1, turn, 1 + int(9 // step)), max(turn, 1)):
        x, over = box.x + (number - 1) * step, False
        if review and number in past:
            spot = FRect(x - max(min(step, 40), 9) / 2, box.y - 4, max(min(step, 40), 9), box.height)
            over = canvas.spot(f"turn {number}", spot, partial(review, number), f"Watch turn {number} again.")
        canvas.dot((x, y), 7 if over or number >= turn else 4.5, theme.BRIGHT_GOLD if over else theme.GOLD)
        if turn and (turn - number) % every == 0:
            canvas.text(str(number), (x, y + 7), theme.Type(11), theme.MUTED, "midtop")
