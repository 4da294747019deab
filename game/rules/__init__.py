"""The registry of rule systems. Each is a folder here whose `ruleset` module holds a RULESET."""

import importlib
from collections.abc import Iterator, Mapping
from pathlib import Path

from game.core.ruleset import Registry, Ruleset


class _Folders(Mapping[str, Ruleset]):
    """Imports a ruleset only when it is asked for, so that a command pays for none that it does not use."""

    def __init__(self) -> None:
        folders = sorted(path.parent.name for path in Path(__file__).parent.glob("*/ruleset.py"))
        self._folders = {folder.replace("_", "-"): folder for folder in folders}

    def __getitem__(self, name: str) -> Ruleset:
        ruleset: Ruleset = importlib.import_module(f"{__name__}.{self._folders[name]}.ruleset").RULESET
        return ruleset

    def __iter__(self) -> Iterator[str]:
        return iter(self._folders)

    def __len__(self) -> int:
        return len(self._folders)


RULESETS: Registry = _Folders()
