"""Where compiled rules are kept, and whether what is there can be trusted.

numba's own check misses a change in any file but the entry point's, and runs a damaged file as it finds it.
"""

import hashlib
import os
import re
import shutil
import sys
import time
from contextlib import AbstractContextManager, suppress
from importlib.metadata import version
from pathlib import Path

from game.core.folders import cache, probe

_KEPT_DAYS, _KEPT_FOLDERS = 1, 4
_ROOT = Path(__file__).parents[3]
# Parsing the files properly would add a tenth of a second to every command.
_IMPORT = re.compile(r"^ *(?:from (game[\w.]*) import (\([^)]*|.*)|import (game[\w.]*))", re.MULTILINE)
_HARMLESS_SETTINGS = ("NUMBA_CACHE_DIR", "NUMBA_NUM_THREADS")


class CodeCache:
    """The folder for one entry point, as it would be compiled now on this processor."""

    def __init__(self, source: Path) -> None:
        self._folder = cache() / "compiled" / f"{source.parent.name}-{_key(source)}"
        self._ready = self._folder / "ready"
        self.code = self._folder / "code"

    def is_sound(self) -> bool:
        """Whether the code is there, byte for byte as it was compiled, and can be loaded."""
        with suppress(OSError):
            if self._ready.read_bytes() == self._checksum():
                # numba passes over a cache that it cannot write to.
                return os.access(self._folder, os.W_OK)
            # So that asking again costs nothing until it has been compiled afresh.
            self._ready.unlink()
        return False

    def make(self) -> bool:
        """Make the folder, and say whether it can be written."""
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            probe(self._folder)
        except OSError:
            return False
        return True

    def lock(self, timeout: float = -1) -> AbstractContextManager[object]:
        """A process that is compiling holds it, so that others wait for its work rather than repeat it."""
        from filelock import FileLock

        return FileLock(self._folder / "lock", timeout)

    def empty(self) -> None:
        shutil.rmtree(self.code, ignore_errors=True)

    def seal(self) -> None:
        """Vouch for the code as it now is, and mark it as lately used."""
        with suppress(OSError):
            if checksum := self._checksum():
                # It is written over, never emptied, since another process may be reading it.
                with self._ready.open("r+b" if self._ready.exists() else "wb") as file:
                    file.write(checksum)
            self._prune()

    def _checksum(self) -> bytes | None:
        files, digest = sorted(self.code.rglob("*.nb[ic]")), hashlib.sha256()
        for path in files:
            digest.update(path.name.encode() + path.read_bytes())
        return digest.hexdigest().encode() if files else None

    def _prune(self) -> None:
        """Drop this ruleset's older folders, but for a few that another installation may still be using."""
        ruleset = self._folder.name.rsplit("-", 1)[0]
        used = {marker.parent: marker.stat().st_mtime for marker in self._folder.parent.glob(f"{ruleset}-*/ready")}
        for folder in sorted(used, key=used.__getitem__, reverse=True)[_KEPT_FOLDERS:]:
            if time.time() - used[folder] > _KEPT_DAYS * 86_400:
                shutil.rmtree(folder, ignore_errors=True)


def compiled_in(source: Path) -> list[Path]:
    """Each file from which a function or a constant could reach an entry point's code, the compiler's own included."""
    found: set[Path] = set()
    waiting = [source, Path(__file__).with_name("linking.py")]
    while waiting:
        if (path := waiting.pop()) in found or not path.is_file():
            continue
        found.add(path)
        for package, names, whole in _IMPORT.findall(path.read_text(encoding="utf-8")):
            place = _ROOT.joinpath(*(package or whole).split("."))
            waiting += [place.with_suffix(".py"), place / "__init__.py"]
            for name in re.findall(r"\w+", names) if place.is_dir() else ():
                waiting += [place / f"{name}.py", place / name / "__init__.py"]
    return sorted(found.union(*(folder.glob("*.toml") for folder in {path.parent for path in found})))


def _key(source: Path) -> str:
    digest = hashlib.sha256()
    for path in compiled_in(source):
        digest.update(path.read_bytes())
    # numba files its cache under the path and the time of the function that it compiles.
    door = Path(__file__).with_name("lending.py")
    settings = sorted(pair for pair in os.environ.items() if pair[0].startswith("NUMBA_"))
    settings = [pair for pair in settings if pair[0] not in _HARMLESS_SETTINGS]
    tools = sys.version, version("numba"), version("llvmlite")
    digest.update(repr((door, door.stat().st_mtime, settings, tools, _processor())).encode())
    return digest.hexdigest()[:16]


def _processor() -> tuple[str, str, str]:
    from llvmlite import binding

    features = ""
    # LLVM cannot list them on every system.
    with suppress(RuntimeError):
        features = binding.get_host_cpu_features().flatten()
    return binding.get_process_triple(), binding.get_host_cpu_name(), features
