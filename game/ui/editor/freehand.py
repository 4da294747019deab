"""Making a line or an outline of the mouse's track."""

from collections.abc import Sequence

from game.core.geometry import Point, distance
from game.files.tiled.cells import area
from game.terrain_box.features import MOST_POINTS, nearest_on


def simplified(track: Sequence[Point], slack: float) -> list[Point]:
    """The fewest of its points that keep within `slack` inches of it, or within more if that takes too many."""
    kept, spans = {0, len(track) - 1}, [(0, len(track) - 1)]
    while spans:
        first, last = spans.pop()
        chord = track[first], track[last]
        strays = ((distance(nearest_on(chord, track[n])[0], track[n]), n) for n in range(first + 1, last))
        farthest, n = max(strays, default=(0.0, first))
        if farthest > slack:
            kept.add(n)
            spans += [(first, n), (n, last)]
    return [track[n] for n in sorted(kept)] if len(kept) <= MOST_POINTS else simplified(track, 2 * slack)


def ringed(track: Sequence[Point]) -> list[Point] | None:
    """The outline that a track draws, if it has come most of the way round something. A box is dragged straight."""
    reach = max(distance(track[0], point) for point in track)
    if reach < 1.5 or distance(track[0], track[-1]) > 0.6 * reach or area(track) < 0.1 * reach**2:
        return None
    ring = simplified(track, min(max(reach / 30, 0.15), 0.6))
    return ring[:-1] if len(ring) > 3 and distance(ring[0], ring[-1]) < reach / 6 else ring
