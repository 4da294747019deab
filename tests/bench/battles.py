"""How fast whole battles are fought, beside the peer MAgent2. It prints Markdown tables.

    python -m tests.bench.battles                                    everything
    python -m tests.bench.battles speed --figures 55 200 --quick     a part, for tuning
    python -m tests.bench.battles --write FOLDER                     only write the scenarios, to profile or to watch

The first run installs the peer with pip, in a virtual environment of its own under Inchfield's cache folder.
It needs Linux or macOS.
"""

import argparse
import itertools
import json
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT))

from game.core.folders import cache  # noqa: E402
from game.play.players import DEFAULT_COMPUTER  # noqa: E402
from tests.bench.armies import GROWTH, SIZES  # noqa: E402

PEER = "magent2==0.3.4"
SMALLEST = next(iter(SIZES))


class Bench:
    def __init__(self, options, folder):
        self.options, self.folder = options, folder
        self.seconds, self.rounds = (0.5, 1) if options.quick else (2.0, 5)

    def speed(self):
        """Figure-turns and agent-steps a second of processor time, on one core, without setting out either's table.

        The peer does different work: its agents move and strike at random on a grid. Its parallel API also builds an
        observation for every agent, and its bare core builds none.
        """
        python = None if self.options.no_peer else peer_python()
        ours = ("battle", "table", "turns", "ms a battle", "figure-turns/s")
        yield (
            *ours,
            *(("peer's agents", "parallel API", "bare core", "over API", "over core", "target") * bool(python)),
        )
        for case in self.chosen(SIZES):
            path, ours, theirs = self.write(case), [], []
            # Taking turns spreads any drift in the machine's speed over both.
            for _ in range(self.rounds):
                ours.append(probe("one_core", path, self.seconds))
                theirs.append(time_peer(python, SIZES[case], self.seconds) if python else {})
            we, peer = medians(ours), medians(theirs)
            row = [case.armies, case.ground, f"{we['turns']:.1f}", f"{1000 * we['seconds']:,.1f}", f"{we['rate']:,.0f}"]
            if python:
                over, least = we["rate"] / peer["parallel_api"], 2 if case is SMALLEST else 1
                row += [f"{peer[key]:,.0f}" for key in ("agents", "parallel_api", "bare_core")]
                row += [f"{over:.2f}", f"{we['rate'] / peer['bare_core']:.2f}", target(over >= least, f"{least} x API")]
            yield row

    def threads(self):
        """Figure-turns a second by the wall clock, on one thread and on two."""
        yield "battle", "one thread", "two threads", "cores busy", "gain", "target"
        for case in self.chosen(SIZES):
            found = medians([probe("threads", self.write(case), self.seconds) for _ in range(self.rounds)])
            rates = (f"{found[key]:,.0f}" for key in ("one", "two"))
            ratios = (f"{found[key]:.2f}" for key in ("busy", "gain"))
            yield case.armies, *rates, *ratios, target(found["gain"] >= 1.8, "1.8")

    def growth(self):
        """Time and peak memory as the armies grow. Time is linear where a figure-turn's cost stays level."""
        costs = ("s to set out", "s a battle", "µs a figure-turn", "peak MB")
        yield "table", "figures", "squads", "turns", "fallen", *costs, "target"
        for case in self.chosen(itertools.chain(*GROWTH)):
            found = probe("one_core", self.write(case), self.seconds)
            battle = (f"{found['turns']:.1f}", f"{found['fallen']:.0%}", f"{found['loading']:.1f}")
            cost = (f"{found['seconds']:.2f}", f"{1e6 / found['rate']:.2f}", f"{found['megabytes']:,.0f}")
            fits = target(found["megabytes"] < 1000, "1 GB")
            yield case.ground, f"{case.figures:,}", f"{sum(case.squads):,}", *battle, *cost, fits

    def memory(self):
        """A batch's peak memory as it lengthens, with 55 figures on two threads."""
        yield "battles", "peak MB"
        for battles in (100, 1_000) if self.options.quick else (1_000, 10_000, 100_000):
            yield f"{battles:,}", f"{probe('batch_memory', self.write(SMALLEST), battles)['megabytes']:,.1f}"

    def thinking(self):
        """Seconds of processor time that `general` takes over a turn, with 55 figures."""
        yield "turns", "median", "longest", "target"
        turns = probe("general_turns", self.write(SMALLEST), 2 * self.rounds)
        yield str(len(turns)), f"{statistics.median(turns):.2f}", f"{turns[-1]:.2f}", target(turns[-1] < 2, "2 s")

    def starting(self):
        """Seconds from typing a command to its end, with the rules compiled."""
        yield "command", "seconds", "target"
        fight = ["fight", self.write(SMALLEST), "--seed", "1"]
        for name, words, most in (("--help", ["--help"], 0.5), ("list", ["list"], 0.5), ("fight", fight, 2)):
            seconds = statistics.median(wall_time("-m", "game", *words) for _ in range(self.rounds + 2))
            yield f"`{name}`", f"{seconds:.2f}", target(seconds < most, f"{most} s")

    def compiling(self):
        """Seconds to compile a ruleset for the first time."""
        yield "ruleset", "seconds", "target"
        for name in probe("compiled_rulesets"):
            seconds = probe("compile_rules", name, INCHFIELD_CACHE=str(self.folder / f"empty-{name}"))["seconds"]
            yield name, f"{seconds:.1f}", target(seconds < 60, "60 s")

    def chosen(self, cases):
        return [case for case in cases if not self.options.figures or case.figures in self.options.figures]

    def write(self, case):
        return str(case.write(self.folder))


