"""The general: it fights the battle ahead under several plans, and keeps the captain's unless another does better."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from statistics import fmean, stdev
from typing import NamedTuple

from game.core.battle import DOCTRINES, STRATAGEMS, Battle
from game.core.faults import Refusal
from game.core.orders import Decision, Order
from game.play.variations import Variation, variations, varied

GENERAL = "general"
RECRUIT, CAPTAIN = DOCTRINES

_ROUNDS = 4
_SURE = 24  # play-outs, all won, after which a battle needs no more thought
_VICTORY = 0.3  # what winning adds to a lead in strength, which alone is the steadier measure
_MISSION = 2.0  # the same where a mission is at stake, so that strength is a poor guide
_ENEMIES = ((CAPTAIN, False), (CAPTAIN, False), (RECRUIT, False), (CAPTAIN, True))
"""Who commands the enemy in each play-out in turn, and whether he stands and waits. The real one may be any."""
_DELAY = 0.015  # what each turn costs; or it would put off, turn after turn, a fight that it could win now


@dataclass(frozen=True)
class _Method:
    """How play-outs are spent."""

    budget: int
    size: int
    turns: int
    """Play-outs a turn; and the pieces, and the turns in each, up to which that many take about a second."""
    fewest: int
    """The play-outs for a decision below which it is left to the captain."""
    first_trials: int
    one_in: int
    """Of this many plans, one survives a round."""
    proof: float
    """The standard errors by which a plan must beat the captain's."""
    ample: int
    """The play-outs below which it must do so by more, since the best of several small samples flatters."""


_COMPILED = _Method(budget=1200, size=55, turns=6, fewest=24, first_trials=3, one_in=3, proof=0.7, ample=20)
# Too few play-outs for proof. But with few pieces, one move often decides the battle.
_PLAIN = _Method(budget=120, size=6, turns=4, fewest=12, first_trials=1, one_in=2, proof=0.6, ample=4)


class _Idea(NamedTuple):
    orders: list[Order]
    variation: Variation
    """What it changes, if that can be combined with other changes."""
    briefed: Battle | None = None
    """If these orders are the start of a stratagem, a copy of the battle in which its side has adopted that."""


@dataclass(eq=False)
class _Plan:
    """Orders on trial. Every plan meets the same dice in its nth play-out, so that luck cancels."""

    variation: Variation
    orders: list[Order]
    ordered: Battle
    """With all but the last order given, which is the one that may roll dice."""
    awaited: Battle | None = None
    """The same, against an enemy who stands and waits. It is made when it is first wanted."""
    scores: list[float] = field(default_factory=list)
    wins: int = 0
    turns: int = 0


@dataclass(frozen=True)
class General:
    """A player for any rules. It has no memory and no clock, so the same position always gets the same orders."""

    effort: float = 1.0
    """A multiple of the usual count of play-outs."""

    def __call__(self, battle: Battle) -> Sequence[Order]:
        decision, advice = battle.decision(), battle.advise(CAPTAIN)
        if decision is None or battle.turn == 0:
            return advice
        # Whatever it is handed, it thinks only about what its side may know.
        seen = battle.seen_by(decision.side)
        budget = self.budget(seen)
        if budget < _method(seen).fewest or not (ideas := _ideas(seen, decision, advice)):
            return advice
        seen.prepare(wait=True)
        return _Council(seen, decision, advice, budget).choose(ideas)

    def budget(self, battle: Battle) -> int:
        """The most play-outs for the pending decision. Squads that are asked one at a time share a turn's."""
        view, decision = battle.view(None), battle.decision()
        pieces = sum(piece.status == "fighting" for piece in view.pieces) + sum(c.count for c in view.cards if c.unseen)
        most, size = _method(battle).budget, _method(battle).size
        shares = 1
        if decision and decision.squad is not None:
            shares = sum(card.side == decision.side and card.count > 0 for card in view.cards)
        return int(self.effort * most * size / max(pieces, size) / max(shares, 1))


def _method(battle: Battle) -> _Method:
    return _COMPILED if battle.compiled else _PLAIN


def _ideas(battle: Battle, decision: Decision, advice: list[Order]) -> list[_Idea]:
    """The ruleset's own alternatives to the captain's orders; or, if it names none, variations of them."""
    if (answers := battle.alternatives()) is not None:
        return [*(_Idea(orders, {}) for orders in answers), *(_stratagems(battle, decision, advice) if answers else ())]
    # The captain answers a decision that moves no squad from the exact odds, which play-outs would blur.
    if decision.squad is not None and not any(order.squad is not None for order in advice):
        return []
    changes = variations(battle, advice, battle.advise(RECRUIT))
    return [*_stratagems(battle, decision, advice), *(_Idea(varied(advice, news, decision), news) for news in changes)]


