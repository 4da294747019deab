"""What `simulate`, `compare` and `balance` share: their flags, their progress bar, and how they print."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.options import file_option, two_players
from game.cli.terminal import complain, redraw, say, say_json
from game.core.seeds import chosen_seed

if TYPE_CHECKING:
    from game.lab.batch import Batch
    from game.lab.exports.outputs import Outputs
    from game.lab.study import Findings, Study
    from game.lab.telling import Section, Table

Source = Annotated[str, typer.Argument(metavar="SCENARIO", help="A shipped name, or a scenario's file.")]
Jobs = Annotated[int | None, typer.Option("--jobs", "-j", metavar="J", help="How many cores. All, if left out.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Fight on this Dask cluster.")]
Csv = Annotated[Path | None, file_option("--csv", help="Write a row for each battle.")]
Html = Annotated[Path | None, file_option("--html", help="Write a report, with plots and a map.")]


_BAR = 30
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
    ask: "Callable[[Study], tuple[Findings, Sequence[Batch]]]",
    tell: "Callable[[Findings], Iterable[Section]]",
    outputs: "Outputs",
    as_json: bool,
) -> None:
    """Fight the battles behind a bar of progress, write the files, and print the answer even if they fail."""
    bar = _Progress()
    study.progress, study.outputs = bar, outputs.paths
    with study:
        try:
            findings, batches = ask(study)
        finally:
            bar.clear()
        if study.interrupted:
            again = f" The same command with --seed {study.seed} takes them up." * study.resumable
            complain(f"{study.why_stopped} The {study.fought:,} battles that were finished are kept.{again}")
        try:
            outputs.write(findings, batches, complain)
        finally:
            _show(findings, tell(findings), as_json)


def _show(findings: "Findings", sections: Iterable["Section"], as_json: bool) -> None:
    from game.lab.telling import subtitle

    if as_json:
        say_json(findings)
        return
    say(findings["title"])
    say(subtitle(findings))
    for section in sections:
        say(f"\n{section.title}")
        table = _laid_out(section.table) if section.table else ()
        for line in (*section.lines, *table, *filter(None, [section.command])):
            say(f"  {line}")
    if "digest" in findings:
        say(f"\nDigest {findings['digest']}")


def _laid_out(table: "Table") -> Iterator[str]:
    rows = [table.head, *table.rows]
    widths = [min(max(map(len, column)), 40) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (f"{cell:{'<' if n < table.words else '>'}{widths[n]}}" for n, cell in enumerate(row))
        yield "   ".join(cells).rstrip()


class _Progress:
    """A bar on a terminal, and a line now and then in a log. It starts no thread, which would slow the battles."""

    def __init__(self) -> None:
        self._live = sys.stderr.isatty()
        self._start = self._shown = 0.0
        self._width = 0

    def __call__(self, done: int, planned: int) -> None:
        now = time.monotonic()
        if not self._start:
            self._start = self._shown = now
        if not done or now - self._shown < (_SECONDS_BETWEEN_BARS if self._live else _SECONDS_BETWEEN_LINES):
            return
        self._shown = now
        left = round((now - self._start) * (planned - done) / done)
        words = f"{done:,} of {planned:,} battles, {left // 60}:{left % 60:02} to go"
        if self._live:
            self._draw(f"[{'#' * (_BAR * done // planned):.<{_BAR}}] {words}")
        else:
            complain(words)

    def clear(self) -> None:
        if self._width:
            self._draw("")

    def _draw(self, line: str) -> None:
        # The terminal echoes ^C after the line.
        self._width = max(self._width, len(line) + 2)
        redraw(line, self._width)
