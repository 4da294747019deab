"""`inchfield campaign`: begin one, have the computer play it, show it, or simulate many."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from game.cli.options import Json, Overwrite, Seed, file_option
from game.cli.studies import Jobs, Scheduler, progress_bar
from game.cli.terminal import complain, say, say_json, say_table
from game.core.folders import user_path
from game.core.seeds import chosen_seed

if TYPE_CHECKING:
    from game.campaign.campaign import Campaign
    from game.campaign.state import Annal

commands = typer.Typer(
    help="Begin a campaign, play it with no window, show it, or simulate many.", rich_markup_mode=None
)

Source = Annotated[str, typer.Argument(metavar="NAME|FILE", help="marches, or a definition of your own.")]
Saved = Annotated[str, typer.Argument(metavar="FILE.campaign", help="A saved campaign.")]


@commands.command()
def new(
    source: Source,
    out: Annotated[Path, file_option("--out", help="Where to save it.", metavar="FILE.campaign")],
    seed: Seed = None,
    name: Annotated[str, typer.Option(metavar="TEXT", help="The warband's. Drawn if left out.")] = "",
    leader: Annotated[str, typer.Option(metavar="TEXT", help="Its leader's name. Drawn if left out.")] = "",
    colour: Annotated[str, typer.Option(metavar="NAME", help="Of its shields.")] = "blue",
    emblem: Annotated[str, typer.Option(metavar="NAME", help="The device on them.")] = "lion",
    foe: Annotated[
        str, typer.Option(metavar="PLAYER", help="Who commands the rivals: recruit, captain, general or human.")
    ] = "captain",
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace a file of that name.")] = False,
    as_json: Json = False,
) -> None:
    """Raise a warband in a land that is drawn from the seed."""
    from game.campaign.course.founding import Charter
    from game.campaign.filing import new_campaign
    from game.rules import RULESETS

    charter = Charter(name, leader, colour, emblem, foe)
    say_standing(new_campaign(source, out, RULESETS, chosen_seed(seed), charter, overwrite, complain), as_json)


@commands.command()
def advance(
    file: Saved,
    turns: Annotated[int | None, typer.Option(metavar="N", help="How many. To the end, if left out.")] = None,
    as_json: Json = False,
) -> None:
    """Have the computer take the player's part."""
    from game.campaign import filing
    from game.rules import RULESETS

    def tell(annal: "Annal") -> None:
        if not as_json:
            say(f"Turn {annal.turn}: {annal.text}")

    campaign = filing.advance(user_path(file), RULESETS, turns, complain, complain, tell)
    if not as_json:
        say()
    say_standing(campaign, as_json)


@commands.command()
def show(
    file: Saved,
    html: Annotated[Path | None, file_option("--html", help="Also write its chronicle, as one page.")] = None,
    overwrite: Overwrite = False,
    as_json: Json = False,
) -> None:
    """Say how a campaign stands, or write its chronicle."""
    from game.campaign import filing
    from game.rules import RULESETS

    say_standing(filing.show(user_path(file), RULESETS, html, overwrite, complain), as_json)


@commands.command()
def simulate(
    source: Source,
    campaigns: Annotated[int, typer.Option("-n", "--campaigns", metavar="N", help="How many campaigns.")] = 20,
    seed: Seed = None,
    player: Annotated[
        str, typer.Option(metavar="NAME", help="steward; or reckless, who never rests, withdraws or buys.")
    ] = "steward",
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Play many whole campaigns, and say how they go."""
    from game.campaign.definition.reading import load_definition
    from game.campaign.simulating import Simulation
    from game.rules import RULESETS

    definition = load_definition(source, RULESETS, complain)
    with progress_bar("campaigns") as progress:
        found = Simulation(RULESETS, definition, chosen_seed(seed), player, jobs, scheduler, complain).run(
            campaigns, progress
        )
    if found["interrupted"]:
        complain(f"Stopped. The {found['campaigns']:,} campaigns that were finished are kept.")
    if as_json:
        say_json(found)
    else:
        _say_findings(found)


def say_standing(campaign: "Campaign", as_json: bool) -> None:
    from game.campaign.exports.standing import standing

    data = standing(campaign.world)
    if as_json:
        say_json(data)
        return
    when = f"{data['outcome']} in turn {data['turn']}" if data["outcome"] else f"turn {data['turn']}"
    say(f"The {data['name']} in {data['title']}: {when} (seed {data['seed']})")
    say(f"Silver {data['silver']:,}. Battles won: {data['results'].count('won')} of {len(data['results'])}.")
    for waiting in filter(None, (data["question"], data["under_way"] and f"In the field: {data['under_way']}")):
        say(waiting)
    tables: dict[str, list[tuple[Any, ...]]] = {
        "Warband": [
            ("name", "status", "skill", "battles", "kills"),
            *((f["name"], f["status"], f["skill"], f["battles"], f["kills"]) for f in data["warband"]),
        ],
        "Rivals": [
            (r["name"], r["chief"], "beaten" if r["beaten"] else f"{r['figures']} strong") for r in data["rivals"]
        ],
        "Holdings": [(each["name"], each["country"], each["owner"]) for each in data["holdings"]],
        "Jobs": [(job["title"], f"pays {job['pay']}", job["enemy"], job["stakes"]) for job in data["jobs"]],
    }
    for heading, rows in tables.items():
        if rows:
            say(f"\n{heading}")
            say_table(rows)


def _say_findings(found: dict[str, Any]) -> None:
    low, high = found["interval"]
    say(
        f"{found['title']}: {found['campaigns']:,} campaigns by the {found['player']} player, from seed {found['seed']}"
    )
    say(f"Won {found['won']:,} ({low:.0%} to {high:.0%}), lost {found['lost']:,}, stalled {found['stalled']:,}\n")
    say_table(
        [("", "median", "least", "most"), *((name, *found[name].values()) for name in ("battles", "turns", "dead"))]
    )
    bands = {f"{band['from']:.0%} to {band['to']:.0%}": band for band in found["chances"]}
    for heading, tallies in (("chance shown", bands), ("job", found["jobs"])):
        rows = [
            (name, t["battles"], f"{t['shown']:.0%}", f"{t['won'] / t['battles']:.0%}", t["withdrew"])
            for name, t in tallies.items()
        ]
        say()
        say_table([(heading, "battles", "shown", "won", "withdrew"), *rows], words=1)
    say(f"\nDigest {found['digest']}")
