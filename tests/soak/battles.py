"""One battle under watch, fought by the doctrines or by random orders. A breach is an AssertionError."""

import itertools
import json
import math
import random
from collections import Counter

import numpy as np

from game.core.battle import DOCTRINES
from game.core.faults import Refusal
from game.core.orders import CONCEDE, DONE
from game.rules import RULESETS
from game.table.compiler.compiling import columns
from game.table.pieces import DEAD, DUE, ESCAPED, FIGHTING, GONE, LOOSE
from game.table.squads.battle import SquadBattle
from tests.rules.contract.whims import whim
from tests.table import watch

_PAIRINGS = list(itertools.product(DOCTRINES, repeat=2))
_MOST_DECISIONS = 2_000  # in a turn
_LEVEL = 1e-9


def by_doctrines(scenario, seed, doubled=False):
    """Fight it turn by turn, and give its Result. If `doubled`, a batch and a restored save must give the same."""
    rules, doctrines = RULESETS[scenario.ruleset], _PAIRINGS[seed % len(_PAIRINGS)]
    battle, saves = rules.begin(scenario, seed), []
    log = _Records(battle) if isinstance(battle, SquadBattle) else _Views(battle)
    while not battle.outcome():
        turn = max(battle.turn, 1)
        assert turn <= scenario.turn_limit, f"turn {turn} is past the limit"
        if doubled:
            saves.append(_saved(battle))
        battle.play_out(doctrines, 1)
        assert battle.outcome() or battle.turn == turn + 1, f"turn {turn} is followed by turn {battle.turn}"
        log.note()
    log.check()
    result = check_result(battle)
    if doubled:
        assert rules.fight(scenario, [seed + 1, seed], doctrines)[1] == result, "a batch gives another result"
    if saves:
        twin = rules.restore(scenario, json.loads(saves[len(saves) // 2]))
        twin.play_out(doctrines)
        assert twin.result() == result, "a restored battle gives another result"
    return result


def by_whims(scenario, seed):
    """Fight it as players might, with advice, random orders and an umpire, and give its Result.

    Now and then it is saved, and the restored battle must answer every order as this one does.
    """
    rules, chance = RULESETS[scenario.ruleset], random.Random(seed * 1_000 + scenario.figures)
    battle, twin, decisions = rules.begin(scenario, seed), None, Counter()
    log, umpired = _Views(battle), chance.random() < 0.3
    while decision := battle.decision():
        turn = battle.turn
        decisions[turn] += 1
        assert decisions[turn] <= _MOST_DECISIONS and turn <= scenario.turn_limit, f"turn {turn} does not end"
        if chance.random() < 0.1:
            # The window's advisers are sent what a side knows as a state.
            known = battle.seen_by(decision.side)
            assert _saved(rules.restore(known.scenario, known.state())) == _saved(known), "what a side knows is lost"
        for order in _orders(chance, battle, umpired):
            if chance.random() < 0.1:
                twin = rules.restore(scenario, json.loads(_saved(battle)))
            resolving = isinstance(battle, SquadBattle) and order.verb == DONE and turn > 0
            before, edit = resolving and battle.view(), battle.decision().verb(order.verb).umpire
            if edit:
                log.note()
            events = battle.apply(order)
            assert twin is None or twin.apply(order) == events, f"a restored battle takes this otherwise: {order}"
            if edit:
                # An umpire may raise the dead.
                log.check()
                log = _Views(battle)
            if before and (battle.outcome() or battle.turn > turn):
                watch.check_turn(battle, before, events)
        if battle.turn != turn or battle.outcome():
            log.note(None if scenario.foggy else decision.side)
    log.check()
    assert twin is None or _saved(twin) == _saved(battle), "a restored battle ends otherwise"
    return check_result(battle)


def _orders(chance, battle, umpired):
    """Lawful orders, the last of which closes the decision. Each is to be obeyed before the next is asked for."""
    if chance.random() < 0.8:
        yield from battle.advise(chance.choice(DOCTRINES))[:-1]
    for _ in range(chance.choice((0, 1, 2, 5))):
        verbs = [verb for verb in battle.decision().verbs if verb != CONCEDE and (umpired or not verb.umpire)]
        verb = chance.choices(verbs, [0.3 if verb.umpire else 1 for verb in verbs])[0]
        order = whim(chance, battle, verb)
        try:
            preview = battle.preview(order)
        except Refusal:
            continue
        for forecast in preview.forecasts:
            odds = [each.probability for each in forecast.chances] or [1]
            assert min(odds) >= -_LEVEL and math.isclose(sum(odds), 1, abs_tol=1e-6), f"these are no odds: {forecast}"
        yield order
        if verb.ends or battle.outcome():
            return
    closing = battle.advise(DOCTRINES[0])
    yield from closing[-1:] if closing[-1].verb == DONE else closing


def check_result(battle):
    """The figures of a battle that is over add up, and bear out its verdict (T11 to T14). Gives the Result."""
    scenario, result = battle.scenario, battle.result()
    outcome, squads = result.outcome, list(scenario.squads())
    left = [0, 0]
    for (side, squad), survivors in zip(squads, result.squad_survivors, strict=True):
        assert 0 <= survivors <= squad.count, f"{squad.name} has {survivors} survivors of {squad.count}"
        left[side] += survivors
    assert tuple(left) == result.survivors, f"the squads have {left} survivors, and the sides {result.survivors}"
    assert sum(left) + len(result.fallen) <= scenario.figures, "more stand or have fallen than came"
    assert all(0 <= share <= 1 for share in result.strength), f"the strengths are {result.strength}"
    assert min(result.squad_kills) >= 0 and outcome.turns <= scenario.turn_limit, result
    for loser in (0, 1) if outcome.winner is None else (1 - outcome.winner,):
        lead = result.strength[loser] - result.strength[1 - loser]
        borne_out = {
            "wiped out": not battle.view().fighters(loser),
            "points": outcome.scores[loser] < outcome.scores[1 - loser],
            "objective": bool(scenario.sides[1 - loser].objectives),
            "broken": result.strength[loser] <= scenario.rulings["break_point"] / 100 + _LEVEL
            or (
                scenario.rulings.get("morale")
                and all("retreating" in piece.badges for piece in _fighters(battle, loser))
            ),
            "turn limit": outcome.turns == scenario.turn_limit
            and (lead <= _LEVEL if scenario.limit_winner is None else loser != scenario.limit_winner),
        }
        assert borne_out[outcome.reason], f"nothing bears out {outcome}, with {left} left and {result.strength}"
    assert outcome.reason in ("points", "objective") or outcome.scores[0] == outcome.scores[1], "the score is ignored"
    assert outcome.scores == battle.view().scores, "the view has another score"
    return result


def _fighters(battle, side):
    return [piece for piece in battle.view().pieces if piece.side == side and piece.status == "fighting"]


def _saved(battle):
    return json.dumps(battle.state(), allow_nan=False)


class _Views:
    """A battle's moments, as a screen sees them."""

    def __init__(self, battle):
        self._battle, self._views = battle, []
        self.note()

    def note(self, side=None):
        self._views.append(self._battle.view(side))

    def check(self):
        scenario = self._battle.scenario
        watch.check_trail(scenario.terrain, watch.trail_of(scenario, *self._views))
        for view in self._views:
            gauges = [gauge for card in view.cards for gauge in (*card.gauges, *card.chart)]
            numbers = [*(piece.facing for piece in view.pieces), *(gauge.value + gauge.limit for gauge in gauges)]
            assert math.isfinite(sum(numbers)), f"a facing or a gauge is not finite in turn {view.turn}"
            standing = {piece.squad for piece in view.pieces if piece.status == "fighting"}
            counted = {card.squad for card in view.cards if card.count}
            assert standing == counted, f"squads {standing} stand in turn {view.turn}, and {counted} are counted"


class _Records:
    """The same from the compiled rules' own records, which cost a hundredth of a View."""

    def __init__(self, battle):
        self._battle, self._arrays = battle, (columns(battle.table.bases), columns(battle.table.victory.armies))
        self._bytes = [[] for _ in self._arrays]
        self.note()

    def note(self):
        for array, moments in zip(self._arrays, self._bytes, strict=True):
            moments.append(array.tobytes())

    def check(self):
        bases, armies = (
            np.frombuffer(b"".join(moments), array.dtype).reshape(len(moments), -1)
            for array, moments in zip(self._arrays, self._bytes, strict=True)
        )
        status, trail = bases["status"], np.zeros(bases.shape, watch.MARK)
        trail["x"], trail["y"], trail["radius"] = bases["x"], bases["y"], bases["radius"]
        trail["standing"], trail["dead"] = (status == FIGHTING) | (status == LOOSE), status == DEAD
        watch.check_trail(self._battle.scenario.terrain, trail)
        assert (np.abs(np.hypot(bases["fx"], bases["fy"]) - 1) < 1e-3).all(), "a facing is not a unit vector"
        own = status[:, : self._battle.scenario.figures]
        was, now = own[:-1], own[1:]
        assert ((was == now) | (was == DUE) | (was == FIGHTING) & np.isin(now, (DEAD, GONE, ESCAPED))).all(), (
            "a figure comes back"
        )
        for side in range(2):
            counted, fighters = (
                armies["fighters"][:, side],
                ((status == FIGHTING) & (bases["side"] == side)).sum(axis=1),
            )
            assert (counted == fighters).all(), f"side {side} has {fighters} fighters by turns, and counts {counted}"
