"""`inchfield draw`: a picture of a scenario or a map."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.options import Json, Settings
from game.cli.terminal import complain, say, say_json
from game.core.faults import BadInput, Fault
from game.core.limits import MAX_PICTURE_PIXELS

if TYPE_CHECKING:
    from PIL.Image import Image

    from game.core.scenario import Scenario
    from game.core.terrain import Terrain

USUAL_WIDTH = 1600


def command(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A scenario, by name or path, or a map.")],
    out: Annotated[Path, typer.Option(metavar="PNG", help="Where to write the picture.")],
    native: Annotated[bool, typer.Option("--native", help="The map alone, at its own pixel size.")] = False,
    terrain: Annotated[bool, typer.Option("--terrain", help="Chart a scenario's terrain, as for a map.")] = False,
    width: Annotated[
        int | None, typer.Option(min=200, max=MAX_PICTURE_PIXELS, metavar="PIXELS", help=f"{USUAL_WIDTH} if left out.")
    ] = None,
    settings: Settings = None,
    as_json: Json = False,
) -> None:
    """Draw a scenario with its armies, or a map with its terrain."""
    from game.files.kinds import identify
    from game.files.output import whole_file

    if native and (width or terrain):
        raise BadInput("--native draws the map alone, at its own size. Leave out --width and --terrain.")
    if out.suffix.lower() != ".png":
        raise BadInput(Fault("the picture is a PNG. Give --out a name that ends in .png.", file=str(out)))
    kind, path = identify(file)
    if kind not in ("scenario", "map"):
        raise BadInput(Fault("only a scenario or a map can be drawn. Name one of those.", file=file))
    if settings and kind == "map":
        raise BadInput(f"--set changes a scenario, and {file} is a map. Leave it out.")
    try:
        if kind == "map":
            picture = _draw_map(path, out, native, width)
        else:
            picture = _draw_scenario(path, out, native, terrain, width, settings or [])
        with whole_file(out) as png:
            picture.save(png, "PNG", compress_level=3)
    except MemoryError:
        raise BadInput(Fault("there is too little memory to draw this. Try a smaller --width.", file=file)) from None
    if as_json:
        say_json({"out": str(out), "pixels": list(picture.size)})
    else:
        say(f"Drew {out}, {picture.width:,} by {picture.height:,} pixels.")


def _draw_map(path: Path, out: Path, native: bool, width: int | None) -> "Image":
    from game.files.tiled.parsing import read_map
    from game.files.tiled.survey import survey
    from game.pages.images import as_image
    from game.paint.ground.chart import chart
    from game.paint.ground.map_art import native_picture
    from game.paint.ground.picture import map_picture

    tiled = read_map(path)
    _spare(tiled.sources, out)
    if native:
        return native_picture(tiled)
    terrain = survey(tiled, warn=complain)
    return as_image(chart(map_picture(tiled), terrain, _bounded(width, terrain)))


def _draw_scenario(
    path: Path, out: Path, native: bool, charted: bool, width: int | None, settings: list[str]
) -> "Image":
    from game.core.shipped import MAPS
    from game.files.scenario import load_scenario
    from game.pages.images import as_image
    from game.paint.ground.chart import chart
    from game.paint.ground.picture import table_picture
    from game.paint.scene import snapshot
    from game.rules import RULESETS

    scenario = load_scenario(path, RULESETS, settings, complain)
    if native and scenario.map:
        return _draw_map(MAPS / scenario.map, out, native, width)
    if native:
        raise BadInput(Fault("this is fought on open grass, and has no map. Leave out --native.", file=str(path)))
    _check_art(scenario, out)
    width = _bounded(width, scenario.terrain)
    if charted:
        return as_image(chart(table_picture(scenario), scenario.terrain, width))
    return as_image(snapshot(scenario, RULESETS[scenario.ruleset].begin(scenario, 0).view(), width))


def _check_art(scenario: "Scenario", out: Path) -> None:
    """The window draws plain terrain in place of a damaged image. Here the user would rather be told."""
    from game.core.shipped import MAPS
    from game.files.tiled.images import verify
    from game.files.tiled.parsing import read_map

    if scenario.map:
        tiled = read_map(MAPS / scenario.map)
        _spare(tiled.sources, out)
        verify(tiled)


def _spare(sources: tuple[Path, ...], out: Path) -> None:
    from game.files.disk import is_file

    if is_file(out) and any(out.samefile(source) for source in sources):
        raise BadInput(Fault("this is one of the map's own images. Give --out another name.", file=str(out)))


def _bounded(width: int | None, terrain: "Terrain") -> int:
    """The width, cut down if a tall table would otherwise give too tall a picture."""
    tallest = MAX_PICTURE_PIXELS if width else 2 * USUAL_WIDTH
    return max(min(width or USUAL_WIDTH, int(tallest * terrain.width / terrain.height)), 1)
