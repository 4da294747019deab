"""How the battle ended."""

from collections import Counter
from functools import partial

from pygame import FRect

from game.core.outcome import Result
from game.core.words.deeds import deeds, secret_tempers
from game.ui.app import App
from game.ui.battle.panels.odds import draw_luck
from game.ui.battle.progress import Progress
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.dialogs import Dialog
from game.ui.kit.inputs import Action
from game.ui.kit.scroll import Scroll
from game.ui.kit.widgets import bar, columns

_ROW = 23


class ResultScreen(Dialog):
    """The winner, each squad's fate, the battle's last headlines, and the luck."""

    def __init__(self, app: App, progress: Progress, result: Result, exits: list[tuple[str, Action]]) -> None:
        super().__init__(app)
        self._progress, self._result, self._exits = progress, result, exits
        self._record = progress.match_worker.recorder.record
        self._scroll = Scroll("result")
        verdict = result.outcome.describe(self._record.scenario)
        self._last_words = [line for line in progress.chronicle.latest_headlines if line != verdict][-8:]
        self._last_words += secret_tempers(self._record.scenario, self._record.seed, self._record.opening.players)
        self._deeds = deeds(result, self._record.scenario)
        app.speaker.play("horn" if result.outcome.winner is None else "fanfare")

    def draw(self, canvas: Canvas) -> None:
        scenario, outcome = self._record.scenario, self._result.outcome
        last = sum(len(canvas.wrap(line, 810)) for line in self._last_words)
        last += max(sum(deed.side == side for deed in self._deeds) for side in range(2))
        height = min(440, 74 + _ROW * max(len(side.squads) for side in scenario.sides) + last * theme.BODY.line)
        room = self.frame(canvas, scenario.title, 820, height + 236)
        verdict = "A draw" if outcome.winner is None else f"Victory to {scenario.sides[outcome.winner].name}"
        canvas.text(verdict, room.midtop, theme.BANNER, canvas.side_text(outcome.winner), "midtop", room.width)
        why = outcome.describe(scenario) + " An umpire took a hand." * self._record.umpired
        canvas.text(why, (room.centerx, room.y + 56), theme.READING, anchor="midtop", width=room.width)
        self._scroll.draw(canvas, FRect(room.x, room.y + 100, room.width, height), partial(self._armies, canvas))
        draw_luck(canvas, scenario, self._progress.chronicle.luck, FRect(room.x, room.bottom - 112, room.width, 0))
        canvas.text(f"Seed {self._record.seed}", (room.right, room.bottom - 112), colour=theme.MUTED, anchor="topright")
        exits = [(label, partial(self.then, action)) for label, action in self._exits]
        # Enter may have been pressed once too often, so it must lead nowhere that cannot be come back from.
        self.answers(canvas, room, [*exits, ("See the table", self.close)])

    def _armies(self, canvas: Canvas, box: FRect) -> float:
        y = max(self._army(canvas, cell, side) for side, cell in enumerate(columns(box, 2, 36))) + 12
        for line in self._last_words:
            y = canvas.paragraph(line, (box.x, y), box.width, colour=theme.GOLD)
        return y

    def _army(self, canvas: Canvas, box: FRect, side: int) -> float:
        scenario, result = self._record.scenario, self._result
        fled = Counter(fate.squad for fate in result.fates if fate.status == "fled")
        left, kills = box.right - (110 if fled else 60), box.right
        name = f"{scenario.sides[side].name} · {result.strength[side]:.0%} of its strength"
        canvas.text(name, box.topleft, theme.HEADING, canvas.side_text(side), width=box.width)
        bar(canvas, FRect(box.x, box.y + 26, box.width, 7), result.strength[side], canvas.side_text(side))
        for label, x in (("left", left), *[("fled", kills - 60)] * bool(fled), ("felled", kills)):
            canvas.text(label, (x, box.y + 39), theme.SMALL, theme.MUTED, "topright")
        y = box.y + 58
        for number, (owner, squad) in enumerate(scenario.squads()):
            if owner == side:
                alive = result.squad_survivors[number]
                colour = theme.TEXT if alive else theme.MUTED
                canvas.text(squad.name, (box.x, y), colour=colour, width=left - box.x - 110)
                canvas.text(f"{alive:,} of {squad.count:,}", (left, y), colour=colour, anchor="topright")
                canvas.text(f"{result.squad_kills[number]:,}", (kills, y), colour=colour, anchor="topright")
                if fled[number]:
                    canvas.text(f"{fled[number]:,}", (kills - 60, y), colour=colour, anchor="topright")
                y += _ROW
        for deed in (deed for deed in self._deeds if deed.side == side):
            y = canvas.paragraph(deed.text, (box.x, y + 2), box.width, theme.SMALL, canvas.side_text(side))
        return y
