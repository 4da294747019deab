"""The network that routes follow, one for each size of base. `nodes` says where its nodes go."""

import threading
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.core.terrain import CELL, Terrain
from game.table.compiler.compiling import Floats, Ints, rule
from game.table.compiler.plain import plain
from game.table.land import ROOM, Land, room_needed
from game.table.routes.nodes import BLOCK_CELLS, Nodes, lay_nodes
from game.table.surveying import survey

LATTICE = 49
"""Points to a side of the lattice on which a way round a crowd is found."""

FIRST, END, ORIGIN, WHOLE = range(4)
"""Of a page: the nodes that it spans, where node 0 would be in `Router.hops`, and 1 if its search ran to the end."""

_HOP_BYTES = 64 * 2**20
_MOST_NEED = 64


class Network(NamedTuple):
    grades: Ints
    """Which network serves each need of room."""
    margins: Ints
    blocks: NDArray[np.int32]
    details: NDArray[np.int32]
    """As in `Nodes`, the first two by grade. `node_of` reads them."""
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
    """The pages, end to end. Each has the link to take toward its goal from some nodes, counted from 1.

    A page is filled on first use. It is a pure function of the map, so losing one changes no route.
    """
    pages: Ints
    """[page, FIRST, END, ORIGIN or WHOLE]: for each goal its far page and then its near one."""
    used: Ints
    """Its one entry is how much of `hops` is taken."""
    # The rest serves one search at a time.
    searching: Ints
    """Its one entry is 1 while any of `marks` may be set."""
    marks: NDArray[np.int8]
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


def network_for(terrain: Terrain, radius: float, afloat: bool) -> Network:
    return _networks(terrain, (room_needed(radius),), afloat)


def _with_pages(terrain: Terrain, needs: tuple[int, ...], afloat: bool) -> Router:
    network = _networks(terrain, needs, afloat)
    nodes, heap = max(len(network.x), 1), len(network.link_to) + 2
    search = np.zeros(nodes), np.zeros(nodes, np.int64), np.zeros(heap), np.zeros(heap, np.int64)
    return Router(
        network,
        np.zeros(min(4 * nodes * nodes, _HOP_BYTES + nodes), np.int8),
        np.zeros((2 * nodes, WHOLE + 1), np.int64),
        np.zeros(1, np.int64),
        np.zeros(1, np.int64),
        np.zeros(nodes, np.int8),
        *search,
        np.zeros(LATTICE * LATTICE, np.int64),
        np.zeros(LATTICE * LATTICE, np.int64),
    )


@lru_cache(maxsize=12)
def _networks(terrain: Terrain, needs: tuple[int, ...], afloat: bool) -> Network:
    land = survey(terrain, afloat)
    if not land.obstructed:
        nowhere, none = np.full((1, 1, 1), -1, np.int32), _linked(land, np.zeros((0, 3)), np.zeros((0, 2), np.int64))
        return Network(np.zeros(1, np.int64), np.zeros((1, 2), np.int64), nowhere, nowhere, *none)
    laid, details, pairs, nodes, patches = [_nodes(terrain, need, afloat) for need in needs], [], [], 0, 0
    blocks = np.full((len(needs), *np.max([each.blocks.shape for each in laid], axis=0)), -1, np.int32)
    for own, each in zip(blocks, laid, strict=True):
        rows, columns = each.blocks.shape
        own[:rows, :columns] = each.blocks + np.where(each.blocks < -1, -patches, nodes * (each.blocks >= 0))
        details.append(np.where(each.details < 0, -1, each.details + nodes))
        pairs.append(each.pairs + nodes)
        nodes, patches = nodes + len(each.places), patches + len(each.details)
    details.append(np.full((1, BLOCK_CELLS, BLOCK_CELLS), -1))  # so that there is always one to index
    return Network(
        np.minimum(np.searchsorted(needs, np.arange(_MOST_NEED)), len(needs) - 1).astype(np.int64),
        np.array([each.margins for each in laid], np.int64),
        blocks,
        np.concatenate(details).astype(np.int32),
        *_linked(land, np.concatenate([each.places for each in laid]), np.concatenate(pairs)),
    )


@lru_cache(maxsize=12)
def _nodes(terrain: Terrain, need: int, afloat: bool) -> Nodes:
    return lay_nodes(survey(terrain, afloat), need)


@rule
def node_of(network: Network, grade: int, row: int, column: int) -> int:
    """The node that a terrain cell can see, or -1."""
    row, column = row + network.margins[grade, 0], column + network.margins[grade, 1]
    block = int(network.blocks[grade, row // BLOCK_CELLS, column // BLOCK_CELLS])
    return block if block >= -1 else int(network.details[-2 - block, row % BLOCK_CELLS, column % BLOCK_CELLS])


def nodes_of(network: Network, rows: Ints, columns: Ints) -> NDArray[np.int32]:
    """`node_of` the first grade, for a whole grid of cells at once."""
    rows, columns = rows + network.margins[0, 0], columns + network.margins[0, 1]
    blocks = network.blocks[0, rows // BLOCK_CELLS, columns // BLOCK_CELLS]
    details = network.details[np.maximum(-2 - blocks, 0), rows % BLOCK_CELLS, columns % BLOCK_CELLS]
    nodes: NDArray[np.int32] = np.where(blocks >= -1, blocks, details)
    return nodes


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
