"""A stack of screens, and what they share."""

from abc import ABC, abstractmethod

import pygame

from game.core.ruleset import Registry
from game.paint.scene import Scene
from game.record.record import Record
from game.sound.speaker import Speaker
from game.ui.background import Background
from game.ui.controls import Controls
from game.ui.kit.canvas import Canvas
from game.ui.settings import Settings
from game.ui.worker import Worker

_NOTICE_FOR = 4.0  # seconds


class Screen(ABC):
    """One page of the game. Only the topmost on the stack is updated, and hears the player."""

    dialog = False
    """Whether the screen below shows round it."""
    home = ""
    """If leaving a battle leads back to it, the label of the button that does so."""

    def __init__(self, app: "App") -> None:
        self.app = app

    @abstractmethod
    def draw(self, canvas: Canvas) -> None:
        """Draw everything, and say through the canvas what the mouse and the keys do."""

    def update(self, seconds: float) -> bool:
        """Let time pass. Returns whether anything moved, and so needs drawing."""
        return False

    def draw_moving(self, canvas: Canvas) -> bool:
        """Draw only what `update` or a pan has moved, over the last frame. Returns False if that will not do."""
        return False

    def resumed(self) -> None:  # noqa: B027
        """The screen above it has closed."""

    def closed(self) -> None:  # noqa: B027
        """It has left the stack."""

    def may_quit(self) -> bool:
        """Asked when the player closes the window. A screen with unsaved work opens a dialog and says no."""
        return True

    def safeguard(self) -> str:
        """After a bug: keep whatever is unsaved, and say where it is."""
        return ""

    def close(self) -> None:
        self.app.remove(self)


class App(ABC):
    """The game as its screens know it. `Loop` runs it."""

    def __init__(self, surface: pygame.Surface, registry: Registry, background: Background) -> None:
        self.registry = registry
        self.settings = Settings()
        self.speaker = Speaker(lambda: self.settings.loudness)
        self.worker = Worker(self.report)
        self.background = background
        self.controls = Controls()
        self.stack: list[Screen] = []
        self.canvas = Canvas(surface)
        """The last frame."""
        self._stale = True  # the frame needs drawing
        self._changed = True  # and what it offers may no longer be on offer
        self.notify(self.settings.complaint)

    @abstractmethod
    def report(self, error: Exception) -> None:
        """Tell the player why something could not be done."""

    # These screens lead to a battle, which leads back to them.

    @abstractmethod
    def start_screen(self) -> Screen: ...

    @abstractmethod
    def replay_screen(self, record: Record, turn: int | None, scene: Scene, side: int | None) -> Screen: ...

    def push(self, screen: Screen) -> None:
        self.stack.append(screen)
        self._restack()

    def remove(self, screen: Screen) -> None:
        if screen in self.stack:
            on_top = screen is self.stack[-1]
            self.stack.remove(screen)
            self._restack()
            screen.closed()
            if on_top and self.stack:
                self.stack[-1].resumed()

    @property
    def home(self) -> Screen | None:
        return next((screen for screen in reversed(self.stack) if screen.home), None)

    def go_home(self) -> None:
        """Close every screen above the topmost home."""
        if home := self.home:
            # From the lowest up, so that none is resumed on the way.
            for screen in self.stack[self.stack.index(home) + 1 :]:
                self.remove(screen)

    def quit(self) -> None:
        """Close every screen, unless one objects."""
        if all(screen.may_quit() for screen in self.stack[::-1]):
            while self.stack:
                self.stack.pop().closed()

    def close(self) -> None:
        """Close every screen, whatever it says, and end all work."""
        while self.stack:
            self.stack.pop().closed()
        self.worker.stop()
        self.background.close()
        self.speaker.close()

    def notify(self, text: str) -> None:
        """Show a line for a few seconds, over any screen. An empty one takes the last away."""
        self._notice, self._notice_left, self._stale = text, _NOTICE_FOR * bool(text), True

    def _restack(self) -> None:
        self.controls.let_go()
        self._stale = self._changed = True
