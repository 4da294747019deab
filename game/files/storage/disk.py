"""Finding and reading a user's file, however it was named and saved."""

import locale
import os
import re
import stat
import unicodedata
from collections.abc import Iterable
from pathlib import Path

import chardet

from game.core.checking.limits import MAX_FILE_BYTES
from game.core.faults import BadInput, Fault, Warn
from game.core.folders import user_path

Stamps = tuple[tuple[int, int], ...]

SIZE_LIMIT = f"the limit of {MAX_FILE_BYTES // 2**20} MB for one file"

ELSEWHERE = "is not on this machine's own disks, so it is not opened. Copy it beside this file, and name the copy."

# Windows' shares and devices; the folders that Unix mounts a host under when it is named; and the kernel's own files.
_SHARE = re.compile(
    r"//[^/]*/?[^/]*|(?:\w:)?/\?\?/.*|/(?:net|afs|smb|network/servers)/[^/]*|/(?:proc|sys)/", re.IGNORECASE
)

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")


def refusal(path: Path, message: str, place: str = "") -> BadInput:
    return BadInput(Fault(message, place, str(path)))


def read_bytes(path: Path) -> bytes:
    """The whole of an ordinary file within the size limit. Raises BadInput."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            what = "a folder" if stat.S_ISDIR(status.st_mode) else "a device or a pipe"
            raise refusal(path, f"this is {what}. Name a file.")
        if status.st_size > MAX_FILE_BYTES:
            raise refusal(path, f"at {status.st_size / 2**20:,.1f} MB, this is over {SIZE_LIMIT}.")
        return path.read_bytes()
    except (FileNotFoundError, ValueError) as error:
        if isinstance(error, BadInput):
            raise
        raise refusal(path, "there is no such file. Check its name and folder.") from None
    except OSError as error:
        raise refusal(path, f"this cannot be read ({error.strerror}).") from None


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path)


def decode(raw: bytes, path: Path, warn: Warn | None = None) -> str:
    """Text with plain line ends and composed accents. Raises BadInput.

    No detector reads short files reliably, so only Unicode, Windows-1252 and this machine's code page are considered.
    """
    known = (*_UNICODE, "cp1252", locale.getencoding())
    encoding = chardet.detect(raw, max_bytes=len(raw) + 1, include_encodings=known)["encoding"]
    try:
        if encoding is None or "\0" in (text := raw.decode(encoding)):
            raise refusal(path, "this is not a text file. Save it as plain text, in UTF-8.")
    except UnicodeDecodeError:
        raise refusal(path, "this is not a text file, or is in an unknown encoding. Save it as UTF-8.") from None
    if warn and not encoding.lower().startswith("utf") and (word := re.search(r"\w{0,20}[^\0-\x7f]\w{0,20}", text)):
        warn(f'{path}: this is read as {encoding}, which gives "{word[0]}". If that is wrong, save it as UTF-8.')
    text = text.lstrip("\ufeff").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", _unfenced(text))


def _unfenced(text: str) -> str:
    """Without the Markdown fence that comes with a pasted example. Its lines keep their numbers."""
    opening = re.match(r"```\w* *(?=\n)", text)
    return text[opening.end() :].rstrip().removesuffix("```") if opening else text


def is_elsewhere(folder: Path, written: str) -> bool:
    """Whether a name in a file leads off this machine's disks, other than to the share that the file itself is on.

    It is told from the name alone: merely asking Windows about a share sends that machine the user's credentials.
    """
    return _share(_joined(folder, written)) not in ("", _share(folder))


def locate(folder: Path, written: str) -> Path | None:
    """The file that another names, as Windows would find it: by either slash and in any letter case."""
    if is_elsewhere(folder, written):
        return None
    path = _joined(folder, written)
    try:
        if path.exists():
            return path
        found = Path(path.anchor)
        for part in path.parts[bool(path.anchor) :]:
            if not (found / part).exists():
                part = min(entry.name for entry in found.iterdir() if _folded(entry.name) == _folded(part))
            found /= part
    except (OSError, ValueError):
        return None
    return found


def stamps(paths: Iterable[Path]) -> Stamps:
    """What changes when one of these files does. Raises OSError."""
    return tuple((status.st_mtime_ns, status.st_size) for status in map(Path.stat, paths))


def is_file(path: Path) -> bool:
    """Unlike `Path.is_file`, it is simply false for a name that is too long or cannot be reached."""
    return os.path.isfile(path)  # noqa: PTH113


def _joined(folder: Path, written: str) -> Path:
    return folder / user_path(written.strip().replace("\\", "/"))


def _share(path: Path) -> str:
    found = _SHARE.match(os.path.abspath(path).replace("\\", "/"))  # noqa: PTH100
    return found[0].casefold() if found else ""


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
