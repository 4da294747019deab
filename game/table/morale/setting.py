"""The switch, the squad key and the table that a ruleset offers for leaders and morale."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from game.core.keys import Key, Value
from game.core.scenario import Scenario
from game.table.compiler.compiling import rows
from game.table.morale.state import Discipline, Nerve
from game.table.pieces import Table

MORALE = Key("morale", False, "Whether squads are shaken, break and rally (T23).")
LEADER = Key("leader", False, "Its first figure is a leader, with a banner (T20).")


class Heart(NamedTuple):
    """What a squad's keys say of its morale."""

    mettle: int
    fearless: bool = False
    dreadful: bool = False
    rash: bool = False


def with_morale(scenario: Scenario, table: Table, heart: Callable[[Mapping[str, Value]], Heart]) -> Table:
    discipline, plays = rows(Discipline, 1), bool(scenario.rulings.get(MORALE.name))
    for name in Discipline.__annotations__:
        setattr(discipline[0], name, scenario.tables["morale"].get(name, 0))
    nerves, first = rows(Nerve, len(table.squads) * plays), 0
    for number, (_, squad) in enumerate(scenario.squads() if plays else ()):
        nerve = nerves[number]
        nerve.first_base, nerve.mustered, first = first, squad.count, first + squad.count
        nerve.mettle, nerve.fearless, nerve.dreadful, nerve.rash = heart(squad.keys)
    table.victory.clock[0].routs = plays
    return table._replace(discipline=discipline, nerves=nerves)
