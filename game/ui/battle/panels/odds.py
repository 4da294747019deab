"""The odds: a forecast's modifiers, chances and notes, and how the dice have kept to them."""

from collections.abc import Sequence

from pygame import FRect

from game.core.forecast import Chance, Forecast
from game.core.scenario import Scenario
from game.core.words.summary import Luck
from game.paint.lettering import Colour
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.dice import terms_text
from game.ui.kit.numerals import figure, percent, signed

# From harmless to deadly, darkening as it goes so that it reads in grey too.
_HEAT: tuple[Colour, ...] = ((96, 92, 84), (146, 128, 44), (186, 98, 32), (152, 30, 30))


def draw_luck(canvas: Canvas, scenario: Scenario, lucks: Sequence[Luck], box: FRect) -> float:
    y = box.y
    for side, luck in zip(scenario.sides, lucks, strict=True):
        text = f"{side.name} dealt {figure(luck.losses)}; the odds gave {luck.expected:,.1f}"
        y = canvas.paragraph(text, (box.x, y), box.width, colour=theme.MUTED)
    return y


def draw_forecasts(canvas: Canvas, forecasts: Sequence[Forecast], box: FRect) -> float:
    """From the top of a box. Returns the y below."""
    y, tight = box.y, len(forecasts) > 2 or sum(len(forecast.terms) for forecast in forecasts) > 10
    for forecast in forecasts:
        y = _forecast(canvas, FRect(box.x, y, box.width, 0), forecast, tight) + 8
    return y - 8


def _forecast(canvas: Canvas, box: FRect, forecast: Forecast, tight: bool) -> float:
    """A `tight` one runs its modifiers together."""
    y = canvas.paragraph(forecast.title, box.topleft, box.width, theme.BOLD, canvas.side_text(forecast.side))
    if tight and forecast.terms:
        y = canvas.paragraph(terms_text(forecast.terms), (box.x, y), box.width, theme.SMALL, theme.MUTED)
    for term in () if tight else forecast.terms:
        value = canvas.text(signed(term.value), (box.right, y), theme.SMALL_BOLD, anchor="topright")
        y = canvas.paragraph(term.label, (box.x, y), value.left - box.x - 6, theme.SMALL, theme.MUTED)
    if forecast.chances:
        labelled = _bar(canvas, FRect(box.x, y + 4, box.width, 19), forecast.chances)
        told = [_told(c) for c in forecast.chances if c.probability > 1e-12]
        legend = " · ".join(each.replace(" ", "\u00a0") for each in told)
        y += 26
        if labelled < len(told):
            y = canvas.paragraph(legend, (box.x, y), box.width, theme.SMALL, theme.MUTED)
    return draw_notes(canvas, FRect(box.x, y, box.width, 0), forecast.notes)


def draw_notes(canvas: Canvas, box: FRect, notes: tuple[str, ...]) -> float:
    """Short lines, of which the first matters most. Returns the y below."""
    y = box.y
    for n, note in enumerate(notes):
        y = canvas.paragraph(note, (box.x, y), box.width, theme.SMALL, theme.TEXT if n else theme.GOLD) + 1
    return y


def _told(chance: Chance) -> str:
    return f"{chance.result}{':' * chance.result[-1:].isdigit()} {percent(chance.probability)}"


def _bar(canvas: Canvas, box: FRect, chances: tuple[Chance, ...]) -> int:
    """Returns how many of the chances had room for their names."""
    x, labelled = box.x, 0
    for n, chance in enumerate(chances):
        part = FRect(x, box.y, box.width * chance.probability, box.height)
        x = part.right
        if part.width < 0.5:
            continue
        canvas.panel(FRect(part.topleft, (max(1, part.width - 1), part.height)), _heat(n, len(chances)), 0)
        for label in (_told(chance), percent(chance.probability)):
            if canvas.breadth(label, theme.SMALL_BOLD) < part.width - 6:
                canvas.text(label, part.center, theme.SMALL_BOLD, (255, 255, 255), "center")
                labelled += label == _told(chance)
                break
    return labelled


def _heat(place: int, count: int) -> Colour:
    along = place / max(1, count - 1) * (len(_HEAT) - 1)
    low = min(int(along), len(_HEAT) - 2)
    red, green, blue = (round(a + (b - a) * (along - low)) for a, b in zip(_HEAT[low], _HEAT[low + 1], strict=True))
    return red, green, blue
