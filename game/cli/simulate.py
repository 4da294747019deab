"""`inchfield simulate`: many battles of one scenario."""

from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.options import Json, Overwrite, Players, Seed, Settings
from game.cli.studies import Csv, Html, Jobs, Scheduler, Source, conduct, new_study

if TYPE_CHECKING:
    from game.lab.batch import Batch
    from game.lab.findings import Simulation
    from game.lab.study import Study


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
    from game.lab import sections
    from game.lab.exports.outputs import Outputs
    from game.lab.simulating import simulate

    def ask(study: "Study") -> "tuple[Simulation, list[Batch]]":
        findings, batch = simulate(study, battles, mapped=html is not None)
        return findings, [batch]

    outputs = Outputs(csv, html, overwrite)
    conduct(new_study(source, settings, players, seed, jobs, scheduler), ask, sections.simulation, outputs, as_json)
