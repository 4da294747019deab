"""Campaigns: to begin, to have played, to show, and to simulate."""

import os

from game.api.arguments import Data, File, checked_seed, optional_path, path, text, warn
from game.api.studies import Interrupted, Progress, checked_address, checked_progress
from game.campaign import filing
from game.campaign.course.founding import Charter
from game.campaign.definition.reading import load_definition
from game.campaign.exports.standing import standing
from game.campaign.simulating import Simulation
from game.files.forms import silent
from game.rules import RULESETS


def new_campaign(
    definition: File,
    out: File,
    *,
    seed: int | None = None,
    name: str = "",
    leader: str = "",
    colour: str = "blue",
    emblem: str = "lion",
    foe: str = "captain",
    overwrite: bool = False,
) -> Data:
    """Begin one, and say how it stands, as `inchfield campaign new --json` does."""
    typed = zip(Charter._fields, (name, leader, colour, emblem, foe), Charter(), strict=True)
    charter = Charter(*(text(f"`{field}`", value, usual or "Crows") for field, value, usual in typed))
    source = os.fspath(path(definition))
    return standing(
        filing.new_campaign(source, path(out), RULESETS, checked_seed(seed), charter, overwrite, warn).world
    )


def advance_campaign(campaign: File, turns: int | None = None) -> Data:
    """The computer takes the player's part for so many turns, or to the end. Returns how it then stands."""
    return standing(filing.advance(path(campaign), RULESETS, turns, warn, silent, lambda annal: None).world)


def show_campaign(campaign: File, *, html: File | None = None, overwrite: bool = False) -> Data:
    """How it stands, as `inchfield campaign show --json` gives it. `html` names a chronicle to write."""
    return standing(filing.show(path(campaign), RULESETS, optional_path(html), overwrite, warn).world)


def simulate_campaigns(
    definition: File,
    campaigns: int = 20,
    *,
    seed: int | None = None,
    player: str = "steward",
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Data:
    """Many whole campaigns, as `inchfield campaign simulate --json` gives them."""
    read, player = load_definition(os.fspath(path(definition)), RULESETS, warn), text("`player`", player, "reckless")
    simulation = Simulation(RULESETS, read, checked_seed(seed), player, jobs, checked_address(scheduler))
    findings = simulation.run(campaigns, checked_progress(progress))
    if findings["interrupted"]:
        raise Interrupted(findings)
    return findings
