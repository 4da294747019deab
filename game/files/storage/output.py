"""Writing a user's file: under a name that costs no other, and whole or not at all."""

import errno
import itertools
import os
import re
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from game.core.faults import BadInput
from game.core.folders import draft_in, probe
from game.files.storage.disk import is_file, read_bytes, refusal


def file_stem(title: str, untitled: str = "battle") -> str:
    """A title as it may stand in a file's name on any system."""
    stem = "-".join(re.findall(r"[^\W_]+", re.sub("['’]", "", title.casefold())))[:48].strip("-") or untitled
    # Windows keeps a few names for devices.
    return stem + "-battle" * bool(re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", stem))


def numbered(path: Path) -> Iterator[Path]:
    """The path, and then the same with -2, -3 and so on."""
    return itertools.chain([path], (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2)))


def unused(path: Path) -> Path:
    """The path itself if nothing has that name, or else the first free one numbered after it."""
    return next(name for name in numbered(path) if not os.path.lexists(name))


def check_writable(path: Path) -> None:
    """Raise BadInput if `whole_file` would fail there, as far as that can be known beforehand. Nothing is changed."""
    try:
        with suppress(FileNotFoundError):
            mode = path.stat().st_mode
            if stat.S_ISDIR(mode):
                raise refusal(path, "this is a folder. Name a file.")
            if not stat.S_ISREG(mode):
                return
            # Windows refuses this while a spreadsheet has the file open.
            path.open("r+b").close()
        parents = Path(os.path.realpath(path)).parents
        nearest = next((folder for folder in parents if folder.exists()), None)
        if nearest is None:
            raise OSError(errno.ENOENT, "there is no such drive")
        probe(nearest)
    except OSError as error:
        raise _unwritable(path, error) from None


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once all of it is on the disk. Raises BadInput if it cannot be."""
    try:
        if path.exists() and not path.is_file():
            # A pipe or a device is written to, never replaced; a folder is refused by the attempt.
            with path.open("wb") as file:
                yield file
            return
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = draft_in(target.parent)
        try:
            with draft.open("xb") as file:
                with suppress(OSError):
                    shutil.copymode(target, draft)
                yield file
                # Otherwise a power cut just after the renaming can leave an empty file in place of the old one.
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
            sync_folder(target.parent)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise _unwritable(path, error) from None


def may_hold(path: Path, content: bytes) -> bool:
    """Whether the name is free, or has those very bytes already."""
    if not is_file(path):
        return not os.path.lexists(path)
    return path.stat().st_size == len(content) and read_bytes(path) == content


def write_whole(path: Path, content: bytes) -> None:
    with whole_file(path) as file:
        file.write(content)


def keep_whole(path: Path, content: bytes) -> Path:
    """Write under the first name from that one which is free or holds these very bytes. Raises BadInput."""
    path = next(name for name in numbered(path) if may_hold(name, content))
    if not is_file(path):
        write_whole(path, content)
    return path


def sync_folder(folder: Path) -> None:
    """Put the name of a new file on the disk too. Windows cannot open a folder so."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _unwritable(path: Path, error: OSError) -> BadInput:
    held = isinstance(error, PermissionError) and is_file(path)
    mend = (
        "If another program has it open, close it there. Or choose another name." if held else "Choose another place."
    )
    return refusal(path, f"it cannot be written: {error.strerror}. {mend}")
