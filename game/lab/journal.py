"""A study's finished battles, written down as they come, so that the same study can take them up after any end."""

import hashlib
import io
import json
import struct
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import is_dataclass
from pathlib import Path
from typing import BinaryIO

import numpy as np

from game.core.scenario import Scenario
from game.lab.batch import Totals
from game.lab.fixture import Chunk, Fixture
from game.lab.workers.build import build

_KEPT_DAYS = 30
_SUFFIX = ".journal"
_LENGTH = struct.Struct("<Q")


class Journal:
    """A file of entries, each a length and then a compressed chunk, which has a checksum. It never raises OSError."""

    def __init__(self, folder: Path, fixture: Fixture, numbers: range) -> None:
        """The players must be Inchfield's own, since there is no telling whether a user's function has changed."""
        self._study = _key(fixture, numbers)
        self._path = folder / f"{self._study}-{fixture.seed}{_SUFFIX}"
        self._scenarios, self._first = len(fixture.scenarios), numbers.start
        self._writable = True

    def read(self) -> Iterator[tuple[Chunk, float]]:
        """The chunks from the first battle on, each with the seconds spent by its end. Any damaged end is cut off."""
        wanted = self._first
        with suppress(OSError), self._path.open("r+b") as file:
            whole, size = 0, self._path.stat().st_size
            while entry := _entry(file, size):
                first, seconds, spent = np.load(entry).tolist()
                arrays = [[np.load(entry) for _ in range(1 + len(Totals._fields))] for _ in range(self._scenarios)]
                chunk, whole = Chunk([(rows, Totals(*sums)) for rows, *sums in arrays], seconds), file.tell()
                # Two runs of one study at once write into one file.
                if first == wanted:
                    wanted += chunk.battles
                    yield chunk, spent
            file.truncate(whole)

    def add(self, first: int, chunk: Chunk, spent: float) -> None:
        if not self._writable:
            return
        entry = io.BytesIO()
        np.save(entry, np.array([first, chunk.seconds, spent]))
        for rows, totals in chunk.parts:
            for array in (rows, *totals):
                np.save(entry, array)
        packed = zlib.compress(entry.getvalue(), 1)
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._path.open("ab") as file:
                file.write(_LENGTH.pack(len(packed)) + packed)
        except OSError:
            self._writable = False

    def exists(self) -> bool:
        with suppress(OSError):
            return self._path.stat().st_size > 0
        return False

    def other_seeds(self) -> list[str]:
        """Those with which the same study was begun and not finished."""
        with suppress(OSError):
            others = self._path.parent.glob(f"{self._study}-*{_SUFFIX}")
            return sorted(path.stem.partition("-")[2] for path in others if path != self._path)
        return []

    def discard(self) -> None:
        """Delete it, and any other that has long been left."""
        with suppress(OSError):
            self._path.unlink(missing_ok=True)
            for path in self._path.parent.glob(f"*{_SUFFIX}"):
                if time.time() - path.stat().st_mtime > _KEPT_DAYS * 86_400:
                    path.unlink()


def _entry(file: BinaryIO, size: int) -> io.BytesIO | None:
    try:
        (length,) = _LENGTH.unpack(file.read(_LENGTH.size))
        return io.BytesIO(zlib.decompress(file.read(min(length, size))))
    except (struct.error, zlib.error):
        return None


def _key(fixture: Fixture, numbers: range) -> str:
    """A hash of everything but the seed that decides the rows."""
    digest = hashlib.sha256(repr((build(), fixture.version, fixture.players, fixture.mapped, numbers)).encode())
    for scenario in fixture.scenarios:
        digest.update(_spelt_out(scenario))
    return digest.hexdigest()[:24]


def _spelt_out(scenario: Scenario) -> bytes:
    def plain(value: object) -> object:
        if isinstance(value, np.ndarray):
            return value.shape, hashlib.sha256(value.tobytes()).hexdigest()
        return vars(value) if is_dataclass(value) else repr(value)

    return json.dumps(scenario, default=plain).encode()
