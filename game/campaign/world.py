"""A campaign's state, with the definition, the rules and the dice that its course is worked out from."""

import math
import pickle
import random
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from string import Template

from game.campaign.definition.schema import Definition
from game.campaign.state import Annal, Fighter, State, Topic
from game.core.checking.read_only import read_only
from game.core.keys import Value, recognise
from game.core.ruleset import Profile, Ruleset


class Rules:
    """The ruleset under a definition's rulings."""

    def __init__(self, definition: Definition, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.tables = read_only(ruleset.tables())
        self._definition = definition
        self._profiles: dict[frozenset[tuple[str, Value]], Profile] = {}

    @cached_property
    def rulings(self) -> dict[str, Value]:
        own = self._definition.rulings
        return {
            key.name: key.read(own.get(recognise(key.name, own) or "", key.default)) for key in self.ruleset.switches()
        }

    def profile(self, keys: Mapping[str, Value]) -> Profile:
        """Raises BadInput if there can be no such fighter."""
        if (known := frozenset(keys.items())) not in self._profiles:
            self._profiles[known] = self.ruleset.muster_under(keys, self.tables, self.rulings)
        return self._profiles[known]


@dataclass(frozen=True, eq=False)
class World:
    definition: Definition
    rules: Rules
    seed: int
    state: State

    def copy(self) -> "World":
        # Several times as quick as `copy.deepcopy`.
        return replace(self, state=pickle.loads(pickle.dumps(self.state)))

    def dice(self, *purpose: object) -> random.Random:
        """The same for the same turn and purpose, so that neither reloading nor shopping rerolls anything."""
        return random.Random(" ".join(map(str, (self.seed, self.state.turn, *purpose))))

    def troop(self, name: str) -> Profile:
        return self.rules.profile(self.definition.troop[name].keys())

    def points(self, fighters: Iterable[Fighter]) -> float:
        return math.fsum(self.rules.profile(fighter.keys).points for fighter in fighters)

    def force_points(self, force: Mapping[str, int]) -> float:
        return math.fsum(count * self.troop(name).points for name, count in force.items())

    def tell(self, topic: Topic, text: str, *fighters: Fighter) -> None:
        self.state.annals.append(Annal(self.state.turn, topic, text, tuple(fighter.id for fighter in fighters)))

    def worded(self, text: str, holding: int, rival: str | None = None, fighter: int | None = None) -> str:
        """A text of the definition, with its words filled in."""
        state, enemy = self.state, self.state.rivals.get(rival or "")
        return Template(text).safe_substitute(
            band=state.name,
            leader=state.fighters[state.leader].name,
            place=state.holdings[holding].name,
            rival=enemy.name if enemy else self.definition.strays.name,
            chief=enemy.chief if enemy else "their ringleader",
            fighter="" if fighter is None else state.fighters[fighter].name,
        )
