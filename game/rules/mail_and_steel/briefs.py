"""The armies' plans: giving them, and freeing armies from them."""

from collections.abc import Mapping

from game.rules.mail_and_steel import ground
from game.rules.mail_and_steel.field import Field
from game.table.pieces import NOBODY
from game.table.plans.briefing import Briefing, Troops, has_plans
from game.table.plans.units import Briefed, adopted, delegated, opened, reviewed


def open_turn(field: Field) -> None:
    if field.turn == 1 and has_plans(field.scenario):
        _write(field, opened(field.scenario, field.dice.seed, pieces_of(field)))
    if any(army.brief.plan for army in field.armies):
        _write(field, reviewed(pieces_of(field), field.turn))


def give_plan(field: Field, army: int, plan: str) -> None:
    _write(field, delegated(pieces_of(field), army, plan))


def adopt(field: Field, side: int, stratagem: str) -> None:
    _write(field, adopted(field.scenario, side, stratagem, pieces_of(field)))


def pieces_of(field: Field) -> dict[int, Briefed]:
    """An army's strength is its health levels."""
    pieces = {}
    for army in field.armies:
        count, foes = army.levels * (army.fighting or army.status == "waiting"), ground.foes(field, army)
        pace, shoots = army.pace("skirmish"), bool(army.shots)
        troops = Troops(army.side, (army.id,), count, army.at, 2 * army.radius, pace, shoots)
        pieces[army.id] = Briefed(troops, army.brief, army.fighting, foes[0].id if foes and army.fighting else NOBODY)
    return pieces


def _write(field: Field, briefs: Mapping[int, Briefing]) -> None:
    for number, brief in briefs.items():
        field.armies[number].brief = brief
