"""Inchfield, a miniature-wargame simulator.

The names in `__all__` are the whole of its public API, which docs/api.md describes. Every submodule is internal.
"""

import os
from typing import TYPE_CHECKING

from game.core.shipped import RELEASE

__version__ = RELEASE

# pygame greets on import, which would spoil a command's JSON.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

__all__ = [
    "BadInput",
    "Battle",
    "Interrupted",
    "Match",
    "Order",
    "Refusal",
    "Scenario",
    "Target",
    "advance_campaign",
    "balance",
    "begin",
    "compare",
    "fight",
    "load_scenario",
    "new_army",
    "new_campaign",
    "new_map",
    "replay",
    "show_army",
    "show_campaign",
    "simulate",
    "simulate_campaigns",
]

if TYPE_CHECKING:
    from game.api import (
        BadInput,
        Battle,
        Interrupted,
        Match,
        Order,
        Refusal,
        Scenario,
        Target,
        advance_campaign,
        balance,
        begin,
        compare,
        fight,
        load_scenario,
        new_army,
        new_campaign,
        new_map,
        replay,
        show_army,
        show_campaign,
        simulate,
        simulate_campaigns,
    )
else:

    def __getattr__(name: str) -> object:
        # Every command imports this package, and most need none of the API's heavy imports.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from game import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return list(__all__)
