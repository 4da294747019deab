"""Quick Battle's armies: a troop type for each role, in squads as large as a budget allows."""

import math
import random
from collections.abc import Sequence
from typing import Any

from game.armies.army import cost
from game.armies.mustering import spend
from game.core.faults import BadInput
from game.core.ruleset import Ruleset
from game.core.shipped import ASSETS
from game.files.squads import Armoury
from game.files.troops import TroopType, shipped_troops

QUICK = ASSETS / "quick"
GUARD = "guard"
"""The role of a squad that the enemy is to slay. A lone leader would fall to the first lucky arrow."""


def has_list(ruleset: str) -> bool:
    return bool(shipped_troops(ruleset).types)


class ArmyList:
    """The kinds of squad that make sense under one ruleset."""

    def __init__(self, ruleset: Ruleset) -> None:
        if not has_list(ruleset.name):
            raise BadInput(f"The {ruleset.name} rules have no army list, so no battle can be drawn for them.")
        listed = shipped_troops(ruleset.name)
        self.points = listed.points
        """A middling army's."""
        self.rulings = dict(listed.rulings)
        self.troops = list(listed.types.values())
        self._roles = listed.roles
        self._armoury = Armoury(ruleset, ruleset.tables(), rulings=listed.rulings)

    def pick(self, dice: random.Random, squads: int, guarded: bool) -> list[TroopType]:
        """That many different troops of the list's roles, and last a guard if the army is `guarded`."""
        picked: list[TroopType] = []
        for role in (*self._roles[:squads], *[GUARD] * guarded):
            picked.append(dice.choice([troop for troop in self.troops if troop.role == role and troop not in picked]))
        return picked

    def raise_army(self, troops: Sequence[TroopType], budget: float) -> tuple[list[dict[str, Any]], float]:
        """Squads as a scenario writes them, as large as the budget allows and in proportion; and what they cost."""
        squads = spend([{"name": troop.name, **troop.keys} for troop in troops], self._armoury, budget)
        return list(map(dict, squads)), math.fsum(cost(row, self._armoury) for row in squads)
