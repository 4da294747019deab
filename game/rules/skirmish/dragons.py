"""Which of a dragon's locations can be struck, and which of its own attacks it can make."""

from game.rules.skirmish.state import Arc, Fighter, Limb, Mark, Stroke
from game.table.compiler.compiling import Ints, rule


@rule
def severed(dragon: Fighter, location: int) -> bool:
    if location == Mark.ARMS:
        return dragon.arms == Limb.SEVERED
    if location == Mark.LEGS:
        return dragon.legs == Limb.SEVERED
    return location == Mark.TAIL and dragon.tail == Limb.SEVERED


@rule
def within_reach(dragon: Fighter, location: int, arc: int, above: bool, bitten: bool) -> bool:
    """Whether a fighter can choose this location (S30). `above` is mounted or on higher ground."""
    if severed(dragon, location):
        return False
    if arc == Arc.FRONT:
        return location == Mark.BELLY or location == Mark.ARMS or (bitten and location <= Mark.NECK)
    if arc == Arc.FLANK:
        return location == Mark.BELLY or location == Mark.LEGS or (above and location == Mark.BACK)
    stumps = dragon.tail == Limb.SEVERED and dragon.legs == Limb.SEVERED
    return location == Mark.TAIL or location == Mark.LEGS or (stumps and location == Mark.BACK)


@rule
def rolled_location(locations: Ints, dragon: Fighter, roll: int) -> int:
    """Where a roll of 2d6 lands. The back takes what would have struck a severed part (S30)."""
    location: int = locations[roll - 2]
    return Mark.BACK.value if severed(dragon, location) else location


@rule
def can_strike(dragon: Fighter, stroke: int, arc: int) -> bool:
    """Whether it can deal this stroke to an enemy in that arc of its own (S31, S32)."""
    if stroke == Stroke.TAIL:
        return arc == Arc.REAR and dragon.tail != Limb.SEVERED
    return arc == Arc.FRONT and (stroke == Stroke.BITE or dragon.arms != Limb.SEVERED)
