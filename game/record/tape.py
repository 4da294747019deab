"""The file that a record's lines are appended to. It never raises, and never writes over another's bytes."""

import os
from collections.abc import Sequence
from pathlib import Path

from game.core.faults import Warn
from game.core.limits import MAX_RECORD_BYTES
from game.files.output import unused
from game.record.record import Source


class Tape:
    """Keeps a file level with a growing list of lines. What cannot be written now is written when it can be."""

    def __init__(self, path: Path, lines: Sequence[bytes], warn: Warn, source: Source | None = None) -> None:
        """With a `source`, the file already holds the lines that there are so far."""
        self.path = path
        self.trouble = ""
        """Why the file is behind the battle, while it is."""
        self._lines = lines
        self._warn = warn
        self._taken = len(lines) if source else 0
        self._pending = bytearray()
        self._size = source.size if source else 0
        self._torn = source.torn if source else 0
        self._unchecked_end = source is not None

    def flush(self) -> None:
        try:
            self._claim()
            self._write()
        except OSError as error:
            if not self.trouble:
                self.trouble = f"{self.path} cannot be written: {error.strerror}. Play goes on, but is not being saved."
                self._warn(self.trouble)
        else:
            if self.trouble:
                self.trouble = ""
                self._warn(f"{self.path} can be written again, and now holds the whole battle.")

    def _claim(self) -> None:
        """Start afresh if the file is not as this tape left it: in place if it is gone, and beside it if not."""
        size = self.path.stat().st_size if self.path.is_file() else 0
        if size == self._size or self.path.is_char_device() or self.path.is_fifo():
            return
        if size:
            taken, self.path = self.path, unused(self.path)
            self._warn(f"{taken} holds something else, so this battle is being saved as {self.path.name} beside it.")
        self._taken = self._size = self._torn = 0
        self._unchecked_end = False
        self._pending.clear()

    def _write(self) -> None:
        if self._taken == len(self._lines) and not self._pending:
            return
        if self._unchecked_end:
            self._mend_end()
        self._pending += b"".join(self._lines[self._taken :])
        self._taken = len(self._lines)
        if self._size + len(self._pending) > MAX_RECORD_BYTES:
            raise OSError(0, "it has grown as large as a record may be")
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self.path.open("ab" if self.path.exists() else "xb", buffering=0) as file:
            # A write may stop part way. Counting its bytes lets a later one finish the very same line.
            while self._pending:
                written = file.write(self._pending)
                del self._pending[:written]
                self._size += written

    def _mend_end(self) -> None:
        """Drop a torn last line, and close a whole one that lacks only its line end."""
        with self.path.open("r+b") as file:
            self._size = file.truncate(self._size - self._torn)
            self._torn = 0
            file.seek(-1, os.SEEK_END)
            if file.read(1) != b"\n":
                self._pending += b"\n"
        self._unchecked_end = False
