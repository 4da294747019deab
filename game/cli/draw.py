"""`inchfield draw`: a picture of a scenario or a map."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.options import Json, Overwrite, Settings, file_option
from game.cli.terminal import complain, say, say_json
from game.core.checking.limits import MAX_PICTURE_PIXELS
from game.core.faults import BadInput, Fault

if TYPE_CHECKING:
    from PIL.Image import Image

    from game.core.scenario import Scenario
    from game.core.terrain import Terrain

USUAL_WIDTH = 1600

_Vet = Callable[[Iterable[Path]], None]
"""Given the files that were read, it refuses a picture that may not be written."""


def command(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A scenario, by name or path, or a map.")],
    out: Annotated[Path, file_option(metavar="PNG", help="Where to write the picture.")],
    native: Annotated[bool, typer.Option("--native", help="The map alone, at its own pixel size.")] = False,
    terrain: Annotated[bool, typer.Option("--terrain", help="Chart a scenario's terrain, as for a map.")] = False,
    width: Annotated[
        int | None, typer.Option(min=200, max=MAX_PICTURE_PIXELS, metavar="PIXELS", help=f"{USUAL_WIDTH} if left out.")
    ] = None,
    settings: Settings = None,
    overwrite: Overwrite = False,
    as_json: Json = False,
) -> None:
    """Draw a scenario with its armies, or a map with its terrain."""
    from game.files.kinds import identify
    from game.files.storage.exports import vet_exports, write_export

    if native and (width or terrain):
        raise BadInput("--native draws the map alone, at its own size. Leave out --width and --terrain.")
    if out.suffix.lower() != ".png":
        raise BadInput(Fault("the picture is a PNG. Give --out a name that ends in .png.", file=str(out)))
    kind, path = identify(file, complain)
    if kind not in ("scenario", "map"):
        raise BadInput(Fault("only a scenario or a map can be drawn. Name one of those.", file=file))
    if settings and kind == "map":
        raise BadInput(f"--set changes a scenario, and {file} is a map. Leave it out.")
    vet = partial(vet_exports, [out], overwrite)
    try:
        if kind == "map":
            picture = _draw_map(path, vet, native, width)
        else:
            picture = _draw_scenario(path, vet, native, terrain, width, settings or [])
        write_export(out, overwrite, partial(_save, picture))
    except MemoryError:
        raise BadInput(Fault("there is too little memory to draw this. Try a smaller --width.", file=file)) from None
    if as_json:
        say_json({"out": str(out), "pixels": list(picture.size)})
    else:
        say(f"Drew {out}, {picture.width:,} by {picture.height:,} pixels.")


def _draw_map(path: Path, vet: _Vet, native: bool, width: int | None) -> "Image":
    from game.files.tiled.parsing import read_map
    from game.files.tiled.survey import survey
    from game.pages.images import as_image
    from game.paint.ground.chart import chart
    from game.paint.ground.map_art import native_picture
    from game.paint.ground.picture import map_picture

    tiled = read_map(path)
    vet(tiled.sources)
    if native:
        return native_picture(tiled)
    terrain = survey(tiled, warn=complain)
    return as_image(chart(map_picture(tiled), terrain, _bounded(width, terrain)))


def _draw_scenario(
    path: Path, vet: _Vet, native: bool, charted: bool, width: int | None, settings: list[str]
) -> "Image":
    from game.core.shipped import MAPS
    from game.files.scenario import ScenarioFile
    from game.files.tiled.model import is_picture
    from game.pages.images import as_image
    from game.paint.ground.chart import chart
    from game.paint.ground.picture import table_picture
    from game.paint.scene import snapshot
    from game.rules import RULESETS

    file = ScenarioFile.read(path)
    scenario = file.load(RULESETS, settings, complain)
    vet(file.snapshot.paths)
    if native and is_picture(Path(scenario.map)):
        raise BadInput(Fault("this is fought on a picture, and has no map. Leave out --native.", file=str(path)))
    if native and scenario.map:
        return _draw_map(MAPS / scenario.map, vet, native, width)
    if native:
        raise BadInput(Fault("this is fought on open grass, and has no map. Leave out --native.", file=str(path)))
    _check_art(scenario)
    width = _bounded(width, scenario.terrain)
    if charted:
        return as_image(chart(table_picture(scenario), scenario.terrain, width))
    return as_image(snapshot(scenario, RULESETS[scenario.ruleset].begin(scenario, 0).view(), width))


def _check_art(scenario: "Scenario") -> None:
    """The window draws plain terrain in place of a damaged image. Here the user would rather be told."""
    from game.core.shipped import MAPS
    from game.files.tiled.images import upright, verify
    from game.files.tiled.model import is_picture
    from game.files.tiled.parsing import read_map

    if is_picture(Path(scenario.map)):
        upright(Path(scenario.map))
    elif scenario.map:
        verify(read_map(MAPS / scenario.map))


def _save(picture: "Image", path: Path) -> None:
    from game.files.storage.output import whole_file

    with whole_file(path) as png:
        picture.save(png, "PNG", compress_level=3)


def _bounded(width: int | None, terrain: "Terrain") -> int:
    """The width, cut down if a tall table would otherwise give too tall a picture."""
    tallest = MAX_PICTURE_PIXELS if width else 2 * USUAL_WIDTH
    return max(min(width or USUAL_WIDTH, int(tallest * terrain.width / terrain.height)), 1)
