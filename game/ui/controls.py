"""Taking the mouse and the keys to whatever the last frame drew."""

import math
import time
from typing import Any

import pygame

from game.core.geometry import Point
from game.ui.kit.canvas import Canvas
from game.ui.kit.inputs import CTRL, LEFT, MIDDLE, RIGHT, Pointer, Spot, key_name

_DOUBLE_CLICK = 0.35  # seconds
_A_SWIPE = 0.3  # seconds between the steps that a trackpad gives
_REPEATING = {"backspace", "delete", "left", "right", "up", "down", "page up", "page down", "+", "-"}


class Controls:
    """Where the mouse is, what it pressed, and which keys are down."""

    def __init__(self) -> None:
        self.pixel: Point = (-1, -1)
        self.held: set[int] = set()
        """The keys that are down, as pygame's codes."""
        self.composing = ""
        """As `Canvas.composing`."""
        self._mods = 0
        self._swiped, self._stepped = 0.0, -math.inf
        self._grip: tuple[Spot, int] | None = None
        self._last_press: tuple[float, Point, int] = (0.0, (-1, -1), 0)

    @property
    def dragging(self) -> bool:
        return self._grip is not None

    @property
    def panning(self) -> bool:
        return self._grip is not None and self._grip[1] == MIDDLE

    def let_go(self) -> None:
        """Forget a press, so that its release does nothing on another screen."""
        self._grip = None

    def under(self, canvas: Canvas) -> list[Spot]:
        """The spots under the mouse, the topmost first."""
        return [spot for spot in reversed(canvas.spots) if spot.box.collidepoint(self._at(canvas))]

    def hear(self, event: pygame.Event, canvas: Canvas) -> None:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.pixel = event.pos
        if event.type == pygame.MOUSEMOTION:
            self._move(canvas)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button in (LEFT, MIDDLE, RIGHT):
            self._press(event.button, canvas)
        elif event.type == pygame.MOUSEBUTTONUP:
            self._release(event.button, canvas)
        elif event.type == pygame.MOUSEWHEEL:
            self._wheel(getattr(event, "precise_y", event.y), canvas)
        elif event.type == pygame.KEYDOWN:
            self._key(event, canvas)
        elif event.type == pygame.KEYUP:
            self._mods = event.mod
            self.held.discard(event.key)
        elif event.type == pygame.TEXTEDITING:
            self.composing = event.text if canvas.typing else ""
        elif event.type == pygame.TEXTINPUT and canvas.typing:
            self.composing = ""
            canvas.typing(event.text)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._mods, self._grip = 0, None
            self.held.clear()

    def _key(self, event: pygame.Event, canvas: Canvas) -> None:
        name, repeat = key_name(event), event.key in self.held
        self._mods = event.mod
        self.held.add(event.key)
        # A key that is held down must not resolve turn after turn, nor give an order while a name is typed.
        if (repeat and name not in _REPEATING) or (canvas.typing and len(name.removeprefix("shift+")) == 1):
            return
        # The key that a Mac calls Delete is Backspace.
        if not self.composing and (
            action := canvas.keys.get(name) or canvas.keys.get(name.replace("backspace", "delete"))
        ):
            action()

    def _move(self, canvas: Canvas) -> None:
        spot, button = self._grip or (next(iter(self.under(canvas)), None), 0)
        if spot and spot.pointer:
            spot.pointer(self._pointer(canvas, "move", button=button))

    def _press(self, button: int, canvas: Canvas) -> None:
        if self._grip or not (spots := self.under(canvas)):
            return
        when, where, last = self._last_press
        double = last == button and time.monotonic() - when < _DOUBLE_CLICK and math.dist(where, self.pixel) < 5
        self._last_press = (0.0 if double else time.monotonic(), self.pixel, button)
        self._grip = (spots[0], button)
        if spots[0].pointer:
            spots[0].pointer(self._pointer(canvas, "press", button=button, double=double))

    def _release(self, button: int, canvas: Canvas) -> None:
        if not self._grip or self._grip[1] != button:
            return
        pressed, self._grip = self._grip[0], None
        top = next(iter(self.under(canvas)), None)
        if pressed.pointer:
            pressed.pointer(self._pointer(canvas, "release", button=button))
        elif button == LEFT and top and top.name == pressed.name and top.click:
            top.click()

    def _wheel(self, notches: float, canvas: Canvas) -> None:
        spot = next((spot for spot in self.under(canvas) if spot.wheel), None)
        if spot and spot.wheel and (notches := notches if spot.smooth else self._whole(notches)):
            spot.wheel(notches)

    def _whole(self, notches: float) -> float:
        """A wheel's notches as they come. A swipe is dozens of parts of one, and counts as a step now and then."""
        resting = time.monotonic() - self._stepped < _A_SWIPE
        if notches == round(notches) and not resting:
            return notches
        self._swiped = 0.0 if resting else self._swiped + notches
        if abs(self._swiped) < 1:
            return 0
        step, self._swiped, self._stepped = math.copysign(1, self._swiped), 0.0, time.monotonic()
        return step

    def _at(self, canvas: Canvas) -> Point:
        return self.pixel[0] / canvas.unit, self.pixel[1] / canvas.unit

    def _pointer(self, canvas: Canvas, kind: Any, button: int, double: bool = False) -> Pointer:
        shift, ctrl, alt = (bool(self._mods & mod) for mod in (pygame.KMOD_SHIFT, CTRL, pygame.KMOD_ALT))
        return Pointer(kind, self._at(canvas), button, shift, ctrl, alt, double)
