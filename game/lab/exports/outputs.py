"""The files that a study writes. They are checked before it starts, so that no long run ends in a refusal."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from game.files.output import vet_exports
from game.lab.batch import Batch
from game.lab.exports.spreadsheet import FIRST_COLUMNS, write_rows
from game.lab.study import Findings
from game.pages.page import PAGE_MARK


@dataclass(frozen=True)
class Outputs:
    """An earlier sheet or report is replaced. Any other file, such as a roster, is replaced only with `overwrite`."""

    csv: Path | None = None
    html: Path | None = None
    overwrite: bool = False

    def __post_init__(self) -> None:
        vet_exports([(self.csv, ",".join(FIRST_COLUMNS)), (self.html, PAGE_MARK)], self.overwrite)

    def write(self, findings: Findings, batches: Sequence[Batch]) -> None:
        if self.csv:
            write_rows(self.csv, findings, batches)
        if self.html:
            from game.lab.exports.report import write_report

            write_report(self.html, findings, batches)
