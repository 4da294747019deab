"""The computer's doctrines. They roll no dice, and never read the enemy's orders."""

from collections.abc import Sequence

from game.core.orders import Order, Target
from game.rules.maiden_saga import commands, shooting
from game.rules.maiden_saga.captain import plan_go
from game.rules.maiden_saga.field import Field
from game.rules.maiden_saga.matchups import within_reach


def orders(field: Field, doctrine: str, bands: Sequence[int]) -> list[Order]:
    """A doctrine's orders for these bands of the side whose go it is."""
    if doctrine == "recruit":
        return [_recruit(field, band) for band in bands if commands.is_free(field, band)]
    return plan_go(field, bands)


def is_hunted(field: Field, member: int) -> bool:
    """Whether the enemy wins by slaying him, and not also by driving him off."""
    role = field.roles[member]
    goals = field.cast.scenario.sides[1 - role.side].objectives
    return {goal.kind for goal in goals if goal.squad == field.cast.squads[role.squad][1].name} == {"slay"}


def _recruit(field: Field, band: int) -> Order:
    enemies = within_reach(field, band)
    if not enemies or not field.pace(band) or shooting.marks(field, band):
        return Order("hold", band, intent="shoots at whatever offers")
    nearest = min(enemies, key=lambda enemy: field.gap(band, enemy))
    return Order("attack", band, Target(squad=nearest), intent=f"closes with {field.bands[nearest].name}")
