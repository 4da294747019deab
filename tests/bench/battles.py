"""How fast whole battles are fought, beside the peer MAgent2 and the last release. It prints Markdown tables.

    python -m tests.bench.battles                                    everything
    python -m tests.bench.battles speed --figures 55 200 --quick     a part, for tuning
    python -m tests.bench.battles --write FOLDER                     only write the scenarios, to profile or to watch

The first run installs the peer with pip, in a virtual environment of its own under Inchfield's cache folder, and
takes the release out of git. It needs Linux or macOS.
"""

import argparse
import itertools
import json
import os
import platform
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from contextlib import ExitStack
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT))

from game.core.folders import cache  # noqa: E402
from game.play.players import DEFAULT_COMPUTER  # noqa: E402
from tests.bench.armies import GROWTH, SHIPPED, SIZES  # noqa: E402

PEER = "magent2==0.3.4"
RELEASE = "9caf0d9"  # 0.1.0
SMALLEST = next(iter(SIZES))


class Bench:
    def __init__(self, options, folder, stack):
        self.options, self.folder, self.stack = options, folder, stack
        self.seconds, self.rounds = (0.5, 1) if options.quick else (options.seconds, 5)

    @cached_property
    def ours(self):
        return self.stack.enter_context(batches(ROOT))

    @cached_property
    def released(self):
        return self.stack.enter_context(batches(release_tree(self.options.release)))

    def in_turns(self, *contenders):
        """The rounds of each, which is a function of the seconds. Taking turns spreads any drift over them all."""
        return list(zip(*([each(self.seconds) for each in contenders] for _ in range(self.rounds)), strict=True))

    def speed(self):
        """Figure-turns and agent-steps a second of processor time, on one core, without setting out any table.

        The peer does different work: its agents move and strike at random on a grid. Its parallel API also builds an
        observation for every agent, and its bare core builds none.
        """
        python = None if self.options.no_peer else peer_python()
        peer = ("peer's agents", "parallel API", "bare core", "over API") * bool(python)
        yield "battle", "table", "ms a battle", "figure-turns/s", "the release's", "over the release", *peer
        for case in self.chosen(SIZES):
            path, timed = self.write(case), [partial(time_peer, python, SIZES[case])] * bool(python)
            ours, released, *peers = self.in_turns(
                *(partial(ask, each, path) for each in (self.ours, self.released)), *timed
            )
            row = [case.armies, case.ground, f"{1000 * medians(ours)['seconds']:,.1f}"]
            row += [*(f"{medians(each)['rate']:,.0f}" for each in (ours, released)), ratio(ours, released, "rate")]
            for theirs in peers:
                row += [f"{medians(theirs)[key]:,.0f}" for key in ("agents", "parallel_api", "bare_core")]
                row.append(ratio(ours, theirs, "rate", "parallel_api"))
            yield row

    def switches(self):
        """What a figure-turn costs with fog or morale, as a multiple of its cost with neither."""
        yield "battle", "fog", "morale", "both"
        for case in self.chosen(SIZES):
            paths = (self.write(replace(case, rulings=on)) for on in ((), ("fog",), ("morale",), ("fog", "morale")))
            neither, *others = self.in_turns(*(partial(ask, self.ours, path) for path in paths))
            yield case.armies, *(ratio(neither, each, "rate") for each in others)

    def shipped(self):
        """The shipped scenarios of the rulesets in ordinary Python. The release has its own, and its own captain."""
        yield "scenario", "ms a battle", "the release's", "battles, over the release", "figure-turns, over the release"
        for name in SHIPPED:
            ours, released = self.in_turns(*(partial(ask, each, name) for each in (self.ours, self.released)))
            times = (f"{1000 * medians(each)['seconds']:,.1f}" for each in (ours, released))
            yield name, *times, ratio(released, ours, "seconds"), ratio(ours, released, "rate")

    def threads(self):
        """Figure-turns a second by the wall clock, on one thread and on two."""
        yield "battle", "one thread", "two threads", "cores busy", "gain", "target"
        for case in self.chosen(SIZES):
            found = medians([probe("threads", self.write(case), self.seconds) for _ in range(self.rounds)])
            rates = (f"{found[key]:,.0f}" for key in ("one", "two"))
            ratios = (f"{found[key]:.2f}" for key in ("busy", "gain"))
            yield case.armies, *rates, *ratios, target(found["gain"] >= 1.8, "1.8")

    def growth(self):
        """µs a figure-turn, and the same with ten times the squads on ten times the front."""
        yield "ruleset", "figures", "squads", "µs", "µs at ten times", "ratio"
        for small, large in GROWTH:
            if self.chosen([small, large]):
                few, many = self.in_turns(*(partial(ask, self.ours, self.write(case)) for case in (small, large)))
                costs = (f"{1e6 / medians(each)['rate']:,.2f}" for each in (few, many))
                yield small.ruleset, f"{small.figures:,}", f"{sum(small.squads):,}", *costs, ratio(few, many, "rate")

    def setting_out(self):
        """Processor time for 55 figures on a table that has not been fought on, in ms."""
        yield "to set it out", "for the first battle", "for each later one"
        yield [f"{1000 * seconds:.1f}" for seconds in probe("new_tables", self.write(SMALLEST), 4 * self.rounds)]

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


