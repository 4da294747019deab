"""Telling whether two processes would fight a battle alike."""

import hashlib
import sys
from functools import cache
from pathlib import Path

from game.core.shipped import RELEASE

_PACKAGES = ("core", "table", "rules", "play", "lab", "campaign", "terrain_box")


@cache
def build() -> str:
    """The Python and the Inchfield of this process, in words. Two checkouts of one release may differ in their code."""
    digest, root = hashlib.sha256(), Path(__file__).parents[2]
    sources = (path for name in _PACKAGES for kind in ("py", "toml") for path in (root / name).rglob(f"[!.]*.{kind}"))
    for path in sorted(sources, key=Path.as_posix):
        # Git gives a checkout on Windows other line ends.
        digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return f"Inchfield {RELEASE} (code {digest.hexdigest()[:8]}) on Python {python()}"


def python() -> str:
    return f"{sys.version_info.major}.{sys.version_info.minor}"


def mismatch(who: str, theirs: str, ours: str) -> str:
    return f"{who} has {theirs}, and this study has {ours}. Install the same on every machine, and start each again."
