"""How often a captain's squads march to and fro: `python -m tests.bench.turnings [RULESET]`, for compiled rules.

A march is a move of over 3" by a squad that is not fighting and loses nobody. It turns back if it is more than 135
degrees from the squad's march of the turn before.
"""

import math
import sys
from collections import Counter

from game.rules import RULESETS
from game.table.compiler.compiling import columns
from game.table.pieces import NOBODY
from tests.bench.opponents import MAPS, twins


def marches(battle):
    """Play a turn, and give the direction of each squad's march."""
    before = columns(battle.table.squads)[["x", "y", "count", "foe"]].tolist()
    battle.play_out(("captain", "captain"), 1)
    ways = {}
    for number, (x, y, count, foe) in enumerate(before):
        squad = battle.table.squads[number]
        if 0 < count == squad.count and foe == NOBODY and (inches := math.hypot(squad.x - x, squad.y - y)) > 3:
            ways[number] = complex(squad.x - x, squad.y - y) / inches
    return ways


def measure(ruleset="skirmish"):
    RULESETS[ruleset].prepare(wait=True)
    tally = Counter()
    for name in MAPS:
        for seed in range(1000, 1100):
            battle, last, turned = RULESETS[ruleset].begin(twins(ruleset, name, seed), seed), {}, set()
            battle.end_deployment()
            while not battle.outcome():
                ways = marches(battle)
                back = {number for number in ways.keys() & last if (ways[number] / last[number]).real < -math.sqrt(0.5)}
                tally.update(marches=len(ways), back=len(back), again=len(back & turned))
                last, turned = ways, back
    shares = (f"{tally[what] / tally['marches']:.2%}" for what in ("back", "again"))
    print(
        "Of {:,} marches, {} turned back, and {} did so for the second turn running.".format(tally["marches"], *shares)
    )


if __name__ == "__main__":
    measure(*sys.argv[1:])
