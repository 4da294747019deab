"""Printing: results to standard output, the rest to standard error, and users' text as mere text."""

import errno
import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import TextIO

from game.core.faults import BadInput
from game.core.text import legible

_PIPE_CLOSED = 141
"""The status that a shell gives a program whose pipe was closed. 1 would mean a failed --verify."""


def say(text: str = "") -> None:
    _answer(text)


def say_table(rows: Sequence[Sequence[str | float]]) -> None:
    """Indented columns. One whose last row holds a number is set to the right."""
    texts = [[cell if isinstance(cell, str) else f"{cell:,.10g}" for cell in row] for row in rows]
    widths = [min(max(map(len, column)), 40) for column in zip(*texts, strict=True)]
    aligns = [str.ljust if isinstance(cell, str) else str.rjust for cell in rows[-1]]
    for row in texts:
        cells = (align(text, width) for align, text, width in zip(aligns, row, widths, strict=True))
        say(f"  {'  '.join(cells)}".rstrip())


def say_json(value: object) -> None:
    _answer(json.dumps(value, allow_nan=False))


def complain(text: str) -> None:
    """A warning, a note of progress or a refusal. Work goes on even if nobody can be told."""
    with suppress(OSError):
        _write(legible(text) + "\n", sys.stderr)


def redraw(line: str, width: int) -> None:
    """Put a line of progress in place of the last one, which was at most that wide."""
    with suppress(OSError):
        _write(f"\r{line:<{width}}\r{line}", sys.stderr)


def _answer(text: str) -> None:
    try:
        _write(legible(text) + "\n", sys.stdout)
    except OSError as error:
        # The reader, such as `head`, has had enough. Windows calls that an invalid argument.
        if error.errno in (errno.EPIPE, errno.EINVAL):
            sys.exit(_PIPE_CLOSED)
        raise BadInput(f"Standard output cannot be written: {error.strerror}. Send it somewhere else.") from None


def _write(text: str, stream: TextIO) -> None:
    encoding = stream.encoding or "utf-8"
    try:
        stream.write(text.encode(encoding, "replace").decode(encoding))
        stream.flush()
    except OSError:
        # Python would otherwise try the stream again on its way out.
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        raise
