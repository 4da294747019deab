"""A spreadsheet of squads, as rows of text under their headings: CSV, TSV or xlsx, however it was saved."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from game.core.checking.limits import MAX_FIGURES
from game.core.faults import Fault
from game.core.keys import nearest, plain
from game.files.forms import Report, one_line
from game.files.storage.disk import decode, read_bytes, refusal

WIDEST = 256
"""Columns. A spreadsheet may pad a row to 16,384 with blanks."""

_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 100
_MOST_ROWS = 2**20
_MOST_CELLS = 2_000_000
_LONGEST_LINE = 2**20
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u2060\xad"))

Line = tuple[int, list[str]]
"""A row's number, as a spreadsheet shows it, and its cells."""


@dataclass(frozen=True)
class Row:
    number: int
    cells: dict[str, str]
    """By heading, without the blanks."""


@dataclass(frozen=True)
class Sheet:
    header: int
    """The number of the row that holds the headings."""
    headings: list[str]
    rows: list[Row]


def read_sheet(path: Path, report: Report, raw: bytes | None = None) -> Sheet:
    """The rows below the header, which is the row with a `name` column. Raises BadInput if there is none.

    `raw` is the file's content, if it has been read already.
    """
    raw = read_bytes(path) if raw is None else raw
    if raw.startswith(b"\xd0\xcf\x11\xe0"):
        raise refusal(path, "this is an old or a locked Excel file. Save it as xlsx with no password, or as CSV.")
    if raw.startswith(b"PK\x03\x04"):
        from game.files.rosters.workbooks import worksheets

        sheets = {title: list(_filled(rows, path)) for title, rows in worksheets(raw, path)}
        title = max(sheets, key=lambda title: _header(sheets[title]) is not None, default="")
        for other in (other for other in sheets if other != title and _header(sheets[other])):
            report.warn(f'{path}: only the sheet "{title}" is read. To field "{other}", move it to the front.')
        return _sheet(sheets.get(title, []), path, report)
    return _sheet(_separated(decode(raw, path, report.warn), path), path, report)


def _separated(text: str, path: Path) -> list[Line]:
    """The rows, split by whichever separator makes most of the header."""
    if hint := re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE):
        return list(_filled(_split(text[hint.end() :], hint[1], path, strict=True), path))

    def headings(separator: str) -> tuple[bool, int]:
        lines = list(islice(_filled(_split(text[:100_000], separator, path, strict=False), path), _HEADER_WITHIN))
        header = _header(lines)
        return header is not None, max(
            (sum(map(bool, cells)) for _, cells in ([header] if header else lines)), default=0
        )

    return list(_filled(_split(text, max(_SEPARATORS, key=headings), path, strict=True), path))


def _split(text: str, separator: str, path: Path, strict: bool) -> Iterator[list[str]]:
    if strict:
        # A space after a closing quote is harmless, but a strict reader would stop at it.
        text = re.sub(rf'" +(?={re.escape(separator)}|\n|\Z)', '"', text)
    number = 0
    try:
        for cells in csv.reader(_lines(text), delimiter=separator, skipinitialspace=True, strict=strict):
            number += 1
            yield cells
    except (csv.Error, ValueError):
        mend = "Close the quote, and write a quote within quotes twice."
        raise refusal(path, f'a cell has a stray quote ("), or is too long. {mend}', f"row {number + 1}") from None


def _lines(text: str) -> Iterator[str]:
    for line in re.finditer(r"[^\n]+\n?|\n", text):
        if line.end() - line.start() > _LONGEST_LINE:
            raise csv.Error
        yield line[0]


def _filled(rows: Iterable[list[str]], path: Path) -> Iterator[Line]:
    """The rows that hold anything, their cells tidied."""
    kept = seen = 0
    for number, cells in enumerate(rows, 1):
        seen += len(cells)
        if number > _MOST_ROWS or kept > MAX_FIGURES + _HEADER_WITHIN:
            raise refusal(path, f"there are too many rows: the limit is {MAX_FIGURES:,} figures.")
        if seen > _MOST_CELLS:
            raise refusal(path, f"there are over {_MOST_CELLS:,} cells. Delete the rows and columns not needed.")
        if any(cells[WIDEST:]):
            raise refusal(path, f"there are more than {WIDEST} columns. Remove those not needed.", f"row {number}")
        if any(cells) and any(tidy := [cell and one_line(cell.translate(_INVISIBLE)) for cell in cells[:WIDEST]]):
            kept += 1
            yield number, tidy


def _header(lines: list[Line]) -> Line | None:
    """A title may have a cell `Name` too, so the header is the first such row with `count`, or else the widest."""
    named = [line for line in lines[:_HEADER_WITHIN] if "name" in map(plain, line[1])]
    counted = (line for line in named if "count" in map(plain, line[1]))
    return next(counted, None) or max(named, key=lambda line: sum(map(bool, line[1])), default=None)


def _sheet(lines: list[Line], path: Path, report: Report) -> Sheet:
    header = _header(lines)
    if header is None:
        close = nearest("name", (cell for _, cells in lines[:5] for cell in cells), cutoff=0.75)
        mend = f'Rename "{close}".' if close else "Put headings above the squads, such as name,count,armour,weapon."
        raise refusal(path, f'no row has a column headed "name". {mend}' if lines else f"this is empty. {mend}")
    start, headings = header
    rows, unheaded = [], set()
    for number, cells in lines:
        if number <= start or cells == headings:
            continue
        if len(cells) == 1 < len(headings):
            if not cells[0].startswith("#"):
                mend = "Remove it if it is a note, or give it a count if it is a squad."
                report.add(Fault(f'"{cells[0][:80]}" stands alone on its line. {mend}', f"row {number}", str(path)))
            continue
        if any(cells[len(headings) :]):
            mend = "Put quotes round a cell that holds the separator, or head the extra column."
            report.add(Fault(f"the row has more cells than the header. {mend}", f"row {number}", str(path)))
            continue
        pairs = list(zip(headings, cells, strict=False))
        unheaded |= {column for column, (heading, cell) in enumerate(pairs, 1) if cell and not heading}
        row = Row(number, {heading: _number(cell, heading) for heading, cell in pairs if heading and cell})
        if _is_total(row):
            report.warn(f"{path}, row {number}: this looks like a total, and is ignored.")
        elif row.cells:
            rows.append(row)
    for column in sorted(unheaded):
        report.warn(f"{path}: column {column} has no heading, and is ignored.")
    return Sheet(start, [heading for heading in headings if heading], rows)


def _number(cell: str, heading: str) -> str:
    """A whole number without the decimals, or the spaces between thousands, that a spreadsheet gave it."""
    if re.fullmatch(r"\d{1,2}[ '’]\d{3}", cell) and plain(heading) == "count":
        return re.sub(r"\D", "", cell)
    whole = re.fullmatch(r"'?(-?\d+)(?:[.,]0{1,2})?", cell)
    return whole[1] if whole else cell


def _is_total(row: Row) -> bool:
    words = [cell for cell in row.cells.values() if not re.fullmatch(r"[-+−\d.,\s]+|=.*", cell)]
    return len(words) == 1 and plain(words[0]).rstrip(":") in ("total", "totals", "sum", "subtotal", "grandtotal")
