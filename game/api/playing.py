"""A battle and a match as a user's program holds them: only what is promised, with every argument checked.

The classes of the same names in `core` and `play` are thereby free to change.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from game.core import battle
from game.core.battle import DOCTRINES
from game.core.checking.limits import MAX_FIGURES, MAX_SEED, MAX_TURNS, whole
from game.core.checking.vetting import is_point, vet_types
from game.core.events import Event
from game.core.faults import BadInput, Refusal
from game.core.geometry import Point
from game.core.keys import recognise
from game.core.orders import UMPIRE_VERBS, Decision, Order
from game.core.outcome import Outcome
from game.core.scenario import Scenario
from game.core.view import Preview, Sight, View
from game.play import match
from game.play.match import HAND_OVER, REDO, UNDO, Step

_NOT_A_PLAYERS = {HAND_OVER, UNDO, REDO, *(verb.name for verb in UMPIRE_VERBS)}
_MOST_ORDERS = 4 * MAX_FIGURES


class Battle:
    """A battle in progress, under any rules. A player is given one, and a match has one."""

    def __init__(self, inner: battle.Battle, umpired: bool = True) -> None:
        """A player's battle is not `umpired`: the umpire's verbs are neither offered nor obeyed."""
        self._inner, self._umpired = inner, umpired

    def __repr__(self) -> str:
        return f"<Battle {self.scenario.title!r}, turn {self.turn}>"

    @property
    def scenario(self) -> Scenario:
        return self._inner.scenario

    @property
    def turn(self) -> int:
        """The turn being played, or the last one once the battle is over. Deployment is turn 0."""
        return self._inner.turn

    def decision(self) -> Decision | None:
        """What the battle is waiting on; None once it is over."""
        decision = self._inner.decision()
        if decision is None or self._umpired:
            return decision
        return replace(decision, verbs=tuple(verb for verb in decision.verbs if not verb.umpire))

    def outcome(self) -> Outcome | None:
        """How it ended; None until it has."""
        return self._inner.outcome()

    def view(self, side: int | None = None) -> View:
        """The table as that side sees it, or as an onlooker does."""
        return self._inner.view(None if side is None else whole("A side", side, 0, 1))

    def strength(self) -> tuple[float, float]:
        """Each side's share of its strength left, from 0 to 1."""
        return self._inner.strength()

    def sight(self, start: Point, end: Point) -> Sight:
        """Whether one point of the table can be seen from another."""
        for point in (start, end):
            if not (is_point(point) and self.scenario.terrain.holds(point)):
                raise BadInput(f"{point!r:.80} is no point of the table. Give a pair of inches, like (10, 20).")
        return self._inner.sight(start, end)

    def preview(self, order: Order) -> Preview:
        """What the order would do, with its exact odds. Raises Refusal just when `apply` would."""
        return self._inner.preview(self._offered(order))

    def advise(self, player: str) -> list[Order]:
        """The orders with which the recruit or the captain would answer the pending decision."""
        if self.decision() is None:
            raise Refusal("The battle is over.")
        return self._inner.advise(_doctrine(player))

    def copy(self, trial: int | None = None) -> "Battle":
        """An independent copy. Each trial's number gives it other, imagined dice."""
        return Battle(self._inner.copy(None if trial is None else whole("A trial", trial, 0, MAX_SEED)), self._umpired)

    def apply(self, order: Order) -> list[Event]:
        """Obey one order, and run on to the next decision. Raises Refusal, with nothing changed."""
        return self._inner.apply(self._offered(order))

    def play_out(self, players: Sequence[str] = ("captain", "captain"), turns: int | None = None) -> None:
        """Let two of the recruit and the captain fight on, to the end or for that many turns."""
        if isinstance(players, str) or not isinstance(players, Sequence) or len(players) != 2:
            raise BadInput('`players` is two names, such as ("recruit", "captain").')
        turns = None if turns is None else whole("The number of turns", turns, 1, MAX_TURNS)
        self._inner.play_out((_doctrine(players[0]), _doctrine(players[1])), turns)

    def _offered(self, order: Order) -> Order:
        return order if self._umpired else _a_players(order)


class Match:
    """A battle with its players, which `begin` makes."""

    def __init__(self, inner: match.Match) -> None:
        self._inner = inner

    def __repr__(self) -> str:
        return f"<Match of {' against '.join(self._inner.players)}: {self.battle!r}>"

    @property
    def battle(self) -> Battle:
        """The real battle now. Each order replaces it, so keep the match."""
        return Battle(self._inner.battle)

    def order(self, *orders: Order) -> Step:
        """Give orders for the side whose decision it is. If any is refused, none is obeyed."""
        return self._inner.order(*orders)

    def advance(self) -> list[Step]:
        """Let the computer play until a human must decide or the battle is over."""
        return self._inner.advance()

    def undo(self) -> Step:
        """Take back the last step. That is possible until dice are rolled or the decision is closed."""
        return self._inner.undo()

    def redo(self) -> Step:
        return self._inner.redo()


Player = Callable[[Battle], Iterable[Order] | Order]


@dataclass(frozen=True)
class OwnPlayer:
    """A user's function, as a match calls a computer player."""

    function: Player

    def __call__(self, seen: battle.Battle) -> list[Order]:
        answer = self.function(Battle(seen, umpired=False))
        if isinstance(answer, Order):
            return [_a_players(answer)]
        if isinstance(answer, str) or not isinstance(answer, Iterable):
            raise Refusal(f'A player returns a list of orders, like [Order("done")]. This returned {answer!r:.80}.')
        orders = [_a_players(order) for order in islice(answer, _MOST_ORDERS + 1)]
        if len(orders) > _MOST_ORDERS:
            raise Refusal(f"A player gave more than {_MOST_ORDERS:,} orders at once.")
        return orders


def _a_players(order: Order) -> Order:
    """The order, unless it is for the umpire, or for whoever runs the match, to give."""
    vet_types(order)
    if order.verb in _NOT_A_PLAYERS:
        raise Refusal(f'"{order.verb}" is not for a player to order. `decision.verbs` lists what is.')
    return order


def _doctrine(typed: str) -> str:
    if name := recognise(str(typed), DOCTRINES):
        return name
    raise BadInput(f'{typed!r:.80} cannot be asked here. Use "recruit" or "captain".')
