"""A scenario's table: a map or open grass, and any zones of its own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from game.core.checking.limits import MAX_TABLE_INCHES
from game.core.keys import Key, plain, recognise, suggest
from game.core.shipped import MAPS
from game.core.terrain import Terrain, Zone
from game.files.forms import Form, one_line
from game.files.named_files import named_file
from game.files.settings import Settings
from game.files.storage.sources import Sources
from game.files.tiled.cells import area
from game.files.tiled.model import KINDS, is_picture

MOST_CORNERS = 200


@dataclass(frozen=True)
class Battlefield:
    terrain: Terrain | None = None
    """None if it is at fault."""
    map: str = ""
    map_kinds: Mapping[str, str] = field(default_factory=dict)
    layers: tuple[str, ...] = ()
    """The names of the map's layers, and of its tilesets' terrains."""
    hidden: tuple[str, ...] = ()


def read_battlefield(top: Form, folder: Path, settings: Settings, sources: Sources) -> Battlefield:
    layers, zones = top.table("terrain", None), top.table("zones", None)
    for form in (layers, zones):
        for setting, name in settings.under(form.label):
            form.override(recognise(name, form.values) or name, setting.value, setting.typed)
    given = [key for key in ("map", "table") if top.has(key)]
    picture = top.has("map") and is_picture(Path(top.text("map")))
    if not picture:
        given = [key for key in given if top.overridden(key)] or given
    found = Battlefield()
    if picture:
        found = _pictured_table(top, folder, sources)
        if layers.values and not top.overridden("map"):
            top.fault("terrain", "[terrain] names a map's layers, and a picture has none. Remove it.")
    elif given == ["table"]:
        found = Battlefield(_open_table(top))
        if layers.values and not top.overridden("table"):
            top.fault("terrain", "[terrain] names a map's layers, and there is no map. Remove it, or name a map.")
    elif given == ["map"]:
        if path := named_file(top, "map", folder, sources, MAPS, ".tmx"):
            found = _mapped_table(path, layers, sources)
    else:
        top.fault("table", 'give either a map, as map = "ford.tmx", or open grass, as table = [96, 72].')
    own_zones = _zones(zones, found.terrain)
    if found.terrain is None:
        return found
    replaced = set(map(plain, own_zones))
    kept = {name: zone for name, zone in found.terrain.zones.items() if plain(name) not in replaced}
    return replace(found, terrain=replace(found.terrain, zones=kept | own_zones), hidden=_hidden(top, found.layers))


def _hidden(top: Form, layers: Sequence[str]) -> tuple[str, ...]:
    typed = top.values["hide"] if top.has("hide") else ()
    names = [str(name) for name in (typed if isinstance(typed, list | tuple) else [typed])]
    found = {name: recognise(name, layers) for name in names}
    # Another map may be tried with --set, and need not have them.
    for name in (name for name, layer in found.items() if layer is None and not top.overridden("map")):
        mend = suggest(name, layers) if layers else "Remove it, or name a Tiled map."
        top.fault("hide", f'there is no layer "{name}" to hide. {mend}')
    return tuple(filter(None, found.values()))


def _open_table(top: Form) -> Terrain | None:
    size = top.numbers("table", "[96, 72]")
    if size is None:
        return None
    if not all(1 <= inches <= MAX_TABLE_INCHES for inches in size):
        top.fault("table", f'a table cannot be {size[0]:g}" by {size[1]:g}". Use 1" to {MAX_TABLE_INCHES:,}" a side.')
        return None
    return Terrain(size[0], size[1])


def _pictured_table(top: Form, folder: Path, sources: Sources) -> Battlefield:
    """Open ground, with the picture stretched over it."""
    path = named_file(top, "map", folder, sources)
    if not top.has("table"):
        top.fault("map", "a picture does not say how large the table is. Add its inches, as table = [72, 48].")
    elif (terrain := _open_table(top)) and path:
        with top.report.catching():
            sources.picture(path)
            return Battlefield(terrain, str(path.resolve()))
    return Battlefield()


def _mapped_table(path: Path, layers: Form, sources: Sources) -> Battlefield:
    typed = {name: layers.read(Key(name, "open", choices=tuple(KINDS))) for name in layers.values}
    with layers.report.catching():
        tiled = sources.map(path)
        kinds: dict[str, str] = {}
        names = (*tiled.layer_names, *tiled.terrain_names)
        for name, kind in typed.items():
            if recognise(name, names) is None:
                layers.fault(name, f'{path.name} has no layer "{name}". {suggest(name, names)}')
            elif kind is not None:
                kinds[name] = str(kind)
        picture = path.name if path.resolve().parent == MAPS else str(path.resolve())
        return Battlefield(sources.survey(tiled, kinds, layers.report.warn), picture, kinds, names)
    return Battlefield()


def _zones(form: Form, terrain: Terrain | None) -> dict[str, Zone]:
    zones: dict[str, Zone] = {}
    for name, typed in form.values.items():
        if isinstance(typed, list | tuple) and any(isinstance(corner, list | tuple) for corner in typed):
            zones[one_line(name)] = _outline(form, name, typed, terrain)
            continue
        x, y, width, height = form.numbers(name, "[x, y, width, height]") or (0.0, 0.0, 1.0, 1.0)
        right, bottom = x + width, y + height
        if min(width, height) <= 0:
            form.fault(name, f"{name} has no area. Give [x, y, width, height], with a width and a height above 0.")
        elif terrain and not (terrain.holds((x, y)) and terrain.holds((round(right, 9), round(bottom, 9)))):
            size = f'{terrain.width:g}" by {terrain.height:g}"'
            form.fault(name, f"{name} runs off the table, which is {size}. Give [x, y, width, height] within it.")
        zones[one_line(name)] = ((x, y), (right, y), (right, bottom), (x, bottom))
    return zones


def _outline(form: Form, name: str, typed: Sequence[object], terrain: Terrain | None) -> Zone:
    """A zone that is given by its corners. One that is at fault is still a zone, so that no more faults follow."""
    pairs = [corner for corner in typed[: MOST_CORNERS + 1] if isinstance(corner, list | tuple) and len(corner) == 2]
    corners = tuple((float(x), float(y)) for x, y in pairs if _is_inches(x) and _is_inches(y))
    if len(corners) != len(typed) or not 3 <= len(corners) <= MOST_CORNERS:
        form.fault(name, f"{name} takes 3 to {MOST_CORNERS} corners in inches, as [[10, 10], [20, 10], [15, 18]].")
    elif not area(corners):
        form.fault(name, f"{name} has no area. Give its corners in their order round it.")
    elif terrain and (off := next((corner for corner in corners if not terrain.holds(corner)), None)):
        size = f'{terrain.width:g}" by {terrain.height:g}"'
        form.fault(name, f"{name} has a corner at {off[0]:g}, {off[1]:g}, off the table of {size}. Move it in.")
    else:
        return corners
    return (0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)


def _is_inches(typed: object) -> bool:
    return isinstance(typed, int | float) and not isinstance(typed, bool) and abs(typed) < 1e9
