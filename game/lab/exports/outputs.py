"""The files that a study writes. They are checked before it starts, so that no long run ends in a refusal."""

import os
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from game.files.disk import refusal
from game.lab.batch import Batch
from game.lab.exports.spreadsheet import FIRST_COLUMNS, write_rows
from game.lab.study import Findings

# What the start of an earlier sheet or report holds.
_SHEET = ",".join(FIRST_COLUMNS)
_REPORT = "| Inchfield laboratory</title>"


@dataclass(frozen=True)
class Outputs:
    """An earlier sheet or report is replaced. Any other file, such as a roster, is replaced only with `overwrite`."""

    csv: Path | None = None
    html: Path | None = None
    overwrite: bool = False

    def __post_init__(self) -> None:
        if self.csv and self.html and os.path.realpath(self.csv) == os.path.realpath(self.html):
            raise refusal(self.csv, "the sheet and the report need a file each. Name two.")
        for path, mark in ((self.csv, _SHEET), (self.html, _REPORT)):
            if path:
                try:
                    self._check(path, mark)
                except OSError as error:
                    raise refusal(path, f"it cannot be written: {error.strerror}. Choose another place.") from None

    def write(self, findings: Findings, batches: Sequence[Batch]) -> None:
        if self.csv:
            write_rows(self.csv, findings, batches)
        if self.html:
            from game.lab.exports.report import write_report

            write_report(self.html, findings, batches)

    def _check(self, path: Path, mark: str) -> None:
        if path.is_dir():
            raise refusal(path, "this is a folder. Name a file.")
        if path.is_file() and not self.overwrite:
            with path.open("rb") as file:
                if (start := file.read(4096)) and mark.encode() not in start.replace(b'"', b""):
                    raise refusal(path, "this file holds something else. Choose another name, or add --overwrite.")
        if path.is_file() or not path.exists():
            nearest = next(folder for folder in Path(os.path.realpath(path)).parents if folder.exists())
            tempfile.TemporaryFile(dir=nearest).close()
