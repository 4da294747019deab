"""The work that a thread, a process or a distant machine is given: some seeds of some scenarios."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from game.core.faults import BadInput
from game.core.ruleset import Registry
from game.core.scenario import Scenario
from game.lab.batch import Rows, Totals, battle_seed, boil_down
from game.lab.build import build, mismatch
from game.lab.executors import PoolLost
from game.play.headless import Players, fight_seeds

Done = TypeVar("Done")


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


class Parcel(Generic[Done]):
    """Work packed for another process. There it is unpacked once, so a ruleset can keep what it has worked out."""

    def __init__(self, work: Callable[[range], Done]) -> None:
        import cloudpickle

        self._build = build()
        try:
            self._packed: bytes = cloudpickle.dumps(work)
        except Exception as error:
            raise BadInput(f"A player cannot be sent to another process ({error}). Use jobs=1.") from error

    def __call__(self, numbers: range) -> Done:
        # It is asked first, since a function that another Python pickled can crash this one.
        if build() != self._build:
            raise PoolLost(mismatch("A worker", build(), self._build))
        done: Done = _unpacked(self._packed)(numbers)
        return done


@lru_cache(maxsize=2)
def _unpacked(packed: bytes) -> Any:
    import cloudpickle

    return cloudpickle.loads(packed)
