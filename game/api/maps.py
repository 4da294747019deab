"""Laying a battlefield."""

from collections.abc import Sequence

from game.api.arguments import Data, File, checked_seed, path, text


def new_map(
    out: File,
    *,
    seed: int | None = None,
    country: str | None = None,
    table: Sequence[int] | str | None = None,
    overwrite: bool = False,
) -> Data:
    """Lay a battlefield and write it as a Tiled map, as `map new --json`. Raises BadInput."""
    # It reads the map with pytmx, which imports pygame.
    from game.terrain_box import new_map as laying

    kind = None if country is None else text("`country`", country, "river")
    return laying.new_map(path(out), checked_seed(seed), kind, table, overwrite)
