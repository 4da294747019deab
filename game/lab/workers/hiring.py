"""Choosing who does the work, and having the rules compiled before they start."""

from contextlib import AbstractContextManager

from game.core.checking.limits import whole
from game.core.faults import Warn
from game.core.ruleset import Ruleset
from game.lab.workers import cluster, executors
from game.play.headless import awaits_compiling

MAX_JOBS = 1_024


def hire(
    ruleset: Ruleset, jobs: int, scheduler: str | None, threaded: bool, note: Warn
) -> AbstractContextManager[executors.WorkerPool]:
    """A cluster's workers, or this machine's. Work is `threaded` if it releases the GIL."""
    if scheduler is not None:
        return cluster.joined(scheduler)
    compile_now(ruleset, note)
    if threaded:
        return executors.threads(jobs)
    return executors.processes(jobs) if jobs > 1 and executors.may_have_children() else executors.threads(1)


def compile_now(ruleset: Ruleset, note: Warn) -> None:
    if awaits_compiling(ruleset):
        note(f"Compiling the {ruleset.name} rules. This happens once, and may take a minute.")
    ruleset.prepare(wait=True)


def job_count(jobs: int | None) -> int:
    """How many cores to use: all of them, unless a number is given."""
    return executors.cores() if jobs is None else whole("The number of jobs", jobs, 1, MAX_JOBS)
