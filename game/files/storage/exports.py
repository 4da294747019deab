"""The one rule for the sheets, reports and pictures that are written where a user says.

A file is replaced only if the user says so, or it is an earlier export that nobody has changed. A record, or a file
that the work itself reads, is never replaced.
"""

import hashlib
import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from game.core.faults import BadInput
from game.core.folders import home
from game.files.kinds import is_record
from game.files.storage.disk import is_file, refusal
from game.files.storage.output import check_writable, unused, write_whole

Writer = Callable[[Path], object]
"""Writes a whole file at a path, or raises BadInput."""


def vet_exports(paths: Sequence[Path], overwrite: bool, inputs: Iterable[Path] = ()) -> None:
    """Raise BadInput, before any long work, unless each path can be written with nothing lost."""
    places = set()
    for path in paths:
        if is_record(path):
            raise refusal(path, "an export never takes the place of a record. Choose another name.")
        if (place := _place(path)) in places:
            raise refusal(path, "each export needs a file of its own. Name another.")
        places.add(place)
    spare(paths, inputs)
    for path in paths:
        check_writable(path)
        if not overwrite and not _is_replaceable(path):
            message = "this is not an export as Inchfield left it. Choose another name, or add --overwrite."
            raise refusal(path, message)


def spare(paths: Sequence[Path], inputs: Iterable[Path]) -> None:
    """Raise BadInput if a path leads to one of the inputs, by any link or spelling."""
    existing = list(filter(is_file, paths))
    # Listing the inputs may mean reading a map.
    for source in filter(is_file, inputs) if existing else ():
        for path in filter(source.samefile, existing):
            raise refusal(path, "this is one of the files being read, so it is never replaced. Choose another name.")


def write_export(path: Path, overwrite: bool, write: Writer) -> None:
    """Write to a path that was vetted. Raises BadInput if it cannot, or if the file has changed in the meantime."""
    if is_record(path) or not (overwrite or _is_replaceable(path)):
        raise refusal(path, "another program has changed this file in the meantime, so it is left as it is.")
    write(path)
    note_export(path)


def write_elsewhere(path: Path, write: Writer) -> Path | None:
    """Write under a free name beside `path`, or else in the user's folder. None if neither can be written."""
    rescued = home() / "rescued" / path.name
    for place in (path, rescued) if is_file(path) else (rescued,):
        with suppress(BadInput):
            write(free := unused(place))
            note_export(free)
            return free
    return None


def note_export(path: Path) -> None:
    """Remember what was written there. If that fails, the only cost is that replacing it takes --overwrite."""
    with suppress(OSError, BadInput):
        if is_file(path):
            write_whole(_receipt(path), _checksum(path))


def _is_replaceable(path: Path) -> bool:
    try:
        return not is_file(path) or not path.stat().st_size or _receipt(path).read_bytes() == _checksum(path)
    except OSError:
        return False


def _receipt(path: Path) -> Path:
    """A CSV file has no room for a mark of ours, so the checksum of each export is kept apart from it."""
    return home() / "checksums" / hashlib.sha256(os.fsencode(_place(path))).hexdigest()[:32]


def _checksum(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest().encode()


def _place(path: Path) -> str:
    return os.path.normcase(os.path.realpath(path))