def _stratagems(battle: Battle, decision: Decision, advice: list[Order]) -> Iterator[_Idea]:
    """Plans that last several turns. They are weighed afresh each turn, and none is begun late in the battle."""
    tried = [advice]
    for stratagem in STRATAGEMS if 3 * battle.turn <= battle.scenario.turn_limit else ():
        trial = battle.copy()
        trial.adopt(decision.side, stratagem)
        if (orders := trial.advise(CAPTAIN)) not in tried:
            tried.append(orders)
            yield _Idea(orders, {}, trial)


class _Council:
    """Successive halving: many plans get a few play-outs each, and the best few get many."""

    def __init__(self, battle: Battle, decision: Decision, advice: list[Order], budget: int) -> None:
        self._battle, self._decision, self._advice, self._left = battle, decision, advice, budget
        self._method = _method(battle)

    def choose(self, ideas: Sequence[_Idea]) -> list[Order]:
        method, captain = self._method, self._plan(_Idea(self._advice, {}))
        if captain is None:
            return self._advice
        self._fight(captain, 2)
        self._left = min(self._left, self._left * 2 * method.turns // max(captain.turns, 1))
        if self._left + 2 < method.fewest or self._is_won(captain):
            return self._advice
        share = self._left // _ROUNDS
        plans = list(islice(filter(None, map(self._plan, ideas)), max(share // method.first_trials - 1, 2)))
        for rounds_left in range(_ROUNDS, 0, -1):
            trials = self._trials([captain, *plans], self._left // rounds_left)
            for plan in (captain, *plans):
                self._fight(plan, trials)
            # One that changed nothing in any play-out is the captain's plan in other words.
            plans = [plan for plan in plans if plan.scores != captain.scores[:trials]]
            plans.sort(key=lambda plan: -math.fsum(plan.scores))
            if not plans:
                return self._advice
            plans = plans[: math.ceil(len(plans) / method.one_in)]
            if rounds_left in (2, 3):
                plans += self._blends(plans, captain)
        return plans[0].orders if _is_better(plans[0], captain, method) else self._advice

    def _is_won(self, captain: _Plan) -> bool:
        """A battle that the captain's plan always wins needs no more thought."""
        while len(captain.scores) == captain.wins:
            if captain.wins >= min(_SURE, self._left // _ROUNDS):
                return True
            self._fight(captain, captain.wins + 1)
        return False

    def _plan(self, idea: _Idea) -> _Plan | None:
        """None if the rules refuse it."""
        orders, ordered = idea.orders, idea.briefed or self._battle.copy()
        try:
            for order in orders[:-1]:
                ordered.apply(order)
            ordered.preview(orders[-1])
        except Refusal:
            return None
        return _Plan(idea.variation, orders, ordered)

    def _blends(self, plans: list[_Plan], captain: _Plan) -> list[_Plan]:
        """The best plan, with what the next best do for the squads that it leaves alone."""
        blend, blends = plans[0].variation, []
        for plan in plans[1:4] if blend else ():
            if plan.variation.keys() - blend.keys() and fmean(_gains(plan, captain)) > 0:
                blend = plan.variation | blend
                blends += [blend] * all(blend != known.variation for known in plans)
        ideas = (_Idea(varied(self._advice, blend, self._decision), blend) for blend in blends[:2])
        return list(filter(None, map(self._plan, ideas)))

    @staticmethod
    def _trials(plans: list[_Plan], allowance: int) -> int:
        """The most play-outs that all of the plans can be brought up to."""
        trials = 0
        while sum(max(trials + 1 - len(plan.scores), 0) for plan in plans) <= allowance:
            trials += 1
        return trials

    def _fight(self, plan: _Plan, trials: int) -> None:
        side, horizon = self._decision.side, self._battle.horizon
        scenario = self._battle.scenario
        victory = _MISSION if scenario.scored or scenario.has_errands else _VICTORY
        for trial in range(len(plan.scores), trials):
            enemy, waits = _ENEMIES[trial % len(_ENEMIES)]
            if waits and plan.awaited is None:
                plan.awaited = plan.ordered.copy()
                plan.awaited.adopt(1 - side, "cautious")
            battle = (plan.awaited if waits and plan.awaited else plan.ordered).copy(trial)
            battle.apply(plan.orders[-1])
            battle.play_out(
                (enemy, CAPTAIN) if side else (CAPTAIN, enemy), horizon and horizon - (battle.turn - self._battle.turn)
            )
            outcome, strength = battle.outcome(), battle.strength()
            won = 0 if outcome is None or outcome.winner is None else 1 if outcome.winner == side else -1
            plan.scores.append(strength[side] - strength[1 - side] + victory * won - _DELAY * battle.turn)
            plan.wins, plan.turns = plan.wins + (won > 0), plan.turns + battle.turn - self._battle.turn
            self._left -= 1


def _gains(plan: _Plan, captain: _Plan) -> list[float]:
    return [own - usual for own, usual in zip(plan.scores, captain.scores, strict=False)]


def _is_better(plan: _Plan, captain: _Plan, method: _Method) -> bool:
    gains = _gains(plan, captain)
    if len(gains) < 2:
        return False
    return fmean(gains) > method.proof * max(method.ample / len(gains), 1) * stdev(gains) / math.sqrt(len(gains))
