"""Reading the functions' arguments: scenarios, settings, players, seeds and files."""

import os
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from game.api.playing import OwnPlayer, Player
from game.core.faults import BadInput
from game.core.limits import MAX_SEED, whole
from game.core.scenario import Scenario
from game.core.seeds import chosen_seed
from game.files import scenario as scenario_files
from game.play.headless import Players
from game.play.players import DEFAULT_COMPUTER, player_name
from game.rules import RULESETS

File = str | os.PathLike[str]
Settings = Mapping[str, object]
Data = dict[str, Any]

_origins: WeakKeyDictionary[Scenario, tuple[str, list[str]]] = WeakKeyDictionary()
"""The name and the settings that each scenario was loaded with, so that a study can load it again with others."""


def load_scenario(scenario: File | Scenario, settings: Settings | None = None) -> Scenario:
    """A scenario by its shipped name or its path, with `settings` laid over it as `--set` lays them.

    Raises BadInput with every fault that it has.
    """
    if isinstance(scenario, Scenario) and not settings:
        return scenario
    source, texts = origin(scenario, settings)
    loaded = scenario_files.load_scenario(source, RULESETS, texts, warn)
    _origins[loaded] = source, texts
    return loaded


def origin(scenario: File | Scenario, settings: Settings | None) -> tuple[str, list[str]]:
    if settings is not None and not isinstance(settings, Mapping):
        raise BadInput('`settings` is a dict, such as {"Pikes.count": 12}.')
    texts = [f"{key}={typed(value)}" for key, value in (settings or {}).items()]
    if not isinstance(scenario, Scenario):
        return _file_name(scenario), texts
    if scenario not in _origins:
        raise BadInput("That scenario did not come from `load_scenario`. Load it, and change it with `settings`.")
    source, earlier = _origins[scenario]
    return source, earlier + texts


def typed(value: object) -> str:
    """A value as it would be typed after `--set`, where a blank restores the default."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(typed, value))}]"
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def two_players(players: Sequence[str | Player] | None) -> Players:
    if players is None:
        return DEFAULT_COMPUTER, DEFAULT_COMPUTER
    pair = [] if isinstance(players, str) or not isinstance(players, Sequence) else list(players)
    if len(pair) != 2 or not all(isinstance(player, str) or callable(player) for player in pair):
        raise BadInput('`players` is two names or functions, such as ("recruit", my_player).')
    first, second = (player_name(player) if isinstance(player, str) else OwnPlayer(player) for player in pair)
    return first, second


def checked_seed(seed: int | None) -> int:
    return chosen_seed() if seed is None else whole("A seed", seed, 0, MAX_SEED)


def path(file: File) -> Path:
    return Path(_file_name(file))


def optional_path(file: File | None) -> Path | None:
    return None if file is None else path(file)


def warn(warning: str) -> None:
    warnings.warn(warning, stacklevel=2)


def _file_name(file: File) -> str:
    if not isinstance(file, str | os.PathLike):
        raise BadInput(f"{file!r:.80} is not a name or a path.")
    return os.fspath(file)
