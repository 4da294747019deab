"""What comes with the game: the number of its release, and where its art, maps and scenarios are kept."""

from pathlib import Path

RELEASE = "0.2.0"

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries its data inside the package; a checkout keeps it at the top level.
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

ASSETS = _ROOT / "assets"
MAPS = _ROOT / "maps"
SCENARIOS = ASSETS / "scenarios"
CAMPAIGNS = ASSETS / "campaigns"
HOUSE_RULES = ASSETS / "house-rules"
