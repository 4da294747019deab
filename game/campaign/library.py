"""The user's own campaigns: those in their data folder, and the last that they played from anywhere else."""

import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from game.campaign.campaign import battles_folder
from game.campaign.saving import read_save
from game.core.faults import BadInput
from game.core.folders import home
from game.files.kinds import CAMPAIGN_SUFFIX
from game.files.storage.disk import is_file
from game.files.storage.output import file_stem, numbered, write_whole


class Kept(NamedTuple):
    """A campaign at a glance."""

    path: Path
    name: str
    about: str
    finished: bool
    modified: datetime
    """Counting the battle that is under way."""


def folder() -> Path:
    return home() / "campaigns"


def new_path(name: str) -> Path:
    """One that no save has, and no folder of battles."""
    paths = numbered(folder() / f"{file_stem(name, 'campaign')}{CAMPAIGN_SUFFIX}")
    return next(path for path in paths if not any(map(os.path.lexists, (path, battles_folder(path)))))


def remember(path: Path) -> None:
    """Have a campaign listed, wherever it is. If that fails, the only cost is that it must be opened by hand."""
    with suppress(BadInput):
        write_whole(_note(), os.fsencode(path.absolute()))


def kept() -> list[Kept]:
    """The latest first. One that cannot be read is listed too, so that opening it says why."""
    paths = list(folder().glob(f"*{CAMPAIGN_SUFFIX}"))
    with suppress(OSError, ValueError):
        paths.append(Path(os.fsdecode(_note().read_bytes())))
    found = []
    for path in dict.fromkeys(path.absolute() for path in paths if is_file(path)):
        with suppress(OSError):
            found.append(_glance(path))
    return sorted(found, key=lambda each: each.modified, reverse=True)


def _glance(path: Path) -> Kept:
    try:
        saved = read_save(path)
    except BadInput:
        return Kept(path, path.stem, "it cannot be read", True, _modified([path]))
    state = saved.state
    when = f"{state.outcome} in turn {state.turn}" if state.outcome else f"turn {state.turn}"
    about = f"{saved.definition.campaign}, {when}" + (f": {state.battle.job.title}" if state.battle else "")
    records = [path.parent / state.battle.record] if state.battle else []
    return Kept(path, f"The {state.name}", about, bool(state.outcome), _modified([path, *filter(is_file, records)]))


def _modified(paths: list[Path]) -> datetime:
    return datetime.fromtimestamp(max(path.stat().st_mtime for path in paths))


def _note() -> Path:
    return home() / "last-campaign"
