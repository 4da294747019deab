"""A battle in progress, under any rules.

The public methods are the protocol, and are the same for every ruleset: they vet orders, keep the decision, and handle
conceding, the umpire and the end. A ruleset supplies the hooks, whose names begin with an underscore.
"""

import gc
import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Self, final

from game.core import umpire
from game.core.checking.limits import MAX_SEED
from game.core.checking.vetting import vet, vet_types
from game.core.events import Event
from game.core.faults import Refusal
from game.core.geometry import Point
from game.core.orders import CONCEDE, Decision, Order
from game.core.outcome import Fate, Outcome, Result, result_of
from game.core.scenario import Scenario
from game.core.view import Overlay, Preview, Sight, View
from game.core.words.phrasebook import PHRASES

State = dict[str, Any]
"""A battle's changing part, as plain JSON data by field name."""

Log = list[Event] | None
"""Where a hook tells what happens. It is None when nobody is listening, and then no words need be made."""

DOCTRINES = ("recruit", "captain")
"""The computer players that each ruleset supplies. They roll no dice and remember only their standing orders."""

STRATAGEMS = ("cautious", "rash", "cunning", "left", "right")
"""Ways of fighting that last for several turns: three tempers, and everything round one flank."""

_MOST_IN_A_TURN = 500_000  # objects


def imagined(trial: int) -> int:
    """A seed for thinking with, which no real battle can have."""
    return MAX_SEED + 1 + trial


def digest_of(state: State) -> str:
    return hashlib.sha256(json.dumps(state, sort_keys=True, check_circular=False).encode()).hexdigest()[:16]


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """Play makes no cycles, so the collector would pass again and again over events and kept answers for nothing."""
    usual = gc.get_threshold()
    # Another thread may have raised it, and will put it back.
    if raised := usual[0] < _MOST_IN_A_TURN:
        gc.set_threshold(_MOST_IN_A_TURN)
    try:
        yield
    finally:
        if raised:
            gc.set_threshold(*usual)


