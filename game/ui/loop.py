"""The App as it runs: it hears the player, and draws a frame only when something has changed."""

import gc

import pygame

from game.core.faults import BadInput, Refusal
from game.core.ruleset import Registry
from game.paint.scene import Scene
from game.record.record import Record
from game.ui.app import App, Screen
from game.ui.background import Background
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.dialogs import Message
from game.ui.kit.widgets import notice, tooltip
from game.ui.mishap import Mishap

_TIP_AFTER = 0.45  # seconds
_YOUNG_OBJECTS = 60_000
# Jobs that were in hand may fail of the same bug while it is on show. One in the drawing fails every frame.
_MOST_FAILED_TELLINGS = 100
_COMMANDS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL, pygame.KEYDOWN, pygame.TEXTINPUT)


class Loop(App):
    """Everything but the display itself, so that it runs on any surface. It ends when its stack is empty."""

    def __init__(self, surface: pygame.Surface, registry: Registry, background: Background | None = None) -> None:
        # A frame makes thousands of short-lived tuples, and at the usual threshold the collector takes much of it.
        gc.set_threshold(_YOUNG_OBJECTS)
        super().__init__(surface, registry, background or Background(registry))
        self.faults: list[Exception] = []
        """Failures that were the program's and not the player's."""
        self._moved = False  # only what moves in the frame needs drawing
        self._busy = self._unshown = False
        self._covered = False  # by a tip or a notice
        self._resting = 0.0
        self._failed_tellings = 0

    # These two are imported when they are wanted, so that a battle's window opens sooner.

    def start_screen(self) -> Screen:
        from game.ui.menus.start import StartScreen

        return StartScreen(self)

    def replay_screen(self, record: Record, turn: int | None, scene: Scene, side: int | None) -> Screen:
        from game.ui.replay.viewer import ReplayScreen

        return ReplayScreen(self, record, turn, scene, side)

    def report(self, error: Exception) -> None:
        if isinstance(error, BadInput | Refusal | OSError):
            self.push(Message(self, "That cannot be done", str(error)))
        else:
            self.own_up(error)

    def own_up(self, error: Exception) -> None:
        """Tell the player of a bug. It is raised again if even that screen cannot be drawn."""
        self.faults.append(error)
        if self.stack and isinstance(self.stack[-1], Mishap):
            self._failed_tellings += 1
            if self._failed_tellings > _MOST_FAILED_TELLINGS:
                raise error
        else:
            self._failed_tellings = 0
            self.push(Mishap(self, error))

    def resize(self, surface: pygame.Surface) -> None:
        self.canvas.surface = surface
        self._stale = self._changed = True

    def hear(self, event: pygame.Event) -> None:
        """Take one of pygame's events."""
        if event.type == pygame.QUIT:
            self.quit()
        if not self.stack:
            return
        if self._changed and (event.type in _COMMANDS or not self.controls.dragging):
            self._draw()
        self.controls.hear(event, self.canvas)
        self._moved, self._resting = True, 0.0
        self._stale |= not (event.type == pygame.MOUSEMOTION and self.controls.panning)
        self._changed |= event.type in _COMMANDS

    def frame(self, seconds: float, wait: float = 0.0) -> bool:
        """Let time pass, and say whether there is a new picture. With nothing to draw, it may `wait` for the worker."""
        if self.worker.deliver(0.0 if self._stale or self._moved or self._busy or self._unshown else wait):
            self._stale = self._changed = True
        if not self.stack:
            return False
        moving = self.stack[-1].update(seconds)
        self._stale |= self._resting < _TIP_AFTER <= self._resting + seconds or 0 < self._notice_left <= seconds
        self._resting += seconds
        self._notice_left -= seconds
        if self.stack and (self._stale or moving or self._moved):
            if self._stale or self._covered or not self._draw_moving():
                self._draw()
            self._unshown = True
        self._moved, self._busy = False, moving
        drawn, self._unshown = self._unshown, False
        return drawn

    def _mute(self) -> None:
        self.settings.put("sound", not self.settings["sound"])
        self.notify("Sound on." if self.settings["sound"] else "Sound off. Ctrl+M turns it on again.")

    def _draw_moving(self) -> bool:
        over = Canvas(self.canvas.surface, self.settings.size, self.controls.pixel, self.canvas.over)
        over.liveries = self.canvas.liveries
        return self.stack[-1].draw_moving(over)

    def _draw(self) -> None:
        canvas = self._paint()
        if canvas.stale or self._over() != canvas.over:
            canvas = self._paint()
        self._stale, self._changed, self._unshown = canvas.stale, False, True
        self._covered = self._notice_left > 0
        if self._covered:
            notice(canvas, self._notice)
        spots = self.controls.under(canvas)
        if spots and spots[0].tip and self._resting >= _TIP_AFTER and not self.controls.dragging:
            tooltip(canvas, spots[0].tip)
            self._covered = True

    def _over(self) -> str:
        return next((spot.name for spot in self.controls.under(self.canvas)), "")

    def _paint(self) -> Canvas:
        canvas = self.canvas = Canvas(self.canvas.surface, self.settings.size, self.controls.pixel, self._over())
        canvas.composing = self.controls.composing
        canvas.surface.set_clip(None)
        canvas.surface.fill(theme.BACKGROUND)
        lowest = max((n for n, screen in enumerate(self.stack) if not screen.dialog), default=0)
        for screen in self.stack[lowest:]:
            if screen.dialog:
                canvas.veil()
            screen.draw(canvas)
        canvas.key("f11", lambda: self.settings.put("fullscreen", not self.settings["fullscreen"]))
        canvas.key("ctrl+m", self._mute)
        canvas.key("ctrl+q", self.quit)
        return canvas
