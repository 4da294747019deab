"""The file that a record's lines are appended to. It never raises, and never writes over another's bytes."""

import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from io import FileIO
from pathlib import Path

from game.core.checking.limits import MAX_RECORD_BYTES
from game.core.faults import Warn
from game.files.storage.output import sync_folder, unused
from game.record.record import Source


class Appender:
    """Keeps a file level with a growing list of lines. What cannot be written now is written when it can be."""

    def __init__(
        self, path: Path, lines: Sequence[bytes], warn: Warn, source: Source | None = None, what: str = "battle"
    ) -> None:
        """With a `source`, the file already holds the lines that there are so far."""
        self.path = path
        self.trouble = ""
        """Why the file is behind the battle, while it is."""
        self._lines = lines
        self._warn, self._what = warn, what
        self._taken = len(lines) if source else 0
        self._pending = bytearray()
        self._size = source.size if source else 0
        self._torn = source.torn if source else 0
        self._unchecked_end = source is not None

    def flush(self, sync: bool = False) -> None:
        """With `sync`, wait until the lines are on the disk itself, where a power cut cannot take them."""
        try:
            while not self._write(sync):
                taken, self.path = self.path, unused(self.path)
                self._warn(
                    f"{taken} holds something else, so this {self._what} is being saved as {self.path.name} beside it."
                )
                self._start_afresh()
        except OSError as error:
            if not self.trouble:
                self.trouble = f"{self.path} cannot be written: {error.strerror}. Play goes on, but is not being saved."
                self._warn(self.trouble)
        else:
            if self.trouble:
                self.trouble = ""
                self._warn(f"{self.path} can be written again, and now holds the whole {self._what}.")

    def _write(self, sync: bool) -> bool:
        """False, with nothing written, if the file holds another's bytes."""
        if self._taken == len(self._lines) and not self._pending:
            return True
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self.path.open("ab", buffering=0) as file:
            if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
                self._append(file)
                return True
            with _alone(file):
                size = os.fstat(file.fileno()).st_size
                if not size:
                    self._start_afresh()
                elif size != self._size:
                    return False
                if self._unchecked_end:
                    self._mend_end(file)
                self._append(file)
            if sync:
                os.fsync(file.fileno())
        if sync and not size:
            sync_folder(self.path.parent)
        return True

    def _start_afresh(self) -> None:
        self._taken = self._size = self._torn = 0
        self._unchecked_end = False
        self._pending.clear()

    def _append(self, file: FileIO) -> None:
        self._pending += b"".join(self._lines[self._taken :])
        self._taken = len(self._lines)
        if self._size + len(self._pending) > MAX_RECORD_BYTES:
            raise OSError(0, "it has grown as large as a record may be")
        # A write may stop part way. Counting its bytes lets a later one finish the very same line.
        while self._pending:
            written = file.write(self._pending)
            del self._pending[:written]
            self._size += written

    def _mend_end(self, file: FileIO) -> None:
        """Drop a torn last line, and close a whole one that lacks only its line end."""
        self._size = file.truncate(self._size - self._torn)
        self._torn = 0
        with self.path.open("rb", buffering=0) as written:
            written.seek(-1, os.SEEK_END)
            if written.read(1) != b"\n":
                self._pending += b"\n"
        self._unchecked_end = False


@contextmanager
def _alone(file: FileIO) -> Iterator[None]:
    """Keep another tape from writing between this one's look at the file and its own writing."""
    from filelock import lock_descriptor, unlock_descriptor

    with ExitStack() as held:
        # Some network disks have no locks.
        with suppress(OSError):
            lock_descriptor(file.fileno())
            held.callback(unlock_descriptor, file.fileno())
        yield
