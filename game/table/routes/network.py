"""The network that routes follow: a node every 3" in the open, and every inch beside an obstacle.

There is one network for each size of base. It is laid out from the table's centre, so that a mirrored
map has a mirrored network, and neither side gains from it.
"""

import threading
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.core.terrain import CELL, Terrain
from game.table.compiler.compiling import Floats, Ints
from game.table.compiler.plain import plain
from game.table.land import EASY, ROOM, Land, room_needed, survey

LATTICE = 49
"""Points to a side of the lattice on which a way round a crowd is found."""

_BLOCK = 3  # inches
_HOP_BYTES = 192 * 2**20
_MOST_NEED = 64


class Network(NamedTuple):
    grades: Ints
    """Which network serves each need of room."""
    homes: NDArray[np.int32]
    """[grade, row, column]: the node that a terrain cell can see, or -1."""
    x: Floats
    y: Floats
    first_link: Ints
    """A node's links run up to the next node's first."""
    link_to: NDArray[np.int32]
    link_cost: Floats
    regions: Ints
    """For each node, the lowest that it has a route to."""


class Router(NamedTuple):
    network: Network
    hops: NDArray[np.int8]
    """[page, node]: the link to take toward that page's goal. Pages are filled on first use."""
    page_of: Ints
    """For each goal its whole page and then its near one, or -1. The last two entries count the pages filled."""
    keys: Ints
    """What each page holds. A page is a pure function of the map, so losing one changes no route."""
    # The rest serves one search at a time.
    costs: Floats
    parents: Ints
    heap_costs: Floats
    heap_nodes: Ints
    came_from: Ints
    frontier: Ints
    """For a way round a crowd, on a square lattice: each point's parent, and the points in the order reached."""


_threads = threading.local()


def router_for(terrain: Terrain, radii: tuple[float, ...], afloat: bool = False) -> Router:
    """The router for bases of these sizes. Each thread has its own pages, so that none needs a lock."""
    if not hasattr(_threads, "router_for"):
        _threads.router_for = lru_cache(maxsize=12)(_with_pages)
    router: Router = _threads.router_for(terrain, tuple(sorted({room_needed(r) for r in radii})), afloat)
    return router


def plain_router(terrain: Terrain, radius: float, afloat: bool) -> Router:
    """The same for one size, in the form that Python reads quickest."""
    if not hasattr(_threads, "plain_router"):
        _threads.plain_router = lru_cache(maxsize=12)(lambda *key: plain(router_for(*key)))
    router: Router = _threads.plain_router(terrain, (radius,), afloat)
    return router


