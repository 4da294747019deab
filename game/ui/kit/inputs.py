"""The mouse and the keyboard, as the screens hear them."""

import string
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import pygame

from game.core.geometry import Point

LEFT, MIDDLE, RIGHT = 1, 2, 3
CTRL = pygame.KMOD_CTRL | pygame.KMOD_GUI
"""Ctrl, or Cmd on a Mac."""

Action = Callable[[], object]

_KEY_NAMES = {"return": "enter", "[+]": "+", "=": "+", "[-]": "-"}
_SIGNS = frozenset("[]+-0123456789")
_DIGITS = {pygame.KSCAN_1 + n: digit for n, digit in enumerate("1234567890")}
_LETTERS = {pygame.KSCAN_A + n: letter for n, letter in enumerate(string.ascii_lowercase)}
_LETTERS |= {pygame.KSCAN_LEFTBRACKET: "[", pygame.KSCAN_RIGHTBRACKET: "]"}


@dataclass(frozen=True)
class Pointer:
    """Something that the mouse did, at a point in units."""

    kind: Literal["press", "move", "release"]
    at: Point
    button: int = 0
    """The button that was pressed or released, or that is held during a move."""
    shift: bool = False
    ctrl: bool = False
    alt: bool = False
    double: bool = False


@dataclass(frozen=True)
class Spot:
    """A part of the last frame that answers the mouse. Its name is the same from one frame to the next."""

    name: str
    box: pygame.FRect
    click: Action | None = None
    tip: str = ""
    pointer: Callable[[Pointer], object] | None = None
    """Hears everything over the spot, and from a press on it until the release."""
    wheel: Callable[[float], object] | None = None
    """Hears notches away from the player."""
    smooth: bool = False
    """Whether it hears every part of a notch, as a trackpad gives them, and not just whole ones."""


def key_name(event: pygame.Event) -> str:
    """A key with its modifiers: `a`, `enter`, `f1`, `ctrl+z`, `ctrl+shift+z`, `shift+tab`.

    A sign goes by what it types, whatever that needs held. A letter of another script goes by its place.
    """
    typed, place = getattr(event, "unicode", ""), getattr(event, "scancode", 0)
    # Windows reports AltGr as Ctrl and Alt.
    ctrl = event.mod & CTRL and not event.mod & (pygame.KMOD_RALT | pygame.KMOD_MODE)
    if typed in _SIGNS and not ctrl:
        return typed
    name = pygame.key.name(event.key)
    if place in _DIGITS or (place in _LETTERS and not (name and name.isascii())):
        name = (_DIGITS | _LETTERS)[place]
    name = _KEY_NAMES.get(name, name[1] if len(name) == 3 and name[0] == "[" else name)
    return "ctrl+" * bool(ctrl) + "shift+" * bool(event.mod & pygame.KMOD_SHIFT and name != "+") + name
