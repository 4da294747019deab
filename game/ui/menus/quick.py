"""Quick Battle: choose the rules, the size and a seed, and have a battle drawn."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from pygame import FRect

from game.armies.army import Army
from game.armies.bringing import Bringing, Surprise
from game.core.seeds import chosen_seed
from game.lab.quick.battle import SIZES, saved_quick_battle
from game.ui.app import App
from game.ui.armies.barracks import ask_army, label_of
from game.ui.armies.builder import listed_rulesets
from game.ui.background import answer
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.dialogs import Ask, Dialog
from game.ui.kit.widgets import button, choice, columns
from game.ui.menus.choices import read_seed

_ABOUT = "Draws a map, two armies and an objective, and evens the armies out by fighting it. A seed draws it again."
_SECRETS = {
    "fog": ("Fog of war", "Each side knows only what its figures have seen."),
    "temper": ("A secret temper", "The computer is steady, cautious, rash or cunning. The result tells which."),
}


class QuickBattleDialog(Dialog):
    """`drawn` is given the new scenario's file, and `field` its ruleset and the armies that are brought to it."""

    def __init__(
        self, app: App, drawn: Callable[[Path], object], field: Callable[[str, tuple[Bringing, ...]], object]
    ) -> None:
        super().__init__(app)
        self._drawn, self._field = drawn, field
        self._rulesets = listed_rulesets(app)
        self._armies: dict[str, tuple[Bringing, ...]] = {}
        self._chosen = {"Rules": next(iter(self._rulesets), ""), "Size": "medium"}
        self._secrets: set[str] = set()
        self._seed = chosen_seed()
        self._waiting = ""
        self._coming: Future[Path] | None = None

    def update(self, seconds: float) -> bool:
        if self._coming is None or not self._coming.done():
            return False
        coming, self._coming, self._waiting = self._coming, None, ""
        try:
            self.then(partial(self._drawn, answer(coming)))
            self._field(self._chosen["Rules"], self._brought())
        except Exception as error:
            self.app.report(error)
        return True

    def closed(self) -> None:
        if self._waiting:  # or the next battle would queue behind a draw that nobody wants
            self.app.worker.run(self.app.background.close, lambda _: None)

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, "Quick Battle", 600, 310)
        if self._waiting:
            canvas.paragraph(self._waiting, (room.x, room.y + 50), room.width, theme.READING)
            self.answers(canvas, room, [("Cancel", self.close), ("Drawing…", None)])
            return
        about = _ABOUT if self._rulesets else "None of these rules has an army list."
        canvas.paragraph(about, room.topleft, room.width, colour=theme.MUTED)
        rows = [FRect(room.x + 70, room.y + 52 + 40 * n, room.width - 70, 34) for n in range(5)]
        for row, name in zip(rows, ("Rules", "Size", "Armies", "Secrets", "Seed"), strict=True):
            canvas.text(name, (room.x, row.centery), theme.BOLD, anchor="midleft")
        for row, name, options in ((rows[0], "Rules", self._rulesets), (rows[1], "Size", list(SIZES))):
            if options:
                choice(canvas, row, name.lower(), options, self._chosen[name], partial(self._chosen.__setitem__, name))
        for side, cell in enumerate(columns(rows[2], 2, 4) if self._rulesets else ()):
            army, own = self._brought()[side], ("Yours: drawn…", "Theirs: drawn…")[side]
            ask = partial(
                ask_army, self.app, "Bring an army", self._chosen["Rules"], partial(self._bring, side), "A drawn army"
            )
            button(canvas, cell, label_of(army, own), ask, on=bool(army), name=f"quick army {side}")
        for cell, (name, (label, tip)) in zip(columns(rows[3], 2, 4), _SECRETS.items(), strict=True):
            switch = partial(self._secrets.symmetric_difference_update, {name}) if self._offers(name) else None
            button(canvas, cell, label, switch, on=self._wants(name), tip=tip, name=f"quick {name}")
        button(canvas, FRect(rows[4].topleft, (174, 34)), str(self._seed), self._ask_seed, name="quick seed")
        self.answers(canvas, room, [("Cancel", self.close), ("Draw", self._draw_battle if self._rulesets else None)])

    def _offers(self, secret: str) -> bool:
        ruleset = self.app.registry.get(self._chosen["Rules"])
        return ruleset is not None and (secret != "fog" or any(key.name == secret for key in ruleset.switches()))

    def _wants(self, secret: str) -> bool:
        return secret in self._secrets and self._offers(secret)

    def _brought(self) -> tuple[Bringing, ...]:
        return self._armies.get(self._chosen["Rules"], (None, None))

    def _bring(self, side: int, army: Bringing) -> None:
        """A drawn army is a match only for the one that it was drawn with, so a kept one meets a surprise."""
        other = self._brought()[1 - side] or (Surprise() if isinstance(army, Army) else None)
        self._armies[self._chosen["Rules"]] = (other, army) if side else (army, other)

    def _ask_seed(self) -> None:
        def accept(typed: str) -> None:
            self._seed = read_seed(typed)

        self.app.push(Ask(self.app, "Seed", str(self._seed), accept, "The same seed draws the same battle."))

    def _draw_battle(self) -> None:
        app, ruleset = self.app, self._chosen["Rules"]
        job = partial(
            saved_quick_battle, app.registry, ruleset, self._seed, self._chosen["Size"], *map(self._wants, _SECRETS)
        )
        self._waiting = "Drawing a battle, and fighting it to see that it is fair…"

        def sent(started: tuple[bool, Future[Path]]) -> None:
            ready, self._coming = started
            if not ready:
                self._waiting += "\n\nThe rules must be compiled first. That happens once, and may take a minute."

        app.worker.run(lambda: (app.registry[ruleset].prepare(wait=False), app.background.run(job)), sent)
