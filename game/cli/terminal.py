"""Printing: results to standard output, the rest to standard error, and users' text as mere text."""

import json
import os
import sys
from collections.abc import Sequence
from typing import TextIO

from game.core.text import legible

_PIPE_CLOSED = 141
"""The status that a shell gives a program whose pipe was closed. 1 would mean a failed --verify."""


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
    _write(json.dumps(value, allow_nan=False), sys.stdout)


def complain(text: str) -> None:
    """A warning, a note of progress or a refusal."""
    _write(text, sys.stderr)


def _write(text: str, stream: TextIO) -> None:
    encoding = stream.encoding or "utf-8"
    try:
        print(legible(text).encode(encoding, "replace").decode(encoding), file=stream, flush=True)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would otherwise try the pipe again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        sys.exit(_PIPE_CLOSED)
