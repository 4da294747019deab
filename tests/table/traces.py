"""Prints whole battles under one ruleset, turn by turn, for comparing its machine code with plain Python."""

import gc
import hashlib
import json
import sys
from dataclasses import replace

from game.core.battle import DOCTRINES
from game.files.scenario import load_scenario
from game.rules import RULESETS
from tests.rules.contract.scenes import scene
from tests.soak.battles import by_whims
from tests.soak.scenarios import small_scenarios

# Between them: a river, walls, woods and hills, horses, bows, guns, both dragons, arrivals and objectives.
_SHIPPED = {"skirmish": ("ford", "dragon-hunt", "raid"), "barsoom": ("dead-sea", "pillars")}


def traces(name):
    """For each battle, a digest of its whole state after every turn, and then its result."""
    rules = RULESETS[name]
    shipped = {title: load_scenario(title, RULESETS) for title in _SHIPPED[name]}
    drawn = {f"drawn {number}": scenario for number, scenario in enumerate(small_scenarios(name, 12))}
    battles = {}
    for seed, (title, scenario) in enumerate(
        {**shipped, "scene": replace(scene(name), turn_limit=20), **drawn}.items()
    ):
        battle, states = rules.begin(scenario, seed), []
        while not battle.outcome():
            battle.play_out((DOCTRINES[-1], DOCTRINES[seed % 2]), 1)
            states.append(hashlib.sha256(json.dumps(battle.state()).encode()).hexdigest()[:12])
        battles[title] = [*states, repr(battle.result())]
    battles["batch"] = [repr(result) for result in rules.fight(scene(name), range(3), DOCTRINES)]
    # Only a player's turn logs its rolls and tracks, and only a player gives some of the orders.
    battles["whims"] = [repr(by_whims(each, seed)) for seed, each in enumerate([scene(name), drawn["drawn 0"]])]
    return battles


if __name__ == "__main__":
    gc.set_threshold(200_000)
    compiled = RULESETS[sys.argv[1]].prepare(wait=True)
    checked = compiled and bool(sys.modules["numba"].config.BOUNDSCHECK)
    print(json.dumps({"compiled": compiled, "checked": checked, "battles": traces(sys.argv[1])}))
