"""Setting the bands out, and a player's own deployment."""

from functools import lru_cache

from game.core.geometry import Point
from game.core.scenario import Squad
from game.rules.maiden_saga.cast import Cast
from game.rules.maiden_saga.field import Field
from game.rules.maiden_saga.judging import referee_of
from game.rules.maiden_saga.schema import NONE
from game.rules.maiden_saga.state import Band, Fighter, Position
from game.table.deployment.ground import Company, Crowd, check_deployment
from game.table.deployment.setting_out import set_out
from game.table.dice import Dice


def _company(cast: Cast, number: int, bases: int) -> Company:
    (side, squad), who = cast.squads[number], cast.characters[number]
    afloat = who.vessel != NONE and cast.numbers.vessels[who.vessel].afloat
    return Company(side, squad.name, bases, who.radius, squad.at, squad.facing, squad.ranks, afloat, squad.last_due)


def _bands_by_squad(cast: Cast) -> dict[int, list[int]]:
    by_squad: dict[int, list[int]] = {}
    for number, roll in cast.rolls.items():
        by_squad.setdefault(roll.squad, []).append(number)
    return by_squad


def companies_of(cast: Cast) -> list[Company]:
    return [_company(cast, squad, len(numbers)) for squad, numbers in _bands_by_squad(cast).items()]


@lru_cache(maxsize=8)
def opening(cast: Cast) -> Field:
    """The field before deployment: copy it. Raises BadInput if the armies cannot be set out."""
    by_squad, companies = _bands_by_squad(cast), companies_of(cast)
    bands = {}
    for company, stand, numbers in zip(companies, set_out(cast.scenario, companies), by_squad.values(), strict=True):
        for number, (x, y) in zip(numbers, stand.places, strict=True):
            name, _, members = cast.rolls[number]
            at, facing = (float(x), float(y)), float(stand.facing)
            bands[number] = Band(name, company.side, members, at, facing, "due" if company.arrives > 1 else "on")
    homes = {member: number for number, band in bands.items() for member in band.members}
    fighters = [
        Fighter(
            homes[member],
            max(role.character.constitution - role.wounds, 1),
            role.character.potion,
            role.character.glory,
        )
        for member, role in enumerate(cast.roles)
    ]
    return Field(cast, Position(fighters, dict(sorted(bands.items())), [], referee_of(cast).blank), Dice(0)).lay_out()


def placeable(field: Field, side: int) -> tuple[int, ...]:
    """The bands that the scenario leaves to their player to deploy."""
    return tuple(n for n in field.on_table(side) if field.cast.squads[field.cast.rolls[n].squad][1].at is None)


def check_place(field: Field, band: int, at: Point) -> None:
    """Raise Refusal unless a band may be deployed there."""
    crowd, base = Crowd(), field.disc(band)
    for other in field.others(band):
        crowd.add(other.at, other.radius)
    company = Company(base.side, field.bands[band].name, 1, base.radius, afloat=base.afloat)
    check_deployment(field.cast.scenario, company, [at], crowd)


def place(field: Field, number: int, at: Point, facing: float | None) -> None:
    band = field.bands[number]
    band.at = float(at[0]), float(at[1])
    field.moved(number)
    band.facing = band.facing if facing is None else float(facing % 360)


def origin_of(field: Field, band: int) -> tuple[int, Squad]:
    """The scenario's squad that leads one of the opening bands, with its number."""
    number = field.cast.rolls[band].squad
    return number, field.cast.squads[number][1]
