"""A player's hands: real pygame events, fed to the real window code on a surface of any size."""

import os
import time

import pygame

from game.ui.loop import Loop

MODS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT, "alt": pygame.KMOD_LALT}


def until(driver, done):
    deadline = time.monotonic() + 120
    while not done():
        assert time.monotonic() < deadline
        driver.settle(0.02)
        time.sleep(0.01)


class Driver:
    def __init__(self, registry, size=(1280, 720)):
        # Otherwise SDL turns a request to stop the process into an event, which nothing here reads.
        os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"
        pygame.display.init()
        self.app = Loop(pygame.Surface(size, depth=32), registry)
        self.inputs = 0
        """Clicks, drags and key presses so far."""

    @property
    def screen(self):
        return self.app.stack[-1]

    @property
    def text(self):
        """Every line on the screen."""
        return "\n".join(words.text for words in self.app.canvas.words)

    def close(self):
        self.app.close()

    def send(self, kind, **fields):
        self.app.hear(pygame.Event(kind, fields))

    def settle(self, seconds=0.0):
        """Let time pass, and wait until the worker has nothing left to do."""
        self.app.frame(seconds)
        while self.app.worker.pending and self.app.stack:
            self.app.frame(0.0, wait=1.0)
        assert not self.app.faults

    def has(self, name):
        return any(spot.name == name for spot in self.app.canvas.spots)

    def place(self, where):
        """The pixel of a spot's name, or of a point in units."""
        if isinstance(where, str):
            spots = [spot for spot in self.app.canvas.spots if spot.name == where]
            assert spots, f"no {where!r} among {[spot.name for spot in self.app.canvas.spots]}"
            where = spots[-1].box.center
        return tuple(round(part) for part in self.app.canvas.pixel(where))

    def hover(self, where):
        self.send(pygame.MOUSEMOTION, pos=self.place(where))
        self.settle()

    def drag(self, start, end, button=1, mod="", release=True):
        self.inputs += 1
        first, last = self.place(start), self.place(end)
        if mod:
            self.send(pygame.KEYDOWN, key=pygame.key.key_code(f"left {mod}"), mod=MODS[mod])
        self.send(pygame.MOUSEMOTION, pos=first)
        self.send(pygame.MOUSEBUTTONDOWN, pos=first, button=button)
        if last != first:
            self.send(pygame.MOUSEMOTION, pos=last)
        if release:
            self.send(pygame.MOUSEBUTTONUP, pos=last, button=button)
        if mod:
            self.send(pygame.KEYUP, key=pygame.key.key_code(f"left {mod}"), mod=0)
        self.settle()

    def click(self, where, button=1, mod=""):
        self.drag(where, where, button, mod)

    def wheel(self, where, notches):
        self.hover(where)
        self.send(pygame.MOUSEWHEEL, y=notches)
        self.settle()

    def press(self, name):
        """A key, named like `enter` or `ctrl+z`."""
        self.inputs += 1
        *mods, key = name.split("+") if name != "+" else ["="]
        code = pygame.key.key_code("return" if key == "enter" else key)
        self.send(pygame.KEYDOWN, key=code, mod=sum(MODS[mod] for mod in mods))
        self.send(pygame.KEYUP, key=code, mod=0)
        self.settle()

    def type(self, text):
        self.send(pygame.TEXTINPUT, text=text)
        self.settle()

    def resize(self, size):
        self.app.resize(pygame.Surface(size, depth=32))
        self.settle()

    def pixels(self):
        return pygame.image.tobytes(self.app.canvas.surface, "RGB")

    def save(self, path):
        pygame.image.save(self.app.canvas.surface, path)

    def layout_faults(self):
        """Text that is cut short, off the window, or over other text."""
        canvas = self.app.canvas
        faults = [f"cut: {words.text}" for words in canvas.words if words.cut]
        boxes = [words.box.inflate(-1, -min(6, words.box.height)) for words in canvas.words]
        for n, words in enumerate(canvas.words):
            if words.box.right >= canvas.box.right or words.box.left <= 0:
                faults.append(f"off the edge: {words.text}")
            faults += [f"{words.text} over {canvas.words[m].text}" for m in boxes[n].collidelistall(boxes[:n])]
        return faults

    # In a battle.

    @property
    def position(self):
        return self.screen.progress.position

    @property
    def orders(self):
        """Every order in the battle's record."""
        return [order for entry in self.screen.record.entries() for order in entry.orders]

    def table(self, x, y):
        """A place on the table, as a point for the mouse."""
        return self.screen.viewport.units((x, y))

    def figure(self, squad, number=0):
        piece = self.position.squads[squad][number]
        return self.table(piece.x, piece.y)

    def play_on(self):
        """Wait through the animation and the computer's steps, until a human is wanted."""
        for _ in range(2000):
            progress = getattr(self.screen, "progress", None)
            if progress is None or progress.question or (progress.position.result and not progress.performance):
                return
            waits = progress.position.shared or (self.has("ready") and progress.performance)
            self.press("enter") if waits else self.settle(20)
        raise AssertionError("the battle never came back to a human")
