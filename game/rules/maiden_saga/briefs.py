"""The bands' plans: giving them, and freeing bands from them."""

from collections.abc import Mapping

from game.rules.maiden_saga.combat import shooting
from game.rules.maiden_saga.field import Field
from game.table.pieces import NOBODY
from game.table.plans.briefing import Briefing, Troops, has_plans
from game.table.plans.units import Briefed, adopted, delegated, opened, reviewed


def open_turn(field: Field) -> None:
    if field.position.turn == 1 and has_plans(field.cast.scenario):
        _write(field, opened(field.cast.scenario, field.dice.seed, pieces_of(field)))
    if any(band.brief.plan for band in field.bands.values()):
        _write(field, reviewed(pieces_of(field), field.position.turn))


def give_plan(field: Field, band: int, plan: str) -> None:
    _write(field, delegated(pieces_of(field), band, plan))


def adopt(field: Field, side: int, stratagem: str) -> None:
    _write(field, adopted(field.cast.scenario, side, stratagem, pieces_of(field)))


def pieces_of(field: Field) -> dict[int, Briefed]:
    pieces = {}
    for number, band in field.bands.items():
        origins = tuple(dict.fromkeys(field.roles[member].squad for member in band.members))
        count, on, fight = len(field.standing(number)), band.place == "on", field.fight_of(number)
        # A Body's extent is halved, as that of a line of figures is.
        size, shoots = 2 * field.radius(number), bool(count and shooting.reach(field, number))
        troops = Troops(band.side, origins, count, band.at, size, field.pace(number), shoots)
        pieces[number] = Briefed(troops, band.brief, on, fight[1 - band.side].bands[0] if fight else NOBODY)
    return pieces


def _write(field: Field, briefs: Mapping[int, Briefing]) -> None:
    for number, brief in briefs.items():
        field.bands[number].brief = brief
