"""The work of `inchfield army`, for the command and its twin in the API."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from game.armies.army import Army, cost, profile
from game.armies.keeping import armoury_for, kept_armies, read_army, write_army
from game.armies.mustering import muster_army
from game.core.faults import Warn
from game.core.folders import user_path
from game.core.keys import nearest, recognise
from game.core.ruleset import Registry
from game.core.shipped import HOUSE_RULES
from game.files.catalogue import own_or_shipped
from game.files.documents import Document, read_document
from game.files.house_rules import ruleset_for
from game.files.squads import Armoury
from game.files.storage.disk import is_file, refusal
from game.files.storage.exports import vet_exports, write_export


@dataclass(frozen=True)
class Muster:
    """What is asked for."""

    points: int
    seed: int
    theme: str | None = None
    ruleset: str | None = None
    house_rules: Path | None = None


@dataclass(frozen=True)
class Filed:
    army: Army
    armoury: Armoury
    seed: int | None = None

    def data(self) -> dict[str, Any]:
        """The shape of `--json`."""
        army, armoury = self.army, self.armoury
        squads = [
            {"name": row["name"], "type": row.get("type"), "count": row["count"], "points": cost(row, armoury)}
            | {"keys": dict(profile(row, armoury).keys)}
            for row in army.squads
        ]
        arms = {"name": army.name, "colour": army.colour or None, "emblem": army.emblem or None}
        sums = {"budget": army.budget or None, "points": army.points(armoury), "figures": army.figures}
        drawn = {} if self.seed is None else {"seed": self.seed}
        return {**arms, "ruleset": army.ruleset, **sums, **drawn, "squads": squads}


def file_new_army(
    asked: Muster, registry: Registry, out: Path | None, page: Path | None, overwrite: bool, warn: Warn
) -> Filed:
    """Raises BadInput, before anything is written."""
    if out and out.suffix.lower() != ".csv":
        raise refusal(out, "an army is written as CSV. Give it a name that ends in .csv.")
    file = asked.house_rules and own_or_shipped(asked.house_rules, HOUSE_RULES)
    ruleset = ruleset_for(read_document(file) if file else Document({}), registry, asked.ruleset)
    house_rules = "" if file is None else file.stem if file.parent == HOUSE_RULES else str(file.absolute())
    armoury = armoury_for(ruleset, house_rules, warn)
    vet_exports([path for path in (out, page) if path], overwrite, [file] if file else [])
    army = replace(muster_army(armoury, asked.points, asked.seed, asked.theme), house_rules=house_rules)
    if out:
        write_export(out, overwrite, partial(write_army, army))
    _print(army, armoury, page, overwrite)
    return Filed(army, armoury, asked.seed)


def show_army(
    typed: str, registry: Registry, ruleset: str | None, page: Path | None, overwrite: bool, warn: Warn
) -> Filed:
    """A roster by its path, or a kept army by its name. Raises BadInput."""
    path = user_path(typed)
    if not is_file(path) and path.name == typed:
        kept = kept_armies(registry)[::-1]
        names = {each.army.name: each.path for each in kept if each.army} | {each.path.stem: each.path for each in kept}
        if (name := recognise(typed, names)) is None:
            mend = f'Did you mean "{close}"?' if (close := nearest(typed, names)) else "Check its name and folder."
            raise refusal(path, f"there is no such file or kept army. {mend}")
        path = names[name]
    army, armoury = read_army(path, registry, ruleset, warn)
    vet_exports([page] if page else [], overwrite, [path, Path(army.house_rules)])
    _print(army, armoury, page, overwrite)
    return Filed(army, armoury)


def _print(army: Army, armoury: Armoury, page: Path | None, overwrite: bool) -> None:
    if page:
        # Painting needs pygame, which a roster can do without.
        from game.armies.page import write_army_page

        write_export(page, overwrite, partial(write_army_page, army, armoury))
