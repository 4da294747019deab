"""What the computer has to say to the player: its intents, its suggestions, and the chance to win."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import partial

from pygame import FRect

from game.core.orders import DONE, Decision, Order
from game.core.scenario import Scenario
from game.play.general import CAPTAIN, GENERAL
from game.play.players import COMPUTERS, HUMAN
from game.ui.app import App
from game.ui.back_room import answer
from game.ui.battle.advice.chance import Chance
from game.ui.battle.advice.verdict import TIMES, Verdict
from game.ui.battle.panels import prompts
from game.ui.battle.progress import Progress
from game.ui.battle.sitting import Position, Report
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.widgets import button

_MOST_LINES = 16
_LOOK_EVERY = 1.0  # seconds between looks at whether the rules are compiled
_WAITING = "The general is waiting for the rules to be compiled. That happens once, and may take a minute."

Lines = list[tuple[int, str]]
"""Each a side and a sentence."""


class Counsel:
    def __init__(self, app: App, scenario: Scenario, progress: Progress) -> None:
        self.chance = Chance(app, scenario)
        self.ready = False
        """Whether the rules can fight at full speed."""
        self.revision = 0
        """Rises whenever there is something new to draw."""
        self._app, self._progress, self._ruleset = app, progress, app.registry[scenario.ruleset]
        self._unlooked = _LOOK_EVERY
        self._intents: dict[int, dict[tuple[int, str], str]] = {}
        self._asked: int | None = None
        self._coming: Future[Sequence[Order]] | None = None
        self._suggested: tuple[str, Lines] | None = None
        self._adviser = GENERAL

    def update(self, seconds: float) -> bool:
        """Returns whether anything has changed."""
        try:
            changed = self._look(seconds) | self._take_suggestion()
            changed |= self.chance.update(self._progress.position, self.ready)
        except Exception as error:
            self._app.report(error)
            changed = True
        self.revision += changed
        return changed

    def arrived(self, earlier: Position, report: Report) -> None:
        step = report.step
        if report.position.serial != earlier.serial:
            self._asked = self._coming = self._suggested = None
        if earlier.decision is None or earlier.players[step.side] == HUMAN:
            return
        self._intents.pop(step.turn - 2, None)
        for order in step.orders:
            if order.intent and (name := _name(order, earlier.decision, earlier)):
                self._intents.setdefault(step.turn, {})[step.side, name] = order.intent

    def suggestions(self, canvas: Canvas) -> list[tuple[str, Callable[[FRect], float], str]]:
        """A panel for the right column, if there is anything to put in it."""
        if self._suggested is None or not self._progress.question:
            return []
        return [(self._suggested[0], partial(_lines, canvas, self._suggested[1]), "")]

    def intents(self, canvas: Canvas) -> list[tuple[str, Callable[[FRect], float], str]]:
        """Likewise. Only a turn that is over is told, since orders may be secret until then."""
        position = self._progress.position
        told = self._intents.get(position.view.turn - (position.result is None), {})
        lines = [(side, f"{name}: {intent}") for (side, name), intent in told.items()]
        return [("What the computer meant", partial(_lines, canvas, lines), "")] if lines else []

    def draw_buttons(self, canvas: Canvas, box: FRect) -> float:
        """From the left of a box. Returns the x after them."""
        progress, position = self._progress, self._progress.position
        first, second = FRect(box.topleft, (98, box.height)), FRect(box.x + 102, box.y, 134, box.height)
        suggest = self._suggest if progress.question and position.view.turn and self._asked is None else None
        label = "Suggest (F2)" if self._asked is None else "Thinking…"
        tip = "Have the computer give this side's orders. You can change them, or take them back."
        button(canvas, first, label, suggest, key="f2", tip=tip, name="suggest", type_=theme.SMALL_BOLD)
        refight = self._refight if position.fought and not progress.performance else None
        tip = f"Fight the last turn {TIMES} times with the same orders, and see where this result falls."
        button(canvas, second, "Me or the dice? (F3)", refight, key="f3", tip=tip, name="dice", type_=theme.SMALL_BOLD)
        return second.right

    def draw_waiting(self, canvas: Canvas, table: FRect) -> None:
        decision, players = self._progress.position.decision, self._progress.position.players
        if not self.ready and decision and players[decision.side] == GENERAL:
            prompts.plate(canvas, table, _WAITING)

    def _look(self, seconds: float) -> bool:
        self._unlooked += seconds
        if self.ready or self._unlooked < _LOOK_EVERY:
            return False
        self._unlooked, self.ready = 0.0, self._ruleset.prepare(wait=False)
        return self.ready

    def _refight(self) -> None:
        position = self._progress.position
        if position.fought:
            self._app.push(Verdict(self._app, position.fought, position.side or 0))

    def _suggest(self) -> None:
        """The general's orders; or, so that nobody waits for the compiler, the captain's."""
        position, room, question = self._progress.position, self._app.back_room, self._progress.question
        assert question
        self._asked, self._adviser = position.serial, GENERAL if self.ready else CAPTAIN
        player = COMPUTERS[self._adviser]

        def sent(coming: Future[Sequence[Order]]) -> None:
            self._coming = coming if self._asked == position.serial else self._coming

        self._app.worker.run(lambda: room.submit(player, room.pack(position.battle.seen_by(question.side))), sent)

    def _take_suggestion(self) -> bool:
        coming, question = self._coming, self._progress.question
        if coming is None or not coming.done() or question is None:
            return False
        self._asked = self._coming = None
        *orders, last = answer(coming)
        if last.verb == DONE:
            # Without their intents, which would pass in the record for a computer player's.
            self._progress.give(tuple((replace(order, intent=""),) for order in orders))
            note = (
                "These are given, and meant for this turn alone. Undo takes them back."
                if orders
                else "Carry on as you are."
            )
        else:
            orders, note = [*orders, last], "It could not be taken back, so it is yours to give."
        position = self._progress.position
        lines = [(question.side, _describe(order, question, position, last.verb == DONE)) for order in orders]
        self._suggested = (f"The {self._adviser} suggests", [*lines[: _MOST_LINES - 1], (-1, note)])
        return True


def _name(order: Order, decision: Decision, position: Position) -> str:
    squad = decision.squad if order.squad is None else order.squad
    return position.cards[squad].name if squad is not None and squad in position.cards else ""


def _describe(order: Order, decision: Decision, position: Position, given: bool) -> str:
    """An order in a line: who, what and why. Once it is given, the squad's card says what."""
    label = next((verb.label for verb in decision.verbs if verb.name == order.verb), order.verb)
    mark = position.cards.get(order.target.squad) if order.target and order.target.squad is not None else None
    words = [f"{label} {mark.name}" if mark else label, *(f"{key} {value}" for key, value in order.options.items())]
    words += [f'to {x:.0f}" by {y:.0f}"' for x, y in order.path[-1:]]
    what = "" if given and order.intent else ", ".join(words)
    return ": ".join(filter(None, (_name(order, decision, position), what, order.intent)))


def _lines(canvas: Canvas, lines: Lines, box: FRect) -> float:
    y = box.y
    more = [(-1, f"and {len(lines) - _MOST_LINES:,} more")] * (len(lines) > _MOST_LINES)
    for side, text in (*lines[:_MOST_LINES], *more):
        colour = theme.MUTED if side < 0 else theme.side_text(side)
        y = canvas.paragraph(text, (box.x, y), box.width, theme.SMALL, colour) + 2
    return y
