"""Small Tiled maps written on the spot, over the samples' art: tile 1 is open, 2 water and 3 woods."""

import base64
import shutil
import struct
import zlib
from pathlib import Path

import pytest

from game.core.faults import BadInput
from game.files.tiled.parsing import read_map
from game.files.tiled.survey import survey

SAMPLES = Path(__file__).parent / "samples"
GROUND = '<tileset firstgid="1" source="art/ground.tsx"/>'


def attributes(values):
    return " ".join(f'{key.rstrip("_")}="{value}"' for key, value in values.items())


def write_map(folder, body, name="map.tmx", tilesets=GROUND, **header):
    """A map of 8 by 8 tiles of 16 pixels, unless the header says otherwise."""
    shutil.copytree(SAMPLES / "art", folder / "art", dirs_exist_ok=True)
    header = {"orientation": "orthogonal", "width": 8, "height": 8, "tilewidth": 16, "tileheight": 16} | header
    (folder / name).write_text(f'<map version="1.8" {attributes(header)}>{tilesets}{body}</map>', encoding="utf-8")
    return folder / name


def properties(**values):
    members = "".join(f'<property name="{name}" value="{value}"/>' for name, value in values.items())
    return f"<properties>{members}</properties>"


def csv(rows):
    return ",".join(str(gid) for row in rows for gid in row)


def layer(rows, inner="", **header):
    header = {"name": "tiles", "width": len(rows[0]), "height": len(rows)} | header
    return f'<layer {attributes(header)}>{inner}<data encoding="csv">{csv(rows)}</data></layer>'


def filled(gid, inner="", **header):
    return layer([[gid] * 8] * 8, inner, **header)


def chunked(*chunks):
    """An infinite layer, from each chunk's column, row and tiles."""
    parts = (f'<chunk x="{x}" y="{y}" width="{len(r[0])}" height="{len(r)}">{csv(r)}</chunk>' for x, y, r in chunks)
    return f'<layer name="tiles" width="8" height="8"><data encoding="csv">{"".join(parts)}</data></layer>'


def packed(raw, compression="zlib", width=8, height=8):
    data = f'<data encoding="base64" compression="{compression}">{base64.b64encode(raw).decode()}</data>'
    return f'<layer name="tiles" width="{width}" height="{height}">{data}</layer>'


def thing(inner="", **header):
    return f"<object {attributes({'id': 7} | header)}>{inner}</object>"


def things(*objects, **header):
    return f"<objectgroup {attributes({'name': 'things'} | header)}>{''.join(objects)}</objectgroup>"


def png_header(width, height):
    """A PNG that states a size, and has no pixels."""

    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT") + chunk(b"IEND")


def terrain_of(path, warnings=None):
    return survey(read_map(path), warn=(warnings if warnings is not None else []).append)


def refusal_of(read, *arguments):
    with pytest.raises(BadInput) as caught:
        read(*arguments)
    return str(caught.value)
