"""Riders: their speed, their falls, and getting up again."""

from game.rules.skirmish.state import Fighter, Kit, Law
from game.table.compiler.compiling import rule


@rule
def running(fighter: Fighter, kit: Kit) -> bool:
    """Whether he is a rider who is going faster than his trot (S24)."""
    return kit.mounted and fighter.speed > kit.trot


@rule
def helpless(fighter: Fighter) -> bool:
    """Whether he is getting up or remounting (S28)."""
    return fighter.down > 0 or fighter.mounting > 0


@rule
def fall_speed(law: Law, speed: float) -> int:
    """The term of a fall for the horse's speed (S27)."""
    return law.riding_fast_fall if speed > law.riding_fall_speed else 0


@rule
def fall_blinders(law: Law, kit: Kit) -> int:
    return law.riding_blinders_fall if kit.blinders else 0


@rule
def fall_wounds(law: Law, kit: Kit, speed: float, roll: int) -> bool:
    """Whether a rider thrown at this speed is wounded, on this roll of 2d6 (S27)."""
    return roll + fall_speed(law, speed) + fall_blinders(law, kit) <= kit.armour


@rule
def delay(kit: Kit, die: int) -> int:
    """The turns that it takes to stand up, or to remount (S28)."""
    return max(0, kit.armour - die)