PARTS = (
    "speed",
    "switches",
    "shipped",
    "threads",
    "growth",
    "setting_out",
    "memory",
    "thinking",
    "starting",
    "compiling",
)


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


def release_tree(commit):
    folder = cache() / "bench" / f"inchfield-{commit}"
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as spare:
            output("git", "archive", "--output", archive := Path(spare, "tree.tar"), commit)
            with tarfile.open(archive) as tree:
                tree.extractall(Path(spare, "tree"), filter="data")
            Path(spare, "tree").rename(folder)
    return folder


def batches(tree):
    variables, pipe = os.environ | ONE_CORE | {"PYTHONPATH": str(tree)}, subprocess.PIPE
    command = sys.executable, "-P", Path(__file__).with_name("batches.py")
    return subprocess.Popen(command, cwd=tree, env=variables, stdin=pipe, stdout=pipe, text=True)


def ask(process, scenario, seconds):
    print(json.dumps([scenario, seconds]), file=process.stdin, flush=True)
    return json.loads(process.stdout.readline() or sys.exit(f"{scenario} could not be fought."))


def time_peer(python, map_size, seconds):
    printed = output(python, "-I", Path(__file__).with_name("peer.py"), str(map_size), str(seconds), **ONE_CORE)
    return json.loads(printed.splitlines()[-1])


def medians(rounds):
    return {key: statistics.median(each[key] for each in rounds) for key in rounds[0]}


def ratio(above, below, key, other_key=None):
    """The median of the rounds' own ratios, and their range."""
    ratios = sorted(a[key] / b[other_key or key] for a, b in zip(above, below, strict=True))
    return f"{statistics.median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})"


def target(met, what):
    return f"{what}: {'met' if met else 'MISSED'}"


def processor():
    details = Path("/proc/cpuinfo")
    lines = details.read_text().splitlines() if details.exists() else []
    return next((line.partition(":")[2].strip() for line in lines if line.startswith("model name")), platform.machine())


def print_part(part):
    print(f"\n## {part.__name__.replace('_', ' ').capitalize()}\n\n{' '.join(part.__doc__.split())}\n")
    for number, row in enumerate(part()):
        print(f"| {' | '.join(row)} |", *[f"|{'---|' * len(row)}"] * (number == 0), sep="\n", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all if none is named")
    parser.add_argument("--figures", nargs="+", type=int, metavar="N", help="only the battles of so many figures")
    parser.add_argument("--quick", action="store_true", help="one short round, in place of the median of five")
    parser.add_argument("--seconds", type=float, default=2.0, help="of one round, for each contender")
    parser.add_argument("--release", default=RELEASE, metavar="COMMIT", help="another commit to measure against")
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
    print(
        f"Whole battles, of `skirmish` unless they say otherwise, with `{DEFAULT_COMPUTER}` on both sides.",
        flush=True,
    )
    # Whatever the user has chosen, the rules must be compiled, and by the process that is being timed.
    os.environ["INCHFIELD_COMPILE"] = "on-demand"
    probe("compile_rules", "skirmish")
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        bench = Bench(options, Path(folder), stack)
        for name in options.parts or PARTS:
            print_part(getattr(bench, name))


if __name__ == "__main__":
    main()
