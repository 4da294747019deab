"""A row for each battle, as CSV."""

import csv
import unicodedata
from collections.abc import Sequence
from typing import TextIO

from game.lab.batch import Batch
from game.lab.simulating import battles_data
from game.lab.study import Findings

FIRST_COLUMNS = ("seed", "winner", "turns", "reason")


def write_rows(file: TextIO, findings: Findings, batches: Sequence[Batch]) -> None:
    """A draw has no winner. A comparison has a column for each key that it varied."""
    variants = [variant["values"] for variant in findings.get("variants", ())] or [{}]
    by_side = [f"{what} {side}" for what in ("survivors", "strength") for side in findings["sides"]]
    writer = csv.writer(file)
    writer.writerow(map(as_text, (*FIRST_COLUMNS, *by_side, "digest", *variants[0])))
    for values, batch in zip(variants, batches, strict=True):
        varied = [as_text(value) for value in values.values()]
        for battle in battles_data(batch):
            ending = (battle["seed"], as_text(battle["winner"] or ""), battle["turns"], battle["reason"])
            strength = (round(share, 4) for share in battle["strength"].values())
            writer.writerow((*ending, *battle["survivors"].values(), *strength, battle["digest"], *varied))


def as_text(cell: str) -> str:
    """A user's words as a cell that no spreadsheet will run, even one that splits at semicolons or tabs."""
    cell = "".join(" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in cell)
    return ";".join(map(_defused, cell.split(";")))


def _defused(text: str) -> str:
    # NFKC turns the full-width signs, which some spreadsheets also obey, into the plain ones.
    start = unicodedata.normalize("NFKC", text).lstrip(' "')
    is_number = start[1:].replace(".", "", 1).isdigit() and start[0] in "+-"
    return f"'{text}" if start.startswith(("=", "+", "-", "@")) and not is_number else text
