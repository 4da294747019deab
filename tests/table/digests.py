"""Prints the digests of a few battles under the rulesets that are named, for comparing between processes."""

import gc
import json
import sys

from game.core.battle import DOCTRINES
from game.rules import RULESETS
from tests.rules.contract.scenes import scene
from tests.soak.battles import by_whims
from tests.soak.scenarios import small_scenarios


def digests(name):
    rules = RULESETS[name]
    results = rules.fight(scene(name), range(3), DOCTRINES)
    if rules.compiled:
        for seed, scenario in enumerate(small_scenarios(name, 9)):
            results += [by_whims(scenario, seed)] if seed < 3 else rules.fight(scenario, [seed], DOCTRINES[::-1])
    return [result.digest for result in results]


if __name__ == "__main__":
    gc.set_threshold(200_000)
    ready = [name for name in sys.argv[1:] if RULESETS[name].compiled and RULESETS[name].prepare(wait=True)]
    print(json.dumps({"compiled": ready, "digests": {name: digests(name) for name in sys.argv[1:]}}))
