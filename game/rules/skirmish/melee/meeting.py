"""Two figures on the table, as the plain facts that a blow is weighed by."""

from game.rules.skirmish.field import Field
from game.rules.skirmish.harm.chances import pick_mark
from game.rules.skirmish.melee.modifiers import strike_range
from game.rules.skirmish.state import Blow, Mark, Stroke
from game.rules.skirmish.tables import LOCATIONS
from game.table.compass import FRONT, REAR, arc
from game.table.compiler.compiling import rule
from game.table.land import HEIGHT, Land, is_slow, read
from game.table.pieces import ATTACK, Base, Table

STRIKES = ("best", "rider", "horse", *LOCATIONS)
"""What an attack may be told to strike at. Its command's option is a place in this list."""
_FIRST_LOCATION = STRIKES.index(LOCATIONS[0])


@rule
def option_for(location: int) -> int:
    """The option of an attack that names this location of a dragon."""
    return _FIRST_LOCATION + location


@rule
def arc_of(base: Base, other: Base) -> int:
    """The arc of `base` in which the other stands."""
    return arc(base.fx, base.fy, other.x - base.x, other.y - base.y)


@rule
def _speed_toward(base: Base, speed: float, other: Base) -> float:
    """All of its speed if the other lies ahead of its course, none if abeam, and against it if astern (S11)."""
    if speed == 0.0:
        return 0.0
    bearing = arc(base.dx, base.dy, other.x - base.x, other.y - base.y)
    return speed if bearing == FRONT else -speed if bearing == REAR else 0.0


@rule
def meet(land: Land, blow: Blow, base: Base, speed: float, other: Base, other_speed: float) -> None:
    """Fill in the facts of a blow by `base` at the other (S6, S11, S13, T4, T9)."""
    blow.arc, blow.wavering, blow.sudden = arc_of(other, base), base.shaken, base.unseen
    blow.attacker_speed = _speed_toward(base, speed, other)
    blow.victim_speed = _speed_toward(other, other_speed, base)
    blow.closing = max(blow.attacker_speed + blow.victim_speed, 0.0)
    if blow.closing > 0.0 and (is_slow(land, base.x, base.y) or is_slow(land, other.x, other.y)):
        blow.closing = 0.0
    blow.held = not base.engaged and base.spent == 0.0 and speed == 0.0 and arc_of(base, other) == FRONT
    blow.rise = read(land, HEIGHT, base.x, base.y) - read(land, HEIGHT, other.x, other.y)


@rule
def level_at(table: Table, field: Field, blow: Blow, index: int, victim: int, stroke: int, parting: bool) -> None:
    """Make `blow` one figure's best stroke of that kind at another, as though his shield will be turned to it."""
    base, attacker, target = table.bases[index], field.fighters[index], field.fighters[victim]
    law, kit, foe = field.laws[0], field.kits[attacker.kit], field.kits[target.kit]
    blow.attacker, blow.victim, blow.stroke, blow.guard = index, victim, stroke, foe.shield
    blow.range, blow.pending, blow.beat = strike_range(law, kit, stroke), True, 0
    meet(table.land, blow, base, attacker.speed, table.bases[victim], target.speed)
    if parting:
        blow.arc, blow.closing, blow.held = REAR, 0.0, False
    pick_mark(law, blow, attacker, kit, target, foe, field.parts, *wishes(table, field, blow))


@rule
def wishes(table: Table, field: Field, blow: Blow) -> tuple[int, bool]:
    """The mark that the attacker's order names, and whether the victim has lately bitten at him (S25, S30)."""
    command, attacker = table.commands[table.bases[blow.attacker].squad], field.fighters[blow.attacker]
    named = Mark.BEST.value
    if command.verb == ATTACK and command.option > 0:
        named = command.option - _FIRST_LOCATION if command.option >= _FIRST_LOCATION else Mark.TAIL + command.option
    lately = attacker.bitten_turn > 0 and attacker.bitten_turn >= table.victory.clock[0].turn - 1
    return named, lately and attacker.bitten_by == blow.victim and blow.stroke != Stroke.CAST
