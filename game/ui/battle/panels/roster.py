"""The left column: both armies' cards, and the verbs for the selection."""

from dataclasses import replace
from functools import partial

from pygame import FRect

from game.core.orders import DONE, Verb
from game.core.scenario import Scenario
from game.core.view import Card
from game.ui.battle.ordering import plans
from game.ui.battle.ordering.command import Command
from game.ui.battle.ordering.plans import Aim
from game.ui.battle.panels.cards import card_height, draw_card
from game.ui.battle.progress import Progress
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.inputs import LEFT, RIGHT, Pointer
from game.ui.kit.scroll import Scroll
from game.ui.kit.widgets import button

_ROW = 31
_STEADY = 10
_UMPIRE_HINTS = ("Click or box any figures.", "Drag one to move it.", "The record marks each edit.")


class Roster:
    def __init__(self, scenario: Scenario, progress: Progress, command: Command) -> None:
        self._scenario, self._progress, self._command = scenario, progress, command
        self._scroll = Scroll("cards")
        self._revealed: list[int] = []
        self._rows = self._hints = 0
        self._terse = False

    def draw(self, canvas: Canvas, box: FRect) -> None:
        verbs = self._verbs()
        # The block never shrinks, so that the cards do not jump about under the mouse.
        self._rows = max(self._rows, (len(verbs) + 1) // 2)
        hints = _UMPIRE_HINTS if self._command.umpire else _hints(verbs)
        # So that all of the player's cards are in sight, the hints give way, and then the cards' arms.
        own = self._command.own_cards()
        spare = box.height - self._rows * _ROW - 34 - sum(card_height(canvas, c, box.width) + 5 for c in own[:12])
        self._terse |= spare < 0
        hints = hints if spare > 50 or (self._terse and len(own) < 7) else ()
        self._hints = max(self._hints, len(hints)) if hints or not verbs else 0
        top = box.bottom - self._rows * _ROW - self._hints * 16 - 4
        self._scroll.draw(canvas, FRect(box.topleft, (box.width, top - box.y - 8)), partial(self._cards, canvas))
        for n, verb in enumerate(verbs):
            cell = FRect(box.x + n % 2 * (box.width + 4) / 2, top + n // 2 * _ROW, (box.width - 4) / 2, _ROW - 4)
            self._verb(canvas, cell, verb)
        for n, hint in enumerate(hints):
            canvas.text(hint, (box.x + 4, top + self._rows * _ROW + 2 + n * 16), theme.SMALL, theme.MUTED)
        for n, card in enumerate(self._command.own_cards()[:10]):
            canvas.key(str((n + 1) % 10), partial(self._command.choose_card, card.squad))
            canvas.key(f"shift+{(n + 1) % 10}", partial(self._command.choose_card, card.squad, True))

    def _verbs(self) -> list[Verb]:
        """A few keep their places, greyed if they cannot be given. Of many, only those that can are shown."""
        question, command = self._progress.question, self._command
        if question is None:
            return []
        # A plain question's answers have a panel of their own, and `done` has the big button.
        plain = plans.is_plain_question(question)
        verbs = [verb for verb in command.verbs if verb.name != DONE and not (plain and verb.ends)]
        if len(verbs) <= _STEADY or not command.draft.squads:
            return verbs
        return [verb for verb in verbs if plans.takers(verb, command.draft.squads)]

    def _verb(self, canvas: Canvas, cell: FRect, verb: Verb) -> None:
        command = self._command
        take = partial(command.take, verb)
        action = take if plans.takers(verb, command.draft.squads) else None
        label = f"{verb.label} ({verb.key.upper()})" if verb.key else verb.label
        on = verb == command.draft.verb
        if button(canvas, cell, label, action, tip=verb.help, on=on, name=f"verb {verb.name}", type_=theme.SMALL_BOLD):
            command.considered = verb
        canvas.key(verb.key.lower(), take)

    def _cards(self, canvas: Canvas, box: FRect) -> float:
        position, command, y = self._progress.position, self._command, box.y
        first = position.side or 0
        for side in (first, 1 - first):
            mine = side == position.side
            who = "your orders" if mine and self._progress.question else "you" if mine else position.players[side]
            heading = f"{self._scenario.sides[side].name.upper()} · {who}"
            # With none of its cards in sight, it would seem to be the heading of the verbs below.
            if canvas.shows(FRect(box.x, y + 44, box.width, 1)):
                canvas.text(heading, (box.x + 4, y), theme.SMALL_BOLD, theme.side_text(side), width=box.width - 4)
            y += 21
            for n, card in enumerate(card for card in self._progress.view.cards if card.side == side):
                shown = replace(card, summary="") if self._terse else card
                height = card_height(canvas, shown, box.width, brief=not mine and position.side is not None)
                if command.draft.squads != self._revealed and command.draft.squads[-1:] == [card.squad]:
                    self._scroll.reveal(y - box.y - 21, y - box.y + height)
                    canvas.stale = True
                cell = FRect(box.x, y, box.width, height)
                if canvas.shows(cell):
                    self._card(canvas, cell, card, shown, str((n + 1) % 10) if mine and n < 10 else "")
                y += height + 5
            y += 8
        self._revealed = list(command.draft.squads)
        return y - 13

    def _card(self, canvas: Canvas, cell: FRect, card: Card, shown: Card, number: str) -> None:
        command = self._command
        tip = "\n".join(line for line in (card.name, card.summary, card.order, *card.notes[: not card.count]) if line)
        over = canvas.spot(f"card {card.squad}", cell, tip=tip, pointer=partial(self._hear, card))
        edge = theme.MUTED if card.squad == command.inspected else None
        draw_card(canvas, cell, shown, number, theme.GOLD if card.squad in command.draft.squads else edge, over)

    def _hear(self, card: Card, pointer: Pointer) -> None:
        """A card stands for its squad: it can be selected, and aimed at."""
        command = self._command
        if pointer.kind != "press":
            return
        pieces = self._progress.position.squads.get(card.squad)
        if pieces and (pointer.button == RIGHT or (command.draft.verb and command.draft.verb.aims)):
            command.point(Aim((pieces[0].x, pieces[0].y), pieces[0]))
        elif pointer.button == LEFT:
            command.choose_card(card.squad, pointer.shift or pointer.ctrl)


def _hints(verbs: list[Verb]) -> tuple[str, ...]:
    hints = {
        "Right-drag: place and face": any(verb.path and verb.facing for verb in verbs),
        "Shift: add a waypoint": any(verb.path > 1 for verb in verbs),
        "Ctrl+click: one figure": any(verb.pieces or "figure" in verb.aims for verb in verbs),
    }
    return tuple(hint for hint, applies in hints.items() if applies)
