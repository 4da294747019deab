"""What the player is told when the window meets a bug."""

import hashlib
import platform
import sys
import traceback
from functools import partial
from pathlib import Path

import pygame

from game.core.folders import home
from game.core.shipped import RELEASE
from game.ui.app import App, Screen
from game.ui.kit.dialogs import Message


class Mishap(Message):
    """Nothing is drawn under it, since the bug may be in the drawing."""

    dialog = False

    def __init__(self, app: App, error: Exception) -> None:
        details = "".join(traceback.format_exception(error))
        kept = _keep(details)
        where = f"The details, for a bug report, are in {kept}" if kept else "The terminal has the details."
        saves = [note for screen in reversed(app.stack) if (note := _safeguard(screen))]
        text = "\n\n".join(("This is a bug in Inchfield.", *saves, where, f"{type(error).__name__}: {error}"[:400]))
        if sys.stderr:
            print(f"{details}\n{text}", file=sys.stderr)
        self._failed = app.stack[-1] if app.stack else None
        answers = (("Close that screen", partial(self._abandon, app)), ("Carry on", None))
        super().__init__(app, "Something went wrong", text, answers)

    def _abandon(self, app: App) -> None:
        if self._failed:
            app.remove(self._failed)


def _safeguard(screen: Screen) -> str:
    try:
        return screen.safeguard()
    except Exception as error:  # the disk may be full, or the bug may be in this too
        return f"Your changes could not be kept: {error}"[:400]


def _keep(details: str) -> Path | None:
    """A bug that is met again has the same file."""
    raw = details.encode(errors="backslashreplace")
    path = home() / "bugs" / f"{hashlib.sha256(raw).hexdigest()[:8]}.txt"
    versions = f"Inchfield {RELEASE}, Python {platform.python_version()}, pygame-ce {pygame.__version__}"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(f"{versions}, {platform.platform()}\n\n".encode() + raw)
    except OSError:
        return None
    return path
