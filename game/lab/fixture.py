"""The work that a thread, a process or a distant machine is given: some seeds of some scenarios."""

import time
from dataclasses import dataclass
from typing import NamedTuple

from game.core.faults import BadInput
from game.core.ruleset import Registry
from game.core.scenario import Scenario
from game.lab.batch import Rows, Totals, battle_seed, boil_down
from game.play.headless import Players, fight_seeds


class Chunk(NamedTuple):
    """Some battles of each of a fixture's scenarios, and the time that they took."""

    parts: list[tuple[Rows, Totals]]
    seconds: float

    @property
    def battles(self) -> int:
        return len(self.parts[0][0])


@dataclass(frozen=True)
class Fixture:
    """Scenarios of one ruleset, to be fought by the same players with the same seeds."""

    registry: Registry
    version: int
    """The ruleset's, which a distant machine must have too."""
    scenarios: tuple[Scenario, ...]
    players: Players
    seed: int
    mapped: bool
    """Whether to count where the figures fell."""

    def __call__(self, numbers: range) -> Chunk:
        """Fight the battles of these numbers."""
        ruleset = self.registry[self.scenarios[0].ruleset]
        if ruleset.version != self.version:
            raise BadInput(
                f"A worker has version {ruleset.version} of the {ruleset.name} rules, and this machine has version "
                f"{self.version}. Install the same Inchfield on every machine."
            )
        ruleset.prepare(wait=True)
        start = time.perf_counter()
        seeds = [battle_seed(self.seed, number) for number in numbers]
        parts = []
        for scenario in self.scenarios:
            results = fight_seeds(ruleset, scenario, seeds, self.players, self.mapped)
            parts.append(boil_down(results, seeds, scenario.terrain, self.mapped))
        return Chunk(parts, time.perf_counter() - start)
