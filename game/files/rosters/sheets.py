"""A spreadsheet of squads, as rows of text under their headings: CSV, TSV, xlsx or ods, however it was saved."""

import csv
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from game.core.checking.limits import MAX_FIGURES
from game.core.faults import Fault
from game.core.keys import nearest, plain, recognise
from game.files.forms import Report, one_line
from game.files.rosters.foreign import foreign
from game.files.rosters.headings import COUNT, NAME, bare, ranked
from game.files.rosters.markup import MOST_CELLS
from game.files.storage.disk import decode, read_bytes, refusal

WIDEST = 256
"""Columns. A spreadsheet may pad a row to 16,384 with blanks."""
ERROR = re.compile(r"#(?:N/A|NV|[A-Z/0!]{3,12}[!?])|Err:\d{3}")
"""What a spreadsheet shows in place of a value."""

_TOTAL = re.compile(r"(?:(?:sub|grand|army)?totals?|sum)(?:figures|models|men|points|cost)?:?")
_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 100
_MOST_ROWS = 2**20
_LONGEST_LINE = 2**20
_TABBED_CELL = re.compile(r'(?<![^\t\n])(?:( *+"(?:[^"\t]|"")*+" *+)(?![^\t\n])| *+"[^\t\n]*+)')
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
    if what := foreign(raw):
        raise refusal(path, what)
    if raw.startswith(b"PK\x03\x04"):
        from game.files.rosters.workbooks import worksheets

        book = {sheet.title: sheet for sheet in worksheets(raw, path)}
        sheets = {title: list(_filled(sheet.rows, path)) for title, sheet in book.items()}
        title = max(sheets, key=lambda title: _promise(_header(sheets[title])), default="")
        for other in (other for other in sheets if other != title and _header(sheets[other])):
            report.warn(f'{path}: only the sheet "{title}" is read. To field "{other}", move it to the front.')
        sheet = _sheet(sheets.get(title, []), path, report)
        _warn_of_hidden(sheet, book[title].hidden, path, report)
        return sheet
    return _sheet(_separated(decode(raw, path, report.warn), path), path, report)


def _promise(header: Line | None) -> int:
    """A header with `name` itself is likelier than one with a word that may stand for it."""
    return 0 if header is None else 2 if recognise("name", header[1]) else 1


def _separated(text: str, path: Path) -> list[Line]:
    """The rows, split by whichever separator makes most of the header."""
    if hint := re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE):
        return list(_filled(_split(text[hint.end() :], hint[1], path, strict=True), path))

    def headings(separator: str) -> tuple[int, int]:
        lines = list(islice(_filled(_split(text[:100_000], separator, path, strict=False), path), _HEADER_WITHIN))
        header = _header(lines)
        return _promise(header), max((sum(map(bool, cells)) for _, cells in ([header] if header else lines)), default=0)

    return list(_filled(_split(text, max(_SEPARATORS, key=headings), path, strict=True), path))


def _split(text: str, separator: str, path: Path, strict: bool) -> Iterator[list[str]]:
    if separator == "\t":
        # Unlike CSV, it may hold a bare quote, for inches. Only a cell that is quoted from end to end is taken so.
        text = _TABBED_CELL.sub(lambda cell: cell[1] or '"' + cell[0].replace('"', '""') + '"', text)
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
        if seen > MOST_CELLS:
            raise refusal(path, f"there are over {MOST_CELLS:,} cells. Delete the rows and columns not needed.")
        if any(cells[WIDEST:]):
            raise refusal(path, f"there are more than {WIDEST} columns. Remove those not needed.", f"row {number}")
        if any(cells) and any(tidy := [cell and one_line(cell.translate(_INVISIBLE)) for cell in cells[:WIDEST]]):
            kept += 1
            yield number, tidy


def _header(lines: list[Line]) -> Line | None:
    """A title may have a cell `Name` too, so the header is the first such row with a count, or else the widest."""
    lines = lines[:_HEADER_WITHIN]
    named, borrowing = ([line for line in lines if ranked(line[1], words)] for words in (NAME[:1], NAME))
    counted = (
        line for some, words in ((named, COUNT[:1]), (borrowing, COUNT)) for line in some if ranked(line[1], words)
    )
    return next(counted, None) or max(named or borrowing, key=lambda line: sum(map(bool, line[1])), default=None)


