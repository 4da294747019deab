"""Whether the ground leaves a squad in one piece (T18)."""

import heapq
import itertools
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from game.core.geometry import Point, distance
from game.table.formation import slot
from game.table.land import Land, has_footing, is_clear, is_roomy, room_needed

Knot = tuple[int, int]
"""A point of a lattice, as its column and its row."""


def pitch_of(radius: float) -> float:
    """The inches from one base of a rank to the next."""
    return 2 * slot(1, 2, 1, radius)[0]


def is_unbroken(land: Land, places: Sequence[Point], radius: float) -> bool:
    """Whether each base of a formation could step to the place of each of its neighbours."""
    need = room_needed(radius)
    if _is_open_ground(land, places, need):
        return True
    neighbours = _neighbours(places, radius)
    return all(is_clear(land, *at, *other, need) for at in places for other in neighbours(at) if other > at)


def joined_to(land: Land, start: Point, places: Sequence[Point], radius: float) -> set[Point]:
    """The places of a formation that a base could get to from a point, straight or from neighbour to neighbour."""
    need, footed = room_needed(radius), [at for at in places if has_footing(land, *at, radius)]
    if _is_open_ground(land, [start, *footed], need):
        return set(footed)
    queue = [at for at in footed if is_clear(land, *start, *at, need)]
    joined, neighbours = set(queue), _neighbours(footed, radius)
    for at in queue:
        for other in neighbours(at):
            if other not in joined and is_clear(land, *at, *other, need):
                joined.add(other)
                queue.append(other)
    return joined


def is_whole(land: Land, places: Sequence[Point], radius: float) -> bool:
    """Whether every base is joined to the first, if only by way of others."""
    return len(joined_to(land, places[0], places, radius)) == len(places)


def spreading(
    land: Land, origin: Point, start: Knot, radius: float, allows: Callable[[Point], bool], seen: set[Knot]
) -> Iterator[Point]:
    """Places that a base could walk to from a knot, over allowed places alone, and the nearest first.

    The lattice has a knot at `origin`, and two to each pitch. Those in `seen` are passed over, and it gains the rest.
    """
    step, need = pitch_of(radius) / 2, room_needed(radius)
    queue = [(0, start)]
    seen.add(start)
    while queue:
        _, (column, row) = heapq.heappop(queue)
        at = origin[0] + column * step, origin[1] + row * step
        yield at
        for knot in itertools.product((column - 1, column, column + 1), (row - 1, row, row + 1)):
            to = origin[0] + knot[0] * step, origin[1] + knot[1] * step
            if knot not in seen and has_footing(land, *to, radius) and is_clear(land, *at, *to, need) and allows(to):
                seen.add(knot)
                heapq.heappush(queue, ((knot[0] - start[0]) ** 2 + (knot[1] - start[1]) ** 2, knot))


def _is_open_ground(land: Land, places: Sequence[Point], need: int) -> bool:
    xs, ys = zip(*places, strict=True)
    return is_roomy(land, min(xs), min(ys), max(xs), max(ys), need)


def _neighbours(places: Iterable[Point], radius: float) -> Callable[[Point], Iterator[Point]]:
    """A search for the places beside, before and behind one. A short last rank is half a pitch out of file."""
    near, cells = 1.2 * pitch_of(radius), defaultdict[Knot, list[Point]](list)
    for place in places:
        cells[int(place[0] // near), int(place[1] // near)].append(place)

    def search(at: Point) -> Iterator[Point]:
        column, row = int(at[0] // near), int(at[1] // near)
        for cell in itertools.product((column - 1, column, column + 1), (row - 1, row, row + 1)):
            yield from (other for other in cells.get(cell, ()) if 0 < distance(at, other) <= near)

    return search
