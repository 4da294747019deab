"""`inchfield army`: muster an army to a budget, and show or print one."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.options import Json, Overwrite, Seed, file_option
from game.cli.terminal import complain, say, say_json, say_table

if TYPE_CHECKING:
    from game.armies.filing import Filed

commands = typer.Typer(help="Muster an army to a budget, and show or print one.", rich_markup_mode=None)

Page = Annotated[Path | None, file_option("--html", help="Also write it as a page to print.")]


@commands.command()
def new(
    points: Annotated[int, typer.Option(metavar="N", help="The budget.")],
    out: Annotated[Path, file_option("--out", help="The roster to write, as CSV.")],
    seed: Seed = None,
    theme: Annotated[str | None, typer.Option(metavar="NAME", help="Its mix of troops. Drawn if left out.")] = None,
    ruleset: Annotated[str | None, typer.Option(metavar="NAME", help="skirmish if left out.")] = None,
    house_rules: Annotated[
        Path | None, file_option("--house-rules", help="A file of house rules, or historical.")
    ] = None,
    html: Page = None,
    overwrite: Overwrite = False,
    as_json: Json = False,
) -> None:
    """Muster an army to a budget, as a roster."""
    from game.armies.filing import Muster, file_new_army
    from game.core.seeds import chosen_seed
    from game.rules import RULESETS

    asked = Muster(points, chosen_seed(seed), theme, ruleset, house_rules)
    filed = file_new_army(asked, RULESETS, out, html, overwrite, complain)
    _tell(filed, as_json)
    if not as_json:
        say(f"Mustered from seed {asked.seed}, and written to {out}")


@commands.command()
def show(
    file: Annotated[str, typer.Argument(metavar="ARMY", help="A roster, or the name of a kept army.")],
    ruleset: Annotated[str | None, typer.Option(metavar="NAME", help="For a roster that names none.")] = None,
    html: Page = None,
    overwrite: Overwrite = False,
    as_json: Json = False,
) -> None:
    """List an army's squads and their points, or print it as a page."""
    from game.armies.filing import show_army
    from game.rules import RULESETS

    _tell(show_army(file, RULESETS, ruleset, html, overwrite, complain), as_json)


def _tell(filed: "Filed", as_json: bool) -> None:
    from game.armies.army import profile

    data = filed.data()
    if as_json:
        say_json(data)
        return
    say(f"{data['name']}: a {data['ruleset']} army")
    summaries = [profile(row, filed.armoury).summary for row in filed.army.squads]
    rows = [(s["name"], s["count"], s["points"], summary) for s, summary in zip(data["squads"], summaries, strict=True)]
    say_table([("squad", "count", "points", ""), *rows, ("in all", data["figures"], data["points"], "")])
