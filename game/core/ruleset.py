"""What a rule system gives to the rest of the game."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from game.core.battle import Battle, State
from game.core.checking.limits import MAX_FIGURES
from game.core.faults import Fault
from game.core.keys import Key, Value
from game.core.outcome import Result
from game.core.scenario import Mission, Scenario, Tables
from game.core.view import Model

WORTH_COMPILING = 400
"""Above this many figures in all, waiting for the compiler is quicker than fighting without it."""


def compile_mode() -> str:
    """When rules are compiled: `background`, `on-demand` (by no other process) or `never`."""
    # numba reads its own switch as a whole number, and then compiles nothing.
    if re.fullmatch(r"\s*[-+]?0*[1-9]\d*\s*", os.environ.get("NUMBA_DISABLE_JIT", "")):
        return "never"
    return os.environ.get("INCHFIELD_COMPILE", "background")


@dataclass(frozen=True)
class Profile:
    """One fighter of a squad, as a ruleset understands its keys."""

    keys: Mapping[str, Value]
    """All of them, with the defaults filled in."""
    summary: str
    models: tuple[Model, ...]
    radius: float
    points: float
    usual: Mapping[str, int] = field(default_factory=dict)
    """The number that each key stands for while it is left as a word, such as `usual`."""
    most_wounds: int = 0
    """With how many he can still begin a battle."""
    body: Mapping[str, int] = field(default_factory=dict)
    """The same for each location, of a beast that takes its wounds by location."""
    numbers: Mapping[str, str] = field(default_factory=dict)
    """The few that matter most to someone who is choosing troops, as they are shown."""


class Ruleset(ABC):
    """A rule system. It holds no battle's state, so one object serves every battle and thread."""

    name: str
    title: str
    version: int
    """Raised whenever the same orders and dice could give another battle, or a State changes its shape."""
    compiled: bool = False
    """Whether `fight` releases the GIL, so that threads serve where otherwise processes are needed."""
    errands: tuple[Mission, ...] = ()
    """Those of `scenario.ERRANDS` that its battles can run. The other objectives need only the referee."""
    wounds: bool = False
    """Whether a figure can begin a battle wounded."""
    most_figures: int = MAX_FIGURES
    """In a battle. `begin` holds to it, and a scenario with more squads than this is refused before they are read."""

    @abstractmethod
    def tables(self) -> Tables:
        """A fresh copy of its own numbers."""

    @abstractmethod
    def check_tables(self, tables: Tables) -> list[Fault]:
        """What is wrong with its numbers after house rules were laid over them; the place is a dotted key."""

    @abstractmethod
    def switches(self) -> tuple[Key, ...]:
        """The keys of [rulings]."""

    @abstractmethod
    def squad_keys(self, tables: Tables) -> tuple[Key, ...]:
        """A squad's keys, beside those of every Squad: name, count, at, facing, ranks, arrives, names and wounds."""

    @abstractmethod
    def muster(self, keys: Mapping[str, Value], tables: Tables) -> Profile:
        """The fighter that these keys describe, each already read by its Key. Raises BadInput if there is none."""

    def muster_under(self, keys: Mapping[str, Value], tables: Tables, rulings: Mapping[str, Value]) -> Profile:
        """The same, priced for these rulings, which may lack any switch."""
        return self.muster(keys, tables)

    def idle_gear(self, keys: Mapping[str, Value], tables: Tables, rulings: Mapping[str, Value]) -> dict[str, str]:
        """For each key of a Profile's that gives what the fighter can never use, why not, and the mend.

        `rulings` may lack any switch, since a roster can be read with no scenario.
        """
        return {}

    @abstractmethod
    def rulebook(self) -> str:
        """Its rules, switches and credits, in Markdown. A ruling is a paragraph that starts `**S1.**`."""

    @abstractmethod
    def begin(self, scenario: Scenario, seed: int, script: Sequence[int] = ()) -> Battle:
        """A new battle, whose dice show the faces of `script` first.

        Raises BadInput, naming each side and squad at fault, if the armies cannot be set out.
        """

    def cut_off(self, scenario: Scenario) -> list[str]:
        """Who has no way to the enemy or to an objective, why not, and the mend. The armies must fit the table."""
        return []

    @abstractmethod
    def restore(self, scenario: Scenario, state: State) -> Battle:
        """The battle that gave this state. Raises BadInput if it is damaged, or does not fit the scenario."""

    def upgrade(self, scenario: Scenario, state: State, version: int) -> State:
        """A state written by an earlier version of this ruleset, as this version would have written it."""
        return state

    def upgrade_scenario(self, scenario: Scenario, version: int) -> Scenario:
        """The same for a record's scenario, where a table, a switch or a key has since changed its name or shape.

        One that is merely new takes its default, unless this gives it the value that keeps the older behaviour.
        """
        return scenario

    def prepare(self, wait: bool) -> bool:
        """Get ready to fight at full speed, and say whether it is.

        Without `wait` it returns at once, and any compiling goes on in the background.
        """
        return True

    def fight(
        self, scenario: Scenario, seeds: Iterable[int], doctrines: tuple[str, str], mapped: bool = True
    ) -> list[Result]:
        """A whole battle for each seed, with no events. Unless `mapped`, results may leave out where figures fell."""
        results = []
        for seed in seeds:
            battle = self.begin(scenario, seed)
            battle.play_out(doctrines)
            results.append(battle.result())
        return results


Registry = Mapping[str, Ruleset]
"""The rulesets by name."""
