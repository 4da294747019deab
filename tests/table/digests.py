"""Prints the digests of a few battles under the rulesets that are named, for comparing between processes."""

import json
import random
import sys

from game.core.battle import DOCTRINES
from game.rules import RULESETS
from tests.rules.contract.scenes import scene
from tests.table import soak


def digests(name):
    rules = RULESETS[name]
    results = rules.fight(scene(name), range(3), DOCTRINES)
    if name in soak.NAMES:
        results += [soak.fight(name, seed) for seed in range(3)]
        for seed in range(3, 9):
            results += rules.fight(soak.random_scenario(name, random.Random(seed)), [seed], DOCTRINES[::-1])
    return [result.digest for result in results]


if __name__ == "__main__":
    ready = [name for name in sys.argv[1:] if RULESETS[name].compiled and RULESETS[name].prepare(wait=True)]
    print(json.dumps({"compiled": ready, "digests": {name: digests(name) for name in sys.argv[1:]}}))