def _sheet(lines: list[Line], path: Path, report: Report) -> Sheet:
    header = _header(lines)
    if header is None:
        close = nearest("name", (cell for _, cells in lines[:5] for cell in cells))
        mend = f'Rename "{close}".' if close else "Put headings above the squads, such as name,count,armour,weapon."
        raise refusal(path, f'no row has a column headed "name". {mend}' if lines else f"this is empty. {mend}")
    start, typed = header
    body = [(number, cells) for number, cells in lines if number > start and cells != typed and not _is_note(cells)]
    headings, rows, unheaded = _own_headings(typed, body), [], set()
    _warn_of_strays([line for line in lines if line[0] < start], start, headings, path, report)
    for number, cells in body:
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


def _own_headings(typed: list[str], body: list[Line]) -> list[str]:
    """With `name` and `count` in place of the headings that stand for them."""

    def counts(heading: str) -> bool:
        nth = typed.index(heading)
        cells = [_number(cells[nth], "count") for _, cells in body if cells[nth : nth + 1] not in ([], [""])]
        # `No.` may only number the rows.
        numbering = (
            bare(heading).startswith("n") and len(cells) > 2 and cells == [str(n + 1) for n in range(len(cells))]
        )
        return 2 * sum(map(str.isdecimal, cells)) > len(cells) and not numbering

    own = {} if recognise("name", typed) else {ranked(typed, NAME)[0]: "name"}
    if not recognise("count", typed) and (heading := next(filter(counts, ranked(typed, COUNT)), None)):
        own[heading] = "count"
    return [own.get(heading, heading) for heading in typed]


def _is_note(cells: list[str]) -> bool:
    """`#1 Company` is a name, and `#N/A` a fault."""
    filled = [cell for cell in cells if cell]
    return len(filled) == 1 and bool(re.match(r"#(?!\d)", filled[0])) and not ERROR.fullmatch(filled[0])


def _warn_of_strays(above: list[Line], start: int, headings: list[str], path: Path, report: Report) -> None:
    """Sorting a sheet with its header leaves squads above it, with no empty row between."""
    name, count = (headings.index(own) if (own := recognise(word, headings)) else None for word in ("name", "count"))
    first = start
    for number, cells in reversed(above):
        row = dict(enumerate(cells))
        full = sum(map(bool, cells)) == sum(map(bool, headings)) > 1
        counted = full if count is None else _number(row.get(count, ""), "count").isdecimal()
        if number != first - 1 or not (counted and row.get(name or 0)) or any(cells[len(headings) :]):
            break
        first = number
    if first < start:
        rows = f"row {first}" if first == start - 1 else f"rows {first} to {start - 1}"
        cause = f"what stands above the headings in row {start} is ignored, though it looks like squads"
        report.warn(f"{path}, {rows}: {cause}. If the sheet was sorted with its headings, move them back to the top.")


def _warn_of_hidden(sheet: Sheet, hidden: list[range], path: Path, report: Report) -> None:
    numbers = [row.number for row in sheet.rows]
    unseen = [n for span in hidden for n in numbers[bisect_left(numbers, span.start) : bisect_left(numbers, span.stop)]]
    if unseen:
        rows = f"row{'s' * (len(unseen) > 1)} {', '.join(map(str, unseen[:10]))}{' and more' * (len(unseen) > 10)}"
        report.warn(f"{path}, {rows}: what is hidden is fielded like the rest. Delete a row that is not to fight.")


def _number(cell: str, heading: str) -> str:
    """A whole number without the decimals, or the spaces between thousands, that a spreadsheet gave it."""
    if not cell[-1:].isdecimal() or cell.isdecimal():
        return cell
    if re.fullmatch(r"\d{1,2}[ '’]\d{3}", cell) and plain(heading) == "count":
        return re.sub(r"\D", "", cell)
    if re.fullmatch(r"-?\d{1,6}[.,](0{9}|9{9})\d{0,12}", cell):
        return str(round(float(cell.replace(",", "."))))
    whole = re.fullmatch(r"'?(-?\d+)(?:[.,]0{1,2})?", cell)
    return whole[1] if whole else cell


def _is_total(row: Row) -> bool:
    """One that says so. `roster` knows one in any language by its count."""
    words = [cell for cell in row.cells.values() if not re.fullmatch(r"[-+−\d.,\s]+(?:pts?\.?|points)?|=.*", cell)]
    return len(words) == 1 and bool(_TOTAL.fullmatch(plain(words[0])))
