"""The general: it fights the battle ahead under several plans, and keeps the captain's unless another does better."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from statistics import fmean, stdev

from game.core.battle import DOCTRINES, Battle
from game.core.faults import Refusal
from game.core.orders import Decision, Order
from game.play.variations import HOLD, Variation, variations, varied

GENERAL = "general"
RECRUIT, CAPTAIN = DOCTRINES

# Play-outs a turn, at the size of battle up to which that many take about two seconds.
_COMPILED_BUDGET, _COMPILED_SIZE = 600, 55
_PLAIN_BUDGET, _PLAIN_SIZE = 120, 10
_PLAIN_HORIZON = 3  # turns; rules in ordinary Python cannot afford to see a battle out
_FEWEST = 24  # play-outs below which no evidence could be good

_ROUNDS = 4
_FIRST_TRIALS = 4
_VICTORY = 0.3  # what winning adds to a lead in strength, which alone is the steadier measure
_DELAY = 0.015  # what each turn costs; or it would put off, turn after turn, a fight that it could win now
_PROOF = 1.3  # standard errors by which a plan must beat the captain's
_AMPLE = 20  # play-outs below which it must do so by more, since the best of several small samples flatters


@dataclass(eq=False)
class _Plan:
    """Orders on trial. Every plan meets the same dice in its nth play-out, so that luck cancels."""

    variation: Variation
    orders: list[Order]
    ordered: Battle
    """With all but the last order given, which is the one that may roll dice."""
    scores: list[float] = field(default_factory=list)
    wins: int = 0


@dataclass(frozen=True)
class General:
    """A player for any rules. It has no memory and no clock, so the same position always gets the same orders."""

    effort: float = 1.0
    """A multiple of the usual count of play-outs."""

    def __call__(self, battle: Battle) -> Sequence[Order]:
        decision, advice = battle.decision(), battle.advise(CAPTAIN)
        if decision is None or battle.turn == 0 or not _manoeuvres(decision, advice):
            return advice
        # Whatever it is handed, it thinks only about what its side may know.
        seen = battle.seen_by(decision.side)
        budget = self.budget(seen)
        if budget < _FEWEST or not (ideas := variations(seen, advice, seen.advise(RECRUIT))):
            return advice
        seen.prepare(wait=True)
        return _Council(seen, decision, advice, budget).choose(ideas)

    def budget(self, battle: Battle) -> int:
        """The most play-outs for the pending decision. Squads that are asked one at a time share a turn's."""
        view, decision = battle.view(None), battle.decision()
        pieces = sum(piece.status == "fighting" for piece in view.pieces)
        most, size = (_COMPILED_BUDGET, _COMPILED_SIZE) if battle.compiled else (_PLAIN_BUDGET, _PLAIN_SIZE)
        shares = 1
        if decision and decision.squad is not None:
            shares = sum(card.side == decision.side and card.count > 0 for card in view.cards)
        return int(self.effort * most * size / max(pieces, size) / max(shares, 1))


def _manoeuvres(decision: Decision, advice: Sequence[Order]) -> bool:
    """Whether the decision moves squads. The captain answers any other from the exact odds, which play-outs blur."""
    return decision.squad is None or any(order.squad is not None or order.verb == HOLD for order in advice)


class _Council:
    """Successive halving: many plans get a few play-outs each, and the best few get many."""

    def __init__(self, battle: Battle, decision: Decision, advice: list[Order], budget: int) -> None:
        self._battle, self._decision, self._advice, self._left = battle, decision, advice, budget

    def choose(self, ideas: Sequence[Variation]) -> list[Order]:
        captain, share = self._plan({}), self._left // _ROUNDS
        if captain is None or self._is_won(captain):
            return self._advice
        plans = list(islice(filter(None, map(self._plan, ideas)), max(share // _FIRST_TRIALS - 1, 2)))
        for rounds_left in range(_ROUNDS, 0, -1):
            trials = self._trials([captain, *plans], self._left // rounds_left)
            for plan in (captain, *plans):
                self._fight(plan, trials)
            # One that changed nothing in any play-out is the captain's plan in other words.
            plans = [plan for plan in plans if plan.scores != captain.scores[:trials]]
            plans.sort(key=lambda plan: -sum(plan.scores))
            if not plans:
                return self._advice
            plans = plans[: math.ceil(len(plans) / 3)]
            if rounds_left in (2, 3):
                plans += self._blends(plans, captain)
        return plans[0].orders if _is_better(plans[0], captain) else self._advice

    def _is_won(self, captain: _Plan) -> bool:
        """A battle that the captain's plan always wins needs no more thought."""
        while len(captain.scores) == captain.wins:
            if captain.wins >= min(_FEWEST, self._left // _ROUNDS):
                return True
            self._fight(captain, captain.wins + 1)
        return False

    def _plan(self, variation: Variation) -> _Plan | None:
        """None if the rules refuse it."""
        orders, ordered = varied(self._advice, variation, self._decision), self._battle.copy()
        try:
            for order in orders[:-1]:
                ordered.apply(order)
            ordered.preview(orders[-1])
        except Refusal:
            return None
        return _Plan(variation, orders, ordered)

    def _blends(self, plans: list[_Plan], captain: _Plan) -> list[_Plan]:
        """The best plan, with what the next best do for the squads that it leaves alone."""
        blend, blends = plans[0].variation, []
        for plan in plans[1:4]:
            if plan.variation.keys() - blend.keys() and fmean(_gains(plan, captain)) > 0:
                blend = plan.variation | blend
                blends += [blend] * all(blend != known.variation for known in plans)
        return list(filter(None, map(self._plan, blends[:2])))

    @staticmethod
    def _trials(plans: list[_Plan], allowance: int) -> int:
        """The most play-outs that all of the plans can be brought up to."""
        trials = 0
        while sum(max(trials + 1 - len(plan.scores), 0) for plan in plans) <= allowance:
            trials += 1
        return trials

    def _fight(self, plan: _Plan, trials: int) -> None:
        side = self._decision.side
        for trial in range(len(plan.scores), trials):
            battle = plan.ordered.copy(trial)
            battle.apply(plan.orders[-1])
            battle.play_out((CAPTAIN, CAPTAIN), None if battle.compiled else _PLAIN_HORIZON)
            outcome, strength = battle.outcome(), battle.strength()
            won = 0 if outcome is None or outcome.winner is None else 1 if outcome.winner == side else -1
            plan.scores.append(strength[side] - strength[1 - side] + _VICTORY * won - _DELAY * battle.turn)
            plan.wins += won > 0
            self._left -= 1


def _gains(plan: _Plan, captain: _Plan) -> list[float]:
    return [own - usual for own, usual in zip(plan.scores, captain.scores, strict=False)]


def _is_better(plan: _Plan, captain: _Plan) -> bool:
    gains = _gains(plan, captain)
    if len(gains) < 2:
        return False
    return fmean(gains) > _PROOF * max(_AMPLE / len(gains), 1) * stdev(gains) / math.sqrt(len(gains))