def _with_pages(terrain: Terrain, needs: tuple[int, ...], afloat: bool) -> Router:
    network = _networks(terrain, needs, afloat)
    nodes, heap = max(len(network.x), 1), len(network.link_to) + 2
    pages = 2 * min(nodes, _HOP_BYTES // nodes // 2 + 1)
    search = np.zeros(nodes), np.zeros(nodes, np.int64), np.zeros(heap), np.zeros(heap, np.int64)
    return Router(
        network,
        np.zeros((pages, nodes), np.int8),
        np.full(2 * nodes + 2, -1, np.int64),
        np.full(pages, -1, np.int64),
        *search,
        np.zeros(LATTICE * LATTICE, np.int64),
        np.zeros(LATTICE * LATTICE, np.int64),
    )


@lru_cache(maxsize=12)
def _networks(terrain: Terrain, needs: tuple[int, ...], afloat: bool) -> Network:
    land = survey(terrain, afloat)
    if not land.obstructed:
        nowhere = np.full((1, 1, 1), -1, np.int32)
        return Network(np.zeros(1, np.int64), nowhere, *_linked(land, np.zeros((0, 3)), np.zeros((0, 2), np.int64)))
    homes, places, pairs, count = [], [], [], 0
    for need in needs:
        home, place, pair = _network(land, need)
        homes.append(np.where(home < 0, -1, home + count))
        places.append(place)
        pairs.append(pair + count)
        count += len(place)
    grades = np.minimum(np.searchsorted(needs, np.arange(_MOST_NEED)), len(needs) - 1).astype(np.int64)
    return Network(
        grades, np.stack(homes).astype(np.int32), *_linked(land, np.concatenate(places), np.concatenate(pairs))
    )


def _network(land: Land, need: int) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    """Each cell's node, each node's (x, y, slowness), and the pairs of linked nodes."""
    passable = land.cells[..., ROOM] >= need
    padding = [_padding(cells, need) for cells in passable.shape]
    squares = np.asarray(_blocks(np.pad(passable, padding, "edge"), 2).all(axis=(1, 3)))
    slow = _blocks(np.pad(land.cells[..., EASY] < 0, padding, "edge"), 2).mean(axis=(1, 3))

    open_blocks = np.asarray(_blocks(squares, _BLOCK).all(axis=(1, 3)))
    fine = squares & ~_spread(open_blocks, _BLOCK)
    block_numbers = np.cumsum(open_blocks).reshape(open_blocks.shape) - 1
    fine_numbers = np.cumsum(fine).reshape(fine.shape) - 1 + open_blocks.sum()
    numbers = np.where(fine, fine_numbers, np.where(squares, _spread(block_numbers, _BLOCK), -1))

    (top, _), (left, _) = padding
    centres = np.concatenate([(np.argwhere(open_blocks) + 0.5) * _BLOCK, np.argwhere(fine) + 0.5])
    slowness = np.concatenate([_blocks(slow, _BLOCK).mean(axis=(1, 3))[open_blocks], slow[fine]])
    margin = need / 4 + 0.5
    x = np.clip(centres[:, 1] - left * CELL, margin, land.width - margin)
    y = np.clip(centres[:, 0] - top * CELL, margin, land.height - margin)
    homes = _spread(numbers, 2)[top : top + passable.shape[0], left : left + passable.shape[1]]
    return _adopt(homes, passable), np.column_stack([x, y, slowness]), _neighbours(numbers)


def _padding(cells: int, need: int) -> tuple[int, int]:
    """Cells to add at each end, to make whole blocks.

    A base that must keep an odd number of cells from a wall gets squares that straddle the tiles, so that
    the lane down the middle of a bridge holds a whole square.
    """
    odd = (need + 1) // 2 % 2
    each = next(n for n in range(odd, 2 * _BLOCK, 2) if (cells + cells % 2 + 2 * n) % (2 * _BLOCK) == 0)
    return each, each + cells % 2


def _blocks(raster: NDArray[Any], side: int) -> NDArray[Any]:
    return raster.reshape(raster.shape[0] // side, side, raster.shape[1] // side, side)


def _spread(raster: NDArray[Any], side: int) -> NDArray[Any]:
    return raster.repeat(side, axis=0).repeat(side, axis=1)


def _adopt(homes: NDArray[Any], passable: NDArray[np.bool_]) -> NDArray[Any]:
    """Give a passable cell in a partly blocked square the node of a cell beside it."""
    for _ in range(2):
        around = np.pad(homes, 1, constant_values=-1)
        beside = np.maximum.reduce([around[:-2, 1:-1], around[2:, 1:-1], around[1:-1, :-2], around[1:-1, 2:]])
        homes = np.where(passable & (homes < 0), beside, homes)
    return homes


def _neighbours(numbers: NDArray[Any]) -> NDArray[Any]:
    """Pairs of nodes whose squares touch, both ways round. No link cuts an obstacle's corner."""
    top_left, top_right, low_left, low_right = numbers[:-1, :-1], numbers[:-1, 1:], numbers[1:, :-1], numbers[1:, 1:]
    corner = np.minimum.reduce([top_left, top_right, low_left, low_right]) >= 0
    touching = [
        (numbers[:, :-1].ravel(), numbers[:, 1:].ravel()),
        (numbers[:-1].ravel(), numbers[1:].ravel()),
        (top_left[corner], low_right[corner]),
        (top_right[corner], low_left[corner]),
    ]
    a, b = (np.concatenate(ends).astype(np.int64) for ends in zip(*touching, strict=True))
    linked = (a >= 0) & (b >= 0) & (a != b)
    a, b = a[linked], b[linked]
    both_ways = np.sort(np.concatenate([a << 32 | b, b << 32 | a]))
    pairs = both_ways[np.diff(both_ways, prepend=-1) != 0]
    return np.column_stack([pairs >> 32, pairs & 0xFFFF_FFFF])


def _linked(
    land: Land, places: NDArray[Any], pairs: NDArray[Any]
) -> tuple[Floats, Floats, Ints, NDArray[np.int32], Floats, Ints]:
    """The last six fields of a Network."""
    x, y, slowness = places.T.copy()
    row = np.clip((y / CELL).astype(int), 0, land.cells.shape[0] - 1)
    column = np.clip((x / CELL).astype(int), 0, land.cells.shape[1] - 1)
    # A node on a cell boundary takes the tighter side, whichever way the map is mirrored.
    room = np.minimum.reduce(
        [land.cells[np.maximum(row - up, 0), np.maximum(column - back, 0), ROOM] for up in (0, 1) for back in (0, 1)]
    )
    crowding = np.maximum(3.0 - room / 4.0, 0.0) / 5.0
    # Ties between equal routes go to the one nearer the table's centre, never to array order.
    off_centre = np.abs(x / land.width - 0.5) + np.abs(y / land.height - 0.5)
    toll = 1.0 + np.round(slowness, 6) + crowding + np.round(off_centre, 9) / 1000.0

    a, b = pairs.T
    dx, dy = x[a] - x[b], y[a] - y[b]
    costs = (np.sqrt(dx * dx + dy * dy) + 0.01) * (toll[a] + toll[b]) / 2.0
    first_links = np.searchsorted(a, np.arange(len(places) + 1)).astype(np.int64)
    return x, y, first_links, b.astype(np.int32), costs, _components(len(places), a, b)


def _components(nodes: int, a: Ints, b: Ints) -> Ints:
    """For each node, the lowest that the links from `a` to `b` join it to. Each round hangs a tree from a lower one."""
    roots = np.arange(nodes, dtype=np.int64)
    while (apart := a > b).any():
        a, b = a[apart], b[apart]
        np.minimum.at(roots, a, b)
        while not np.array_equal(higher := roots[roots], roots):
            roots = higher
        a, b = np.maximum(roots[a], roots[b]), np.minimum(roots[a], roots[b])
    return roots
