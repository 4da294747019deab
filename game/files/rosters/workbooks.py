"""The cells of an xlsx or ods workbook, as text."""

import io
import unicodedata
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from game.core.checking.limits import MAX_FILE_BYTES
from game.core.faults import BadInput
from game.files.rosters.foreign import foreign_archive
from game.files.rosters.markup import MOST_CELLS, Markup, scan
from game.files.storage.disk import SIZE_LIMIT, refusal

_DAMAGED = "this is not an xlsx or ods workbook, or it is damaged. Save it again as xlsx or CSV."


@dataclass(frozen=True)
class Worksheet:
    title: str
    rows: list[list[str]]
    hidden: list[range]
    """The numbers of the rows that a spreadsheet would not show."""


def worksheets(raw: bytes, path: Path) -> list[Worksheet]:
    """The visible ones. A formula gives the value that was saved with it. Raises BadInput."""
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            # zipfile never unpacks more than the size that an entry states.
            unpacked = sum(entry.file_size for entry in archive.infolist())
            if unpacked > MAX_FILE_BYTES:
                raise refusal(path, f"this unpacks to {unpacked / 2**20:,.0f} MB, which is over {SIZE_LIMIT}.")
            if what := foreign_archive(archive.namelist()):
                raise refusal(path, what)
            markups = scan(archive)
        for title, markup in markups.items():
            _check_extent(title, markup, path)
        with CalamineWorkbook.from_filelike(io.BytesIO(raw)) as book:
            return [
                Worksheet(sheet.name, list(_rows(book, sheet.name, markups[sheet.name])), markups[sheet.name].hidden)
                for sheet in book.sheets_metadata
                if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
            ]
    except (BadInput, KeyboardInterrupt):
        raise
    except BaseException:  # Damage surfaces as almost anything, even a Rust panic, which is no Exception.
        raise refusal(path, _DAMAGED) from None


def _check_extent(title: str, markup: Markup, path: Path) -> None:
    """calamine holds the whole rectangle that the values span, and ends the process if there is no room for it."""
    if markup.rows * markup.columns > MOST_CELLS:
        extent = f"its values reach row {markup.rows:,} and column {markup.columns:,}, over {MOST_CELLS:,} cells in all"
        raise refusal(path, f"{extent}. Delete the rows and columns not needed.", f'sheet "{title}"')
    if markup.letters > MAX_FILE_BYTES:
        raise refusal(path, f"its text is over {SIZE_LIMIT}. Delete what is not needed.", f'sheet "{title}"')


def _rows(book: CalamineWorkbook, title: str, markup: Markup) -> Iterator[list[str]]:
    sheet = book.get_sheet_by_name(title, load_merged_cells=False)
    rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)]
    rows += [[] for _ in range(markup.rows - len(rows))]
    for row in rows:
        # A row of a sheet ends in a blank, unlike a line of text with no separator.
        row += [""] * (max(markup.columns - len(row), 0) + 1)
    # A formula that was never worked out stays a formula, so that it is refused rather than taken for a blank.
    for (number, column), formula in markup.unsolved.items():
        rows[number - 1][column - 1] = formula
    for (first, column), last in markup.merged.items():
        for row in rows[first:last] if column <= markup.columns else ():
            row[column - 1] = rows[first - 1][column - 1]
    yield from rows


def _text(value: object) -> str:
    if isinstance(value, CellError):
        return value.value
    if isinstance(value, float):
        # A spreadsheet shows 15 digits, and so hides the error of a formula's last one.
        return f"{value:.15g}"
    return str(value).lower() if isinstance(value, bool) else unicodedata.normalize("NFC", str(value))
