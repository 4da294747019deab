"""A battle with its players: the one door for every order."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from game.core.battle import Battle
from game.core.checking.vetting import vet_types
from game.core.events import Event
from game.core.faults import BadInput, Refusal
from game.core.orders import Decision, Order
from game.core.outcome import Result
from game.core.witnessing import overheard, witnessed
from game.play.players import COMPUTERS, HUMAN, Doctrine, Player, player_name

UNDO, REDO, HAND_OVER = "undo", "redo", "hand-over"
"""Verbs that the match obeys itself. They are orders, so that a record can hold and repeat them."""

# Far more than any real decision or turn needs. They stop a user's player that never closes its decision.
_MOST_STEPS_A_DECISION, _MORE_FOR_EACH_SQUAD = 1_000, 10
_MOST_STEPS_A_TURN = 100_000


@dataclass(frozen=True)
class Step:
    """Orders given at one go, and what came of them."""

    turn: int
    side: int
    orders: tuple[Order, ...]
    events: tuple[Event, ...]

    def seen_by(self, side: int, before: Battle, after: Battle) -> "Step":
        """Under fog, what one side knows of it, given the battle on each side of it."""
        orders = self.orders if side == self.side else overheard(self.orders)
        return Step(
            self.turn,
            self.side,
            orders,
            self.events and witnessed(self.events, side, before.view(side), after.view(side)),
        )


class Match:
    """Takes orders from people and from the computer, and tells its watchers of each step."""

    def __init__(self, battle: Battle, players: Sequence[str | Player]) -> None:
        if len(players) != 2:
            raise BadInput(f"A battle takes two players, not {len(players)}.")
        self.battle = battle
        """An undo replaces it, so keep the match and not this."""
        self.watchers: list[Callable[[Step], None]] = []
        self._players = [player_name(p) if isinstance(p, str) else p for p in players]
        self._undo: list[tuple[Battle, tuple[Order, ...]]] = []
        self._redo: list[tuple[Order, ...]] = []

    @property
    def players(self) -> tuple[str, str]:
        """Who commands each side. A player of the user's own making is `custom`."""
        first, second = (player if isinstance(player, str) else "custom" for player in self._players)
        return first, second

    @property
    def lone_human(self) -> int | None:
        """The side of the one human, if there is just one."""
        return self.players.index(HUMAN) if self.players.count(HUMAN) == 1 else None

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def order(self, *orders: Order) -> Step:
        """Give one or more orders for the side whose decision it is. If any is refused, none is obeyed.

        Under fog, with one human, the step that it returns is as that side saw it. Its watchers are told the whole.
        """
        decision, before = self._decision(), self.battle
        if not orders:
            raise Refusal("No order was given.")
        turn = self.battle.turn
        # The battle vets the rest.
        vet_types(orders[0])
        if orders[0].verb in (UNDO, REDO, HAND_OVER) and len(orders) == 1:
            events = self._obey_own(orders[0])
        else:
            events = self._obey(orders, decision)
            self._redo.clear()
        step = Step(turn, decision.side, orders, tuple(events))
        for watcher in self.watchers:
            watcher(step)
        side = self.lone_human
        return step.seen_by(side, before, self.battle) if before.scenario.foggy and side is not None else step

    def undo(self) -> Step:
        """Take back the last step. That is possible until dice are rolled or the decision is closed."""
        return self.order(Order(UNDO))

    def redo(self) -> Step:
        return self.order(Order(REDO))

    def hand_over(self, side: int, player: str) -> Step:
        """Pass a side to a human or to a computer player."""
        return self.order(Order(HAND_OVER, options={"side": side, "player": player}))

    def computer(self) -> tuple[Player, Battle] | None:
        """The computer player whose decision it is, with the copy that it may think about; else None."""
        decision = self.battle.decision()
        if decision is None or (player := self._players[decision.side]) == HUMAN:
            return None
        return COMPUTERS[player] if isinstance(player, str) else player, self.battle.seen_by(decision.side)

    def advance(self) -> list[Step]:
        """Let the computer play until a human must decide or the battle is over."""
        return list(self._computer_steps())

    def _computer_steps(self) -> Iterator[Step]:
        this_turn = this_decision = 0
        squads = sum(len(side.squads) for side in self.battle.scenario.sides)
        while (orders := self._computer_orders()) is not None:
            yield (step := self.order(*orders))
            this_turn = this_turn + 1 if step.turn == self.battle.turn else 0
            this_decision = this_decision + 1 if self.can_undo else 0
            # The computer takes nothing back, and each undo holds a whole battle.
            self._undo.clear()
            if this_decision > _MOST_STEPS_A_DECISION + _MORE_FOR_EACH_SQUAD * squads or this_turn > _MOST_STEPS_A_TURN:
                raise Refusal(
                    "A player keeps giving orders without ever closing its decision. "
                    'End them with a verb whose `ends` is true, such as Order("done").'
                )

    def _computer_orders(self) -> Sequence[Order] | None:
        decision = self.battle.decision()
        # A doctrine uses only what its side may know, and so needs no copy that hides the rest.
        if decision and isinstance(player := COMPUTERS.get(self.players[decision.side]), Doctrine):
            return player(self.battle)
        if thinker := self.computer():
            player, seen = thinker
            return tuple(player(seen))
        return None

    def fight(self) -> Result:
        """Let two computer players fight to the end."""
        if HUMAN in self.players:
            raise BadInput("A human needs the window. Choose two computer players, or use `play`.")
        # The steps are not kept, since a large battle's events would fill the memory.
        for _ in self._computer_steps():
            pass
        return self.battle.result()

    def _decision(self) -> Decision:
        if decision := self.battle.decision():
            return decision
        raise Refusal("The battle is over.")

    def _obey(self, orders: tuple[Order, ...], decision: Decision) -> list[Event]:
        # Working on a copy makes several orders all or nothing, and leaves the original for an undo.
        before, after = self.battle, self.battle.copy()
        events: list[Event] = []
        closed = False
        for order in orders:
            if closed:
                vet_types(order)
                raise Refusal(f'"{order.verb}" comes after the order that closed the decision.')
            events += after.apply(order)
            now = after.decision()
            closed = now is None or now.side != decision.side or after.turn != before.turn
        self.battle = after
        ending = {verb.name for verb in decision.verbs if verb.ends}
        if closed or any(order.verb in ending for order in orders) or any(event.dice for event in events):
            self._undo.clear()
        else:
            self._undo.append((before, orders))
        return events

    def _obey_own(self, order: Order) -> list[Event]:
        if order.verb == HAND_OVER:
            side = order.options.get("side")
            if side not in (0, 1):
                raise Refusal("The side to hand over is 0 or 1.")
            try:
                self._players[side == 1] = player_name(str(order.options.get("player")))
            except BadInput as error:
                raise Refusal(str(error)) from None
            return []
        if order.verb == REDO:
            if not self._redo:
                raise Refusal("There is nothing to redo.")
            events = self._obey(self._redo[-1], self._decision())
            self._redo.pop()
            return events
        if not self._undo:
            raise Refusal("There is nothing to take back.")
        self.battle, orders = self._undo.pop()
        self._redo.append(orders)
        return []
