"""What `simulate`, `compare` and `balance` share: their flags, their progress bar, and how they print."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from game.cli.options import file_option, two_players
from game.cli.terminal import complain, say, say_json, say_table
from game.core.seeds import chosen_seed

if TYPE_CHECKING:
    from game.lab.batch import Batch
    from game.lab.exports.outputs import Outputs
    from game.lab.findings import Findings
    from game.lab.sections import Section
    from game.lab.study import Study

Found = TypeVar("Found", bound="Findings")

Source = Annotated[str, typer.Argument(metavar="SCENARIO", help="A shipped name, or a scenario's file.")]
Jobs = Annotated[int | None, typer.Option("--jobs", "-j", metavar="J", help="How many cores. All, if left out.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Fight on this Dask cluster.")]
Csv = Annotated[Path | None, file_option("--csv", help="Write a row for each battle.")]
Html = Annotated[Path | None, file_option("--html", help="Write a report, with plots and a map.")]


_SECONDS_BETWEEN_BARS = 0.2
_SECONDS_BETWEEN_LINES = 10.0


def new_study(
    source: str,
    settings: list[str] | None,
    players: str | None,
    seed: int | None,
    jobs: int | None,
    scheduler: str | None,
) -> "Study":
    from game.files.scenario import ScenarioFile
    from game.lab.study import Study, journal_folder
    from game.rules import RULESETS

    sides, file, dice = two_players(players), ScenarioFile.read(source, complain), chosen_seed(seed)
    return Study(
        RULESETS, file, settings or [], sides, dice, jobs, scheduler, complain, complain, journals=journal_folder()
    )


def conduct(
    study: "Study",
    ask: "Callable[[Study], tuple[Found, Sequence[Batch]]]",
    tell: "Callable[[Found], Iterable[Section]]",
    outputs: "Outputs",
    as_json: bool,
) -> None:
    """Fight the battles behind a bar of progress, write the files, and print the answer even if they fail."""
    study.outputs = outputs.paths
    with study:
        with progress_bar("battles") as study.progress:
            findings, batches = ask(study)
        if study.interrupted:
            again = f" The same command with --seed {study.seed} takes them up." * study.resumable
            complain(f"{study.why_stopped} The {study.fought:,} battles that were finished are kept.{again}")
        try:
            outputs.write(findings, batches, complain)
        finally:
            _show(findings, tell(findings), as_json)


def _show(findings: "Findings", sections: Iterable["Section"], as_json: bool) -> None:
    from game.lab.sections import subtitle

    if as_json:
        say_json(findings)
        return
    say(findings["title"])
    say(subtitle(findings))
    for section in sections:
        say(f"\n{section.title}")
        for line in section.lines:
            say(f"  {line}")
        if section.table:
            say_table([section.table.head, *section.table.rows], section.table.words)
        if section.command:
            say(f"  {section.command}")
    if digest := findings.get("digest"):
        say(f"\nDigest {digest}")


@contextmanager
def progress_bar(what: str) -> Iterator[Callable[[int, int], None]]:
    """A bar on a terminal, and a line now and then in a log. It starts no thread, which would slow the battles."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeRemainingColumn

    live, shown = sys.stderr.isatty(), time.monotonic()
    columns = BarColumn(), "{task.description}", TimeRemainingColumn(compact=True), "to go"
    bar = Progress(*columns, console=Console(stderr=True), auto_refresh=False, transient=True, redirect_stdout=False)
    task = bar.add_task("", visible=False)

    def show(done: int, planned: int) -> None:
        nonlocal shown
        if done and time.monotonic() - shown >= (_SECONDS_BETWEEN_BARS if live else _SECONDS_BETWEEN_LINES):
            shown, words = time.monotonic(), f"{done:,} of {planned:,} {what}"
            if live:
                bar.update(task, description=f"{words},", completed=done, total=planned, visible=True, refresh=True)
            else:
                complain(words)

    with bar if live else nullcontext():
        yield show
