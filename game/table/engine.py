"""Compiling a ruleset's one entry point, without ever making a player wait for it.

The same function runs as plain Python, with identical results, until another process has filled the cache.
INCHFIELD_COMPILE is `background` (the default), `on-demand` (start no such process) or `never`.
"""

import contextlib
import hashlib
import importlib
import inspect
import os
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any

from game.core.folders import cache
from game.core.ruleset import compile_mode
from game.table.plain import run_plainly

_KEPT_DAYS, _KEPT_FOLDERS = 1, 4

_lock = threading.RLock()


class Engine:
    """Runs an entry point: compiled, if it has been prepared and is ready, and otherwise as it is written."""

    def __init__(self, entry: Callable[..., None], specimen: Callable[[], tuple[Any, ...]], owner: str) -> None:
        """`specimen` makes arguments of the types that `entry` takes; `owner` is the module with the RULESET."""
        self._entry, self._specimen, self._owner = entry, specimen, owner
        self._compiled: Callable[..., None] | None = None
        self._wanted = self._started = False

    def run(self, *arguments: Any) -> None:
        if self._compiled is None and self._wanted and self._is_cached():
            self._load()
        if self._compiled is None or compile_mode() == "never":
            run_plainly(self._entry, *arguments)
        else:
            self._compiled(*arguments)

    def prepare(self, wait: bool) -> bool:
        """Say whether the compiled rules are at hand; with `wait`, see that they are."""
        if compile_mode() == "never":
            return False
        self._wanted = True
        if wait:
            self._load()
        elif self._compiled is None and not self._is_cached():
            if compile_mode() == "background":
                self._compile_elsewhere()
            return False
        return True

    @cached_property
    def _folder(self) -> Path:
        """numba's cache misses a change in any file but the entry point's, so the folder's name covers them all."""
        source = Path(inspect.getfile(self._entry))
        core = Path(__file__).parents[1] / "core"
        digest = hashlib.sha256()
        for path in sorted([*source.parent.rglob("*.py"), *Path(__file__).parent.glob("*.py"), core / "terrain.py"]):
            digest.update(path.read_bytes())
        door = Path(__file__).with_name("lending.py")
        checks = os.environ.get("NUMBA_BOUNDSCHECK", "")
        digest.update(repr((door, door.stat().st_mtime, checks, sys.version, version("numba"))).encode())
        return cache() / "compiled" / f"{source.parent.name}-{digest.hexdigest()[:16]}"

    def _is_cached(self) -> bool:
        return (self._folder / "ready").exists()

    def _load(self) -> None:
        with _lock:
            if self._compiled is not None:
                return
            from game.table.linking import compile_entry

            if not self._make_folder():
                self._compiled = compile_entry(self._entry, self._specimen(), None)
                return
            # A process that is compiling holds the lock, so that others wait for its work rather than repeat it.
            with contextlib.nullcontext() if self._is_cached() else self._compilers_lock():
                self._compiled = compile_entry(self._entry, self._specimen(), self._folder / "code")
                with contextlib.suppress(OSError):
                    (self._folder / "ready").touch()
                    _prune(self._folder)

    def _make_folder(self) -> bool:
        with contextlib.suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
        return os.access(self._folder, os.W_OK)

    def _compilers_lock(self, timeout: float = -1) -> contextlib.AbstractContextManager[object]:
        from filelock import FileLock

        return FileLock(self._folder / "lock", timeout)

    def _compile_elsewhere(self) -> None:
        """Start a process that outlives a short command, so that the next command finds the cache full."""
        if self._started or not self._make_folder():
            return
        self._started = True
        script = f"import sys; sys.path.insert(0, sys.argv[1]); import {__name__} as e; e.fill_cache(sys.argv[2])"
        command = [sys.executable, "-P", "-c", script, str(Path(__file__).parents[2]), self._owner]
        quiet = subprocess.DEVNULL
        # The lock's timeout is an OSError too: another process is at it already.
        with contextlib.suppress(OSError), self._compilers_lock(timeout=0):
            process = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)
            threading.Thread(target=process.wait, daemon=True).start()


def fill_cache(owner: str) -> None:
    """The work of the process in the background."""
    if hasattr(os, "nice"):
        os.nice(5)
    importlib.import_module(owner).RULESET.prepare(wait=True)


def _prune(kept: Path) -> None:
    """Drop this ruleset's older folders, but for a few that another installation may still be using."""
    ruleset = kept.name.rsplit("-", 1)[0]
    used = {marker.parent: marker.stat().st_mtime for marker in kept.parent.glob(f"{ruleset}-*/ready")}
    for folder in sorted(used, key=used.__getitem__, reverse=True)[_KEPT_FOLDERS:]:
        if time.time() - used[folder] > _KEPT_DAYS * 86_400:
            shutil.rmtree(folder, ignore_errors=True)
