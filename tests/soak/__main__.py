"""Fights random legal scenarios under every ruleset, watching for a crash, a hang or a broken invariant."""

import argparse
import os
import re
import sys
from collections import Counter
from pathlib import Path

import tomlkit

from tests.soak.fair_play import check_twins
from tests.soak.running import PLAN, Tally, Task, fight_all, usual_seeds
from tests.soak.scenarios import draw
from tests.soak.watchdog import Lost, watched

_TOLD_EVERY = 100  # scenarios


def _span(text):
    found = re.fullmatch(r"(\d+)(?:-(\d+))?", text)
    if not (span := found and range(int(found[1]), int(found[2] or found[1]) + 1)):
        raise argparse.ArgumentTypeError(f"{text} is neither a number nor a range such as 0-99.")
    return span


def _options(arguments):
    parser = argparse.ArgumentParser("python -m tests.soak", description=__doc__)
    parser.add_argument("rulesets", nargs="*", metavar="RULESET", help="by default, all of them")
    parser.add_argument("--scenarios", type=_span, metavar="N[-M]", help="fight these; any number gives a scenario")
    parser.add_argument("--start", type=int, default=0, metavar="N", help="skip the scenarios before this, to resume")
    parser.add_argument("--seeds", type=_span, metavar="N[-M]", help="fight each scenario with these seeds")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="processes; by default, one for each core")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="write the scenarios there, and fight nothing")
    parser.add_argument("--patience", type=float, default=120, help="the seconds after which a battle has hung")
    options = parser.parse_args(arguments)
    if unknown := set(options.rulesets) - set(PLAN):
        parser.error(f"there is no ruleset {min(unknown)}. Use one of: {', '.join(PLAN)}.")
    if options.jobs < 1:
        parser.error("--jobs must be at least 1.")
    if not (tasks := _tasks(options)):
        parser.error("--start is past the last scenario.")
    return options, tasks


def _tasks(options):
    tasks = [
        Task(name, number, options.seeds or usual_seeds(name, number))
        for name in dict.fromkeys(options.rulesets or PLAN)
        for number in options.scenarios or range(PLAN[name][0])
        if number >= options.start
    ]
    # The rulesets take turns, so that two compile at once, and one number says how far a run has got.
    return sorted(tasks, key=lambda task: task.scenario)


def _keep(task, folder):
    folder.mkdir(parents=True, exist_ok=True)
    trial, path = draw(task.ruleset, task.scenario, folder), folder / f"{task.ruleset}-{task.scenario}.toml"
    path.write_text(tomlkit.dumps(trial.data))
    print(f"inchfield play {path}", *(f"--set {setting}" for setting in trial.house_rules))


def _sum_up(name, tallies):
    """Print a ruleset's totals, and give the number of breaches that only they show."""
    counts = sum((tally.counts for tally in tallies), Counter())
    maps, figures = {tally.map for tally in tallies} - {None}, [tally.figures for tally in tallies]
    print(f"{name}: {len(tallies):,} scenarios of {min(figures):,} to {max(figures):,} figures, on {len(maps)} maps")
    print(" ", "; ".join(f"{what} {count:,.0f}" for what, count in sorted(counts.items())))
    try:
        check_twins(counts)
    except AssertionError as breach:
        print(f"FAILED: in {name}, {breach}")
        return 1
    return 0


def main(arguments=None, work=fight_all):
    """Gives the exit status."""
    options, tasks = _options(arguments)
    if options.keep:
        for task in tasks:
            _keep(task, options.keep)
        return 0
    os.environ["NUMBA_BOUNDSCHECK"] = "1"
    tallies, left, failures = {task.ruleset: [] for task in tasks}, list(tasks), 0
    for task, answer in watched(work, tasks, options.jobs, options.patience):
        tally = Tally(failures={answer.step: f"{answer.why}\n"}) if isinstance(answer, Lost) else answer
        tallies[task.ruleset].append(tally)
        failures += len(tally.failures)
        if tally.failures:
            seed = min(tally.failures)
            print(f"FAILED (1 of {len(tally.failures)}): {task.command(seed)}\n{tally.failures[seed]}", flush=True)
        left.remove(task)
        if left and (len(tasks) - len(left)) % _TOLD_EVERY == 0:
            print(f"{len(left):,} scenarios to go; --start {left[0].scenario} resumes from here", flush=True)
    for name, own in tallies.items():
        failures += _sum_up(name, own)
    print(f"{failures:,} failed")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
