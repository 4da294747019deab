"""Many battles: `simulate`, `compare` and `balance`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from game.api.arguments import Data, File, Settings, checked_seed, optional_path, origin, text, two_players, typed, warn
from game.api.playing import Player
from game.core.faults import BadInput
from game.core.scenario import Scenario
from game.files.forms import silent
from game.lab import balancing, comparing, simulating
from game.lab.batch import Batch
from game.lab.exports.outputs import Outputs
from game.lab.findings import BatchFigures, Findings
from game.lab.study import Study, journal_folder
from game.rules import RULESETS

Progress = Callable[[int, int], None]


class Interrupted(KeyboardInterrupt):
    """A study was stopped, as by Ctrl-C. `findings` is its result for the battles that were finished."""

    def __init__(self, findings: Data) -> None:
        what = "campaigns" if "campaigns" in findings else "battles"
        super().__init__(f"stopped after {findings[what]:,} {what}, whose results are in this error's `findings`")
        self.findings = findings

    def __reduce__(self) -> tuple[type["Interrupted"], tuple[Data], Data]:
        return Interrupted, (self.findings,), vars(self)


def simulate(
    scenario: File | Scenario,
    battles: int = 1000,
    *,
    players: Sequence[str | Player] | None = None,
    seed: int | None = None,
    settings: Settings | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    rows: bool = False,
    csv: File | None = None,
    html: File | None = None,
    overwrite: bool = False,
) -> Data:
    """Many battles, as `inchfield simulate --json` gives them. With `rows`, the result has one for each battle."""
    outputs = _outputs(csv, html, overwrite)
    with _study(scenario, players, seed, settings, jobs, scheduler, progress, outputs.paths) as study:
        findings, batch = simulating.simulate(study, battles, mapped=html is not None)
        _add_rows(findings, batch, rows)
        return _delivered(study, findings, outputs, [batch])


def compare(
    scenario: File | Scenario,
    vary: Mapping[str, Iterable[object]],
    battles: int = 1000,
    *,
    players: Sequence[str | Player] | None = None,
    seed: int | None = None,
    settings: Settings | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    rows: bool = False,
    csv: File | None = None,
    html: File | None = None,
    overwrite: bool = False,
) -> Data:
    """The same seeds under every combination of the values in `vary`, as `inchfield compare --json` gives them."""
    if not isinstance(vary, Mapping) or any(isinstance(v, str) or not isinstance(v, Iterable) for v in vary.values()):
        raise BadInput('`vary` gives each key a list of values, such as {"Pikes.weapon": ["pike", "halberd"]}.')
    outputs = _outputs(csv, html, overwrite)
    variations = [
        (text("A key of `vary`", key, "Pikes.weapon"), list(map(typed, values))) for key, values in vary.items()
    ]
    with _study(scenario, players, seed, settings, jobs, scheduler, progress, outputs.paths) as study:
        findings, batches = comparing.compare(study, variations, battles, mapped=html is not None)
        for variant, batch in zip(findings["variants"], batches, strict=True):
            _add_rows(variant, batch, rows)
        return _delivered(study, findings, outputs, batches)


def balance(
    scenario: File | Scenario,
    squad: str,
    battles: int = 1000,
    *,
    most: int | None = None,
    players: Sequence[str | Player] | None = None,
    seed: int | None = None,
    settings: Settings | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Data:
    """The count of a squad at which the battle is even, as `inchfield balance --json` gives it.

    It fights up to `battles` at each count that it tries, and tries none above `most`.
    """
    with _study(scenario, players, seed, settings, jobs, scheduler, progress) as study:
        findings = balancing.balance(study, text("`squad`", squad, "Pikes"), battles, most)
        return _delivered(study, findings, Outputs(), [])


def _study(
    scenario: File | Scenario,
    players: Sequence[str | Player] | None,
    seed: int | None,
    settings: Settings | None,
    jobs: int | None,
    scheduler: str | None,
    progress: Progress | None,
    outputs: Sequence[Path] = (),
) -> Study:
    progress, address = checked_progress(progress), checked_address(scheduler)
    file, texts = origin(scenario, settings)
    # Its doubts were told when it was loaded.
    doubt = silent if isinstance(scenario, Scenario) and not settings else warn
    study = Study(
        RULESETS,
        file,
        texts,
        two_players(players),
        checked_seed(seed),
        jobs,
        address,
        doubt,
        outputs=outputs,
        journals=journal_folder(),
    )
    study.progress = progress
    return study


def checked_progress(progress: Progress | None) -> Progress:
    if progress is not None and not callable(progress):
        raise BadInput("`progress` is a function of two numbers, such as `print`.")
    return progress or (lambda done, planned: None)


def checked_address(scheduler: str | None) -> str | None:
    return None if scheduler is None else text("`scheduler`", scheduler, "tcp://127.0.0.1:8786")


def _outputs(csv: File | None, html: File | None, overwrite: bool) -> Outputs:
    return Outputs(optional_path(csv), optional_path(html), overwrite)


def _add_rows(figures: BatchFigures, batch: Batch, wanted: bool) -> None:
    if wanted:
        figures["rows"] = list(simulating.battles_data(batch))


def _delivered(study: Study, findings: Findings, outputs: Outputs, batches: Sequence[Batch]) -> Data:
    try:
        outputs.write(findings, batches, warn)
    except BadInput as error:
        vars(error)["findings"] = findings
        raise
    # Returning as usual would let a script's loop run on, and take part of a study for the whole.
    if findings["interrupted"]:
        stopped = Interrupted(dict(findings))
        stopped.add_note(study.why_stopped)
        raise stopped
    return dict(findings)
