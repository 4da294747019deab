"""The mouse and the keyboard, as the screens hear them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import pygame

from game.core.geometry import Point

LEFT, MIDDLE, RIGHT = 1, 2, 3

Action = Callable[[], object]

_KEY_NAMES = {"return": "enter", "[+]": "+", "=": "+", "[-]": "-"}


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


def key_name(event: pygame.Event) -> str:
    """A key with its modifiers: `a`, `enter`, `f1`, `ctrl+z`, `ctrl+shift+z`, `shift+tab`."""
    name = pygame.key.name(event.key)
    # The digits need Shift on some keyboards, so they are known by their place.
    if pygame.KSCAN_1 <= getattr(event, "scancode", 0) <= pygame.KSCAN_0 and not name.isdigit():
        name = str((event.scancode - pygame.KSCAN_1 + 1) % 10)
    name = _KEY_NAMES.get(name, name[1] if len(name) == 3 and name[0] == "[" else name)
    ctrl = "ctrl+" if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) else ""
    shift = "shift+" if event.mod & pygame.KMOD_SHIFT and name != "+" else ""
    return ctrl + shift + name
