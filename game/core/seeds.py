"""A seed for a battle that was given none."""

import secrets


def chosen_seed(seed: int | None = None) -> int:
    """The seed that was given, or a random one that is short enough to type."""
    return secrets.randbelow(1_000_000) if seed is None else seed
