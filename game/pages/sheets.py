"""CSV files in which a user's text can never be taken for a formula."""

import codecs
import csv
import shutil
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from game.core.words.text import legible
from game.files.storage.output import whole_file

_FORMULA = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def inert(value: object) -> object:
    """Text that a spreadsheet would run gets a leading apostrophe, its mark for plain text. Numbers stay numbers."""
    if not isinstance(value, str):
        return value
    return f"'{legible(value)}" if value.lstrip().startswith(_FORMULA) else legible(value)


def write_sheet(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write a CSV file in UTF-8. None is an empty cell. Raises BadInput if it cannot be written."""
    with whole_file(path) as file, tempfile.TemporaryFile() as body:
        # Quoting all text keeps it in one cell even where a spreadsheet splits on semicolons too.
        sheet = csv.writer(codecs.getwriter("utf-8")(body), quoting=csv.QUOTE_NONNUMERIC)
        sheet.writerow(map(inert, header))
        sheet.writerows(map(inert, row) for row in rows)
        body.seek(0)
        # Excel takes a file with no mark for the machine's own code page.
        file.write(b"" if all(map(bytes.isascii, body)) else codecs.BOM_UTF8)
        body.seek(0)
        shutil.copyfileobj(body, file)


def write_roster(rows: Sequence[Mapping[str, object]], path: Path) -> None:
    header = list(dict.fromkeys(key for row in rows for key in row))
    cells = ([row.get(key) for key in header] for row in rows)
    write_sheet(path, header, ([str(cell).lower() if isinstance(cell, bool) else cell for cell in r] for r in cells))
