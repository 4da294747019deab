"""The bands' plans: giving them, and freeing bands from them."""

from collections.abc import Mapping

from game.rules.maiden_saga.combat import shooting
from game.rules.maiden_saga.field import Field
from game.table.pieces import NOBODY
from game.table.plans.briefing import Briefing, Troops, has_plans
from game.table.plans.units import NO_PIECE, Briefed, adopted, delegated, opened, reviewed


def open_turn(field: Field) -> None:
    if field.position.turn == 1 and has_plans(field.cast.scenario):
        _write(field, opened(field.cast.scenario, field.dice.seed, _pieces_of(field)))
    if any(band.brief.plan for band in field.bands.values()):
        _write(field, reviewed(_pieces_of(field), field.layout, field.position.turn))


def give_plan(field: Field, band: int, plan: str) -> None:
    _write(field, delegated(_pieces_of(field), band, plan))


def adopt(field: Field, side: int, stratagem: str) -> None:
    _write(field, adopted(field.cast.scenario, side, stratagem, _pieces_of(field)))


def _pieces_of(field: Field) -> dict[int, Briefed]:
    return {number: piece_of(field, number) for number in field.bands}


def piece_of(field: Field, number: int) -> Briefed:
    if (band := field.bands.get(number)) is None:
        return NO_PIECE
    origins = tuple(dict.fromkeys(field.roles[member].squad for member in band.members))
    count, on, fight = len(field.standing(number)), band.place == "on", field.fight_of(number)
    # A Body's extent is halved, as that of a line of figures is.
    size, shoots = 2 * field.radius(number), bool(count and shooting.reach(field, number))
    troops = Troops(band.side, origins, count, band.at, size, field.pace(number), shoots)
    return Briefed(troops, band.brief, on, fight[1 - band.side].bands[0] if fight else NOBODY)


def _write(field: Field, briefs: Mapping[int, Briefing]) -> None:
    for number, brief in briefs.items():
        field.bands[number].brief = brief
