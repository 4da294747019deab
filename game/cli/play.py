"""`inchfield play`, and the bare command: the window."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.options import RECORD_KEEPS_ITS_OWN, Players, Seed, Settings, two_players
from game.cli.terminal import complain
from game.core.faults import BadInput
from game.core.folders import user_path
from game.core.seeds import chosen_seed

if TYPE_CHECKING:
    from game.ui.app import App

_TWO_PYGAMES = """The old `pygame` package is installed beside `pygame-ce`, and they overwrite each other's files. \
To mend it:

    python -m pip uninstall -y pygame pygame-ce
    python -m pip install pygame-ce"""


def command(
    source: Annotated[
        str, typer.Argument(metavar="SCENARIO|RECORD|CAMPAIGN", help="A scenario's name or path, or a save.")
    ],
    players: Players = None,
    seed: Seed = None,
    settings: Settings = None,
) -> None:
    """Play a scenario in the window, or take up an unfinished record or a campaign."""
    check_pygame()
    from game.files.kinds import is_campaign, is_record

    if is_campaign(user_path(source)):
        if seed is not None or settings or players:
            raise BadInput(
                "A campaign keeps its own seed, settings and players. Leave out --seed, --set and --players."
            )
        _go_on(user_path(source))
    elif is_record(user_path(source)):
        if seed is not None or settings:
            raise BadInput(RECORD_KEEPS_ITS_OWN)
        _take_up(user_path(source), players)
    else:
        _begin(source, players, chosen_seed(seed), settings or [])


def open_window() -> None:
    """At the start screen."""
    check_pygame()
    _run(lambda app: None)


def check_pygame() -> None:
    """Raises BadInput if the two pygames are installed together."""
    import importlib.metadata

    try:
        importlib.metadata.distribution("pygame")
    except importlib.metadata.PackageNotFoundError:
        return
    raise BadInput(_TWO_PYGAMES)


def _begin(source: str, players: str | None, seed: int, settings: list[str]) -> None:
    from game.files.scenario import load_scenario
    from game.play.players import DEFAULT_COMPUTER, HUMAN
    from game.rules import RULESETS
    from game.ui.battle.opening import begun, open_battle, recorded

    who = two_players(players, (HUMAN, DEFAULT_COMPUTER))
    # Faults belong in the terminal, before any window opens or any record is begun.
    match = begun(load_scenario(source, RULESETS, settings, complain), who, seed, RULESETS)
    _run(lambda app: open_battle(app, lambda warn: recorded(match, seed, RULESETS)))


def _take_up(path: Path, players: str | None) -> None:
    from game.record.reading import read_record
    from game.record.resuming import carry_on, seat
    from game.record.writing import Recorder
    from game.rules import RULESETS
    from game.ui.battle.opening import open_battle

    who = two_players(players) if players else None
    recorder = carry_on(read_record(path), RULESETS, warn=complain)

    def seated(warn: object) -> Recorder:
        seat(recorder.match, who or ())
        return recorder

    _run(lambda app: open_battle(app, seated))


def _go_on(path: Path) -> None:
    from game.campaign.campaign import Campaign
    from game.rules import RULESETS
    from game.ui.campaign.opening import enter

    campaign = Campaign.open(path, RULESETS, complain)
    _run(lambda app: enter(app, lambda warn: campaign))


def _run(then: "Callable[[App], object]") -> None:
    from game.rules import RULESETS
    from game.ui.menus.start import StartScreen
    from game.ui.window import run

    def first(app: "App") -> None:
        app.push(StartScreen(app))
        then(app)

    run(RULESETS, first)
