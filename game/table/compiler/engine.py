"""Compiling a ruleset's one entry point, without ever making a player wait for it.

The same function runs as plain Python, with identical results, until another process has filled the cache.
INCHFIELD_COMPILE is `background` (the default), `on-demand` (start no such process) or `never`.
"""

import contextlib
import importlib
import inspect
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

from game.core.ruleset import compile_mode
from game.table.compiler.code_cache import CodeCache
from game.table.compiler.plain import run_plainly

_lock = threading.RLock()


class Engine:
    """Runs an entry point: compiled, if it has been prepared and is ready, and otherwise as it is written."""

    def __init__(self, entry: Callable[..., None], owner: str) -> None:
        """`owner` is the module with the RULESET, whose `specimen()` is arguments of the types that `entry` takes."""
        self._entry, self._owner = entry, owner
        self._compiled: Callable[..., None] | None = None
        self._wanted = self._started = False

    def run(self, *arguments: Any) -> None:
        if self._compiled is None and self._wanted and self._cache.is_sound():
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
        elif self._compiled is None and not self._cache.is_sound():
            if compile_mode() == "background":
                self._compile_elsewhere()
            return False
        return True

    @cached_property
    def _cache(self) -> CodeCache:
        return CodeCache(Path(inspect.getfile(self._entry)))

    def _load(self) -> None:
        with _lock:
            if self._compiled is not None:
                return
            if not self._cache.make():
                self._compile(None)
            elif self._cache.is_sound():
                self._compile(self._cache)
            else:
                with self._cache.lock():
                    # Another process may have filled it while this one waited.
                    if not self._cache.is_sound():
                        self._cache.empty()
                    self._compile(self._cache)

    def _compile(self, cache: CodeCache | None) -> None:
        from game.table.compiler.linking import compile_entry

        specimen = importlib.import_module(self._owner).RULESET.specimen()
        self._compiled = compile_entry(self._entry, specimen, cache.code if cache else None)
        if cache:
            cache.seal()

    def _compile_elsewhere(self) -> None:
        """Start a process that outlives a short command, so that the next command finds the cache full."""
        if self._started or not self._cache.make():
            return
        self._started = True
        script = f"import sys; sys.path.insert(0, sys.argv[1]); import {__name__} as e; e.fill_cache(sys.argv[2])"
        command = [sys.executable, "-P", "-c", script, str(Path(__file__).parents[3]), self._owner]
        quiet = subprocess.DEVNULL
        # Windows ignores `start_new_session`, and ends whatever shares a console that is closed.
        apart = getattr(subprocess, "CREATE_NO_WINDOW", 0) | getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
        # The lock's timeout is an OSError too: another process is at it already.
        with contextlib.suppress(OSError), self._cache.lock(timeout=0):
            process = subprocess.Popen(
                command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True, creationflags=apart
            )
            threading.Thread(target=process.wait, daemon=True).start()


def fill_cache(owner: str) -> None:
    """The work of the process in the background."""
    if hasattr(os, "nice"):
        os.nice(5)
    importlib.import_module(owner).RULESET.prepare(wait=True)
