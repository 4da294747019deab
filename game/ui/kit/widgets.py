"""Buttons, choices, steppers, bars and sliders."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from pygame import FRect

from game.core.keys import Key, Value
from game.paint.lettering import Colour
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.inputs import LEFT, Action, Pointer
from game.ui.kit.theme import Type

_ZEROS = {"ranks": "keep"}  # where 0 does not mean none


def button(
    canvas: Canvas,
    box: FRect,
    label: str,
    action: Action | None,
    *,
    key: str = "",
    tip: str = "",
    on: bool = False,
    primary: bool = False,
    name: str = "",
    type_: Type = theme.BOLD,
) -> bool:
    """A button, greyed if it has no action. Its spot is named by its label. Returns whether the mouse is over it."""
    over = canvas.spot(name or label, box, action, tip)
    if action is None:
        canvas.panel(box, theme.PANEL if primary else (43, 40, 34), 6)
        colour = theme.DISABLED
    elif primary:
        canvas.panel(box, theme.BRIGHT_GOLD if over else theme.GOLD, 7)
        colour = theme.WELL
    else:
        canvas.panel(box, theme.HOVER if over else theme.RAISED, 6, theme.GOLD if on else theme.EDGE)
        colour = theme.GOLD if on else theme.TEXT
    if action:
        canvas.key(key, action)
    canvas.text(label, box.center, type_, colour, "center", box.width - 8)
    return over


def columns(box: FRect, count: int, gap: float = 6) -> list[FRect]:
    """A box split into equal boxes side by side."""
    width = (box.width - gap * (count - 1)) / max(count, 1)
    return [FRect(box.x + n * (width + gap), box.y, width, box.height) for n in range(count)]


def choice(
    canvas: Canvas,
    box: FRect,
    name: str,
    options: Sequence[str],
    chosen: str,
    pick: Callable[[str], object],
    tips: Mapping[str, str] = {},
) -> None:
    """A row of buttons of which one is lit. Their spots are named `name: option`."""
    for cell, option in zip(columns(box, len(options), 4), options, strict=True):
        label, tip = option[:1].upper() + option[1:].replace("-", " "), tips.get(option, "")
        button(canvas, cell, label, partial(pick, option), tip=tip, on=option == chosen, name=f"{name}: {option}")


def stepper(
    canvas: Canvas,
    box: FRect,
    key: Key,
    value: Value,
    put: Callable[[Value], object],
    name: str = "",
    wheel: bool = True,
) -> None:
    """A Key's value between two arrows, which the `wheel` may turn too. Its spots are `name <`, `name` and `name >`."""
    name = name or key.name

    def step(by: float) -> None:
        put(stepped(key, value, 1 if by > 0 else -1))

    over = canvas.spot(name, box, partial(step, 1), key.help, wheel=step if wheel else None)
    canvas.panel(box, theme.WELL, 5, theme.EDGE if over else None)
    shown = ("yes" if value else "no") if isinstance(value, bool) else str(value)
    shown = _ZEROS.get(key.name, shown) if value == 0 else shown
    colour = theme.TEXT if value == key.default else theme.GOLD
    canvas.text(shown, box.center, theme.BODY, colour, "center", box.width - 40)
    for by, sign, x in ((-1, "<", box.left + 11), (1, ">", box.right - 11)):
        lit = canvas.spot(f"{name} {sign}", FRect(x - 11, box.y, 22, box.height), partial(step, by), key.help)
        canvas.chevron((x, box.centery), 90 * by, theme.GOLD if lit else theme.MUTED)


def stepped(key: Key, value: Value, by: int) -> Value:
    """The next or the previous of a Key's values. Choices go round; numbers stop at their ends."""
    if isinstance(key.default, bool):
        return not value
    if key.span and not isinstance(value, str):
        low, high = key.span
        size = 1 if isinstance(low, int) else 0.5 if high - low > 2 else 0.1
        moved = round(value + by * size, 6)
        return key.choices[-1] if moved < low and key.choices else min(max(moved, low), high)
    if value not in key.choices:
        return key.choices[0] if key.choices else value
    if key.span and key.start is not None:
        return key.start
    place = key.choices.index(str(value)) + by
    return key.span[0] if key.span and place == len(key.choices) else key.choices[place % len(key.choices)]


def bar(canvas: Canvas, box: FRect, part: float, colour: Colour, mark: float | None = None) -> None:
    """A bar filled to `part` of its length, with a tick at `mark`."""
    canvas.panel(box, theme.WELL, box.height / 2)
    if part > 0:
        filled = max(box.height * 0.6, box.width * min(part, 1))
        canvas.panel(FRect(box.topleft, (filled, box.height)), colour, box.height / 2)
    if mark is not None and 0 < mark < 1:
        canvas.panel(FRect(box.x + box.width * mark - 1, box.y - 3, 2, box.height + 6), theme.MUTED, 0)


def slider(canvas: Canvas, box: FRect, name: str, part: float, put: Callable[[float], object], tip: str = "") -> None:
    """A knob on a track, from 0 to 1, that follows a press or a drag."""

    def follow(pointer: Pointer) -> None:
        if pointer.button == LEFT:
            put(min(max((pointer.at[0] - box.x) / box.width, 0.0), 1.0))

    over = canvas.spot(name, box.inflate(16, 0), tip=tip, pointer=follow)
    bar(canvas, FRect(box.x, box.centery - 3, box.width, 6), part, theme.GOLD)
    canvas.dot((box.x + box.width * part, box.centery), 8, theme.BRIGHT_GOLD if over else theme.GOLD)


def notice(canvas: Canvas, text: str) -> None:
    """A few lines that float over the lower part of the window."""
    lines = canvas.wrap(text, 860, theme.BOLD)[:4]
    box = canvas.around(lines, theme.BOLD, (32, 15)).move_to(midbottom=(canvas.box.centerx, canvas.box.bottom - 156))
    canvas.panel(box, theme.WELL, 17, theme.GOLD)
    canvas.lines(lines, (box.centerx, box.y + 7.5), theme.BOLD, anchor="midtop")


def tooltip(canvas: Canvas, text: str) -> None:
    """A few lines beside the mouse."""
    lines = canvas.wrap(text, 300, theme.SMALL)[:20]
    box = canvas.around(lines, theme.SMALL, (20, 12)).move(canvas.pointer[0] + 14, canvas.pointer[1] + 20)
    if box.bottom > canvas.box.bottom - 4:
        box.bottom = canvas.pointer[1] - 10
    box = box.clamp(canvas.box.inflate(-8, -8))
    canvas.panel(box, theme.WELL, 5, theme.EDGE)
    canvas.lines(lines, (box.x + 10, box.y + 6), theme.SMALL)
