"""A scenario's table: a map or open grass, and any zones of its own."""

from collections.abc import Mapping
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
from game.files.tiled.model import KINDS


@dataclass(frozen=True)
class Battlefield:
    terrain: Terrain | None = None
    """None if it is at fault."""
    map: str = ""
    map_kinds: Mapping[str, str] = field(default_factory=dict)
    layers: tuple[str, ...] = ()
    """The names of the map's layers."""


def read_battlefield(top: Form, folder: Path, settings: Settings, sources: Sources) -> Battlefield:
    layers, zones = top.table("terrain", None), top.table("zones", None)
    for form in (layers, zones):
        for setting, name in settings.under(form.label):
            form.override(recognise(name, form.values) or name, setting.value, setting.typed)
    given = [key for key in ("map", "table") if top.has(key)]
    given = [key for key in given if top.overridden(key)] or given
    found = Battlefield()
    if given == ["table"]:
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
    return replace(found, terrain=replace(found.terrain, zones=kept | own_zones))


def _open_table(top: Form) -> Terrain | None:
    size = top.numbers("table", "[96, 72]")
    if size is None:
        return None
    if not all(1 <= inches <= MAX_TABLE_INCHES for inches in size):
        top.fault("table", f'a table cannot be {size[0]:g}" by {size[1]:g}". Use 1" to {MAX_TABLE_INCHES:,}" a side.')
        return None
    return Terrain(size[0], size[1])


def _mapped_table(path: Path, layers: Form, sources: Sources) -> Battlefield:
    typed = {name: layers.read(Key(name, "open", choices=tuple(KINDS))) for name in layers.values}
    with layers.report.catching():
        tiled = sources.map(path)
        kinds: dict[str, str] = {}
        for name, kind in typed.items():
            if recognise(name, tiled.layer_names) is None:
                layers.fault(name, f'{path.name} has no layer "{name}". {suggest(name, tiled.layer_names)}')
            elif kind is not None:
                kinds[name] = str(kind)
        picture = path.name if path.resolve().parent == MAPS else str(path.resolve())
        return Battlefield(sources.survey(tiled, kinds, layers.report.warn), picture, kinds, tuple(tiled.layer_names))
    return Battlefield()


def _zones(form: Form, terrain: Terrain | None) -> dict[str, Zone]:
    zones: dict[str, Zone] = {}
    for name in form.values:
        x, y, width, height = form.numbers(name, "[x, y, width, height]") or (0.0, 0.0, 1.0, 1.0)
        right, bottom = x + width, y + height
        if min(width, height) <= 0:
            form.fault(name, f"{name} has no area. Give [x, y, width, height], with a width and a height above 0.")
        elif terrain and not (terrain.holds((x, y)) and terrain.holds((round(right, 9), round(bottom, 9)))):
            size = f'{terrain.width:g}" by {terrain.height:g}"'
            form.fault(name, f"{name} runs off the table, which is {size}. Give [x, y, width, height] within it.")
        zones[one_line(name)] = ((x, y), (right, y), (right, bottom), (x, bottom))
    return zones
