"""The records that a barsoom battle keeps beside the table's."""

from typing import NamedTuple, Protocol

import numpy as np

from game.core.scenario import Scenario
from game.rules.barsoom.tactics.staff import Staff, new_staff
from game.rules.barsoom.troops import COLUMNS, troop_of
from game.table.compiler.compiling import Ints, Rows, columns, rows
from game.table.pieces import Table

BLOW, SHOT, ALARM = 0, 1, 2


class Troop(Protocol):
    """What the fighters of one of the scenario's squads have in common."""

    attack: int
    defence: int
    grade: int
    """Its class: a row and a column of Kit.classes."""
    column: int
    move: float
    rerolls: int
    kills_only: bool
    range: float
    rank: int
    """Its gun's place in the code of arms; 0 without one."""


class Warrior(Protocol):
    unaware: bool
    has_attacked: bool

    # The rest lasts one phase or one turn.
    target: int
    aimed_at: int
    attacked: bool
    slain: bool


class Attack(Protocol):
    """One blow or shot. The same record is rolled, logged and forecast."""

    kind: int
    actor: int
    target: int
    needed: int
    charge: int
    surprise: int
    terrain: int
    excess: int
    """What takes those three back down to their limit."""
    cover: int
    shaken: int
    first: int
    second: int
    """The die, and its re-roll or 0."""
    kills: bool


class Rulings(Protocol):
    by_class: bool
    modifiers: bool
    code_of_arms: bool
    even: int
    run_up: float
    charge: int
    surprise: int
    terrain: int
    most: int
    alert_range: float
    cover: int
    laden_move: float
    shaken: int


class Field(NamedTuple):
    rulings: Rows[Rulings]
    troops: Rows[Troop]
    classes: Ints
    kills_on: Ints
    """[shooter's troop, target's column]"""
    warriors: Rows[Warrior]
    remembered: Rows[Warrior]
    log: Rows[Attack]
    """With nobody watching it has one entry, which every attack reuses."""
    logged: Ints
    staff: Staff


def equip(scenario: Scenario, table: Table) -> Field:
    tables, squads = scenario.tables, [squad for _, squad in scenario.squads()]
    rulings = rows(Rulings, 1)
    switches = {name: scenario.rulings[name] for name in ("modifiers", "code_of_arms")}
    switches["by_class"] = scenario.rulings["table"] == "class"
    for name, value in {**tables["melee"], **tables["shooting"], **switches}.items():
        setattr(rulings[0], name, value)
    rulings[0].laden_move, rulings[0].shaken = tables["loads"]["move"], tables["morale"]["shaken_blows"]

    grades = sorted(tables["class"])
    classes = np.array([[tables["class"][row][column] for column in grades] for row in grades], np.int64)
    troops, kills_on = rows(Troop, len(squads)), np.zeros((len(squads), COLUMNS), np.int64)
    for number, squad in enumerate(squads):
        troop, row, quality = troops[number], troop_of(squad.keys, tables), tables["quality"][squad.keys["quality"]]
        troop.attack, troop.defence, troop.move = row["attack"], row["defence"], row["move"]
        troop.grade, troop.column = grades.index(row["class"]), row["column"] - 1
        troop.rerolls, troop.kills_only = quality["rerolls"], quality["kills_only"]
        if gun := tables["gun"].get(squad.keys["gun"]):
            troop.range, troop.rank, kills_on[number] = gun["range"], gun["rank"], gun["kills_on"]

    warriors = rows(Warrior, len(table.bases))
    unaware = np.array([squad.keys["unaware"] for squad in squads], bool)
    columns(warriors)["unaware"] = unaware[columns(table.bases)["origin"]]
    log, logged = rows(Attack, 1), np.zeros(1, np.int64)
    return Field(
        rulings, troops, classes, kills_on, warriors, rows(Warrior, 0), log, logged, new_staff(len(table.squads))
    )


def with_log(field: Field) -> Field:
    """Each fighter may shoot, strike and be alerted in one turn."""
    return field._replace(log=rows(Attack, 3 * len(field.warriors) + 1), logged=np.zeros(1, np.int64))
