"""Where the nodes of a network go, for one size of base.

The table is cut into squares of an inch, and those into blocks of 3". An open block is one node, and a block that is
partly shut has a node for each open square. On a vast table, open blocks with nothing near them are taken 9 or 81 at a
time, so that the nodes grow with the obstacles and hardly with the area. All is laid out from the table's centre, so
that a mirrored map has mirrored nodes, and neither side gains from them.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.core.terrain import CELL
from game.table.land import EASY, ROOM, Land

Array = NDArray[Any]

BLOCK_CELLS = 6
_BLOCK = 3  # squares
_VAST = 30_000  # blocks
_MERGINGS = 2
_ADOPTIONS = 2
_BAND = 256  # rows of cells that are read at once, which bounds the memory


class Nodes(NamedTuple):
    places: Array
    """[node, (x, y, slowness)]"""
    pairs: Array
    """The nodes that are linked, both ways round, in the order of the first."""
    margins: tuple[int, int]
    """The cells by which the blocks overhang the table's top and left."""
    blocks: Array
    """[row, column]: a block's node; -1 if it has none; or -2 less its place in `details`."""
    details: Array
    """[nth, row, column]: the node that each cell of a partly shut block can see, or -1."""


def lay_nodes(land: Land, need: int) -> Nodes:
    rows, columns = land.cells.shape[:2]
    padding = [_padding(cells, need) for cells in (rows, columns)]
    (top, _), (left, _) = padding
    free, slow = _squares(land, ROOM, need, padding), 4 - _squares(land, EASY, 0, padding)
    block_free, block_slow = _sums(free, _BLOCK), _sums(slow, _BLOCK)
    is_open = block_free == BLOCK_CELLS**2
    blocks, boxes = _number_blocks(is_open, block_slow)
    slowness = block_slow[boxes[:, 0] // _BLOCK, boxes[:, 1] // _BLOCK] / BLOCK_CELLS**2

    mixed = np.argwhere(~is_open & (block_free > 0))
    blocks[mixed[:, 0], mixed[:, 1]] = -2 - np.arange(len(mixed))
    down, across = np.broadcast_arrays(*_patches(mixed * _BLOCK, _BLOCK))
    fine = free[down, across] == 4
    down, across = down[fine], across[fine]
    order = np.lexsort((across, down))
    squares = np.full((len(mixed), _BLOCK, _BLOCK), -1, np.int32)
    squares[fine] = len(boxes) + np.argsort(order)
    down, across = down[order], across[order]
    boxes = np.concatenate([boxes, np.column_stack([down, across, down + 1, across + 1])])
    slowness = np.concatenate([slowness, slow[down, across] / 4])

    margin = need / 4 + 0.5
    x = np.clip((boxes[:, 1] + boxes[:, 3]) / 2 - left * CELL, margin, land.width - margin)
    y = np.clip((boxes[:, 0] + boxes[:, 2]) / 2 - top * CELL, margin, land.height - margin)
    down, across = _patches(mixed * BLOCK_CELLS - _ADOPTIONS, BLOCK_CELLS + 2 * _ADOPTIONS)
    on_table = (down >= top) & (down < top + rows) & (across >= left) & (across < left + columns)
    homes = np.where(on_table, _node_at(blocks, squares, down >> 1, across >> 1), -1)
    room = land.cells[np.clip(down - top, 0, rows - 1), np.clip(across - left, 0, columns - 1), ROOM]
    pairs = _neighbours(boxes, blocks, squares)
    details = _adopt(homes, on_table & (room >= need))
    nodes = Nodes(np.column_stack([x, y, slowness]), pairs, (top, left), blocks, details)
    return _renumbered(nodes, np.argsort(x if columns > rows else y, kind="stable"))


def _renumbered(nodes: Nodes, order: Array) -> Nodes:
    """Numbered along the table, the nodes round any goal are a short run, and so its page of hops is small."""
    numbers = np.empty(len(order), np.int64)
    numbers[order] = np.arange(len(order))
    pairs, blocks, details = numbers[nodes.pairs], nodes.blocks.copy(), nodes.details.copy()
    for homes in (blocks, details):
        homes[homes >= 0] = numbers[homes[homes >= 0]]
    return Nodes(nodes.places[order], pairs[np.argsort(pairs[:, 0], kind="stable")], nodes.margins, blocks, details)


def _padding(cells: int, need: int) -> tuple[int, int]:
    """Cells to add at each end, to make whole blocks.

    A base that must keep an odd number of cells from a wall gets squares that straddle the tiles, so that
    the lane down the middle of a bridge holds a whole square.
    """
    odd = (need + 1) // 2 % 2
    each = next(n for n in range(odd, BLOCK_CELLS, 2) if (cells + cells % 2 + 2 * n) % BLOCK_CELLS == 0)
    return each, each + cells % 2


def _squares(land: Land, layer: int, least: int, padding: list[tuple[int, int]]) -> Array:
    """How many cells of each square have at least so much in a layer.

    The edge's cells stand for those beyond it. A large base cannot get its centre to the edge, so for it the edge is
    further in, or a way would be found between an obstacle and the edge where it does not fit.
    """
    rim = least // 2 + 1 if least > 1 else 0
    rows, columns = (
        np.clip(np.arange(-before, count + after), min(rim, count // 2), max(count - 1 - rim, count // 2))
        for count, (before, after) in zip(land.cells.shape, padding, strict=False)
    )
    cells = land.cells[..., layer]
    bands = (cells[rows[first : first + _BAND]].take(columns, axis=1) >= least for first in range(0, len(rows), _BAND))
    return np.concatenate([_sums(band, 2) for band in bands])


def _sums(raster: Array, side: int) -> Array:
    """Over each square of that side. Adding slices is far quicker than a sum along a short axis."""
    raster = raster.view(np.uint8)
    rows = sum((raster[nth::side] for nth in range(1, side)), raster[::side])
    return sum((rows[:, nth::side] for nth in range(1, side)), rows[:, ::side])


def _patches(corners: Array, side: int) -> tuple[Array, Array]:
    """The rows and the columns of a square at each corner, as [nth, row, column]."""
    steps = np.arange(side, dtype=np.int32)
    down, across = corners.astype(np.int32).T[:, :, np.newaxis, np.newaxis]
    return down + steps[:, np.newaxis], across + steps


def _number_blocks(is_open: Array, slow: Array) -> tuple[Array, Array]:
    """Each open block's node, and each node's top, left, bottom and right in squares."""
    # Blocks are merged only where the ground is all alike: all easy, or all slow.
    kinds = np.where(is_open & (slow % BLOCK_CELLS**2 == 0), (slow > 0).view(np.int8), np.int8(-1))
    levels, offsets = [is_open], [(0, 0)]
    for level in range(_MERGINGS if is_open.size > _VAST else 0):
        up, back = (next(n for n in range(3) if (count + 2 * n) % 3 == 0) for count in kinds.shape)
        kinds = _alike(np.pad(kinds, [(up, up), (back, back)], "edge"), 3)
        # A node's neighbours are then at most three times as small, so it has few links.
        levels.append(_alike(np.pad(kinds, 1, "edge"), 1) >= 0)
        offsets.append((offsets[-1][0] + up * 3**level, offsets[-1][1] + back * 3**level))
    numbers, boxes, count = np.full(is_open.shape, -1, np.int32), [], 0
    for level in reversed(range(len(levels))):
        side, (up, back) = 3**level, offsets[level]
        corners = np.argwhere(levels[level]) * side - (up, back)
        inside = np.maximum(corners, 0)
        corners = corners[numbers[inside[:, 0], inside[:, 1]] < 0]
        down, across = _patches(corners, side)
        down, across = np.clip(down, 0, len(numbers) - 1), np.clip(across, 0, is_open.shape[1] - 1)
        numbers[down, across] = count + np.arange(len(corners))[:, np.newaxis, np.newaxis]
        boxes.append(np.column_stack([np.maximum(corners, 0), np.minimum(corners + side, numbers.shape)]) * _BLOCK)
        count += len(corners)
    return numbers, np.concatenate(boxes)


def _alike(kinds: Array, stride: int) -> Array:
    """The kind that each three by three all have, or -1."""
    rows, columns = kinds.shape
    nine = [
        kinds[up : rows - 2 + up : stride, back : columns - 2 + back : stride] for up in range(3) for back in range(3)
    ]
    least = np.minimum.reduce(nine)
    return np.where(least == np.maximum.reduce(nine), least, np.int8(-1))


def _node_at(blocks: Array, squares: Array, down: Array, across: Array) -> Array:
    """The node of each of these squares, or -1."""
    # The border stands for everything off the blocks.
    rows, columns, bordered = down // _BLOCK, across // _BLOCK, np.pad(blocks, 1, constant_values=-1)
    nodes: Array = bordered.take((rows + 1) * bordered.shape[1] + columns + 1)
    within = np.broadcast_to((down - rows * _BLOCK) * _BLOCK + across - columns * _BLOCK, nodes.shape)
    mixed = nodes < -1
    nodes[mixed] = squares.take((-2 - nodes[mixed]) * _BLOCK**2 + within[mixed])
    return nodes


def _adopt(homes: Array, passable: Array) -> Array:
    """Give a passable cell in a partly blocked square the node of a cell beside it. Each round loses the outer ring."""
    for _ in range(_ADOPTIONS):
        beside = np.maximum.reduce([homes[:, :-2, 1:-1], homes[:, 2:, 1:-1], homes[:, 1:-1, :-2], homes[:, 1:-1, 2:]])
        homes, passable = homes[:, 1:-1, 1:-1], passable[:, 1:-1, 1:-1]
        homes = np.where(passable & (homes < 0), beside, homes)
    return homes


def _neighbours(boxes: Array, blocks: Array, squares: Array) -> Array:
    """Each node looks out from its corners, which finds all that are no smaller. No link cuts an obstacle's corner."""
    own, found = np.arange(len(boxes), dtype=np.int64), []
    top, left, bottom, right = boxes.T.astype(np.int32)
    for row, beyond in ((top, top - 1), (bottom - 1, bottom)):
        for column, aside in ((left, left - 1), (right - 1, right)):
            others = _node_at(blocks, squares, np.stack([beyond, row, beyond]), np.stack([column, aside, aside]))
            others[2, others[:2].min(axis=0, initial=0) < 0] = -1
            linked = others >= 0
            a, b = np.broadcast_to(own, others.shape)[linked], others[linked].astype(np.int64)
            found.append(np.minimum(a, b) << 32 | np.maximum(a, b))
    links = np.sort(np.concatenate(found))
    links = links[np.diff(links, prepend=-1) != 0]
    pairs = np.sort(np.concatenate([links, (links & 0xFFFF_FFFF) << 32 | links >> 32]))
    return np.column_stack([pairs >> 32, pairs & 0xFFFF_FFFF])
