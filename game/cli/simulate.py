"""`inchfield simulate`: many battles of one scenario."""

from typing import Annotated

import typer

from game.cli.options import Json, Overwrite, Players, Seed, Settings
from game.cli.studies import Csv, Html, Jobs, Scheduler, Source, show, studying
from game.cli.terminal import complain


def command(
    source: Source,
    battles: Annotated[int, typer.Option("-n", "--battles", metavar="N", help="How many battles.")] = 1000,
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
    """Fight many battles, and say who wins and at what cost."""
    from game.lab import telling
    from game.lab.exports.outputs import Outputs
    from game.lab.simulating import simulate

    outputs = Outputs(csv, html, overwrite)
    with studying(source, settings, players, seed, jobs, scheduler, outputs.paths) as study:
        findings, batch = simulate(study, battles, mapped=html is not None)
    try:
        outputs.write(findings, [batch], complain)
    finally:
        show(findings, telling.simulation(findings), as_json)
