"""Where the user's own things are kept. INCHFIELD_HOME and INCHFIELD_CACHE move them."""

import os
import sys
from pathlib import Path

import platformdirs


def home() -> Path:
    """Records, settings and the user's scenarios. It may not exist yet."""
    if chosen := os.environ.get("INCHFIELD_HOME"):
        return user_path(chosen)
    folder = platformdirs.user_data_path("inchfield", appauthor=False)
    # On a Mac only the newer releases of platformdirs heed XDG_DATA_HOME, and saves must not seem lost on an upgrade.
    if sys.platform == "darwin" and not folder.is_dir():
        return Path.home() / "Library/Application Support/inchfield"
    return folder


def cache() -> Path:
    """What can be made again, such as compiled rules. It may not exist yet."""
    return user_path(os.environ.get("INCHFIELD_CACHE") or platformdirs.user_cache_dir("inchfield", appauthor=False))


def user_path(typed: str | Path) -> Path:
    """A path as a user types it. No shell expands the `~` of `--record=~/x`, of a string in Python, or on Windows."""
    path = Path(typed)
    # A lone name such as ~draft.csv is a file's, though Windows would take it for a user's.
    return Path(os.path.expanduser(path)) if len(path.parts) > 1 or path.name == "~" else path  # noqa: PTH111


def draft_in(folder: Path) -> Path:
    """A hidden name that no other file has."""
    return folder / f".{os.urandom(6).hex()}.part"


def probe(folder: Path) -> None:
    """Raise OSError unless a file can be written there.

    On Windows `os.access` passes every folder, and `tempfile` therefore tries a protected one without end.
    """
    draft = draft_in(folder)
    file = draft.open("xb", buffering=0)
    try:
        with file:
            # A full disk may still have room for an empty file, or a tiny one.
            file.write(bytes(4096))
    finally:
        draft.unlink()
