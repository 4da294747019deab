"""Printing: results to standard output, the rest to standard error, and users' text as mere text."""

import json
import sys
from collections.abc import Sequence
from typing import TextIO

from game.core.text import legible


def say(text: str = "") -> None:
    _write(text, sys.stdout)


def say_table(rows: Sequence[Sequence[str | float]]) -> None:
    """Indented columns. One whose last row holds a number is set to the right."""
    texts = [[cell if isinstance(cell, str) else f"{cell:,.10g}" for cell in row] for row in rows]
    widths = [min(max(map(len, column)), 40) for column in zip(*texts, strict=True)]
    aligns = [str.ljust if isinstance(cell, str) else str.rjust for cell in rows[-1]]
    for row in texts:
        cells = (align(text, width) for align, text, width in zip(aligns, row, widths, strict=True))
        say(f"  {'  '.join(cells)}".rstrip())


def say_json(value: object) -> None:
    print(json.dumps(value, allow_nan=False))


def complain(text: str) -> None:
    """A warning, a note of progress or a refusal."""
    _write(text, sys.stderr)


def _write(text: str, stream: TextIO) -> None:
    encoding = stream.encoding or "utf-8"
    print(legible(text).encode(encoding, "replace").decode(encoding), file=stream)
