"""What every study has: a scenario that it can vary, two players, a seed, and a crew to fight with."""

import shlex
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from game.core.faults import Warn
from game.core.limits import whole
from game.core.ruleset import Registry, Ruleset
from game.core.scenario import Scenario
from game.files.exports import spare
from game.files.scenario import ScenarioFile
from game.lab import cluster, crews
from game.lab.batch import Batch
from game.lab.fixture import Fixture
from game.lab.running import run
from game.play.headless import Players, awaits_compiling, doctrines, player_names, refuse_humans

MAX_BATTLES = 100_000_000
MAX_JOBS = 1_024

Findings = dict[str, Any]
"""An answer as plain data: what `--json` prints and the API returns."""


def _unheard(*_: object) -> None:
    pass


@dataclass
class Study:
    """Use it in a `with`, which dismisses its crew."""

    registry: Registry
    source: ScenarioFile
    settings: Sequence[str]
    players: Players
    seed: int
    jobs: int | None = None
    """All of this machine's cores, if None."""
    scheduler: str | None = None
    warn: Warn = _unheard
    """Told of anything doubtful in the scenario."""
    note: Warn = _unheard
    """Told why there is a wait."""
    progress: Callable[[int, int], None] = _unheard
    """Told how many battles are done, out of how many are planned so far."""
    outputs: Sequence[Path] = ()
    """Where its results will be written, which must be none of the files that it reads."""

    fought: int = field(default=0, init=False)
    seconds: float = field(default=0.0, init=False)
    interrupted: bool = field(default=False, init=False)

    def __post_init__(self) -> None:
        refuse_humans(self.players)
        self._jobs = job_count(self.jobs)
        self._stack = ExitStack()
        self._crew: crews.Crew | None = None
        self._warned: set[str] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: Any) -> None:
        self._crew = None
        self._stack.__exit__(*error)

    def scenario(self, *settings: str) -> Scenario:
        """The scenario, with these settings after the study's own. Raises BadInput if it cannot be set out."""
        scenario = self.source.load(self.registry, [*self.settings, *settings], self._warn_once)
        spare(self.outputs, self.source.snapshot.paths)
        return scenario

    def fight(self, scenarios: Sequence[Scenario], numbers: range, mapped: bool = False) -> list[Batch]:
        """A batch for each scenario, with the same seeds.

        Ctrl-C cuts them all short alike, and sets `interrupted`. It is raised only if there is nothing to keep.
        """
        ruleset = self.registry[scenarios[0].ruleset]
        self._crew = self._crew or self._stack.enter_context(self._hire(ruleset, len(numbers)))
        fixture = Fixture(self.registry, ruleset.version, tuple(scenarios), self.players, self.seed, mapped)
        planned = self.fought + len(numbers) * len(scenarios)
        self.progress(self.fought, planned)
        batches, seconds, self.interrupted = run(
            fixture, numbers, self._crew, lambda done: self.progress(self.fought + done * len(scenarios), planned)
        )
        if not batches:
            raise KeyboardInterrupt
        self.fought += sum(map(len, batches))
        self.seconds += seconds
        return batches

    def heading(self, scenario: Scenario) -> Findings:
        """What was studied and how, for the top of any findings."""
        return {
            "title": scenario.title,
            "ruleset": scenario.ruleset,
            "sides": [side.name for side in scenario.sides],
            "players": list(player_names(self.players)),
            "settings": list(self.settings),
            "seed": self.seed,
            "seconds": self.seconds,
            "interrupted": self.interrupted,
        }

    def watch(self, seed: int, *settings: str) -> str | None:
        """The command that shows one battle in the window; None if a player is the user's own, or a file changed."""
        names = [player for player in self.players if isinstance(player, str)]
        if len(names) < 2 or (source := self.source.argument()) is None:
            return None
        words = ["inchfield", "play", source, "--players", ",".join(names), "--seed", str(seed)]
        return shlex.join(words + [word for setting in (*self.settings, *settings) for word in ("--set", setting)])

    def _hire(self, ruleset: Ruleset, battles: int) -> AbstractContextManager[crews.Crew]:
        if self.scheduler is not None:
            return cluster.joined(self.scheduler)
        if awaits_compiling(ruleset):
            self.note(f"Compiling the {ruleset.name} rules. This happens once, and may take a minute.")
        ruleset.prepare(wait=True)
        jobs = min(self._jobs, battles)
        if ruleset.compiled and doctrines(self.players):
            return crews.threads(jobs)
        return crews.processes(jobs) if jobs > 1 and crews.may_have_children() else crews.threads(1)

    def _warn_once(self, warning: str) -> None:
        if warning not in self._warned:
            self._warned.add(warning)
            self.warn(warning)


def battle_count(battles: int) -> int:
    return whole("The number of battles", battles, 1, MAX_BATTLES)


def job_count(jobs: int | None) -> int:
    """How many cores to use: all of them, unless a number is given."""
    return crews.cores() if jobs is None else whole("The number of jobs", jobs, 1, MAX_JOBS)
