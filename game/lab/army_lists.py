"""The shipped army lists, and armies drawn from them to a budget of points."""

import random
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from game.core.faults import BadInput
from game.core.keys import Value
from game.core.ruleset import Ruleset
from game.core.shipped import ASSETS

QUICK = ASSETS / "quick"
GUARD = "guard"
"""The role of a squad that the enemy is to slay. A lone leader would fall to the first lucky arrow."""


@dataclass(frozen=True)
class Troop:
    name: str
    role: str
    size: int
    """Its usual size, which sets its share of an army."""
    keys: dict[str, Value]


def has_list(ruleset: str) -> bool:
    return (QUICK / "armies" / f"{ruleset}.toml").is_file()


class ArmyList:
    """The kinds of squad that make sense under one ruleset."""

    def __init__(self, ruleset: Ruleset) -> None:
        if not has_list(ruleset.name):
            raise BadInput(f"The {ruleset.name} rules have no army list, so no battle can be drawn for them.")
        data = tomllib.loads((QUICK / "armies" / f"{ruleset.name}.toml").read_text(encoding="utf-8"))
        self.points: int = data["points"]
        """A middling army's."""
        self.rulings: dict[str, Value] = data["rulings"]
        self.troops = [Troop(row.pop("name"), row.pop("role"), row.pop("size"), row) for row in data["troop"]]
        self._roles: list[str] = data["roles"]
        self._size_key: str = data.get("size_key", "count")
        self._ruleset, self._tables = ruleset, ruleset.tables()
        self._keys = {key.name: key for key in ruleset.squad_keys(self._tables)}

    def pick(self, dice: random.Random, squads: int, guarded: bool) -> list[Troop]:
        """That many different troops of the list's roles, and last a guard if the army is `guarded`."""
        picked: list[Troop] = []
        for role in (*self._roles[:squads], *[GUARD] * guarded):
            picked.append(dice.choice([troop for troop in self.troops if troop.role == role and troop not in picked]))
        return picked

    def raise_army(self, troops: Sequence[Troop], budget: float) -> tuple[list[dict[str, Any]], float]:
        """Squads as a scenario writes them, as large as the budget allows and in proportion; and what they cost."""
        sizes = [1] * len(troops)
        costs = [self._cost(troop, 1) for troop in troops]
        growing = list(range(len(troops)))
        while growing:
            n = min(growing, key=lambda n: sizes[n] / troops[n].size)
            cost = self._cost(troops[n], sizes[n] + 1)
            if costs[n] < cost <= budget - sum(costs) + costs[n]:
                sizes[n], costs[n] = sizes[n] + 1, cost
            else:
                growing.remove(n)
        squads = [{"name": t.name, self._size_key: size, **t.keys} for t, size in zip(troops, sizes, strict=True)]
        return squads, sum(costs)

    def _cost(self, troop: Troop, size: int) -> float:
        """Infinite for a size that the rules do not allow."""
        typed = {**troop.keys, self._size_key: size}
        count = int(typed.pop("count", 1))
        try:
            keys = {name: self._keys[name].read(value) for name, value in typed.items()}
            return count * self._ruleset.muster(keys, self._tables).points
        except ValueError:
            return float("inf")
