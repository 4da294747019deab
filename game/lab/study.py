"""What every study has: a scenario that it can vary, two players, a seed, and a pool of workers to fight with."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from game.core.checking.limits import whole
from game.core.faults import BadInput, Warn
from game.core.folders import home
from game.core.ruleset import Registry, Ruleset
from game.core.scenario import Scenario
from game.files.scenario import ScenarioFile
from game.files.storage.exports import spare
from game.lab.batch import Batch
from game.lab.findings import Heading
from game.lab.fixture import Fixture
from game.lab.journal import Journal
from game.lab.quoting import command_line
from game.lab.running import run
from game.lab.workers import executors
from game.lab.workers.hiring import hire, job_count
from game.lab.workers.stopping import signals_as_ctrl_c
from game.play.headless import Players, doctrines, player_names, refuse_humans

MAX_BATTLES = 100_000_000


def _unheard(*_: object) -> None:
    pass


@dataclass
class Study:
    """Deliver its results within a `with`. Leaving dismisses its workers, and deletes a whole journal."""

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
    journals: Path | None = None
    """The folder in which to keep its finished battles until it ends."""

    fought: int = field(default=0, init=False)
    seconds: float = field(default=0.0, init=False)
    interrupted: bool = field(default=False, init=False)
    why_stopped: str = field(default="Stopped by Ctrl-C.", init=False)

    def __post_init__(self) -> None:
        refuse_humans(self.players)
        self._jobs = job_count(self.jobs)
        self._stack = ExitStack()
        self._pool: executors.WorkerPool | None = None
        self._warned: set[str] = set()
        self._journals: list[Journal] = []

    def __enter__(self) -> Self:
        self._stack.enter_context(signals_as_ctrl_c(self._signalled))
        return self

    def __exit__(self, *error: Any) -> None:
        self._pool = None
        self._stack.__exit__(*error)
        if error[0] is None and not self.interrupted:
            for journal in self._journals:
                journal.discard()

    @property
    def resumable(self) -> bool:
        """Whether the same study, with the same seed, would take up where this one is."""
        return any(journal.exists() for journal in self._journals)

    def scenario(self, *settings: str) -> Scenario:
        """The scenario, with these settings after the study's own. Raises BadInput if it cannot be set out."""
        scenario = self.source.load(self.registry, [*self.settings, *settings], self._warn_once)
        spare(self.outputs, self.source.snapshot.paths)
        return scenario

    def fight(self, scenarios: Sequence[Scenario], numbers: range, mapped: bool = False) -> list[Batch]:
        """A batch for each scenario, with the same seeds.

        Ctrl-C, or the loss of the workers, cuts them all short alike and sets `interrupted`. If that leaves no batch,
        it raises KeyboardInterrupt, or BadInput for workers that were lost before they fought anything.
        """
        ruleset = self.registry[scenarios[0].ruleset]
        self._pool = self._pool or self._stack.enter_context(self._hire(ruleset, len(numbers)))
        fixture = Fixture(self.registry, ruleset.version, tuple(scenarios), self.players, self.seed, mapped)
        journal = self._journal(fixture, numbers)
        planned = self.fought + len(numbers) * len(scenarios)
        self.progress(self.fought, planned)

        def progress(done: int) -> None:
            self.progress(self.fought + done * len(scenarios), planned)

        batches, seconds, self.interrupted, lost = run(fixture, numbers, self._pool, progress, journal)
        self.why_stopped = lost or self.why_stopped
        if not batches:
            raise BadInput(lost) if lost and not self.fought else KeyboardInterrupt
        self.fought += sum(map(len, batches))
        self.seconds += seconds
        return batches

    def heading(self, scenario: Scenario) -> Heading:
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
        return command_line(words + [word for setting in (*self.settings, *settings) for word in ("--set", setting)])

    def _hire(self, ruleset: Ruleset, battles: int) -> AbstractContextManager[executors.WorkerPool]:
        threaded = ruleset.compiled and doctrines(self.players) is not None
        return hire(ruleset, min(self._jobs, battles), self.scheduler, threaded, self.note)

    def _journal(self, fixture: Fixture, numbers: range) -> Journal | None:
        if self.journals is None or not all(isinstance(player, str) for player in self.players):
            return None
        journal = Journal(self.journals, fixture, numbers)
        if not self._journals and journal.exists():
            self.note("Taking up the battles that an earlier run of this study finished.")
        elif not self._journals and (seeds := journal.other_seeds()):
            self.note(f"An earlier run of this study is unfinished. --seed {seeds[0]} would take it up.")
        self._journals.append(journal)
        return journal

    def _signalled(self, name: str) -> None:
        self.why_stopped = f"Stopped by {name}."

    def _warn_once(self, warning: str) -> None:
        if warning not in self._warned:
            self._warned.add(warning)
            self.warn(warning)


def journal_folder() -> Path:
    return home() / "studies"


def battle_count(battles: int) -> int:
    return whole("The number of battles", battles, 1, MAX_BATTLES)
