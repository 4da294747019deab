"""The armies' plans: giving them, and freeing armies from them."""

from collections.abc import Mapping

from game.rules.mail_and_steel import ground
from game.rules.mail_and_steel.field import Field
from game.table.pieces import NOBODY
from game.table.plans.briefing import Briefing, Troops, has_plans
from game.table.plans.units import Briefed, adopted, delegated, opened, reviewed


def open_turn(field: Field) -> None:
    if field.turn == 1 and has_plans(field.scenario):
        _write(field, opened(field.scenario, field.dice.seed, _pieces_of(field)))
    if any(army.brief.plan for army in field.armies):
        _write(field, reviewed(_pieces_of(field), field.layout, field.turn))


def give_plan(field: Field, army: int, plan: str) -> None:
    _write(field, delegated(_pieces_of(field), army, plan))


def adopt(field: Field, side: int, stratagem: str) -> None:
    _write(field, adopted(field.scenario, side, stratagem, _pieces_of(field)))


def _pieces_of(field: Field) -> dict[int, Briefed]:
    return {army.id: piece_of(field, army.id) for army in field.armies}


def piece_of(field: Field, number: int) -> Briefed:
    """An army's strength is its health levels."""
    army = field.armies[number]
    count, foes = army.levels * (army.fighting or army.status == "waiting"), ground.foes(field, army)
    troops = Troops(army.side, (number,), count, army.at, 2 * army.radius, army.pace("skirmish"), bool(army.shots))
    return Briefed(troops, army.brief, army.fighting, foes[0].id if foes and army.fighting else NOBODY)


def _write(field: Field, briefs: Mapping[int, Briefing]) -> None:
    for number, brief in briefs.items():
        field.armies[number].brief = brief
