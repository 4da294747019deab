"""How a record names a map of the user's own, without telling whoever is sent it anything of this machine.

It holds only `./NAME`. The full path is remembered in the user's folder, under the map's name and ground.
"""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from game.core.faults import BadInput
from game.core.folders import home
from game.core.scenario import Scenario
from game.core.shipped import MAPS
from game.files.storage.disk import is_elsewhere, is_file
from game.files.storage.output import whole_file

_BESIDE = "./"


def stored_map(scenario: Scenario) -> str:
    """What a record is to hold."""
    path = Path(scenario.map)
    if not path.is_absolute():
        return scenario.map
    with suppress(BadInput), whole_file(_note(path.name, scenario)) as file:
        file.write(os.fsencode(path))
    return _BESIDE + path.name


def found_map(scenario: Scenario, folder: Path) -> str:
    """Where the map of a record in that folder is: where this machine last had it, or else beside the record."""
    if is_elsewhere(MAPS, scenario.map):
        return ""
    name = scenario.map.removeprefix(_BESIDE)
    if name == scenario.map or name != Path(name).name:
        return scenario.map
    places = [folder.absolute() / name]
    with suppress(OSError, ValueError):
        places.insert(0, Path(os.fsdecode(_note(name, scenario).read_bytes())))
    return next((str(path) for path in places if is_file(path)), scenario.map)


def _note(name: str, scenario: Scenario) -> Path:
    ground = scenario.terrain.ground.tobytes()
    return home() / "map-paths" / hashlib.sha256(name.encode("utf-8", "replace") + ground).hexdigest()[:32]
