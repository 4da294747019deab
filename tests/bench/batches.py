"""Fights batches on request, with whichever Inchfield is first on the path. battles.py keeps one running for each.

Each line in is JSON: a scenario, and seconds of processor time. Each line out gives what was fought in them.
It uses only what every release has.
"""

import itertools
import json
import sys
import time

from game.files.scenario import load_scenario
from game.rules import RULESETS

CAPTAINS = ("captain", "captain")


class Batches:
    def __init__(self, name):
        self.scenario = load_scenario(name, RULESETS)
        self.rules, self.seeds, self.size = RULESETS[self.scenario.ruleset], itertools.count(), 1
        self.rules.prepare(wait=True)

    def fight(self, seconds):
        """No seed is fought twice, so nothing that is remembered of one battle can answer for a whole other."""
        results, start = [], time.process_time()
        while (begun := time.process_time()) - start < seconds:
            results += self.rules.fight(self.scenario, list(itertools.islice(self.seeds, self.size)), CAPTAINS)
            self.size *= 1 + (time.process_time() - begun < seconds / 8)
        spent = time.process_time() - start
        return {"rate": sum(each.figure_turns for each in results) / spent, "seconds": spent / len(results)}


if __name__ == "__main__":
    known = {}
    for line in sys.stdin:
        name, seconds = json.loads(line)
        if name not in known:
            # The first round sets the table out and finds its routes, and is not counted.
            known[name] = Batches(name)
            known[name].fight(seconds)
        print(json.dumps(known[name].fight(seconds)), flush=True)
