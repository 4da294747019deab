"""How often maiden-saga's captain beats its recruit with equal armies: python -m tests.bench.saga_doctrines [BATTLES]

Each army of the shipped land scenarios meets its own twin, and the captain takes each side for half of the battles.
"""

import sys
import time
from dataclasses import replace

from game.files.scenario import load_scenario
from game.rules import RULESETS


def mirrored(name, side):
    scenario = load_scenario(name, RULESETS)
    army = scenario.sides[side].squads
    return replace(scenario, sides=tuple(replace(each, squads=army, objectives=()) for each in scenario.sides))


def captains_share(scenario, battles):
    ruleset, half = RULESETS["maiden-saga"], battles // 2
    first = ruleset.fight(scenario, range(half), ("captain", "recruit"))
    second = ruleset.fight(scenario, range(half, 2 * half), ("recruit", "captain"))
    return (sum(r.outcome.winner == 0 for r in first) + sum(r.outcome.winner == 1 for r in second)) / (2 * half)


def main(battles):
    for name, side in (("toll", 0), ("toll", 1), ("tusks", 0), ("tusks", 1)):
        scenario, start = mirrored(name, side), time.process_time()
        share = captains_share(scenario, battles)
        margin = 1.96 * (share * (1 - share) / battles) ** 0.5
        each = (time.process_time() - start) / battles * 1000
        print(f"{name}, {scenario.sides[side].name}: captain wins {share:.1%} ± {margin:.1%}; {each:.0f} ms a battle")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
