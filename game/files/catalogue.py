"""Finding scenarios, rulesets and shipped files by name. It reads no map and no rules, so that it is quick."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from game.core.checking.limits import MAX_FIGURES
from game.core.faults import BadInput, Warn
from game.core.folders import home, user_path
from game.core.keys import Key, nearest, plain, recognise, suggest
from game.core.shipped import SCENARIOS
from game.files.documents import read_document
from game.files.forms import Report, peek, silent, typed_members, typed_value
from game.files.rosters.sheets import read_sheet
from game.files.storage.disk import is_file, locate, refusal
from game.files.troops import shipped_troops

if TYPE_CHECKING:
    from game.core.ruleset import Registry, Ruleset

DEFAULT_RULESET = "skirmish"

_SHIPPED = "shipped:"
_COUNT = Key("count", 1, span=(1, MAX_FIGURES))


@dataclass(frozen=True)
class Listing:
    """A scenario at a glance. Only loading it shows whether it is sound."""

    name: str
    path: Path
    title: str
    ruleset: str
    figures: int
    briefing: str
    shipped: bool
    lesson: bool = False


def own_folder() -> Path:
    """Where the user's scenarios are kept. It may not exist yet."""
    return home() / "scenarios"


def catalogue() -> list[Listing]:
    """The shipped scenarios, lessons first; then the user's own.

    One that cannot be parsed is listed with no ruleset, and with its fault as its briefing.
    """
    shipped = [entry for path in _files(SCENARIOS) if (entry := _entry(path, shipped=True))]
    shipped.sort(key=lambda entry: (not entry.lesson, entry.ruleset != DEFAULT_RULESET, entry.ruleset, entry.figures))
    return shipped + [entry for path in _files(own_folder()) if (entry := _entry(path, shipped=False))]


def glance(path: Path) -> Listing | None:
    """Any file as one of the user's entries; None if it is not meant as a scenario."""
    return _entry(path, shipped=False)


def find_scenario(name_or_path: str | Path, warn: Warn = silent) -> Path:
    """The file at that path; or else the user's scenario of that name; or else the shipped one. Raises BadInput.

    The user's comes first, so that no release can hide it by shipping one of its name.
    """
    typed, path = os.fspath(name_or_path), user_path(name_or_path)
    if is_file(path):
        return path
    shipped = shipped_in(SCENARIOS)
    if typed.startswith(_SHIPPED):
        if name := recognise(typed.removeprefix(_SHIPPED), shipped):
            return shipped[name]
        raise refusal(path, f"no shipped scenario has that name. {suggest(typed.removeprefix(_SHIPPED), shipped)}")
    stem = typed.removesuffix(".toml")
    name, own = recognise(stem, shipped), _own_scenarios(typed)
    if len(own) > 1:
        raise refusal(path, f"this could mean {' or '.join(map(str, own))}. Give the path of one.")
    if own and name and not own[0].samefile(shipped[name]):
        warn(f'{typed}: this is your own {own[0]}. For the shipped scenario of that name, write "{_SHIPPED}{name}".')
    if own:
        return own[0]
    # A name that ends in .toml means a file, perhaps in a folder that the user has since left.
    if name and stem == typed:
        return shipped[name]
    if is_file(Path(f"{path}.toml")):
        return Path(f"{path}.toml")
    names = {entry.title: entry.name for entry in catalogue()}
    names |= {name: name for name in names.values()}
    close = nearest(stem, names)
    mend = f'Did you mean "{names[close]}"?' if close else "Give a file's path, or a name that `inchfield list` shows."
    raise refusal(path, f"there is no such scenario or file. {mend}")


def shipped_in(folder: Path) -> dict[str, Path]:
    """A shipped folder's TOML files, by name."""
    return {path.stem: path for path in _files(folder)}


def own_or_shipped(path: Path, folder: Path) -> Path:
    """The user's file, with or without its .toml; or else that folder's of the same name; or else the path itself."""
    own = next(filter(is_file, (path, Path(f"{path}.toml"))), None)
    shipped = shipped_in(folder)
    return own or shipped.get(recognise(str(path), shipped) or "", path)


def ruleset_named(typed: str, registry: "Registry") -> "Ruleset":
    """Raises BadInput."""
    if name := recognise(typed, registry):
        return registry[name]
    raise BadInput(f'There is no ruleset "{typed}". {suggest(typed, registry)}')


def is_scenario(data: Mapping[str, Any]) -> bool:
    """Whether a TOML file is meant as a scenario, rather than as house rules."""
    return any(plain(key) in ("side", "sides", "map", "table", "title") for key in data) and not is_definition(data)


def is_definition(data: Mapping[str, Any]) -> bool:
    """Whether it is meant to define a campaign."""
    return any(plain(key) in ("campaign", "warband") for key in data)


def _own_scenarios(typed: str) -> list[Path]:
    """Those of that name in the working folder and the user's. One that is spelt just so outranks its neighbours."""
    stem = typed.removesuffix(".toml")
    found: dict[Path, Path] = {}
    for folder in (Path(), own_folder()):
        alike = [path for path in _files(folder) if plain(path.stem) == plain(stem) and glance(path)]
        for path in [path for path in alike if path.stem == stem] or alike:
            found.setdefault(path.resolve(), path)
    return list(found.values())


def _files(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if path.suffix.lower() == ".toml" and path.name[0] != ".")
    except OSError:
        return []


def _entry(path: Path, shipped: bool) -> Listing | None:
    try:
        data = read_document(path).data
    except BadInput as error:
        return Listing(path.stem, path, path.stem, "", 0, str(error), shipped)
    if not is_scenario(data):
        return None
    briefing = typed_value(data, "briefing")
    ruleset = "-".join(peek(data, "ruleset").lower().replace("_", " ").split()) or DEFAULT_RULESET
    return Listing(
        name=path.stem,
        path=path,
        title=peek(data, "title") or path.stem,
        ruleset=ruleset,
        figures=sum(_figures(side, path.parent, ruleset) for side in typed_members(data, "side")),
        briefing=briefing.strip() if isinstance(briefing, str) else "",
        shipped=shipped,
        lesson=typed_value(data, "lesson") is True,
    )


def _figures(side: Mapping[str, Any], folder: Path, ruleset: str) -> int:
    squads = typed_members(side, "squad")
    if (written := peek(side, "roster")) and (path := locate(folder, written)):
        try:
            squads += [row.cells for row in read_sheet(path, Report()).rows]
        except BadInput:
            return 0
    return sum(_count(squad, ruleset) for squad in squads)


def _count(squad: Mapping[str, Any], ruleset: str) -> int:
    if not typed_value(squad, "count") and (typed := peek(squad, "type")):
        troops = shipped_troops(ruleset)
        squad = troops.types[name].keys if (name := troops.type_named(typed)) else squad
    try:
        return int(_COUNT.read(typed_value(squad, "count")))
    except ValueError:
        return 1
