"""The files that an export of a record reads, and so must not replace."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from game.core.faults import BadInput
from game.core.shipped import MAPS
from game.files.storage.sources import Sources
from game.record.record import Record


def record_files(record: Record) -> Iterator[Path]:
    """Its own file, and its map's with every tileset and image."""
    if record.source:
        yield record.source.path
    if record.scenario.map:
        with suppress(BadInput):
            yield from Sources().map(MAPS / record.scenario.map).sources
