"""The menu in a battle: who commands, saving, conceding and leaving."""

from functools import partial
from pathlib import Path

from pygame import FRect

from game.core.orders import CONCEDE, Order
from game.paint.lettering import flowed
from game.play.match import HAND_OVER
from game.record import library
from game.record.format import SUFFIX
from game.ui.app import App
from game.ui.battle.progress import Progress
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.dialogs import Dialog, Message
from game.ui.kit.file_dialog import FileDialog
from game.ui.kit.inputs import Action
from game.ui.kit.widgets import button, columns
from game.ui.menus.choices import choose_player
from game.ui.menus.preferences import Preferences

_CONCEDING = "Concede", "The battle ends, with victory to {enemy}."
_RETREATING = (
    "Retreat",
    "The battle is lost, but you get away in good order, and your fallen fare better than in a rout. "
    "Those who are in contact may be cut down as they go.",
)


class BattleMenu(Dialog):
    def __init__(self, app: App, progress: Progress, leave: Action, in_campaign: bool) -> None:
        super().__init__(app)
        self._progress, self._leave = progress, leave
        self._scenario = progress.match_worker.recorder.record.scenario
        self._conceding = _RETREATING if in_campaign else _CONCEDING
        self._players = list(progress.position.players)

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, self._scenario.title, 520, 290)
        y = room.y
        for side in (0, 1) if self._progress.position.decision else ():
            name = self._scenario.sides[side].name
            canvas.text(name, (room.x, y + 16), theme.BOLD, canvas.side_text(side), "midleft", 130)
            cell = FRect(room.x + 136, y, room.width - 136, 32)
            choose_player(canvas, cell, side, self._players[side], partial(self._pass, side))
            y += 38
        question = self._progress.question
        concede = (
            partial(self._concede, question.side)
            if question and any(verb.name == CONCEDE.name for verb in question.verbs)
            else None
        )
        rows: list[list[tuple[str, Action | None]]] = [
            [("Briefing", self._briefing), ("Settings", lambda: self.app.push(Preferences(self.app)))],
            [("Save as…", partial(save_as, self.app, self._progress)), (self._conceding[0], concede)],
        ]
        for n, row in enumerate(rows):
            cells = columns(FRect(room.x, room.y + 92 + 42 * n, room.width, 36), 2)
            for cell, (label, action) in zip(cells, row, strict=True):
                button(canvas, cell, label, action)
        trouble = self._progress.position.trouble
        note = trouble or "The battle is saved after every order. Continue, on the start screen, takes it up again."
        canvas.paragraph(note[:240], (room.x, room.y + 184), room.width, colour=theme.BAD if trouble else theme.MUTED)
        leave = partial(self.then, self._leave)
        self.answers(canvas, room, [("Quit", self.app.quit), ("Leave the battle", leave), ("Play on", self.close)])

    def _pass(self, side: int, player: str) -> None:
        self._players[side], self._progress.paused = player, False
        self._progress.request(Order(HAND_OVER, options={"side": side, "player": player}))

    def _briefing(self) -> None:
        self.app.push(Message(self.app, "Briefing", flowed(self._scenario.briefing) or "This scenario has none."))

    def _concede(self, side: int) -> None:
        """It names the side, since behind the curtain that is not the one whose player has just had the screen."""
        give_up = partial(self.then, partial(self._progress.give, ((Order(CONCEDE.name),),), True))
        word, cost = self._conceding
        name, enemy = (self._scenario.sides[each].name for each in (side, 1 - side))
        self.app.push(
            Message(
                self.app, f"{name}: {word.lower()}?", cost.format(enemy=enemy), ((word, give_up), ("Fight on", None))
            )
        )


def save_as(app: App, progress: Progress) -> None:
    """Ask for a name, and write a copy of the battle so far."""
    recorder = progress.match_worker.recorder

    def save(path: Path) -> None:
        app.worker.run(partial(recorder.save_as, path, True), lambda _: app.notify(f"Saved as {path.name}"))

    app.push(FileDialog(app, "Save as", library.folder(), (SUFFIX,), save, save=f"{recorder.path.stem}-copy"))
