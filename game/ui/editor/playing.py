"""Trying a draft out, saved or not."""

from functools import partial

from pygame import FRect

from game.files.scenario import validate
from game.ui.battle.opening import new_battle
from game.ui.editor.editor_state import EditorState
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.dialogs import Dialog
from game.ui.menus.choices import choose_player


class PlayDialog(Dialog):
    """Asks who commands each side, and notes it in `players`. The editor waits beneath the battle."""

    def __init__(self, state: EditorState, players: list[str]) -> None:
        super().__init__(state.app)
        self._state, self._players = state, players

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, "Who commands?", 480, 196)
        for side in range(2):
            y = room.y + 72 * side
            canvas.text(self._state.side_name(side), (room.x, y), theme.HEADING, canvas.side_text(side), width=room.w)
            row, pick = FRect(room.x, y + 26, room.width, 34), partial(self._players.__setitem__, side)
            choose_player(canvas, row, side, self._players[side], pick)
        self.answers(canvas, room, [("Cancel", self.close), ("Begin", partial(self.then, self._begin))])

    def _begin(self) -> None:
        document, folder = self._state.draft.document, self._state.draft.folder
        new_battle(self.app, partial(validate, document, folder, self.app.registry), tuple(self._players))
