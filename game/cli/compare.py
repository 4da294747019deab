"""`inchfield compare`: the same seeds under each value of a setting."""

from functools import partial
from typing import Annotated

import typer

from game.cli.options import Json, Overwrite, Players, Seed, Settings
from game.cli.studies import Csv, Html, Jobs, Scheduler, Source, conduct, new_study

_VARY = "A key of --set and the values to try, such as Pikes.weapon=pike,halberd. Several make a grid."


def command(
    source: Source,
    vary: Annotated[list[str] | None, typer.Option(metavar="KEY=A,B,...", help=_VARY)] = None,
    battles: Annotated[int, typer.Option("-n", "--battles", metavar="N", help="How many for each value.")] = 1000,
    players: Players = None,
    seed: Seed = None,
    settings: Settings = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    csv: Csv = None,
    html: Html = None,
    overwrite: Overwrite = False,
    as_json: Json = False,
) -> None:
    """Say what difference a ruling, a squad's key or a number makes."""
    from game.lab import sections
    from game.lab.comparing import compare, read_variation
    from game.lab.exports.outputs import Outputs

    outputs = Outputs(csv, html, overwrite)
    variations = [read_variation(typed) for typed in vary or ()]
    ask = partial(compare, variations=variations, battles=battles, mapped=html is not None)
    conduct(new_study(source, settings, players, seed, jobs, scheduler), ask, sections.comparison, outputs, as_json)
