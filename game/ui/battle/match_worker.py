"""A match as the window meets it. Only the worker's thread calls a MatchWorker; the screens get frozen answers."""

from collections.abc import Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass, field, replace
from functools import cached_property

from game.core.battle import Battle
from game.core.events import Event
from game.core.faults import Refusal
from game.core.geometry import Point
from game.core.openings import split_at_opening
from game.core.orders import DONE, Decision, Order
from game.core.outcome import Result
from game.core.view import Card, Overlay, Piece, Preview, Sight, View
from game.play.general import General
from game.play.match import Step
from game.play.players import HUMAN
from game.play.prospects import Diary, Fought
from game.record.format import Entry
from game.record.witness import Witness
from game.record.writing import Recorder
from game.ui.background import Background, answer
from game.ui.battle.ordering.plans import Plan, is_idle, is_plain_question
from game.ui.battle.ordering.routes import Onward, continued
from game.ui.battle.secrecy import redirected, veiled

_PATIENCE = 0.2  # seconds for which the worker waits on the background before it sees to other jobs


@dataclass(frozen=True, eq=False)
class Snapshot:
    """The battle between two steps, as whoever is at the screen may see it."""

    serial: int
    """Counts the decisions, so that an order meant for one is never given in the next."""
    view: View
    side: int | None
    """Whose view it is."""
    decision: Decision | None
    players: tuple[str, str]
    strength: tuple[float, float]
    can_undo: bool
    can_redo: bool
    result: Result | None
    trouble: str
    """Why the battle is not being saved, if it is not."""
    battle: Battle
    """It never changes. It holds both sides' secrets, and is for the worker's thread alone."""
    fought: Fought | None
    """The last turn, if it had dice. Under fog, fighting it again would tell what was not seen."""
    advice: Order | None = None
    """The captain's answer, if a human is asked a question of one button."""
    shared: bool = False
    """Whether two players are looking together at the turn just played, before the screen passes to one."""

    @property
    def question(self) -> Decision | None:
        """The decision, if it is a human's and there is anything to decide."""
        return self.decision if _asks_human(self.decision, self.players) and not self.shared else None

    @property
    def hot_seat(self) -> bool:
        return self.players == (HUMAN, HUMAN)

    @cached_property
    def cards(self) -> dict[int, Card]:
        return {card.squad: card for card in self.view.cards}

    @cached_property
    def squads(self) -> dict[int, list[Piece]]:
        """The fighters of each squad that has any on the table."""
        squads: dict[int, list[Piece]] = {}
        for piece in self.view.pieces:
            if piece.status == "fighting":
                squads.setdefault(piece.squad, []).append(piece)
        return squads


@dataclass(frozen=True)
class Appraisal:
    """The orders of a plan that the rules allow, with their previews, and why the rest are not allowed."""

    orders: tuple[Order, ...] = ()
    previews: tuple[Preview, ...] = ()
    refusal: str = ""


@dataclass(frozen=True)
class Update:
    """A step, and where it led."""

    step: Step
    parts: tuple[tuple[View, tuple[Event, ...]], ...]
    """Its events, apart for each turn that they are of, each with the table before them as all may see it."""
    position: Snapshot
    shared: Snapshot | None = None
    """What two players see together first, if it ended a turn of secret orders."""
    appraisal: Appraisal = field(default_factory=Appraisal)
    witnessed: tuple[Step, ...] = ()
    """Under fog, the steps since the position's side last had the screen, as it saw them. The parts are of these."""


