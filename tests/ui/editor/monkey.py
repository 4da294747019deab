"""Random input over the editor: `python -m tests.ui.editor.monkey [--runs 20] [--seed 1]`."""

import argparse
import os
import tempfile
import tomllib
from collections import Counter

from game.files.catalogue import catalogue
from game.ui.editor.screen import EditorScreen, open_editor
from tests.ui.monkey import Monkey

TYPED = ("3", "12, 9", "5 5 9 9", "Mill", "0", "-4", "1e999", '"""', "\\", "40", "[x]\n", "龍")


class EditingMonkey(Monkey):
    def __init__(self, seed, path=None):
        super().__init__(seed)
        self.driver.app.stack.clear()
        self.path = path
        open_editor(self.driver.app, path)

    def safe(self):
        app = self.driver.app
        app.frame(0.0)  # so that it judges the button that the click will meet
        return super().safe() and not any(spot.name == "Close" for spot in app.controls.under(app.canvas))

    def press(self, name, mod=0):
        if name != "escape" or len(self.driver.app.stack) > 1:
            super().press(name, mod)

    def click(self):
        super().click()
        if self.driver.app.canvas.typing and self.random.random() < 0.7:
            self.driver.type(self.random.choice(TYPED))

    def enter(self):
        """Come back to the editor, and see that its draft is still TOML."""
        app = self.driver.app
        self.driver.settle()
        if not any(isinstance(screen, EditorScreen) for screen in app.stack):
            open_editor(app, self.path)
        elif isinstance(app.stack[-1], EditorScreen):
            tomllib.loads(app.stack[-1].state.draft.text)
            self.press("enter")
        else:
            app.stack[-1].close()

    def on_table(self):
        screen = self.driver.screen
        if isinstance(screen, EditorScreen) and (viewport := screen.table.viewport):
            pieces = [piece for troop in screen.state.layout.troops.values() for piece in troop.pieces]
            if pieces and self.random.random() < 0.5:
                piece = self.random.choice(pieces)
                return self.driver.place(viewport.units((piece.x, piece.y)))
        return self.pixel()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    arguments, seen, start = parser.parse_args(), Counter(), os.getcwd()  # noqa: PTH109
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(SDL_VIDEODRIVER="dummy", INCHFIELD_HOME=folder, INCHFIELD_COMPILE="never")
        os.chdir(folder)
        paths = [None, *(entry.path for entry in catalogue())]
        for seed in range(arguments.seed, arguments.seed + arguments.runs):
            path = paths[seed % len(paths)]
            print(f"--seed {seed} --runs 1: {path.stem if path else 'a new scenario'}", flush=True)
            seen += EditingMonkey(seed, path).play(300)
        os.chdir(start)
    print(f"{seen.total():,} inputs with no crash:", ", ".join(f"{n:,} {name}" for name, n in seen.most_common()))


if __name__ == "__main__":
    main()
