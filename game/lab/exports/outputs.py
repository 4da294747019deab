"""The files that a study writes. They are checked before it starts, so that no long run ends in a refusal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from game.core.faults import BadInput, Fault, Warn
from game.files.forms import silent
from game.files.storage.disk import is_file
from game.files.storage.exports import Writer, vet_exports, write_elsewhere, write_export
from game.lab.batch import Batch
from game.lab.exports.spreadsheet import write_rows
from game.lab.findings import Findings


@dataclass(frozen=True)
class Outputs:
    csv: Path | None = None
    html: Path | None = None
    overwrite: bool = False

    def __post_init__(self) -> None:
        vet_exports(self.paths, self.overwrite)

    @property
    def paths(self) -> list[Path]:
        return [path for path in (self.csv, self.html) if path]

    def write(self, findings: Findings, batches: Sequence[Batch], warn: Warn = silent) -> None:
        """Write each file. One that cannot take its name is kept elsewhere, and `findings` gains `kept_in`.

        Raises BadInput at the end, if one could not be written as was asked.
        """
        faults = []
        for kind, path, write in self._writers(findings, batches):
            # Ctrl-C is often pressed for the very reason that the wrong file is about to be replaced.
            spared = findings["interrupted"] and is_file(path) and path.stat().st_size > 0
            trouble = "the study was stopped, so this file is left as it is."
            if not spared:
                try:
                    write_export(path, self.overwrite, write)
                    continue
                except BadInput as error:
                    trouble = error.faults[0].message
            kept = write_elsewhere(path, write)
            findings.setdefault("kept_in", {})[kind] = str(kept) if kept else None
            where = f"These battles are in {kept}." if kept else "No other place could be written either."
            fault = Fault(f"{trouble} {where}", file=str(path))
            if spared and kept:
                warn(str(fault))
            else:
                faults.append(fault)
        if faults:
            raise BadInput(*faults)

    def _writers(self, findings: Findings, batches: Sequence[Batch]) -> Iterator[tuple[str, Path, Writer]]:
        if self.csv:
            yield "csv", self.csv, partial(write_rows, findings=findings, batches=batches)
        if self.html:
            from game.lab.exports.report import write_report

            yield "html", self.html, partial(write_report, findings=findings, batches=batches)
