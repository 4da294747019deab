"""The files that a scenario names: its map, its rosters and its house rules."""

from contextlib import suppress
from pathlib import Path

from game.core.keys import nearest
from game.files.forms import Form
from game.files.storage.disk import ELSEWHERE, is_elsewhere
from game.files.storage.sources import Sources


def named_file(
    form: Form, key: str, folder: Path, sources: Sources, shipped: Path | None = None, suffix: str = ""
) -> Path | None:
    """The file that a key names, beside the scenario or else among the shipped. None if it names none, or is at fault.

    One named by `--set` is first sought in the working folder, as any other argument would be.
    """
    written = form.text(key)
    if not written:
        return None
    if is_elsewhere(folder, written):
        form.fault(key, f'"{written}" {ELSEWHERE}')
        return None
    folders = [*([Path()] if form.overridden(key) else []), folder, *([shipped] if shipped else [])]
    if path := sources.find(folders, (written, written + suffix)):
        return path
    mend = "Put it beside the scenario, or give its path."
    if close := nearest(written, _names(folders), cutoff=0.75):
        mend = f'Did you mean "{close}"?'
    elif shipped:
        mend += f" The shipped ones are {', '.join(name for name in _names([shipped]) if name.endswith(suffix))}."
    form.fault(key, f'there is no file "{written}". {mend}')
    return None


def _names(folders: list[Path]) -> list[str]:
    names: list[str] = []
    for folder in folders:
        with suppress(OSError):
            names += sorted(path.name for path in folder.iterdir())
    return names
