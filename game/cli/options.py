"""The arguments that several commands share."""

from pathlib import Path
from typing import Annotated, Any

import typer

from game.core.checking.limits import MAX_SEED
from game.core.faults import BadInput
from game.core.folders import user_path

RECORD_KEEPS_ITS_OWN = "A record keeps its own seed and settings. Leave out --seed and --set."

Json = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace a file that is not an unchanged export.")]
Players = Annotated[
    str | None,
    typer.Option(
        "--players", metavar="A,B", help="Who commands each side: recruit, captain, general, or in the window human."
    ),
]
Seed = Annotated[
    int | None,
    typer.Option("--seed", min=0, max=MAX_SEED, metavar="N", help="Fixes the dice. Random if left out."),
]
Settings = Annotated[
    list[str] | None,
    typer.Option(
        "--set", metavar="KEY=VALUE", help="Override a ruling (tie=misses) or a squad's key (Pikes.count=12)."
    ),
]


def file_option(*names: str, help: str, metavar: str = "FILE") -> Any:
    """A flag that names a file, which may start with `~`."""
    return typer.Option(*names, metavar=metavar, help=help, callback=_expanded)


def _expanded(path: Path | None) -> Path | None:
    return path and user_path(path)


def two_players(typed: str | None, default: tuple[str, str] | None = None) -> tuple[str, str]:
    """The players that `--players` names; without it `default`, or else the usual computer on both sides."""
    from game.play.players import DEFAULT_COMPUTER, player_name

    if typed is None:
        return default or (DEFAULT_COMPUTER, DEFAULT_COMPUTER)
    names = typed.split(",")
    if len(names) != 2:
        raise BadInput(f"--players {typed}: name two players with a comma between, such as recruit,captain.")
    return player_name(names[0]), player_name(names[1])
