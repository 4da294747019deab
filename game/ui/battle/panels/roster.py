"""The left column: both armies' cards, and the verbs for the selection."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from pygame import FRect

from game.core.orders import DONE, Verb
from game.core.scenario import Scenario
from game.core.view import Card
from game.ui.battle.ordering import plans
from game.ui.battle.ordering.command import Command
from game.ui.battle.ordering.plans import Aim
from game.ui.battle.panels.cards import Face, Size, reading
from game.ui.battle.panels.prompts import labelled
from game.ui.battle.progress import Progress
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.inputs import LEFT, RIGHT, Pointer
from game.ui.kit.scroll import GUTTER, Scroll
from game.ui.kit.widgets import button

_ROW, _HEADING, _GAP = 31, 20, 3
_SHRINKING: tuple[tuple[bool, Size], ...] = ((True, "whole"), (False, "whole"), (False, "short"))
"""Whether the player's cards show their arms, and their size."""
_MOST_MEASURED = 60  # cards, which no window could show at once
_STEADY = 10
_UMPIRE_HINTS = ("Click or box any figures.", "Drag one to move it.", "The record marks each edit.")


class Roster:
    def __init__(self, scenario: Scenario, progress: Progress, command: Command) -> None:
        self._scenario, self._progress, self._command = scenario, progress, command
        self._scrolls = Scroll("cards"), Scroll("enemy cards")
        self._revealed: list[int] = []
        self._rows = self._hints = self._shrunk = 0

    def draw(self, canvas: Canvas, box: FRect) -> None:
        verbs, remedies = self._verbs(), self._command.remedies
        # The block never shrinks, so that the cards do not jump about under the mouse.
        self._rows = max(self._rows, (len(verbs) + 1) // 2)
        hints = _UMPIRE_HINTS if self._command.umpire else _hints(verbs)
        room, first = box.height - self._rows * _ROW - 12, self._progress.position.side or 0
        # So that every card is in sight, the hints give way, and then the cards shrink. They never grow again.
        while True:
            own, other = (self._height(canvas, side, box.width) for side in (first, 1 - first))
            if own + other <= room or self._shrunk == len(_SHRINKING) - 1:
                break
            self._shrunk += 1
        self._hints = max(self._hints, len(hints))
        if room - own - other < self._hints * 16:
            hints, self._hints = (), 0
        room -= self._hints * 16
        top = box.y + room + 8
        # Where they still overflow, each side scrolls by itself, so that neither pushes the other out of sight.
        upper = min(own, max(room - other, 0.6 * room))
        for scroll, side, y, height in zip(
            self._scrolls, (first, 1 - first), (0, upper), (upper, room - upper), strict=True
        ):
            self._army(canvas, FRect(box.x, box.y + y, box.width, height), side, scroll)
        self._revealed = list(self._command.draft.squads)
        for n, verb in enumerate(verbs):
            cell = FRect(box.x + n % 2 * (box.width + 4) / 2, top + n // 2 * _ROW, (box.width - 4) / 2, _ROW - 4)
            self._verb(canvas, cell, verb, verb in remedies)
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

    def _verb(self, canvas: Canvas, cell: FRect, verb: Verb, urged: bool) -> None:
        command = self._command
        take = partial(command.take, verb)
        action = take if plans.takers(verb, command.draft.squads) else None
        on, name, type_ = verb == command.draft.verb, f"verb {verb.name}", theme.SMALL_BOLD
        if button(canvas, cell, labelled(verb), action, tip=verb.help, on=on, primary=urged, name=name, type_=type_):
            command.considered = verb
        canvas.key(verb.key.lower(), take)

    def _sized(self, canvas: Canvas, side: int, width: float) -> Iterator[tuple[Card, Face]]:
        """A side's cards, each with as much of it as is shown."""
        viewer, (arms, size) = self._progress.position.side, _SHRINKING[self._shrunk]
        if side != viewer and (viewer is not None or size == "short"):
            size = "line"
        for card in self._progress.view.cards:
            if card.side == side:
                shown = card if arms else replace(card, summary="")
                yield card, Face(canvas, shown, width, size, self._progress.view.turn)

    def _height(self, canvas: Canvas, side: int, width: float) -> float:
        # A scroll bar narrows the cards, and may make them taller: it must not be the cause of its own need.
        cards = islice(self._sized(canvas, side, width - GUTTER), _MOST_MEASURED)
        return _HEADING + sum(face.height + _GAP for _, face in cards) + 4

    def _army(self, canvas: Canvas, box: FRect, side: int, scroll: Scroll) -> None:
        position = self._progress.position
        mine = side == position.side
        who = "you" if mine and not position.hot_seat else position.players[side]
        who = "your orders" if mine and self._progress.question else who
        heading = f"{self._scenario.sides[side].name.upper()} · {who}"
        canvas.text(heading, (box.x + 4, box.y), theme.SMALL_BOLD, canvas.side_text(side), width=box.width - 4)
        cards = FRect(box.x, box.y + _HEADING, box.width, box.height - _HEADING - 4)
        scroll.draw(canvas, cards, partial(self._cards, canvas, side, scroll))

    def _cards(self, canvas: Canvas, side: int, scroll: Scroll, box: FRect) -> float:
        selected, mine, y = self._command.draft.squads, side == self._progress.position.side, box.y
        for n, (card, face) in enumerate(self._sized(canvas, side, box.width)):
            height = face.height
            if selected != self._revealed and selected[-1:] == [card.squad]:
                scroll.reveal(y - box.y, y - box.y + height)
                canvas.stale = True
            cell = FRect(box.x, y, box.width, height)
            if canvas.shows(cell):
                self._card(canvas, cell, card, face, str((n + 1) % 10) if mine and n < 10 else "")
            y += height + _GAP
        return y - _GAP

    def _card(self, canvas: Canvas, cell: FRect, card: Card, face: Face, key: str) -> None:
        command = self._command
        readings = " · ".join(f"{gauge.label} {reading(gauge)}" for gauge in card.gauges if card.count)
        tip = "\n".join(filter(None, (card.name, card.summary, card.order, readings, *card.notes[: not card.count])))
        over = canvas.spot(f"card {card.squad}", cell, tip=tip, pointer=partial(self._hear, card))
        edge = theme.MUTED if card.squad == command.inspected else None
        edge = theme.GOLD if card.squad in command.draft.squads else edge
        face.draw(canvas, cell, key, edge, over)

    def _hear(self, card: Card, pointer: Pointer) -> None:
        """A card stands for its squad: it can be selected, and aimed at."""
        command = self._command
        if pointer.kind != "press":
            return
        pieces = self._progress.position.squads.get(card.squad)
        if pieces and (pointer.button == RIGHT or (command.draft.verb and command.draft.verb.aims)):
            command.point(Aim((pieces[0].x, pieces[0].y), pieces[0], adds=pointer.shift))
        elif pointer.button == LEFT:
            command.choose_card(card.squad, pointer.shift or pointer.ctrl)


def _hints(verbs: list[Verb]) -> tuple[str, ...]:
    hints = {
        "Right-drag: place and face": any(verb.path and verb.facing for verb in verbs),
        "Shift: add a waypoint": any(verb.path > 1 for verb in verbs),
        "Ctrl+click: one figure": any(verb.pieces or "figure" in verb.aims for verb in verbs),
    }
    return tuple(hint for hint, applies in hints.items() if applies)
