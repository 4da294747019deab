"""Limits on input, set above what anyone brings."""

from game.core.faults import BadInput

MAX_FIGURES = 50_000
MAX_TABLE_INCHES = 2_000
MAX_PICTURE_PIXELS = 16_384
MOST_LOADS = 100
MOST_POINTS = 1_000
MAX_TURNS = 10_000
MAX_FILE_BYTES = 64 * 2**20
MAX_RECORD_BYTES = 2**30
# The largest whole number that every JSON reader keeps exactly.
MAX_SEED = 2**53 - 1


def whole(name: str, number: int, least: int, most: int) -> int:
    """The number as a plain int. Raises BadInput if it is not a whole one within those bounds."""
    if isinstance(number, bool) or not hasattr(number, "__index__") or not least <= number <= most:
        raise BadInput(f"{name} cannot be {number!r}. Use a whole number from {least} to {most:,}.")
    return int(number)


MOST_FACES = 1_000
"""Of a die, and so the most that a scripted one may show."""
