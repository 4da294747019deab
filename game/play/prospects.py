"""What might come of a battle, and what else might have come of a turn, by fighting them with imagined dice."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from game.core.battle import Battle
from game.core.faults import Refusal
from game.core.orders import Decision, Order
from game.play.general import CAPTAIN
from game.play.match import HAND_OVER, REDO, UNDO, Step


def as_onlooker(battle: Battle, side: int | None = None) -> Battle:
    """A copy with imagined dice and neither side's orders, so that nothing worked out from it can betray them.

    Under fog it holds only what `side` knows; with no side, nothing is hidden.
    """
    if battle.scenario.foggy and side is None:
        return battle.copy(0)
    first = side if battle.scenario.foggy and side else 0
    return battle.seen_by(first).seen_by(1 - first)


def winners(battle: Battle, trials: range) -> list[int | None]:
    """Who wins each play-out if captains take over both sides. None is a draw."""
    battle.prepare(wait=True)
    found = []
    for trial in trials:
        copy = battle.copy(trial)
        copy.play_out((CAPTAIN, CAPTAIN))
        outcome = copy.outcome()
        found.append(outcome.winner if outcome else None)
    return found


@dataclass(frozen=True)
class Answer:
    """Orders, and the question that they were given to."""

    question: tuple[int, str, int | None]
    orders: tuple[Order, ...]


@dataclass(frozen=True, eq=False)
class Fought:
    """A turn that is over."""

    battle: Battle
    """As it stood before the first dice."""
    answers: tuple[Answer, ...]
    swing: float
    """The share of its strength that the second side lost, less the share that the first did."""


class Diary:
    """Keeps the last turn in which dice were rolled, so that it can be fought again."""

    def __init__(self) -> None:
        self.last: Fought | None = None
        """None unless the very last turn had dice."""
        self._first: Battle | None = None
        self._answers: list[Answer] = []
        self._undone: list[Answer] = []

    def note(self, before: Battle, step: Step, after: Battle) -> None:
        """A match's step, with the battle on each side of it. Neither may change afterwards."""
        verb, decision = step.orders[0].verb, before.decision()
        if self._first is None and any(event.dice for event in step.events):
            self._first = before
        if self._first is not None and decision:
            if verb == UNDO:
                self._undone.append(self._answers.pop())
            elif verb == REDO:
                self._answers.append(self._undone.pop())
            elif verb != HAND_OVER:
                self._answers.append(Answer(_question(decision), step.orders))
        if after.turn != before.turn or after.outcome():
            first, answers = self._first, tuple(self._answers)
            self.last = None if first is None else Fought(first, answers, _swing(first, after))
            self._first, self._answers, self._undone = None, [], []


def swings(battle: Battle, answers: Sequence[Answer], trials: range) -> list[float]:
    """A `Fought` turn's swing with other dice. Where those raise a question that nobody met, the captain answers."""
    battle.prepare(wait=False)
    return [_swing(battle, _again(battle.copy(trial), list(answers))) for trial in trials]


def _again(battle: Battle, answers: list[Answer]) -> Battle:
    turn = battle.turn
    while battle.turn == turn and (decision := battle.decision()):
        given = next((answer for answer in answers if answer.question == _question(decision)), None)
        if given is None:
            for order in battle.advise(CAPTAIN):
                battle.apply(order)
            continue
        answers.remove(given)
        for order in given.orders:
            # With other dice, its squad or its target may be gone.
            with suppress(Refusal):
                battle.apply(order)
    return battle


def _question(decision: Decision) -> tuple[int, str, int | None]:
    return decision.side, decision.kind, decision.squad


def _swing(before: Battle, after: Battle) -> float:
    was, now = before.strength(), after.strength()
    # Rounded, so that equal losses are equal however they were summed.
    return round((was[1] - now[1]) - (was[0] - now[0]), 9)
