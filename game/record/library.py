"""The user's own records, in their data folder."""

import json
import mmap
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from game.core.folders import home
from game.files.storage.output import file_stem, unused
from game.record.format import SUFFIX
from game.record.reading import LONGEST_OPENING


@dataclass(frozen=True)
class Saved:
    """A record at a glance, from its first and last lines alone."""

    path: Path
    title: str
    ruleset: str
    players: tuple[str, str]
    """Those who began it."""
    turn: int
    finished: bool
    modified: datetime


def folder() -> Path:
    return home() / "records"


def new_path(title: str) -> Path:
    """A name that no file has, for a new game of that title. The folder may not exist yet."""
    return unused(folder() / f"{datetime.now():%Y-%m-%d-%H%M}-{file_stem(title)}{SUFFIX}")


def saved_games() -> list[Saved]:
    """Every record in the folder, the latest first. Files that are no records are passed over."""
    return list(_glances())


def latest_unfinished() -> Saved | None:
    """The game that Continue picks up."""
    return next((saved for saved in _glances() if not saved.finished), None)


def _glances() -> Iterator[Saved]:
    dated = []
    try:
        for path in folder().glob(f"*{SUFFIX}"):
            if path.is_file():
                dated.append((path.stat().st_mtime, path))
    except OSError:
        pass
    for modified, path in sorted(dated, reverse=True):
        try:
            yield _glance(path, datetime.fromtimestamp(modified))
        except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError):
            continue


def _glance(path: Path, modified: datetime) -> Saved:
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as text:
        opening = json.loads(file.readline(LONGEST_OPENING))
        last = _last_whole_line(text)
    scenario, (first, second) = opening["scenario"], opening["players"]
    turn = (last.get("packed") or last.get("change") or last.get("view") or {}).get("turn", last.get("turn"))
    title, ruleset = str(scenario["title"]), str(scenario["ruleset"])
    return Saved(path, title, ruleset, (str(first), str(second)), int(turn), "result" in last, modified)


def _last_whole_line(text: mmap.mmap) -> Any:
    start = text.rfind(b"\n", 0, len(text) - 1) + 1
    try:
        return json.loads(text[start : start + LONGEST_OPENING])
    except ValueError:
        return json.loads(text[text.rfind(b"\n", 0, max(start - 1, 0)) + 1 : start])
