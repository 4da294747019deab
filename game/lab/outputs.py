"""The files that a study writes. They are checked before it starts, so that no long run ends in a refusal."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from game.files.disk import refusal
from game.lab.batch import Batch
from game.lab.spreadsheet import FIRST_COLUMNS, write_rows
from game.lab.study import Findings

REPORT_MARK = "Inchfield laboratory"

_SHEET_MARK = ",".join(FIRST_COLUMNS)


@dataclass(frozen=True)
class Outputs:
    """An earlier sheet or report is replaced; any other file is replaced only with `overwrite`."""

    csv: Path | None = None
    html: Path | None = None
    overwrite: bool = False

    def __post_init__(self) -> None:
        if self.csv and self.html and os.path.realpath(self.csv) == os.path.realpath(self.html):
            raise refusal(self.csv, "the sheet and the report need a file each. Name two.")
        for path, mark in ((self.csv, _SHEET_MARK), (self.html, REPORT_MARK)):
            if path:
                with _blaming(path):
                    self._check(path, mark)

    def write(self, findings: Findings, batches: Sequence[Batch]) -> None:
        if self.csv:
            with _replacing(self.csv) as file:
                # Excel needs the mark to read accents, and it would only hinder a script otherwise.
                file.write("" if all(side.isascii() for side in findings["sides"]) else "\ufeff")
                write_rows(file, findings, batches)
        if self.html:
            from game.lab.report import page

            with _replacing(self.html) as file:
                file.write(page(findings, batches, REPORT_MARK))

    def _check(self, path: Path, mark: str) -> None:
        if path.is_dir():
            raise refusal(path, "this is a folder. Name a file.")
        if not path.parent.is_dir():
            raise refusal(path, f"there is no folder {path.parent}. Make it, or name another.")
        if path.is_file() and not self.overwrite:
            with path.open("rb") as file:
                if (start := file.read(1024)) and mark.encode() not in start:
                    raise refusal(path, "this file holds something else. Choose another name, or add --overwrite.")
        if not _is_stream(path):
            _draft(path).touch()
            _draft(path).unlink()


@contextmanager
def _replacing(path: Path) -> Iterator[TextIO]:
    """A file that takes the path's place only once it is whole."""
    with _blaming(path):
        draft = path if _is_stream(path) else _draft(path)
        try:
            with draft.open("w", encoding="utf-8", errors="replace", newline="") as file:
                yield file
            if draft != path:
                draft.replace(path.resolve())
        finally:
            if draft != path:
                draft.unlink(missing_ok=True)


def _draft(path: Path) -> Path:
    return path.resolve().with_name(f".inchfield-{os.getpid()}.part")


def _is_stream(path: Path) -> bool:
    return path.exists() and not path.is_file()


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise refusal(path, f"it cannot be written: {error.strerror}.") from None
