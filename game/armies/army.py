"""An army: squads that belong to no scenario, under a name and a coat of arms."""

import itertools
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from game.core.faults import BadInput
from game.core.keys import Value, plain
from game.core.ruleset import Profile
from game.files.figures import join_names, split_names
from game.files.squads import Armoury

MOST_POINTS = 100_000

Row = Mapping[str, Value]
"""A squad as a roster spells it. It has every key that its `type` sets, so it does not change when the type does."""


@dataclass(frozen=True)
class Army:
    name: str
    ruleset: str
    squads: tuple[Row, ...] = ()
    colour: str = ""
    emblem: str = ""
    budget: int = 0
    """The points that it was built to; 0 if there is no telling."""
    house_rules: str = ""
    """A shipped set's name, or a file's path."""

    @property
    def figures(self) -> int:
        return sum(int(row.get("count", 1)) for row in self.squads)

    def points(self, armoury: Armoury) -> float:
        return math.fsum(cost(row, armoury) for row in self.squads)

    def with_squad(self, nth: int, row: Row | None) -> "Army":
        """With that row in a squad's place, or after the last. None takes the squad away."""
        return replace(self, squads=(*self.squads[:nth], *([row] if row else []), *self.squads[nth + 1 :]))

    def led_by(self, nth: int) -> "Army":
        rows = ({key: value for key, value in row.items() if key != "leader"} for row in self.squads)
        return replace(self, squads=tuple(row | {"leader": True} if n == nth else row for n, row in enumerate(rows)))


def recruit(type_: str, armoury: Armoury, taken: Iterable[Row] = ()) -> dict[str, Value]:
    """A squad of a type at its usual size, named unlike those `taken`."""
    troop, names = armoury.troops.types[type_], {plain(str(row["name"])) for row in taken}
    offers = itertools.chain([troop.name], (f"{troop.name} {n}" for n in itertools.count(2)))
    return {"name": next(name for name in offers if plain(name) not in names), "type": type_, "count": 1, **troop.keys}


def profile(row: Row, armoury: Armoury) -> Profile:
    """One of its fighters. Raises BadInput if the rules allow none."""
    try:
        keys = {key.name: key.read(row[key.name]) for key in armoury.keys if key.name in row}
    except ValueError as error:
        raise BadInput(str(error)) from None
    return armoury.muster(keys)


def cost(row: Row, armoury: Armoury) -> float:
    """Infinite for a squad that the rules do not allow."""
    try:
        return int(row.get("count", 1)) * profile(row, armoury).points
    except BadInput:
        return math.inf


def size(row: Row, armoury: Armoury) -> int:
    """Its count, or whatever these rules measure a squad by."""
    name = armoury.troops.size_key
    return int(row.get(name) or next((key.default for key in armoury.keys if key.name == name), 1))


def resized(row: Row, armoury: Armoury, to: int) -> Row:
    """The names and wounds of figures that it no longer has go with them."""
    changed = {**row, armoury.troops.size_key: to}
    for key in (key for key in ("names", "wounds") if ";" in str(row.get(key))):
        each = split_names(str(row[key]))[: int(changed.get("count", 1))]
        # A lone number of wounds would be every figure's, if the squad grew again.
        changed[key] = join_names(each) + "; 0" * (key == "wounds" and len(each) == 1)
    return changed


def has_leaders(armoury: Armoury) -> bool:
    """Whether a squad's first figure can be made a leader."""
    return any(key.name == "leader" and key.default is False for key in armoury.keys)
