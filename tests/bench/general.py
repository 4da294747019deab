"""The general against a rival with an equal army, battle by battle, and the time that it takes over a turn.

    python -m tests.bench.general [RULESET] [captain|still|rush] [BATTLES] [FIRST_ARMY]

The armies and maps are those of `opponents`. Each army is fought on one map, from both sides. `still` never gives
an order, so it stands and shoots at will; `rush` sends every squad at the nearest enemy. Times are of the CPU.
"""

import statistics
import sys
import time
from collections import Counter
from contextlib import suppress

from game.core.faults import Refusal
from game.core.geometry import centre, distance
from game.core.orders import DONE, Order, Target
from game.play.general import General
from game.play.match import Match
from game.rules import RULESETS
from tests.bench.opponents import MAPS, Score, twins


def still(battle):
    return [Order(DONE)]


def rush(battle):
    decision, places, orders = battle.decision(), {}, []
    for piece in battle.view(None).pieces:
        if piece.status == "fighting":
            places.setdefault((piece.side, piece.squad), []).append((piece.x, piece.y))
    enemies = {squad: centre(at) for (side, squad), at in places.items() if side != decision.side}
    with suppress(Refusal):  # deployment has no such verb
        for squad in decision.verb("attack").squads:
            here = centre(places[decision.side, squad])
            nearest = min((distance(here, at), enemy) for enemy, at in enemies.items())[1]
            orders.append(Order("attack", squad, Target(nearest)))
    return [*orders, Order(DONE)]


def measure(ruleset="skirmish", rival="captain", battles=200, first=1000):
    rules, score, times = RULESETS[ruleset], Score(), []
    rules.prepare(wait=True)
    for number in range(int(battles)):
        army, side, seconds = int(first) + number // 2, number % 2, Counter()
        scenario = twins(ruleset, MAPS[army % len(MAPS)], army)

        def general(battle, seconds=seconds):
            start = time.process_time()
            orders = General()(battle)
            seconds[battle.turn] += time.process_time() - start
            return orders

        players = [general, {"still": still, "rush": rush}.get(rival, rival)]
        result = Match(rules.begin(scenario, 2 * army + side), players[::-1] if side else players).fight()
        score.add(result, side)
        times += [spent for turn, spent in seconds.items() if turn]
        lead = result.strength[side] - result.strength[1 - side]
        battle = f"army {army}, {scenario.figures} figures, {scenario.map}, {result.outcome.turns} turns, {lead:+.0%}"
        turns = f"{statistics.median(times):.1f} s a turn at the median, {max(times):.1f} s at most"
        print(f"{battle}; so far {score}; {turns}", flush=True)


if __name__ == "__main__":
    measure(*sys.argv[1:])
