"""A tile layer's numbers in every encoding, unpacked no further than the layer's own size."""

import base64
import io
import re
import zlib
from dataclasses import dataclass
from xml.etree.ElementTree import Element

import numpy as np
import zstandard
from numpy.typing import NDArray

from game.core.checking.limits import MAX_FILE_BYTES
from game.core.faults import BadInput
from game.files.storage.disk import SIZE_LIMIT
from game.files.tiled.model import NUMBER
from game.files.tiled.trees import label, whole

Gids = NDArray[np.uint32]
Bounds = tuple[int, int, int, int]
"""The first column and row, and how many of each."""

MOST_TILES = MAX_FILE_BYTES // 4
_NUMBERS = re.compile(r"\s*+\d{1,10}+(?:\s*+,\s*+\d{1,10}+)*+[\s,]*+", re.ASCII)


@dataclass(frozen=True)
class Patch:
    """A whole layer, or one chunk of an infinite one."""

    column: int
    row: int
    gids: Gids


def check_tile_count(tiles: int) -> None:
    if tiles > MOST_TILES:
        size = f"{tiles * 4 / 2**20:,.0f} MB"
        raise BadInput(f"the tile layers unpack to {size}, which is over {SIZE_LIMIT}. Use fewer tiles or layers.")


def stated_tiles(layer: Element) -> int:
    return sum(whole(part, "width", 0, low=0) * whole(part, "height", 0, low=0) for part in _parts(layer))


def read_patches(layer: Element, infinite: bool) -> list[Patch]:
    """Raises BadInput."""
    data = layer.find("data")
    if data is None:
        raise BadInput(f"{label(layer)} has no tile data. Open the map in Tiled and save it again.")
    if infinite and not len(data) and not (data.text or "").strip():
        return []
    patches = []
    for part in _parts(layer):
        width, height = whole(part, "width", low=0), whole(part, "height", low=0)
        try:
            gids = _decode(data if part is layer else part, data, width * height)
        except ValueError as error:
            raise BadInput(f"{label(layer)} {error}. Open the map in Tiled and save it again.") from None
        patches.append(Patch(whole(part, "x", 0), whole(part, "y", 0), gids.reshape(height, width)))
    return patches


def painted_bounds(patches: list[Patch]) -> Bounds | None:
    """The least box that holds every tile."""
    columns: list[int] = []
    rows: list[int] = []
    for patch in patches:
        if patch.gids.any():
            columns += (np.flatnonzero(patch.gids.any(axis=0))[[0, -1]] + patch.column).tolist()
            rows += (np.flatnonzero(patch.gids.any(axis=1))[[0, -1]] + patch.row).tolist()
    if not columns:
        return None
    return min(columns), min(rows), max(columns) - min(columns) + 1, max(rows) - min(rows) + 1


def assemble(patches: list[Patch], bounds: Bounds) -> Gids:
    """One array of all that lies within the bounds."""
    column, row, columns, rows = bounds
    gids = np.zeros((rows, columns), np.uint32)
    for patch in patches:
        left, top = patch.column - column, patch.row - row
        part = patch.gids[max(-top, 0) : max(rows - top, 0), max(-left, 0) : max(columns - left, 0)]
        left, top = max(left, 0), max(top, 0)
        gids[top : top + part.shape[0], left : left + part.shape[1]] = part
    return gids


def tiles_used(gids: Gids) -> Gids:
    """The numbers of the tiles, however they are turned, in order and starting with 0 for no tile."""
    ordered = np.sort(np.append(gids & NUMBER, np.uint32(0)))
    return np.compress(np.append(True, ordered[1:] != ordered[:-1]), ordered)


def _parts(layer: Element) -> list[Element]:
    return layer.findall("data/chunk") or [layer]


def _decode(holder: Element, data: Element, count: int) -> Gids:
    encoding, text = data.get("encoding", ""), holder.text or ""
    if encoding == "base64":
        raw = _unpack(text, data.get("compression", ""), count * 4 + 4)
        if len(raw) > count * 4:
            raise ValueError(f"unpacks to more than its {count:,} tiles, and may be over {SIZE_LIMIT}")
        gids = np.frombuffer(raw, "<u4", len(raw) // 4).astype(np.uint32)
    elif encoding in ("csv", ""):
        gids = _from_csv(text if encoding else ",".join(tile.get("gid", "0") for tile in holder.findall("tile")), count)
    else:
        raise ValueError(f'has the unknown encoding "{encoding[:40]}"')
    if gids.size != count:
        raise ValueError(f"has {gids.size:,} tiles where its size calls for {count:,}")
    return gids


def _from_csv(text: str, count: int) -> Gids:
    if not text.strip():
        return np.zeros(0, np.uint32)
    if text.count(",") > count:
        raise ValueError(f"has more than the {count:,} tiles that its size calls for")
    numbers = np.fromstring(text.rstrip(", \t\n"), np.int64, sep=",") if _NUMBERS.fullmatch(text) else None
    if numbers is None or numbers.max() >= 2**32:
        raise ValueError("holds something that is not a tile's number")
    return numbers.astype(np.uint32)


def _unpack(text: str, compression: str, most: int) -> bytes:
    if compression not in ("", "zlib", "gzip", "zstd"):
        raise ValueError(f'has the unknown compression "{compression[:40]}"')
    try:
        packed = base64.b64decode("".join(text.split()), validate=True)
        if compression == "zstd":
            return zstandard.ZstdDecompressor().stream_reader(io.BytesIO(packed)).read(most)
        if not compression:
            return packed
        # 32 lets zlib tell its own header from gzip's.
        unpacker = zlib.decompressobj(32 + zlib.MAX_WBITS)
        raw = unpacker.decompress(packed, most)
    except (ValueError, zlib.error, zstandard.ZstdError):
        raise ValueError("has damaged tile data") from None
    if len(raw) < most and not unpacker.eof:
        raise ValueError("has tile data that is cut short")
    return raw
