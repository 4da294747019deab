"""The processor time that the general takes over a turn in each shipped scenario.

    python -m tests.bench.thinking [SCENARIO...]

It fights one battle against the captain. The exit status is 1 if any turn takes two seconds.
"""

import sys

from game.core.shipped import SCENARIOS
from game.files.scenario import load_scenario
from game.rules import RULESETS
from tests.bench.opponents import TimedGeneral, fight

_MOST = 2.0  # seconds


def longest_turn(name):
    scenario, general = load_scenario(name, RULESETS), TimedGeneral()
    RULESETS[scenario.ruleset].prepare(wait=True)
    fight(scenario, 0, (general, "captain"))
    print(f"{name}: {general}", flush=True)
    return max(general.battles[0].values())


if __name__ == "__main__":
    names = sys.argv[1:] or sorted(path.stem for path in SCENARIOS.glob("*.toml"))
    sys.exit(max(map(longest_turn, names)) >= _MOST)
