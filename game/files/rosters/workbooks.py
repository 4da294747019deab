"""The cells of an xlsx workbook, as text."""

import io
import re
import unicodedata
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.utils import range_boundaries

from game.core.checking.limits import MAX_FILE_BYTES
from game.core.faults import BadInput
from game.files.storage.disk import SIZE_LIMIT, refusal

_DAMAGED = "this is not an xlsx workbook, or it is damaged. Save it again as xlsx or CSV."


def worksheets(raw: bytes, path: Path) -> Iterator[tuple[str, Iterator[list[str]]]]:
    """Each visible sheet's title and rows. A formula gives the value that was saved with it. Raises BadInput."""
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            # zipfile never unpacks more than the size that an entry states.
            unpacked = sum(entry.file_size for entry in archive.infolist())
        if unpacked > MAX_FILE_BYTES:
            raise refusal(path, f"this unpacks to {unpacked / 2**20:,.0f} MB, which is over {SIZE_LIMIT}.")
        with warnings.catch_warnings(action="ignore"):
            values, formulas = (
                openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=saved, keep_links=False)
                for saved in (True, False)
            )
    except BadInput:
        raise
    except Exception:  # openpyxl has no error of its own: damage surfaces as almost anything.
        raise refusal(path, _DAMAGED) from None
    for sheet, twin in zip(values.worksheets, formulas.worksheets, strict=True):
        if sheet.sheet_state == "visible":
            yield sheet.title, _rows(sheet, twin, path)


def _rows(values: Any, formulas: Any, path: Path) -> Iterator[list[str]]:
    # Some programs state a sheet's extent wrongly, which would silently drop rows.
    values.reset_dimensions()
    formulas.reset_dimensions()
    try:
        merges, above = _merged_downwards(values), dict[int, tuple[int, str]]()
        with warnings.catch_warnings(action="ignore"):
            pairs = zip(values.iter_rows(), formulas.iter_rows(values_only=True), strict=True)
            for number, (cells, written) in enumerate(pairs, 1):
                texts = dict(enumerate(map(_text, cells, written)))
                above = {column: merge for column, merge in above.items() if merge[0] >= number}
                texts |= {column: text for column, (_, text) in above.items()}
                above |= {column: (last, texts.get(column, "")) for column, last in merges[number]}
                # A row of a sheet ends in blanks, unlike a line of text with no separator.
                yield [texts.get(column, "") for column in range(max(texts, default=0) + 2)]
    except Exception:
        raise refusal(path, _DAMAGED) from None


def _merged_downwards(sheet: Any) -> defaultdict[int, list[tuple[int, int]]]:
    """By first row, the column and last row of each cell that spans several. Its value belongs to each of them."""
    merges = defaultdict(list)
    # openpyxl tells of merged cells only by loading a whole workbook, at no bound on memory.
    with sheet._get_source() as source:
        for cells in re.findall(rb'<(?:\w+:)?mergeCell ref="(\w+:\w+)"', source.read()):
            column, first, _, last = range_boundaries(cells.decode())
            if column and first and last and last > first:
                merges[first].append((column - 1, last))
    return merges


def _text(cell: Any, formula: object) -> str:
    """A formula that was never worked out stays a formula, so that it is refused rather than taken for a blank."""
    value = cell.value
    if value is None:
        return "" if formula is None or cell.data_type in ("s", "str") else str(formula)
    return str(value).lower() if isinstance(value, bool) else unicodedata.normalize("NFC", str(value))
