"""`inchfield map new`: a battlefield, laid from a seed."""

from pathlib import Path
from typing import Annotated

import typer

from game.cli.options import Json, Overwrite, Seed, file_option
from game.cli.terminal import say, say_json
from game.core.seeds import chosen_seed

_COUNTRIES = "farmland, forest, hills, river, village or desert. The seed chooses, if it is left out."

commands = typer.Typer(help="Lay a battlefield, as a Tiled map.", rich_markup_mode=None)


@commands.command()
def new(
    out: Annotated[Path, file_option(metavar="FILE.tmx", help="Where to write the map.")],
    seed: Seed = None,
    country: Annotated[str | None, typer.Option(metavar="KIND", help=_COUNTRIES)] = None,
    table: Annotated[str | None, typer.Option(metavar="WxH", help="Its size in inches; 72x48 if left out.")] = None,
    overwrite: Overwrite = False,
    as_json: Json = False,
) -> None:
    """Lay a battlefield with the zones `west` and `east`."""
    from game.terrain_box.new_map import new_map

    laid = new_map(out, chosen_seed(seed), country, table, overwrite)
    if as_json:
        say_json(laid)
    else:
        width, height = laid["table"]
        say(f'Laid {out}: {laid["country"]}, {width}" by {height}", from seed {laid["seed"]}.')
        say(f"Zones: {', '.join(laid['zones'])}")
