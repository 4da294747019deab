"""The tables by which a captain weighs its choices. Each has a row for a circumstance and a column for a case."""

import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path

from game.table.compiler.compiling import Record, Rows, columns, rows, rule


@cache
def read_weights(path: Path, section: str, record: Callable[..., Record]) -> Rows[Record]:
    """A record for each column. Every battle shares them."""
    table = tomllib.loads(path.read_text(encoding="utf-8"))[section]
    weights = rows(record, len(next(iter(table.values()))))
    for name in columns(weights).dtype.names or ():
        columns(weights)[name] = table[name]
    return weights


@rule
def ramp(number: float, start: float, end: float) -> float:
    """From 0 at the start to 1 at the end, and level beyond them."""
    return min(max((number - start) / (end - start), 0.0), 1.0)
