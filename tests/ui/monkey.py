"""Random input over every screen and ruleset: `python -m tests.ui.monkey [--inputs 20000] [--seed 1]`.

Each run of a few hundred inputs has its own window and seed, so a failure names the run that repeats it.
"""

import argparse
import os
import random
import tempfile
from collections import Counter
from pathlib import Path

import pygame

from game.files.catalogue import catalogue
from game.files.scenario import load_scenario
from game.rules import RULESETS
from game.ui.battle.opening import new_battle
from game.ui.kit.file_dialog import FileDialog
from game.ui.menus.rulebook import RulebookScreen
from game.ui.menus.start import StartScreen
from game.ui.replay.viewer import ReplayScreen
from tests.toy.snowballs import RULESET
from tests.ui.driver import MODS, Driver

YARD = Path(__file__).parents[1] / "toy" / "yard.toml"
SIZES = ((1280, 720), (960, 540), (1100, 900), (1500, 600))
KEYS = [*"abcdefghijklmnoprstuvwxyz1234567890[]-=", "return", "space", "tab", "escape", "backspace", "delete", "f1"]
KEYS += ["up", "down", "left", "right", "home", "end", "page up", "page down"]
TEXTS = ("7", "-1", "1e999", "nan", "sword", "\x00\x1b[2J", "<b>&", "龍 é\u202e", "x" * 600, " ")
PLAYERS = (("human", "recruit"), ("captain", "human"), ("human", "human"), ("recruit", "captain"))
# Quitting ends the run, and these others take minutes or lead out of the run's own folder.
SHUNNED = ("Quit", "Up", "Home", "Started in", "Save GIF", "suggest", "Draw", "side 0: general", "side 1: general")
SHUNNED += ("Who is favoured?",)


class Monkey:
    def __init__(self, seed, source=None):
        self.random = random.Random(seed)
        self.seen = Counter()
        self.driver = Driver({**RULESETS, RULESET.name: RULESET}, self.random.choice(SIZES))
        app = self.driver.app
        app.push(StartScreen(app))
        if source:
            new_battle(app, load_scenario(source, app.registry), self.random.choice(PLAYERS), seed)

    def play(self, inputs):
        acts = (self.click, self.table, self.key, self.bound_key, self.enter, self.wheel, self.stray)
        try:
            self.driver.settle()
            for _ in range(inputs):
                self.seen[type(self.driver.screen).__name__] += 1
                self.random.choices(acts, (24, 30, 8, 18, 9, 5, 6))[0]()
                # Often it does not wait, so that input arrives while the rules are at work.
                if self.random.random() < 0.6:
                    self.driver.settle(self.random.choice((0.02, 0.4, 3, 20)))
            self.driver.settle()
        finally:
            self.driver.close()
        return self.seen

    def pixel(self, box=None):
        canvas = self.driver.app.canvas
        box = box or canvas.box
        return self.driver.place((box.x + self.random.random() * box.w, box.y + self.random.random() * box.h))

    def drag(self, start, end, button):
        self.driver.send(pygame.MOUSEMOTION, pos=start)
        if self.safe():
            self.driver.send(pygame.MOUSEBUTTONDOWN, pos=start, button=button)
            self.driver.send(pygame.MOUSEMOTION, pos=end)
            self.driver.send(pygame.MOUSEBUTTONUP, pos=end, button=button)

    def safe(self):
        app = self.driver.app
        return not any(spot.name.startswith(SHUNNED) for spot in app.controls.under(app.canvas))

    def click(self):
        spots = self.driver.app.canvas.spots
        at = self.pixel(self.random.choice(spots).box if spots else None)
        self.drag(at, at, self.random.choice((1, 1, 1, 1, 3)))

    def table(self):
        start, end = self.on_table(), self.on_table()
        self.driver.send(pygame.KEYDOWN, key=pygame.K_LSHIFT, mod=self.random.choice((0, 0, 0, 0, *MODS.values())))
        self.drag(start, self.random.choice((start, start, end)), self.random.choice((1, 1, 3, 3, 3, 2)))
        self.driver.send(pygame.KEYUP, key=pygame.K_LSHIFT, mod=0)

    def on_table(self):
        if hasattr(self.driver.screen, "progress") and self.random.random() < 0.6:
            piece = self.random.choice(self.driver.position.view.pieces)
            return self.driver.place(self.driver.table(piece.x, piece.y))
        return self.pixel()

    def press(self, name, mod=0):
        code = pygame.key.key_code("return" if name == "enter" else name)
        self.driver.send(pygame.KEYDOWN, key=code, mod=mod)
        self.driver.send(pygame.KEYUP, key=code, mod=0)

    def key(self):
        self.press(self.random.choice(KEYS), self.random.choice((0, 0, 0, *MODS.values())))

    def bound_key(self):
        bound = sorted(set(self.driver.app.canvas.keys) - {"ctrl+q", "+"})
        *mods, name = self.random.choice(bound).split("+")
        self.press(name, sum(MODS[mod] for mod in mods))

    def enter(self):
        """Press on, so that battles get somewhere and no side screen keeps the monkey for long."""
        wandering = isinstance(self.driver.screen, FileDialog | ReplayScreen | RulebookScreen)
        self.press("escape" if wandering and self.random.random() < 0.8 else "enter")

    def wheel(self):
        self.driver.send(pygame.MOUSEMOTION, pos=self.pixel())
        self.driver.send(pygame.MOUSEWHEEL, y=self.random.choice((-9, -1, 0, 0.3, 1, 9)))

    def stray(self):
        """Half a gesture, typing, or something done to the window."""
        driver, kind = self.driver, self.random.randrange(5)
        if kind == 0:
            driver.app.resize(pygame.Surface(self.random.choice(SIZES), depth=32))
        elif kind == 1:
            driver.send(pygame.TEXTINPUT, text=self.random.choice(TEXTS))
        elif kind == 2:
            driver.send(pygame.MOUSEMOTION, pos=self.on_table())
            if self.safe():
                driver.send(pygame.MOUSEBUTTONDOWN, pos=driver.app.controls.pixel, button=self.random.choice((1, 3)))
        elif kind == 3:
            driver.send(pygame.MOUSEBUTTONUP, pos=(-40, 9000), button=self.random.randrange(1, 8))
        else:
            driver.send(pygame.WINDOWFOCUSLOST)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--inputs", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    seen = Counter()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(SDL_VIDEODRIVER="dummy", INCHFIELD_HOME=folder, INCHFIELD_COMPILE="on-demand")
        os.chdir(folder)
        sources = [None, YARD, *(entry.path for entry in catalogue())]
        for seed in range(arguments.seed, arguments.seed + -(-arguments.inputs // 400)):
            source = sources[seed % len(sources)]
            print(f"--seed {seed} --inputs 400: {source.stem if source else 'the start screen'}", flush=True)
            seen += Monkey(seed, source).play(400)
        os.chdir(Path(folder).parent)
    print(f"{seen.total():,} inputs with no crash:", ", ".join(f"{n:,} {name}" for name, n in seen.most_common()))


if __name__ == "__main__":
    main()
