"""Printing: results to standard output, the rest to standard error, and users' text as mere text."""

import errno
import io
import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import TextIO

from game.core.faults import BadInput
from game.core.words.text import legible

_WIDEST = 10_000  # so that no cell is cut, whatever the terminal
_PIPE_CLOSED = 141
"""The status that a shell gives a program whose pipe was closed. 1 would mean a failed --verify."""


def say(text: str = "") -> None:
    _answer(text)


def say_table(rows: Sequence[Sequence[str | float]], words: int | None = None) -> None:
    """Indented columns. Those after the first few `words` are set to the right; or else those that end in a number."""
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    left = [isinstance(cell, str) if words is None else n < words for n, cell in enumerate(rows[-1])]
    columns = (Column(justify="left" if is_left else "right", no_wrap=True) for is_left in left)
    table = Table(*columns, box=None, show_header=False, padding=(0, 0, 0, 2))
    for row in rows:
        table.add_row(*(Text(legible(cell) if isinstance(cell, str) else f"{cell:,.10g}") for cell in row))
    page = io.StringIO()
    Console(file=page, width=_WIDEST, color_system=None).print(table)
    say("\n".join(line.rstrip() for line in page.getvalue().splitlines()))


def say_json(value: object) -> None:
    _answer(json.dumps(value, allow_nan=False))


def complain(text: str) -> None:
    """A warning, a note of progress or a refusal. Work goes on even if nobody can be told."""
    with suppress(OSError):
        _write(legible(text) + "\n", sys.stderr)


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