class Battle(ABC):
    """Plain data that names its pending decision. Only `apply` and `play_out` change it or roll its dice."""

    scenario: Scenario
    compiled: bool = False
    """Whether its rules are compiled, so that hundreds of play-outs take a second."""
    horizon: int | None = None
    """The turns, counting this one, for which the general plays a plan out; None for the whole battle."""
    standing_verbs: tuple[str, ...] = ()
    """Those that leave the decision as it was, so that it need not be worked out again."""
    raises_the_dead: bool = False
    """Whether the umpire can heal a piece that has fallen."""

    _decision: Decision | None = None

    @final
    def decision(self) -> Decision | None:
        """What the battle is waiting on; None once it is over.

        It is never a question with one answer, but for a pause: a side with nothing to order may be stopped
        once a turn, to watch, to concede or to call the umpire.
        """
        if self._decision is None and not self.outcome():
            self._decision = self._ask()
        return self._decision

    @final
    def apply(self, order: Order) -> list[Event]:
        """Obey an order and run on to the next decision, never past the start of the next turn.

        Raises Refusal, with nothing changed.
        """
        decision, order = self._vetted(order)
        log: list[Event] = []
        if order.verb == CONCEDE.name:
            name = self.scenario.sides[decision.side].name
            log.append(PHRASES.event("concession", {"side": name}, side=decision.side))
            self._concede(decision.side, log)
        elif decision.verb(order.verb).umpire:
            before = self.view()
            self._edit(order, log)
            log = umpire.events(order, before, self.view(), log)
        else:
            self._obey(order, log)
        self._decision = decision if order.verb in self.standing_verbs else None
        return log

    @final
    def preview(self, order: Order) -> Preview:
        """What the order would do, as its side may know it. Raises Refusal exactly when `apply` would."""
        decision, order = self._vetted(order)
        verb = decision.verb(order.verb)
        if verb.umpire:
            return umpire.preview(order, self.view())
        return (order.verb != CONCEDE.name and self._foresee(decision, order)) or Preview(verb.help or verb.label)

    @final
    def advise(self, doctrine: str) -> list[Order]:
        """The orders with which one of DOCTRINES would answer the decision, the last closing it; none if it is over."""
        return [] if self.outcome() else self._advise(doctrine)

    @final
    def play_out(self, doctrines: tuple[str, str], turns: int | None = None) -> None:
        """Let two DOCTRINES fight on, to the end or for that many turns, with no events."""
        if not self.outcome():
            with seldom_collecting():
                self._play(doctrines, self.scenario.turn_limit if turns is None else max(self.turn, 1) + turns - 1)
            self._decision = None

    @final
    def result(self) -> Result:
        """The figures of a battle that is over. Raises Refusal until it is."""
        if (outcome := self.outcome()) is None:
            raise Refusal("The battle is not over.")
        return result_of(self.scenario, outcome, self.fates(), self.strength(), self._figure_turns(), self._digest())

    @final
    def copy(self, trial: int | None = None) -> Self:
        """An independent copy. With a trial's number, its dice are `imagined(trial)`, with no script."""
        twin = self._copy(None if trial is None else imagined(trial))
        twin._decision = self._decision
        return twin

    @final
    def seen_by(self, side: int, trial: int = 0) -> Self:
        """A copy with imagined dice, and without anything that `side` may not know."""
        twin = self.copy(trial)
        twin._hide_from(side)
        if twin._decision and twin._decision.side != side:
            twin._decision = None
        return twin

    def _vetted(self, order: Order) -> tuple[Decision, Order]:
        if (decision := self.decision()) is None:
            raise Refusal("The battle is over.")
        vet_types(order)
        self._explain(order)
        order = vet(order, decision, self.scenario.terrain)
        if decision.verb(order.verb).umpire:
            order = umpire.vetted(order, self.view(), self.raises_the_dead)
            if order.path and not self._has_room(order.pieces[0], order.path[0]):
                raise Refusal("There is no room for it there.")
        elif order.verb != CONCEDE.name:
            self._check(order)
        return decision, order

    # What every ruleset must say of its battle.

    @property
    @abstractmethod
    def turn(self) -> int:
        """The turn being played, or the last one once the battle is over. Deployment is turn 0."""

    @abstractmethod
    def outcome(self) -> Outcome | None:
        """How it ended; None until it has."""

    @abstractmethod
    def strength(self) -> tuple[float, float]:
        """Each side's share of its strength left, from 0 to 1 (T13)."""

    @abstractmethod
    def fates(self) -> Sequence[Fate]:
        """What has become of each figure so far, in the order of `Scenario.roll`."""

    @abstractmethod
    def state(self) -> State:
        """What `Ruleset.restore` needs, beside the scenario, to carry on from here."""

    @abstractmethod
    def view(self, side: int | None = None) -> View:
        """The table as that side sees it, or as an onlooker does."""

    @abstractmethod
    def sight(self, start: Point, end: Point) -> Sight:
        """Whether one point can be seen from another."""

    # The hooks that every ruleset must supply. None is called once the battle is over.

    @abstractmethod
    def _ask(self) -> Decision:
        """The pending decision. It offers CONCEDE, and UMPIRE_VERBS wherever an edit can do no harm."""

    @abstractmethod
    def _obey(self, order: Order, log: Log) -> None:
        """Carry out an order and run on to the next decision. A doctrine's comes unvetted, and may lack options."""

    @abstractmethod
    def _concede(self, side: int, log: Log) -> None:
        """End the battle, which that side has given up."""

    @abstractmethod
    def _edit(self, order: Order, log: Log) -> None:
        """Make an umpire's edit, and judge the battle. Tell only what follows from it."""

    @abstractmethod
    def _has_room(self, piece: int, at: Point) -> bool:
        """Whether the umpire could set a piece down there."""

    @abstractmethod
    def _advise(self, doctrine: str) -> list[Order]:
        """As `advise`."""

    @abstractmethod
    def _copy(self, seed: int | None) -> Self:
        """An independent copy; given a seed, with dice made from it."""

    @abstractmethod
    def _figure_turns(self) -> int:
        """The fighters on the table at the start of each turn so far, summed."""

    # The rest have defaults that serve a simple ruleset.

    def _explain(self, order: Order) -> None:  # noqa: B027
        """Raise Refusal, with a better reason than the decision can give, for an order that it does not offer."""

    def _check(self, order: Order) -> None:  # noqa: B027
        """Raise Refusal if an order of the right shape cannot be obeyed."""

    def _foresee(self, decision: Decision, order: Order) -> Preview | None:
        """As `preview`, for an order that has passed `_check`. With None, the verb's help is shown."""
        return None

    def _hide_from(self, side: int) -> None:  # noqa: B027
        """Forget the enemy's secrets, such as its standing orders."""

    def _decider(self) -> int:
        """Whose decision it is. A ruleset may know that more quickly than by asking."""
        return self._ask().side

    def _play(self, doctrines: tuple[str, str], last_turn: int) -> None:
        while not self.outcome() and self.turn <= last_turn:
            self._decision = None
            for order in self._advise(doctrines[self._decider()]):
                self._obey(order, None)

    def _digest(self) -> str:
        return digest_of(self.state())

    def reach(self, squad: int) -> tuple[Overlay, ...]:
        """How far a squad of either side could move and shoot this turn, as labelled rings."""
        return ()

    def standing_order(self, squad: int) -> Order | None:
        """The order that a squad of the deciding side is following, with the waypoints that it has yet to reach.

        It is for adding to a route, and may be None for a squad that has none.
        """
        return None

    def has_plan(self, squad: int) -> bool:
        """Whether a squad of the deciding side is bound by a plan, which the general must then leave it to."""
        return False

    def adopt(self, side: int, stratagem: str) -> None:  # noqa: B027
        """On a copy: have a side's doctrine follow one of STRATAGEMS from now on, with the squads that have no plan."""

    def origin(self, squad: int) -> int:
        """Which of the scenario's squads a squad of the opening view was made from, where the rules split one."""
        return squad

    def alternatives(self) -> list[list[Order]] | None:
        """Answers other than the captain's for the general to try, the likeliest first.

        With None it makes its own from the decision's verbs, which serves unless one move takes several orders.
        """
        return None

    def prepare(self, wait: bool) -> bool:
        """As `Ruleset.prepare`, for a player, who is handed only the battle."""
        return True