class MatchWorker:
    def __init__(self, recorder: Recorder, background: Background) -> None:
        self.recorder = recorder
        self._match = recorder.match
        self._serial = 0
        self._background, self._diary = background, Diary()
        self._pondering: tuple[Battle, Future[Sequence[Order]]] | None = None
        self._latest: Snapshot | None = None
        self._hosts: dict[int, int] = {}
        self._opening: tuple[tuple[int, int], View] | None = None
        self.witnesses = [Witness(recorder.record, side) for side in range(len(recorder.record.seen))]
        self._unwatched: tuple[list[tuple[View, Entry]], ...] = [], []
        self._steps: list[Step] = []  # the match's watchers are told each step whole
        self._match.watchers.append(self._steps.append)

    def position(self) -> Snapshot:
        match, battle = self._match, self._match.battle
        decision = battle.decision()
        asked = _asks_human(decision, match.players)
        side = decision.side if decision and asked else match.lone_human
        foggy = bool(self.witnesses and decision)
        if decision and foggy and side is None and HUMAN in match.players:
            # A side that has nothing to order is not called to the screen.
            side = self._latest.side if self._latest and self._latest.side is not None else decision.side
        view, self._hosts = battle.view(side), {}
        if decision and match.players == (HUMAN, HUMAN):
            if not decision.secret:
                # No curtain tells two players whose go it is.
                name = battle.scenario.sides[decision.side].name
                decision = replace(decision, prompt=f"{name}: {decision.prompt.removeprefix(f'{name}: ')}")
            elif battle.turn and side is not None:
                view, self._hosts = veiled(view, self._table_before(battle.turn, side), side)
        result = None if decision else battle.result()
        self._latest = Snapshot(
            self._serial,
            view,
            side,
            decision,
            match.players,
            (battle.seen_by(side) if foggy and side is not None else battle).strength(),
            match.can_undo,
            match.can_redo,
            result,
            self.recorder.trouble,
            battle,
            None if foggy and side is not None else self._diary.last,
            battle.seen_by(decision.side).advise("captain")[-1]
            if decision and asked and is_plain_question(decision)
            else None,
        )
        return self._latest

    def appraise(self, plan: Plan, onward: Onward = "") -> Appraisal:
        """Take for each squad the first of its orders that is allowed."""
        orders, previews, refusals = [], [], []
        for choices in plan:
            reasons = []
            for order in (redirected(choice, self._hosts) for choice in self._continued(choices, onward)):
                try:
                    previews.append(self._match.battle.preview(order))
                except Refusal as refusal:
                    reasons.append(str(refusal))
                else:
                    orders.append(order)
                    break
            else:
                refusals += reasons
        return Appraisal(tuple(orders), tuple(previews), " ".join(list(dict.fromkeys(refusals))[:2]))

    def carry_out(self, plan: Plan, serial: int, onward: Onward = "") -> Update | None:
        """Give what is allowed of a plan; None if its decision has passed. Raises Refusal if nothing is allowed."""
        if serial != self._serial:
            return None
        appraisal = self.appraise(plan, onward)
        if not appraisal.orders:
            raise Refusal(appraisal.refusal)
        return replace(self._give(appraisal.orders), appraisal=appraisal)

    def request(self, order: Order) -> Update:
        """One of the match's own orders: an undo, a redo or a hand-over."""
        return self._give((order,))

    def think(self) -> Update | None:
        """The next step, unless it is a human's to take. None too while a general is still thinking."""
        thinker, room = self._match.computer(), self._background
        if thinker is None:
            decision = self._match.battle.decision()
            return self._give((Order(DONE),)) if decision and is_idle(decision) else None
        player, seen = thinker
        if not isinstance(player, General):
            return self._give(player(seen))
        if self._pondering is None or self._pondering[0] is not self._match.battle:
            self._pondering = (self._match.battle, room.submit(player, room.pack(seen)))
        orders = self._pondering[1]
        if not wait([orders], _PATIENCE).done:
            return None
        self._pondering = None
        return self._give(answer(orders))

    def reach(self, position: Snapshot, squads: Sequence[int]) -> tuple[Overlay, ...]:
        """Nothing, if the battle has moved on from the position in which the squads were chosen."""
        present = [squad for squad in squads if position is self._latest and squad in position.squads]
        return tuple(replace(ring, squad=squad) for squad in present for ring in self._match.battle.reach(squad))

    def sight(self, start: Point, end: Point) -> Sight:
        return self._match.battle.sight(start, end)

    def _continued(self, choices: tuple[Order, ...], onward: Onward) -> tuple[Order, ...]:
        battle, squad = self._match.battle, choices[0].squad
        decision = battle.decision()
        # An appraisal may be asked for just as the battle moves on to another decision.
        offered = {verb.name for verb in decision.verbs if squad in (verb.squads or ())} if decision else set()
        if not (onward and decision) or squad is None or any(order.verb not in offered for order in choices):
            return choices
        standing = battle.standing_order(squad)
        return continued(choices, standing if standing and standing.verb in offered else None, onward, decision)

    def _table_before(self, turn: int, side: int) -> View:
        if self._opening is None or self._opening[0] != (turn, side):
            record = self.witnesses[side].seen if self.witnesses else self.recorder.record
            self._opening = (turn, side), record.turn(turn).before
        return self._opening[1]

    def _give(self, orders: Sequence[Order]) -> Update:
        # The match replaces its battle at each step, so this one stays as it was.
        earlier, players = self._match.battle, self._match.players
        self._match.order(*orders)
        step = self._steps.pop()
        for witness, unwatched in zip(self.witnesses, self._unwatched, strict=False):
            unwatched += witness.catch_up()
        self._diary.note(earlier, step, self._match.battle)
        was, now = earlier.decision(), self._match.battle.decision()
        ending = {verb.name for verb in was.verbs if verb.ends} if was else set()
        moved_on = not (was and now) or (was.side, was.kind, was.squad) != (now.side, now.kind, now.squad)
        closed = moved_on or earlier.turn != self._match.battle.turn or any(o.verb in ending for o in orders)
        self._serial += closed or players != self._match.players
        position, battle, onlooker = self.position(), self._match.battle, self._match.lone_human
        if self.witnesses and position.side is not None:
            return self._through_fog(step, position, position.side)
        told, shared = step.events, None
        opening: tuple[Event, ...] = ()
        if battle.turn > step.turn:
            told, opening = split_at_opening(step.events, position.view.phases)
            if step.turn and was and was.secret and now and position.hot_seat:
                shared = replace(position, view=battle.view(None), side=None, shared=True)
        parts = ((earlier, told), (battle, opening))
        shown = tuple((then.view(onlooker), events) for then, events in parts if any(event.cue for event in events))
        return Update(step, shown, position, shared)

    def _through_fog(self, step: Step, position: Snapshot, side: int) -> Update:
        """Two players cannot watch a turn together, so each watches it on next coming to the screen."""
        news = [
            (view, entry)
            for view, entry in self._unwatched[side]
            if entry.side == side or entry.checkpoint or entry.events
        ]
        self._unwatched[side].clear()
        recent = [(view, entry) for view, entry in news if entry.turn >= position.view.turn - 1]
        parts = tuple((view, entry.events) for view, entry in recent if any(event.cue for event in entry.events))
        steps = tuple(Step(entry.turn, entry.side, entry.orders, entry.events) for _, entry in news if entry.orders)
        return Update(step, parts, position, witnessed=steps)


def _asks_human(decision: Decision | None, players: tuple[str, str]) -> bool:
    return decision is not None and players[decision.side] == HUMAN and not is_idle(decision)
