"""Ranks and files."""

import math

from game.table.compiler.compiling import Floats, Ints, rule

_FILE_GAP = 0.5


def usual_ranks(count: int) -> int:
    """The depth of a squad whose scenario gives it none."""
    return 1 if count <= 6 else max(2, round(math.sqrt(count / 3)))


@rule
def files_of(count: int, ranks: int) -> int:
    return (count + ranks - 1) // ranks


@rule
def slot(nth: int, count: int, ranks: int, radius: float) -> tuple[float, float]:
    """A figure's place, to the right of the banner and behind it. Ranks fill from the front left."""
    pitch, files = 2.0 * radius + _FILE_GAP, files_of(count, ranks)
    rank = nth // files
    abreast = min(files, count - rank * files)
    return (nth % files - (abreast - 1) / 2.0) * pitch, (rank - (files_of(count, files) - 1) / 2.0) * pitch


@rule
def wheel(x: float, y: float, fx: float, fy: float, across: float, back: float) -> tuple[float, float]:
    """Where a slot lies on the table, for a banner at (x, y) that faces (fx, fy)."""
    return x - fy * across - fx * back, y + fx * across - fy * back


@rule
def sort_by(entries: Ints, keys: Floats, first: int, last: int) -> None:
    """Sort a stretch of entries by their keys, in place. It is Shell's sort, which needs no spare array."""
    gap = 1
    while gap < (last - first) // 8:
        gap = 3 * gap + 1
    while gap > 0:
        for index in range(first + gap, last):
            entry, place = entries[index], index
            while place - gap >= first and keys[entries[place - gap]] > keys[entry]:
                entries[place] = entries[place - gap]
                place -= gap
            entries[place] = entry
        gap //= 3
