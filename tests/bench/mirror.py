"""Mirror matches: whether either side gains from being listed first (T10), and how many battles stall.

    python -m tests.bench.mirror [BATTLES]

Each ruleset on the simultaneous turn fights 20,000 battles between captains, on a table that is its own mirror
image. One set-up can turn on a single tie, such as a squad that stands on the edge of a terrain cell, so the squads
are placed afresh, on whole inches, for every 100 battles, and each end of the table is listed first in half of them.
A battle stalls if it reaches the turn limit. The exit status is 1 if the first side's share of the decided battles
is more than three standard errors from a half, or if 1% stall.
"""

import math
import os
import random
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from game.rules import RULESETS
from tests.table.sandtable import scenario, squad, terrain

WIDTH, HEIGHT = 72, 48
RIVER = {
    "water": [(33, 0, 39, 14), (33, 18, 39, 34), (33, 40, 39, 48)],
    "ford": [(33, 34, 39, 40)],
    "wall": [(24, 24, 25, 30), (47, 24, 48, 30)],
    "woods": [(20, 0, 28, 7), (44, 0, 52, 7)],
}
GROUND = terrain(WIDTH, HEIGHT, **RIVER)
CAPTAINS = ("captain", "captain")
ARMS = {
    "barsoom": ({}, {"troop": "black-pirate"}, {"gun": "pistol"}, {"troop": "red-trooper"}),
    "skirmish": (
        {"armour": "medium", "shield": "standard"},
        {"armour": "light", "weapon": "pike"},
        {"bow": "longbow"},
        {"armour": "heavy", "weapon": "lance", "horse": "plain"},
    ),
}
PLACES = ((8, (12, 15)), (8, (12, 27)), (4, (5, 21)), (3, (8, 39)))


def mirrored(name, placing):
    """The same armies twice: with the western one listed first, and then the eastern."""
    chance, west, east = random.Random(placing), [], []
    for n, ((count, place), keys) in enumerate(zip(PLACES, ARMS[name], strict=True)):
        x, y = (inches + chance.randint(-2, 2) for inches in place)
        west.append(squad(f"West {n}", count, (x, y), 90, **keys))
        east.append(squad(f"East {n}", count, (WIDTH - x, y), 270, **keys))
    return [scenario(name, *armies, GROUND, turn_limit=60) for armies in ((west, east), (east, west))]


def measure(name, battles):
    """Print the figures, and say whether they pass."""
    rules = RULESETS[name]
    rules.prepare(wait=True)

    def outcomes(placing):
        return [
            (listing, result.outcome)
            for listing, match in enumerate(mirrored(name, placing))
            for result in rules.fight(match, range(100 * placing + listing, 100 * placing + 100, 2), CAPTAINS)
        ]

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        fought = [battle for chunk in pool.map(outcomes, range(math.ceil(battles / 100))) for battle in chunk]
    wins = Counter(outcome.winner for _, outcome in fought)
    decided = max(wins[0] + wins[1], 1)
    share, error = wins[0] / decided, 0.5 / math.sqrt(decided)
    western = sum(outcome.winner == listing for listing, outcome in fought) / decided
    stalled = sum(outcome.reason == "turn limit" for _, outcome in fought) / len(fought)
    print(
        f"{name}: {wins[0]:,} to {wins[1]:,} with {wins[None]:,} drawn; the first side wins {share:.2%} "
        f"(standard error {error:.2%}), and the western {western:.2%}; {stalled:.2%} stall",
        flush=True,
    )
    return abs(share - 0.5) <= 3 * error and stalled < 0.01


if __name__ == "__main__":
    passes = [measure(name, int(sys.argv[1]) if sys.argv[1:] else 20_000) for name in ARMS]
    sys.exit(0 if all(passes) else 1)
