"""What a ruleset on the simultaneous turn supplies, and the Ruleset that it then is."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, ClassVar, Generic

from game.core.battle import DOCTRINES, State
from game.core.events import Event
from game.core.keys import Key
from game.core.orders import Order, Verb
from game.core.outcome import Result
from game.core.ruleset import WORTH_COMPILING, Profile, Ruleset
from game.core.scenario import Scenario, Side, Squad
from game.core.terrain import Terrain
from game.core.view import Card, Model, Preview
from game.table.barriers import cut_off
from game.table.engine import Engine
from game.table.pieces import Table
from game.table.squads import results, saving
from game.table.squads.battle import Kit, SquadBattle
from game.table.squads.laying_out import companies_of, lay_out
from game.table.squads.rehearsal import Rehearsal


class SquadRules(Ruleset, Generic[Kit]):
    """`Kit` is the ruleset's own NamedTuple of arrays and numbers, which goes everywhere with the Table.

    Its engine's entry point is `run(table, roads, kit, first, second, turns)`. Before each turn it lets the
    doctrine numbered `first`, and then `second`, give its side's orders, unless that side is ready or the
    number is NOBODY. With 0 turns it gives the orders alone, and REHEARSAL stops after the move.
    A doctrine never reads the enemy's commands.
    """

    compiled = True
    engine: ClassVar[Engine]
    phases: ClassVar[tuple[str, ...]] = ("Orders", "Shooting", "Movement", "Melee", "Upkeep")
    radii: ClassVar[tuple[float, ...]]
    """The sizes of base that every battle may come to need, beside those that its squads begin with."""
    gait: ClassVar[Key | None] = None
    """The option of the verbs that move. Its first choice is the default."""
    own_verbs: ClassVar[tuple[str, ...]] = ()
    """Standing orders of its own, numbered from FIRST_OWN_VERB."""
    most_option: ClassVar[int] = 0
    """The most that a Command's `option` may be."""
    intents: ClassVar[Mapping[str, str]]
    """The name and the words of what a doctrine may mean by an order, as it numbers them. The first is empty."""
    shared: ClassVar[tuple[str, ...]]
    """The kit's arrays that a battle never changes, and that copies therefore share."""
    scratch: ClassVar[tuple[str, ...]] = ()
    """Its arrays whose old contents never change a result, so that a batch need not clear them between battles."""

    def spare_bases(self, scenario: Scenario) -> int:
        """How many SPARE bases follow the fighters'."""
        return 0

    @abstractmethod
    def equip(self, scenario: Scenario, table: Table) -> Kit:
        """The kit at the start, with no room for a log. A base's `origin` says which squad's keys it has."""

    @abstractmethod
    def with_log(self, kit: Kit) -> Kit:
        """The same kit with room to log one turn's rolls."""

    @abstractmethod
    def saved(self, battle: SquadBattle[Kit]) -> saving.Schema:
        """The kit's fields that last from turn to turn, with the least and the most that each may hold."""

    def check_state(self, battle: SquadBattle[Kit]) -> bool:
        """Whether a restored kit, whose fields are each within bounds, also makes sense as a whole."""
        return True

    def verbs(self, battle: SquadBattle[Kit], side: int, usual: Mapping[str, Verb]) -> list[Verb]:
        """The squad verbs on offer: the usual ones, by name, narrowed, reordered or added to."""
        return list(usual.values())

    def vet(self, battle: SquadBattle[Kit], order: Order) -> None:
        """Raise Refusal for a squad's order that the table allows but these rules do not."""

    @abstractmethod
    def looks(self, battle: SquadBattle[Kit]) -> Sequence[tuple[tuple[Model, ...], tuple[str, ...]]]:
        """The models and the badges of every base."""

    @abstractmethod
    def card(self, battle: SquadBattle[Kit], card: Card, figures: Sequence[int]) -> Card:
        """A squad's card, given its summary, gauges, chart and notes. `figures` is never empty."""

    @abstractmethod
    def paces(self, battle: SquadBattle[Kit], squad: int) -> Sequence[tuple[str, float]]:
        """Each way that a squad could move this turn, slowest first, with its inches."""

    @abstractmethod
    def ranges(self, battle: SquadBattle[Kit], squad: int) -> Sequence[tuple[str, float]]:
        """Each range band of a squad's missiles."""

    @abstractmethod
    def preview(self, battle: SquadBattle[Kit], order: Order, move: Rehearsal | None, preview: Preview) -> Preview:
        """The table's preview of a squad's order, with the move's outcome and the odds added.

        `battle` is a copy in which the order stands. `move` is None for a squad that neither moves nor is in contact.
        """

    @abstractmethod
    def events(self, before: SquadBattle[Kit], after: SquadBattle[Kit], moves: Sequence[Event]) -> list[Event]:
        """A turn's events from the log in `after.kit`, with the moves in their place among them."""

    @abstractmethod
    def wound(self, battle: SquadBattle[Kit], index: int) -> None:
        """An umpire wounds a fighter, lifting it as DEAD if that kills it."""

    @abstractmethod
    def heal(self, battle: SquadBattle[Kit], index: int) -> None:
        """An umpire makes a fighter whole. One that had fallen is already back on the table."""

    def wounds(self, battle: SquadBattle[Kit]) -> Sequence[tuple[int, Mapping[str, int]]]:
        """Each figure's wounds and injuries, for its Fate."""
        return [(0, {})] * battle.scenario.figures

    def begin(self, scenario: Scenario, seed: int, script: Sequence[int] = ()) -> SquadBattle[Kit]:
        return _opening(self, scenario, False).with_dice(seed, script)

    def cut_off(self, scenario: Scenario) -> list[str]:
        return cut_off(scenario, companies_of(scenario, _profiles(self, scenario)))

    def restore(self, scenario: Scenario, state: State) -> SquadBattle[Kit]:
        return saving.restore(_opening(self, scenario, False), state)

    def prepare(self, wait: bool) -> bool:
        return self.engine.prepare(wait)

    def fight(
        self, scenario: Scenario, seeds: Iterable[int], doctrines: tuple[str, str], mapped: bool = True
    ) -> list[Result]:
        seeds = list(seeds)
        if scenario.figures * len(seeds) > WORTH_COMPILING:
            self.prepare(wait=True)
        first, second = map(DOCTRINES.index, doctrines)
        return results.fight(_opening(self, scenario, True), seeds, first, second, mapped)

    def specimen(self) -> tuple[Any, ...]:
        """Arguments of the types that the engine takes."""
        squads = (Squad("", keys=self.muster({}, self.tables()).keys),)
        rulings = {key.name: key.default for key in self.switches()}
        scenario = Scenario(
            "", self.name, Terrain(48, 48), (Side("", squads), Side("", squads)), self.tables(), rulings
        )
        battle = self.begin(scenario, 0)
        return battle.table, battle.roads, battle.kit, 0, 0, 0


@lru_cache(maxsize=8)
def _opening(rules: SquadRules[Kit], scenario: Scenario, deployed: bool) -> SquadBattle[Kit]:
    """The battle that every seed starts from. Setting it out is slow, and copying it is quick."""
    if deployed:
        battle = _opening(rules, scenario, False).copy()
    else:
        table = lay_out(scenario, _profiles(rules, scenario), rules.spare_bases(scenario))
        battle = SquadBattle(rules, scenario, table, rules.equip(scenario, table))
    if battle.turn == 0 and (deployed or all(squad.at for _, squad in scenario.squads())):
        battle.end_deployment()
    return battle


@lru_cache(maxsize=1)
def _profiles(rules: SquadRules[Kit], scenario: Scenario) -> list[Profile]:
    return [rules.muster(squad.keys, scenario.tables) for _, squad in scenario.squads()]
