"""Writing a user's file: under a name that costs no other, and whole or not at all."""

import itertools
import os
import re
import secrets
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from game.core.faults import BadInput
from game.files.disk import refusal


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


def vet_exports(marks: Sequence[tuple[Path | None, str]], overwrite: bool) -> None:
    """Raise BadInput, before any long work, unless each path that is given can be written with nothing lost.

    An earlier export may be replaced. Its mark is what its start holds, less any quotes.
    """
    taken = set()
    for path, mark in marks:
        if path is None:
            continue
        if os.path.realpath(path) in taken:
            raise refusal(path, "each export needs a file of its own. Name another.")
        taken.add(os.path.realpath(path))
        try:
            _vet_export(path, mark, overwrite)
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
        draft = target.with_name(f".{secrets.token_hex(6)}.part")
        try:
            with draft.open("xb") as file:
                with suppress(OSError):
                    shutil.copymode(target, draft)
                yield file
                # Otherwise a power cut just after the renaming can leave an empty file in place of the old one.
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise _unwritable(path, error) from None


def _vet_export(path: Path, mark: str, overwrite: bool) -> None:
    if path.is_dir():
        raise refusal(path, "this is a folder. Name a file.")
    if path.is_file() and not overwrite:
        with path.open("rb") as file:
            if (start := file.read(4096)) and mark.encode() not in start.replace(b'"', b""):
                raise refusal(path, "this file holds something else. Choose another name, or add --overwrite.")
    if path.is_file() or not path.exists():
        nearest = next(folder for folder in Path(os.path.realpath(path)).parents if folder.exists())
        tempfile.TemporaryFile(dir=nearest).close()


def _unwritable(path: Path, error: OSError) -> BadInput:
    return refusal(path, f"it cannot be written: {error.strerror}. Choose another place.")
