"""The numbers of a captain's judgement, as records that compiled rules can read."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from game.table.compiler.compiling import Record, Rows, columns, rows


def judgement(record: Callable[..., Record], numbers: Mapping[str, float | Sequence[float]], arms: int) -> Rows[Record]:
    """A row for each arm of each side, so that a tuner can set two captains apart. One number serves every arm."""
    judged = rows(record, 2 * arms)
    for name in columns(judged).dtype.names or ():
        columns(judged)[name] = np.resize(numbers[name], 2 * arms)
    return judged
