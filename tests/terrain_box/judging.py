"""What Tiled makes of a laid map, and whether an army can get across it."""

import os
import subprocess

import numpy as np
import PIL.Image
from numpy.lib.stride_tricks import sliding_window_view

from game.core.geometry import centre
from game.core.terrain import CELL, Ground


def run_tiled(folder, *command):
    own = {name: str(folder) for name in ("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME", "XDG_DATA_HOME")}
    environment = os.environ | own | {"QT_QPA_PLATFORM": "offscreen"}
    subprocess.run(command, env=environment, check=True, capture_output=True, timeout=300)


def drawn_by_tiled(path, folder, pixels=6):
    """At so many pixels to the inch."""
    run_tiled(folder, "tmxrasterizer", "--tilesize", str(pixels), path, folder / "tiled.png")
    with PIL.Image.open(folder / "tiled.png") as picture:
        return picture.convert("RGBA")


def unlikeness(ours, theirs):
    """The mean difference of a channel, of 255, once both are two pixels to the inch or so."""
    size = theirs.width // 3, theirs.height // 3
    first, second = (np.asarray(each.resize(size, PIL.Image.Resampling.BOX), float) for each in (ours, theirs))
    return np.abs(first - second).mean()


def can_cross(terrain, breadth=3):
    """Whether a block so many inches square can slide from the middle of `west` to the middle of `east`."""
    cells = round(breadth / CELL)
    passable = ~np.isin(terrain.ground, (Ground.WATER, Ground.WALL))
    fits = sliding_window_view(passable, (cells, cells)).all(axis=(2, 3))
    start, goal = (
        tuple(int(inches / CELL) - cells // 2 for inches in reversed(centre(terrain.zones[end])))
        for end in ("west", "east")
    )
    queue, seen = [start], set()
    while queue:
        y, x = place = queue.pop()
        if place not in seen and 0 <= y < fits.shape[0] and 0 <= x < fits.shape[1] and fits[place]:
            seen.add(place)
            queue += [(y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1)]
    return goal in seen
