"""The squads' briefs, written into the table."""

from collections.abc import Mapping
from dataclasses import astuple
from typing import Any

from game.core.scenario import PLANS
from game.table.compiler.compiling import columns, rows
from game.table.dice import SEED
from game.table.pieces import DUE
from game.table.plans.briefing import Briefing, Troops, advised, given, has_plans, opening_briefs
from game.table.plans.briefs import Brief
from game.table.squads.position import Position


def brief_armies(battle: Position[Any]) -> None:
    """Once the armies are deployed."""
    troops: list[Troops] = []
    for side in range(2) if has_plans(battle.scenario) else ():
        # With no fog, both sides know the same.
        troops = troops if troops and not battle.scenario.foggy else _troops(battle.as_known_to(side))
        temper = battle.scenario.temper(side, int(battle.table.dice[SEED]))
        _write(battle, opening_briefs(battle.scenario, side, temper, troops))


def brief_squad(battle: Position[Any], number: int, plan: str) -> None:
    known = battle.as_known_to(int(battle.table.squads[number].side))
    _write(battle, {number: given(plan, number, _troops(known))})


def adopt(battle: Position[Any], side: int, stratagem: str) -> None:
    bound = {number for number in battle.squads(side) if plan_of(battle, number)}
    _write(battle, advised(battle.scenario, side, stratagem, _troops(battle.as_known_to(side)), bound))


def plan_of(battle: Position[Any], number: int) -> str:
    """Its plan, if it has one that was given to it; or else nothing."""
    briefs = battle.table.briefs
    return PLANS[briefs[number].plan] if len(briefs) and briefs[number].plan and not briefs[number].advised else ""


def make_room(battle: Position[Any]) -> None:
    """A battle with no plans has no briefs, and pays nothing."""
    if not len(battle.table.briefs):
        briefs = rows(Brief, len(battle.table.squads))
        columns(briefs)["mustered"] = columns(battle.table.squads)["count"]
        battle.table = battle.table._replace(briefs=briefs)


def _write(battle: Position[Any], briefs: Mapping[int, Briefing]) -> None:
    make_room(battle)
    for number, brief in briefs.items():
        columns(battle.table.briefs)[number] = astuple(brief)


def _troops(battle: Position[Any]) -> list[Troops]:
    found, bases = [], columns(battle.table.bases)
    due = bases[bases["status"] == DUE]
    for number in range(battle.clock.squads):
        squad = battle.table.squads[number]
        count, at, pace, shoots = int(squad.count), (float(squad.x), float(squad.y)), 0.0, False
        if count:
            pace, shoots = max((inches for _, inches in battle.paces(number)), default=0), bool(battle.ranges(number))
        elif len(coming := due[due["squad"] == number]):
            count, at = len(coming), (float(coming["x"][0]), float(coming["y"][0]))
        found.append(Troops(int(squad.side), (int(squad.origin),), count, at, float(squad.extent), pace, shoots))
    return found
