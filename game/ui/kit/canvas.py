"""One frame of the window: what is drawn on it, and what in it answers the mouse and the keys."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import FRect

from game.core.geometry import Point
from game.paint import lettering, strokes
from game.paint.lettering import Colour
from game.paint.livery import USUAL
from game.ui.kit import theme
from game.ui.kit.inputs import Action, Pointer, Spot
from game.ui.kit.theme import Type


class Words(NamedTuple):
    """A line of text as it was drawn."""

    text: str
    box: FRect
    cut: bool
    """Whether it lost its end for want of room."""


class Canvas:
    """Draws in units, of which there are at least `theme.LEAST_SIZE`; `unit` is the pixels to one."""

    def __init__(self, surface: pygame.Surface, size: float = 1.0, pointer: Point = (-1, -1), over: str = "") -> None:
        self.surface = surface
        self.unit = size * min(surface.width / theme.LEAST_SIZE[0], surface.height / theme.LEAST_SIZE[1])
        self.box = FRect(0, 0, surface.width / self.unit, surface.height / self.unit)
        self.pointer = (pointer[0] / self.unit, pointer[1] / self.unit)
        self.over = over
        """The name of the spot under the mouse."""
        self.liveries = USUAL
        """The sides' colours and emblems. A screen that shows a scenario sets its own."""
        self.spots: list[Spot] = []
        self.keys: dict[str, Action] = {}
        self.caret: FRect | None = None
        self.composing = ""
        """What an input method has put together so far, which is not yet typed."""
        self.typing: Callable[[str], object] | None = None
        """What takes typed text, if anything does."""
        self.words: list[Words] = []
        self.stale = False
        """Set by a widget that learnt its own size too late, to have the frame drawn again."""
        self._clip = self.box

    def side_text(self, side: int | None) -> Colour:
        """The colour in which to write of a side."""
        return theme.TEXT if side is None else self.liveries[side % 2].text

    def pixels(self, box: FRect) -> pygame.Rect:
        left, top = round(box.left * self.unit), round(box.top * self.unit)
        return pygame.Rect(left, top, round(box.right * self.unit) - left, round(box.bottom * self.unit) - top)

    def pixel(self, point: Point) -> Point:
        return point[0] * self.unit, point[1] * self.unit

    @contextmanager
    def clipped(self, box: FRect) -> Iterator[None]:
        """Keep drawing, and the spots, inside a box."""
        outer, self._clip = self._clip, self._clip.clip(box)
        self.surface.set_clip(self.pixels(self._clip))
        try:
            yield
        finally:
            self._clip = outer
            self.surface.set_clip(self.pixels(outer))

    def shows(self, box: FRect) -> bool:
        """Whether any of a box would be seen. A long list skips the rows that would not."""
        return self._clip.colliderect(box)

    def panel(self, box: FRect, colour: Colour = theme.PANEL, radius: float = 7, edge: Colour | None = None) -> None:
        if not self.shows(box):
            return
        area, corner = self.pixels(box), round(radius * self.unit)
        if edge:
            width = max(1, round(self.unit * (1 if edge == theme.EDGE else 1.6)))
            strokes.slab(self.surface, area, edge, corner)
            area, corner = area.inflate(-2 * width, -2 * width), max(0, corner - width)
        strokes.slab(self.surface, area, colour, corner)

    def line(self, points: Sequence[Point], colour: Colour, width: float = 1) -> None:
        strokes.line(self.surface, colour, [self.pixel(point) for point in points], width * self.unit)

    def dot(self, at: Point, radius: float, colour: Colour) -> None:
        strokes.stamp(self.surface, strokes.disc(max(1, round(radius * self.unit)), colour), self.pixel(at))

    def chevron(self, at: Point, facing: int, colour: Colour) -> None:
        self.picture(strokes.chevron(max(2, round(11 * self.unit)), colour, facing), at)

    def picture(self, picture: pygame.Surface, centre: Point) -> None:
        """Lay down a picture that was made at the size in pixels that it needs."""
        strokes.stamp(self.surface, picture, self.pixel(centre))

    def breadth(self, text: str, type_: Type = theme.BODY) -> float:
        return lettering.breadth(text, self._points(type_), type_.bold) / self.unit

    def wrap(self, text: str, width: float, type_: Type = theme.BODY) -> tuple[str, ...]:
        return lettering.wrap(text, self._points(type_), type_.bold, int(width * self.unit))

    def fold(self, text: str, width: float, type_: Type, most: int, squeeze: float = 1.0) -> tuple[str, ...]:
        """One line if it is within `squeeze` times the width; otherwise up to `most`, the last with all the rest."""
        if self.breadth(text, type_) <= width * squeeze:
            return (text,) if text else ()
        lines = self.wrap(text, width, type_)
        return lines if len(lines) <= most else (*lines[: most - 1], " ".join(lines[most - 1 :]))

    def around(self, lines: Sequence[str], type_: Type, margins: Point) -> FRect:
        """A box at the origin that holds some lines, with so much to spare across and down."""
        width = max((self.breadth(line, type_) for line in lines), default=0)
        return FRect(0, 0, width + margins[0], len(lines) * type_.line + margins[1])

    def text(
        self,
        text: str,
        at: Point,
        type_: Type = theme.BODY,
        colour: Colour = theme.TEXT,
        anchor: str = "topleft",
        width: float | None = None,
    ) -> FRect:
        """One line, placed by `anchor` (a point of a Rect). Past `width` it shrinks a little, and is then cut."""
        unit = self.unit
        shown, points, size = _fitted(text, type_, unit, None if width is None else int(width * unit) + 1)
        box = FRect(at, size)
        if anchor != "topleft":
            setattr(box, anchor, at)
        if shown and self._clip.colliderect(box):
            picture = lettering.letter(shown, points, colour, type_.bold)
            self.surface.blit(picture, (box.x * unit + 0.5, box.centery * unit - picture.height / 2 + 0.5))
            self.words.append(Words(text, box.clip(self._clip), shown != text))
        return box

    def lines(
        self,
        lines: Sequence[str],
        at: Point,
        type_: Type = theme.BODY,
        colour: Colour = theme.TEXT,
        anchor: str = "topleft",
        width: float | None = None,
    ) -> float:
        """One below another, each as by `text`. Returns the y below them."""
        (x, y), step = at, type_.line
        top, bottom = self._clip.top - step, self._clip.bottom if self._clip else -math.inf
        for line in lines:
            if top < y < bottom:
                self.text(line, (x, y), type_, colour, anchor, width)
            y += step
        return y

    def paragraph(
        self, text: str, at: Point, width: float, type_: Type = theme.BODY, colour: Colour = theme.TEXT
    ) -> float:
        """Wrapped text. Returns the y below it."""
        return self.lines(self.wrap(text, width, type_), at, type_, colour)

    def spot(
        self,
        name: str,
        box: FRect,
        click: Action | None = None,
        tip: str = "",
        *,
        pointer: Callable[[Pointer], object] | None = None,
        wheel: Callable[[float], object] | None = None,
        smooth: bool = False,
    ) -> bool:
        """Make a box answer the mouse, above the spots made before it. Returns whether the mouse is over it."""
        if self.shows(box):
            self.spots.append(Spot(name, box.clip(self._clip), click, tip, pointer, wheel, smooth))
        return self.over == name

    def key(self, names: str, action: Action) -> None:
        """Bind keys for this frame, named as by `key_name` with commas between. The last binding of a key wins."""
        self.keys.update((name, action) for name in names.split(",") if name)

    def veil(self) -> None:
        """Dim what has been drawn and make it deaf, for a dialog to be drawn over it."""
        self.surface.blit(_film(self.surface.size), (0, 0))
        self.spots, self.keys, self.words, self.typing = [], {}, [], None

    def _points(self, type_: Type) -> int:
        return round(type_.size * self.unit)


@lru_cache(maxsize=4096)
def _fitted(text: str, type_: Type, unit: float, room: int | None) -> tuple[str, int, Point]:
    """What is shown of a line in so many pixels, its size of type in pixels, and its extent in units."""
    points = round(type_.size * unit)
    if room is not None:
        least = round(points * 0.8)
        while points > least and lettering.breadth(text, points, type_.bold) > room:
            points -= 1
        text = lettering.shorten(text, points, type_.bold, room)
    return text, points, (lettering.breadth(text, points, type_.bold) / unit, type_.line)


@lru_cache(maxsize=1)
def _film(size: tuple[int, int]) -> pygame.Surface:
    film = pygame.Surface(size)
    film.set_alpha(150)
    return film
