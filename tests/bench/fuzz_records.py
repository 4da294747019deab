"""A long fuzz run of the record reader and of each ruleset's states: `python -m tests.bench.fuzz_records [TRIALS]`."""

import os
import random
import sys
import tempfile
from pathlib import Path

# Uncompiled, an index outside an array raises.
os.environ["INCHFIELD_COMPILE"] = "on-demand"

from game.play.match import Match
from game.record.writing import Recorder
from game.rules import RULESETS
from tests.record.damage import fuzz_file, fuzz_state
from tests.record.keep import small_scenario


def fuzz(name, trials, folder):
    """Print what came of it, and return the number of failures."""
    ruleset, scenario, dice = RULESETS[name], small_scenario(name), random.Random(trials)
    match = Match(ruleset.begin(scenario, 1), ("recruit", "recruit"))
    record = Recorder(match, folder / f"{name}.battle", 1, RULESETS).record
    states = [match.battle.state()]
    match.watchers.append(lambda step: states.append(match.battle.state()))
    match.fight()
    tally, longest = fuzz_file(b"".join(record.lines), folder / "damaged.battle", RULESETS, dice, trials)
    failures = [found for _ in range(trials) for found in fuzz_state(ruleset, scenario, dice.choice(states), dice, 1)]
    print(f"{name}: {tally['refused']} files refused, {tally['opened']} opened; the slowest took {longest:.2f} s")
    print(f"{name}: {len(failures)} of {trials} damaged states were neither refused nor playable")
    for way, value, error in failures:
        print(f"  {'.'.join(map(str, way))} = {value!r:.60}: {error!r:.120}")
    return len(failures)


if __name__ == "__main__":
    trials = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(any([fuzz(name, trials, Path(folder)) for name in sys.argv[2:] or RULESETS]))  # noqa: C419
