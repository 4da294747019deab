"""Fitting the scenario inside a record to today's rules, which may be later than it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from game.core.faults import BadInput, Fault
from game.core.keys import Key, Value
from game.core.ruleset import Ruleset
from game.core.scenario import Scenario, Squad, Tables
from game.record.record import Record


def fitted(record: Record, ruleset: Ruleset) -> Scenario:
    """Its scenario, checked by today's rules. A table, switch or key that is newer than it takes its default.

    Raises BadInput if the rules cannot use it.
    """
    scenario, begun_under = record.scenario, record.opening.checkpoint.version
    if begun_under < ruleset.version:
        scenario = ruleset.upgrade_scenario(scenario, begun_under)
    tables = _filled(scenario.tables, ruleset.tables(), "tables")
    if faults := ruleset.check_tables(tables):
        raise BadInput(Fault(faults[0].message, f"tables.{faults[0].place}"))
    keys = ruleset.squad_keys(tables)
    first, second = (
        replace(side, squads=tuple(_mustered(squad, keys, ruleset, tables) for squad in side.squads))
        for side in scenario.sides
    )
    rulings = _read(scenario.rulings, ruleset.switches(), "rulings")
    return replace(scenario, tables=tables, rulings=rulings, sides=(first, second))


def _filled(stored: object, today: Tables, place: str) -> Tables:
    if not isinstance(stored, Mapping):
        raise BadInput(Fault("this should be a table.", place))
    # The stored keys stay first and in order, since a state may count on their positions.
    tables = dict(stored)
    for name, value in today.items():
        if name not in tables:
            tables[name] = value
        elif isinstance(value, Mapping):
            tables[name] = _filled(tables[name], value, f"{place}.{name}")
    return tables


def _mustered(squad: Squad, keys: Sequence[Key], ruleset: Ruleset, tables: Tables) -> Squad:
    values = _read(squad.keys, keys, squad.name)
    ruleset.muster(values, tables)
    return replace(squad, keys=values)


def _read(stored: Mapping[str, Value], keys: Sequence[Key], place: str) -> dict[str, Value]:
    try:
        return {
            key.name: key.default if stored.get(key.name, key.default) == key.default else key.read(stored[key.name])
            for key in keys
        }
    except ValueError as error:
        raise BadInput(Fault(str(error), place)) from None
