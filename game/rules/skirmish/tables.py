"""The ruleset's own numbers."""

import tomllib
from pathlib import Path
from typing import Any, Literal, get_args

Location = Literal["head", "neck", "belly", "back", "arms", "legs", "tail"]
LOCATIONS: tuple[str, ...] = get_args(Location)


def own_tables() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("tables.toml").read_text(encoding="utf-8"))
