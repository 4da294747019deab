"""Orders that the computer suggests, thought out in the background."""

from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import replace

from game.core.orders import DONE, Decision, Order
from game.core.words.summary import Line
from game.play.players import COMPUTERS
from game.ui.app import App
from game.ui.background import answer
from game.ui.battle.match_worker import Snapshot
from game.ui.battle.progress import Progress


class Suggestion:
    """For the pending decision. Orders that can be taken back are given as soon as they come."""

    def __init__(self, app: App, progress: Progress, adviser: str) -> None:
        self.title = f"The {adviser} suggests"
        self.lines: list[Line] = []
        """Empty until it has come."""
        self._progress = progress
        self._coming: Future[Sequence[Order]] | None = None
        position, room, player = progress.position, app.background, COMPUTERS[adviser]
        assert position.question
        side = position.question.side
        app.worker.run(lambda: room.submit(player, room.pack(position.battle.seen_by(side))), self._sent)

    def poll(self) -> bool:
        """Says whether it has just come. Raises what the adviser raised."""
        coming, question = self._coming, self._progress.question
        if coming is None or not coming.done() or question is None:
            return False
        self._coming = None
        *orders, last = answer(coming)
        given = last.verb == DONE
        if given:
            # Without their intents, which would pass in the record for a computer player's.
            self._progress.give(tuple((replace(order, intent=""),) for order in orders))
            note = "Given, for this turn. Undo takes them back." if orders else "Carry on as you are."
        else:
            orders, note = [*orders, last], "It could not be taken back, so it is yours to give."
        told = (_describe(order, question, self._progress.position, given) for order in orders)
        self.lines = [Line(note, None, ()), *(Line(text, question.side, ()) for text in told)]
        return True

    def _sent(self, coming: Future[Sequence[Order]]) -> None:
        self._coming = coming


def _describe(order: Order, decision: Decision, position: Snapshot, given: bool) -> str:
    """An order in a line: who, what and why. Once it is given, the squad's card says what."""
    names: dict[int | None, str] = {squad: card.name for squad, card in position.cards.items()}
    label = next((verb.label for verb in decision.verbs if verb.name == order.verb), order.verb)
    mark = names.get(order.target.squad) if order.target else None
    words = [f"{label} {mark}" if mark else label, *(f"{key} {value}" for key, value in order.options.items())]
    words += [f'to {x:.0f}" by {y:.0f}"' for x, y in order.path[-1:]]
    what = "" if given and order.intent else ", ".join(words)
    who = names.get(decision.squad if order.squad is None else order.squad)
    return ": ".join(filter(None, (who, what, order.intent)))
