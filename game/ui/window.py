"""The real window, and the loop that feeds it."""

import os
import sys
import time
from collections.abc import Callable

import pygame

from game.core.faults import BadInput
from game.core.ruleset import Registry
from game.core.shipped import ASSETS
from game.ui.app import App
from game.ui.background import Background
from game.ui.loop import Loop

_FRAME = 1 / 60
_DOZE_AFTER, _DOZE = 2.0, 0.05  # seconds without a new picture, and then between looks at the mouse
_SMALL, _BARS = 800, 112  # pixels high: a small screen; and a title bar, a taskbar, and room to centre between them
_SMALLEST = (960, 540)
# With no screen to draw on, SDL falls back on one of these without complaint.
_BLIND_DRIVERS = ("offscreen", "dummy", "evdev")
_NO_DISPLAY = """There is no display to open a window on. A battle can be fought without one:

    inchfield fight ford"""


def run(registry: Registry, first: Callable[[App], object]) -> None:
    """Open the window, let `first` push its screens, and run until they have all closed.

    Raises BadInput if there is no display.
    """
    window = _open()
    app = Loop(window.get_surface(), registry, Background(registry, distant=True))
    interval = sys.getswitchinterval()
    # A frame gives up the GIL many times, and would wait out a whole interval for busy rules at each.
    sys.setswitchinterval(0.0002)
    try:
        first(app)
        _loop(app, window)
    except KeyboardInterrupt:
        pass
    finally:
        window.hide()
        app.close()
        window.destroy()
        sys.setswitchinterval(interval)
        pygame.display.quit()


def opening_size(width: int, height: int) -> tuple[int, int]:
    """The window's, on a screen of that size."""
    if height <= _SMALL:
        return width - 16, height - _BARS
    return round(width * 0.9), min(round(height * 0.88), height - _BARS)


def in_pixels(event: pygame.Event, density: float) -> pygame.Event:
    """On a dense screen the mouse is reported in points, each of several pixels."""
    if density == 1 or not hasattr(event, "pos"):
        return event
    return pygame.Event(event.type, event.dict | {"pos": (event.pos[0] * density, event.pos[1] * density)})


def _open() -> pygame.Window:
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    # SDL would find no display either, but only after its drivers had complained on the terminal.
    unseen = not any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"))
    if sys.platform == "linux" and unseen:
        raise BadInput(_NO_DISPLAY)
    try:
        pygame.display.init()
        if pygame.display.get_driver() in _BLIND_DRIVERS and not os.environ.get("SDL_VIDEODRIVER"):
            raise BadInput(_NO_DISPLAY)
        screen = pygame.display.get_desktop_sizes()[0]
        # A small screen needs every pixel, and only the system knows which its own bars leave.
        window = pygame.Window(
            "Inchfield", opening_size(*screen), resizable=True, maximized=screen[1] <= _SMALL, allow_high_dpi=True
        )
    except pygame.error:
        raise BadInput(_NO_DISPLAY) from None
    window.minimum_size = _SMALLEST
    window.set_icon(pygame.image.load(ASSETS / "theme" / "icon.svg"))
    pygame.display.set_allow_screensaver(True)
    pygame.key.set_repeat(350, 35)
    return window


def _loop(app: Loop, window: pygame.Window) -> None:
    last = drawn = time.perf_counter()
    fullscreen = False
    while app.stack:
        now = time.perf_counter()
        try:
            if fullscreen != app.settings["fullscreen"]:
                fullscreen = not fullscreen
                window.set_fullscreen(True) if fullscreen else window.set_windowed()
            if _frame(app, window, min(now - last, 0.1), _DOZE if now - drawn > _DOZE_AFTER else _FRAME / 2):
                drawn = now
                time.sleep(max(0.0, now + _FRAME - time.perf_counter()))
        except Exception as error:
            app.own_up(error)
        last = now


def _frame(app: Loop, window: pygame.Window, seconds: float, wait: float) -> bool:
    """Hear the player, let time pass, and say whether a new picture was shown."""
    events = pygame.event.get()
    if any(event.type == pygame.WINDOWSIZECHANGED for event in events):
        app.resize(window.get_surface())
    density = app.canvas.surface.get_width() / max(window.size[0], 1)
    for event in events:
        app.hear(in_pixels(event, density))
    if not app.frame(seconds, wait):
        return False
    window.flip()
    if caret := app.canvas.caret:
        pygame.key.set_text_input_rect([round(n / density) for n in app.canvas.pixels(caret)])
    return True
