"""Reading the functions' arguments: scenarios, settings, players, seeds and files."""

import os
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from game.api.playing import OwnPlayer, Player
from game.core.checking.limits import MAX_SEED, whole
from game.core.faults import BadInput
from game.core.folders import user_path
from game.core.scenario import Scenario
from game.core.seeds import chosen_seed
from game.files.scenario import ScenarioFile
from game.play.headless import Players
from game.play.players import DEFAULT_COMPUTER, player_name
from game.rules import RULESETS

File = str | os.PathLike[str]
Settings = Mapping[str, object]
Data = dict[str, Any]


class Origin(NamedTuple):
    """What a scenario is made from, so that it can be made again with other settings."""

    file: ScenarioFile
    settings: list[str]


class _Loaded(Scenario):
    # A slot is no part of what a record stores, and `dataclasses.replace` does not copy it.
    __slots__ = ("origin",)
    origin: Origin


def load_scenario(scenario: File | Scenario, settings: Settings | None = None) -> Scenario:
    """A scenario by its name or its path, with `settings` laid over it as `--set` lays them.

    It is a value, which no later change to its files alters. Raises BadInput with every fault that it has.
    """
    if isinstance(scenario, Scenario) and not settings:
        return scenario
    source = origin(scenario, settings)
    loaded = _Loaded(**vars(source.file.load(RULESETS, source.settings, warn)))
    loaded.origin = source
    return loaded


def origin(scenario: File | Scenario, settings: Settings | None) -> Origin:
    if settings is not None and not isinstance(settings, Mapping):
        raise BadInput('`settings` is a dict, such as {"Pikes.count": 12}.')
    texts = [f"{key}={typed(value)}" for key, value in (settings or {}).items()]
    if not isinstance(scenario, Scenario):
        return Origin(ScenarioFile.read(_file_name(scenario), warn), texts)
    earlier: Origin | None = getattr(scenario, "origin", None)
    if earlier is None:
        raise BadInput("That scenario did not come from `load_scenario`. Load it, and change it with `settings`.")
    return Origin(earlier.file.copy(), earlier.settings + texts)


def files_of(scenario: Scenario) -> set[Path]:
    """Those that it was read from, as far as they are known."""
    source: Origin | None = getattr(scenario, "origin", None)
    return source.file.snapshot.paths if source else set()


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
    return user_path(_file_name(file))


def optional_path(file: File | None) -> Path | None:
    return None if file is None else path(file)


def text(name: str, value: object, example: str) -> str:
    if not isinstance(value, str):
        raise BadInput(f'{name} cannot be {value!r:.80}. Give a string, such as "{example}".')
    return value


def warn(warning: str) -> None:
    warnings.warn(warning, stacklevel=2)


def _file_name(file: File) -> str:
    name = os.fspath(file) if isinstance(file, str | os.PathLike) else None
    if not isinstance(name, str) or "\0" in name:
        raise BadInput(f"{file!r:.80} is not a name or a path.")
    return name
