"""`inchfield balance`: the count of a squad at which the battle is even."""

from typing import Annotated

import typer

from game.cli.options import Json, Players, Seed, Settings
from game.cli.studies import Jobs, Scheduler, Source, conduct, new_study


def command(
    source: Source,
    squad: Annotated[str, typer.Option(metavar="NAME", help="Pikes, or Lion.Pikes if both sides have one.")],
    battles: Annotated[int, typer.Option("-n", "--battles", metavar="N", help="The most at any one count.")] = 1000,
    most: Annotated[int | None, typer.Option(metavar="COUNT", help="The greatest count to try.")] = None,
    players: Players = None,
    seed: Seed = None,
    settings: Settings = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Find the count of a squad at which the battle is even."""
    from game.lab import sections
    from game.lab.balancing import balance
    from game.lab.exports.outputs import Outputs

    study = new_study(source, settings, players, seed, jobs, scheduler)
    conduct(study, lambda study: (balance(study, squad, battles, most), []), sections.balance, Outputs(), as_json)
