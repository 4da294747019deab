"""A battle in progress, under any rules."""

from abc import ABC, abstractmethod
from typing import Any, Self

from game.core.events import Event
from game.core.geometry import Point
from game.core.limits import MAX_SEED
from game.core.orders import Decision, Order
from game.core.outcome import Outcome, Result
from game.core.scenario import Scenario
from game.core.view import Overlay, Preview, Sight, View

State = dict[str, Any]
"""A battle's changing part, as plain JSON data by field name."""

DOCTRINES = ("recruit", "captain")
"""The computer players that each ruleset supplies. They roll no dice and remember only their standing orders."""


def imagined(trial: int) -> int:
    """A seed for thinking with, which no real battle can have."""
    return MAX_SEED + 1 + trial


class Battle(ABC):
    """Plain data that names its pending decision. Only `apply` and `play_out` change it or roll its dice."""

    scenario: Scenario
    compiled: bool = False
    """Whether its rules are compiled, so that hundreds of play-outs take a second."""
    horizon: int | None = None
    """The turns, counting this one, for which the general plays a plan out; None for the whole battle."""

    @property
    @abstractmethod
    def turn(self) -> int:
        """The turn being played, or the last one once the battle is over. Deployment is turn 0."""

    @abstractmethod
    def decision(self) -> Decision | None:
        """What the battle is waiting on; None once it is over.

        It is never a question with one answer, but for a pause: a side with nothing to order may be stopped
        once a turn, to watch, to concede or to call the umpire.
        """

    @abstractmethod
    def outcome(self) -> Outcome | None:
        """How it ended; None until it has."""

    @abstractmethod
    def apply(self, order: Order) -> list[Event]:
        """Obey an order and run on to the next decision, never past the start of the next turn.

        Raises Refusal, with nothing changed.
        """

    @abstractmethod
    def preview(self, order: Order) -> Preview:
        """What the order would do, as its side may know it. Raises Refusal exactly when `apply` would."""

    @abstractmethod
    def view(self, side: int | None = None) -> View:
        """The table as that side sees it, or as an onlooker does."""

    @abstractmethod
    def sight(self, start: Point, end: Point) -> Sight:
        """Whether one point can be seen from another."""

    @abstractmethod
    def reach(self, squad: int) -> tuple[Overlay, ...]:
        """How far a squad of either side could move and shoot this turn, as labelled rings."""

    def standing_order(self, squad: int) -> Order | None:
        """The order that a squad of the deciding side is following, with the waypoints that it has yet to reach.

        It is for adding to a route, and may be None for a squad that has none.
        """
        return None

    def origin(self, squad: int) -> int:
        """Which of the scenario's squads a squad of the opening view was made from, where the rules split one."""
        return squad

    @abstractmethod
    def advise(self, doctrine: str) -> list[Order]:
        """The orders with which one of DOCTRINES would answer the pending decision. The last one closes it."""

    def alternatives(self) -> list[list[Order]] | None:
        """Answers other than the captain's for the general to try, the likeliest first.

        With None it makes its own from the decision's verbs, which serves unless one move takes several orders.
        """
        return None

    @abstractmethod
    def copy(self, trial: int | None = None) -> Self:
        """An independent copy. With a trial's number, its dice are `imagined(trial)`, with no script."""

    def seen_by(self, side: int, trial: int = 0) -> Self:
        """A copy with imagined dice, and without anything that `side` may not know."""
        return self.copy(trial)

    @abstractmethod
    def strength(self) -> tuple[float, float]:
        """Each side's share of its strength left, from 0 to 1 (T13)."""

    @abstractmethod
    def state(self) -> State:
        """What `Ruleset.restore` needs, beside the scenario, to carry on from here."""

    @abstractmethod
    def result(self) -> Result:
        """The figures of a battle that is over."""

    def prepare(self, wait: bool) -> bool:
        """As `Ruleset.prepare`, for a player, who is handed only the battle."""
        return True

    def play_out(self, doctrines: tuple[str, str], turns: int | None = None) -> None:
        """Let two DOCTRINES fight on, to the end or for that many turns, with no events."""
        last = self.scenario.turn_limit if turns is None else max(self.turn, 1) + turns - 1
        while (decision := self.decision()) and self.turn <= last:
            for order in self.advise(doctrines[decision.side]):
                self.apply(order)
