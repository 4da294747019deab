"""How even Quick Battles are between captains, on dice other than those that they were evened out with.

    python -m tests.bench.quick [RULESET] [DRAWS] [BATTLES]

Seeds from 0 are drawn, the three sizes in turn. The exit status is 1 if fewer than 70% lie between 25% and 75%.
"""

import statistics
import sys
import time

from game.lab.quick.battle import SIZES, quick_battle
from game.rules import RULESETS


def measure(name="skirmish", draws=100, battles=100):
    rules, even, seconds, stalled = RULESETS[name], 0, [], 0
    rules.prepare(wait=True)
    for seed in range(int(draws)):
        start = time.process_time()
        drawn = quick_battle(RULESETS, name, seed, list(SIZES)[seed % len(SIZES)])
        seconds.append(time.process_time() - start)
        seeds = range(1_000, 1_000 + int(battles))
        outcomes = [result.outcome for result in rules.fight(drawn.scenario, seeds, ("captain", "captain"))]
        shares = [sum(outcome.winner == side for outcome in outcomes) / len(outcomes) for side in (0, 1)]
        even += all(0.25 <= share <= 0.75 for share in shares)
        stalled += sum(outcome.reason == "turn limit" for outcome in outcomes)
        turns = statistics.median(outcome.turns for outcome in outcomes)
        aim = ", ".join(map(str, drawn.scenario.sides[0].objectives)) or "rout"
        counts = [sum(squad.count for squad in side.squads) for side in drawn.scenario.sides]
        print(f"{drawn.name}: {drawn.scenario.map}, {counts}, {aim}; {shares[0]:.0%} in {turns:g} turns", flush=True)
    print(f"{name}: {even} of {draws} between 25% and 75%; {stalled} battles reached the turn limit")
    print(f"A draw took {statistics.median(seconds):.1f} s at the median, and {max(seconds):.1f} s at most.")
    return even >= 0.7 * int(draws)


if __name__ == "__main__":
    sys.exit(not measure(*sys.argv[1:]))
