"""Rolls as they fell: the dice, the modifiers and the rule."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.core.events import Event
from game.core.forecast import Term
from game.core.geometry import Point
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.numerals import signed

_DIE = 19
_CORNERS = ((-1, -1), (1, 1), (1, -1), (-1, 1), (-1, 0), (1, 0))


def terms_text(terms: Sequence[Term]) -> str:
    return " · ".join(f"{term.label}\u00a0{signed(term.value)}" for term in terms)


def draw_dice(canvas: Canvas, at: Point, width: float, dice: Sequence[int], faces: int = 6) -> float:
    """Dice in rows, with pips if they have six faces. Returns the y below them."""
    across = max(1, int(width // (_DIE + 3)))
    for n, face in enumerate(dice):
        box = FRect(at[0] + n % across * (_DIE + 3), at[1] + n // across * (_DIE + 3), _DIE, _DIE)
        if not canvas.shows(box):
            continue
        canvas.panel(box, theme.TEXT, 4 if faces == 6 else 7)
        if faces == 6 and 1 <= face <= 6:
            for dx, dy in (*_CORNERS[: face - face % 2], *[(0, 0)] * (face % 2)):
                canvas.dot((box.centerx + 5 * dx, box.centery + 5 * dy), 1.9, theme.WELL)
        else:
            canvas.text(str(face), box.center, theme.SMALL_BOLD, theme.WELL, "center")
    return at[1] + -(-len(dice) // across) * (_DIE + 3)


def draw_roll(canvas: Canvas, box: FRect, event: Event, open_rule: Callable[[str], object] | None = None) -> float:
    """An event from the top of a box: its sentence, dice and terms, and a link to its rule. Returns the y below."""
    x, width = box.x + 8, box.width - 16
    sentence = canvas.wrap(event.text, width, theme.SMALL)
    terms = canvas.wrap(terms_text(event.terms), width, theme.SMALL) if event.terms else ()
    link = canvas.breadth(event.rule, theme.SMALL_BOLD) + 8 if event.rule else 0
    rows = max(-(-len(event.dice) // max(1, int((width - link) // (_DIE + 3)))), bool(event.rule))
    card = FRect(box.x, box.y, box.width, (len(sentence) + len(terms)) * theme.SMALL.line + rows * (_DIE + 3) + 14)
    if canvas.shows(card):
        canvas.panel(card, theme.BACKGROUND, 5)
        y = canvas.paragraph(event.text, (x, card.y + 5), width, theme.SMALL) + 3
        draw_dice(canvas, (x, y), width - link, event.dice, event.faces)
        if event.rule:
            place = canvas.text(event.rule, (x + width, y + 1), theme.SMALL_BOLD, theme.GOLD, "topright")
            if open_rule:
                name = f"rule {event.rule} {id(event)}"
                canvas.spot(name, place.inflate(10, 6), partial(open_rule, event.rule), "Read this rule.")
        if terms:
            canvas.paragraph(terms_text(event.terms), (x, y + rows * (_DIE + 3)), width, theme.SMALL, theme.MUTED)
    return card.bottom
