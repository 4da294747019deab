"""One measurement in a fresh process, so that it has its own peak memory. battles.py runs it, and reads its JSON."""

import json
import resource
import statistics
import sys
import time
from dataclasses import replace
from itertools import pairwise

from game.files.scenario import ScenarioFile
from game.lab.simulating import simulate
from game.lab.study import Study
from game.play.players import DEFAULT_COMPUTER
from game.rules import RULESETS
from tests.bench.opponents import TimedGeneral, fight


def _study(path, jobs):
    return Study(RULESETS, ScenarioFile.read(path), (), (DEFAULT_COMPUTER, DEFAULT_COMPUTER), seed=1, jobs=jobs)


def _megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def _battles_in(seconds, study, scenario):
    """About how many battles take that long. Counting them also warms the caches."""
    battles = 1
    while True:
        start = time.process_time()
        study.fight([scenario], range(battles))
        spent = time.process_time() - start
        if spent > seconds / 8 and (battles > 1 or spent > seconds):
            return max(1, round(battles * seconds / spent))
        battles *= 2


def new_tables(path, tables):
    """The median seconds to set a battle out, to fight its first, and to fight each of twenty more."""
    known, found = ScenarioFile.read(path).load(RULESETS), []
    rules, players = RULESETS[known.ruleset], (DEFAULT_COMPUTER, DEFAULT_COMPUTER)
    rules.prepare(wait=True)
    for _ in range(tables):
        # All that is kept of a table is kept by the object, so a copy is as good as a new map.
        scenario, times = replace(known, terrain=replace(known.terrain)), [time.process_time()]
        for seeds in ((), (0,), range(1, 21)):
            rules.fight(scenario, seeds, players) if seeds else rules.begin(scenario, 0)
            times.append(time.process_time())
        found.append([(end - start) / count for (start, end), count in zip(pairwise(times), (1, 1, 20), strict=True)])
    return [statistics.median(each) for each in zip(*found, strict=True)]


def threads(path, seconds):
    """The same battles on one thread and on two, by the wall clock."""
    with _study(path, 1) as one, _study(path, 2) as two:
        scenario = one.scenario()
        RULESETS[scenario.ruleset].prepare(wait=True)
        # One thread idles during the other's last battle, which would be much of a shorter batch.
        battles = 2 * max(8, _battles_in(seconds, one, scenario))
        # Each thread finds its own routes on first use, and the single one has just done so.
        two.fight([scenario], range(battles // 2))
        work, clock, processor, digests = 0, [0.0, 0.0], [0.0, 0.0], set()
        # A shared host's speed wanders from second to second, so the two take turns.
        while clock[0] < 4 * seconds:
            for place, study in enumerate((one, two)):
                start, used = time.perf_counter(), time.process_time()
                (batch,) = study.fight([scenario], range(battles))
                clock[place] += time.perf_counter() - start
                processor[place] += time.process_time() - used
                digests.add(batch.digest())
            work += int(batch.rows["figure_turns"].sum())
    if len(digests) > 1:
        sys.exit("One thread and two fought different battles.")
    alone, paired = clock
    return {"one": work / alone, "two": work / paired, "gain": alone / paired, "busy": processor[1] / paired}


def general_turns(path, battles):
    """The processor time of each turn that the general thinks about, on each side in turn against the captain."""
    with _study(path, 1) as study:
        scenario, general = study.scenario(), TimedGeneral()
    RULESETS[scenario.ruleset].prepare(wait=True)
    for seed in range(battles):
        fight(scenario, seed, (general, DEFAULT_COMPUTER)[:: -1 if seed % 2 else 1])
    return sorted(spent for battle in general.battles for spent in battle.values())


def batch_memory(path, battles):
    with _study(path, 2) as study:
        simulate(study, battles, mapped=True)
    return {"megabytes": _megabytes()}


def compile_rules(name):
    start = time.perf_counter()
    RULESETS[name].prepare(wait=True)
    return {"seconds": time.perf_counter() - start}


def compiled_rulesets():
    return [name for name, ruleset in RULESETS.items() if ruleset.compiled]


if __name__ == "__main__":
    probes = (new_tables, threads, general_turns, batch_memory, compile_rules, compiled_rulesets)
    name, *arguments = json.loads(sys.argv[1])
    print(json.dumps(next(probe for probe in probes if probe.__name__ == name)(*arguments)))
