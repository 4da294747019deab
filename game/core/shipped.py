"""Where the art, maps and scenarios that come with the game are kept."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries its data inside the package; a checkout keeps it at the top level.
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

ASSETS = _ROOT / "assets"
MAPS = _ROOT / "maps"
SCENARIOS = ASSETS / "scenarios"