PARTS = ("speed", "threads", "growth", "memory", "thinking", "starting", "compiling")


def output(*command, **variables):
    done = subprocess.run(command, cwd=ROOT, env=os.environ | variables, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stderr}")
    return done.stdout


def probe(*request, **variables):
    return json.loads(output(sys.executable, "-m", "tests.bench.probes", json.dumps(request), **ONE_CORE, **variables))


# Otherwise the peer's engine and numpy start threads of their own, which the processor's clock would count.
ONE_CORE = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def wall_time(*arguments):
    start = time.perf_counter()
    output(sys.executable, *arguments)
    return time.perf_counter() - start


def peer_python():
    """The peer's interpreter. It has an environment of its own, so that neither's packages disturb the other's."""
    folder = cache() / "bench" / f"{PEER.replace('==', '-')}-{sys.implementation.cache_tag}"
    python, mark = folder / "bin" / "python", folder / "installed"
    if not mark.exists():
        print(f"Installing {PEER} in {folder}", file=sys.stderr)
        output(sys.executable, "-m", "venv", "--clear", folder)
        output(python, "-m", "pip", "install", PEER)
        mark.touch()
    return python


def time_peer(python, map_size, seconds):
    printed = output(python, "-I", Path(__file__).with_name("peer.py"), str(map_size), str(seconds), **ONE_CORE)
    return json.loads(printed.splitlines()[-1])


def medians(rounds):
    return {key: statistics.median(each[key] for each in rounds) for key in rounds[0]}


def target(met, what):
    return f"{what}: {'met' if met else 'MISSED'}"


def processor():
    details = Path("/proc/cpuinfo")
    lines = details.read_text().splitlines() if details.exists() else []
    return next((line.partition(":")[2].strip() for line in lines if line.startswith("model name")), platform.machine())


def print_part(part):
    print(f"\n## {part.__name__.title()}\n\n{' '.join(part.__doc__.split())}\n")
    for number, row in enumerate(part()):
        print(f"| {' | '.join(row)} |", *[f"|{'---|' * len(row)}"] * (number == 0), sep="\n", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all if none is named")
    parser.add_argument("--figures", nargs="+", type=int, metavar="N", help="only the battles of so many figures")
    parser.add_argument("--quick", action="store_true", help="one short round, in place of the median of five")
    parser.add_argument("--no-peer", action="store_true", help="leave the peer out")
    parser.add_argument("--write", type=Path, metavar="FOLDER", help="write the scenarios there, and time nothing")
    options = parser.parse_args()
    cases = dict.fromkeys(itertools.chain(SIZES, *GROWTH))
    for asked, known in ((options.parts, PARTS), (options.figures or (), sorted({case.figures for case in cases}))):
        if not set(asked) <= set(known):
            parser.error(f"choose from {', '.join(map(str, known))}")
    if options.write:
        options.write.mkdir(parents=True, exist_ok=True)
        print(*(case.write(options.write) for case in cases), sep="\n")
        return
    print(f"{processor()}, {os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}.")
    print(f"Whole `skirmish` battles of mixed arms, with `{DEFAULT_COMPUTER}` on both sides.", flush=True)
    # Whatever the user has chosen, the rules must be compiled, and by the process that is being timed.
    os.environ["INCHFIELD_COMPILE"] = "on-demand"
    probe("compile_rules", "skirmish")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options, Path(folder))
        for name in options.parts or PARTS:
            print_part(getattr(bench, name))


if __name__ == "__main__":
    main()
