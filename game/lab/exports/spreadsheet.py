"""A row for each battle, as CSV."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from game.lab.batch import Batch
from game.lab.findings import Findings, variants_of
from game.lab.simulating import battles_data
from game.pages.sheets import write_sheet

FIRST_COLUMNS = ("seed", "winner", "turns", "reason")


def write_rows(path: Path, findings: Findings, batches: Sequence[Batch]) -> None:
    """A draw has no winner. A comparison has a column for each key that it varied."""
    variants = [variant["values"] for variant in variants_of(findings)] or [{}]
    by_side = [f"{what} {side}" for what in ("survivors", "strength") for side in findings["sides"]]
    write_sheet(path, (*FIRST_COLUMNS, *by_side, "digest", *variants[0]), _rows(variants, batches))


def _rows(variants: Sequence[dict[str, str]], batches: Sequence[Batch]) -> Iterator[Sequence[object]]:
    for values, batch in zip(variants, batches, strict=True):
        varied = [_number_or_word(value) for value in values.values()]
        for battle in battles_data(batch):
            strength = (round(share, 4) for share in battle["strength"].values())
            yield *map(battle.get, FIRST_COLUMNS), *battle["survivors"].values(), *strength, battle["digest"], *varied


def _number_or_word(typed: str) -> object:
    """A number stays one, or its minus sign would be taken for the start of a formula."""
    try:
        return float(typed) if "." in typed else int(typed)
    except ValueError:
        return typed
