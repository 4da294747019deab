"""One arrow: its band, its roll to hit, the grid of area fire, and its damage."""

from game.rules.skirmish.horses import running
from game.rules.skirmish.state import Arc, Band, Fighter, Kit, Law, Mark, Part, Shot
from game.table.compiler.compiling import Rows, rule

# Lets a cell's centre that lies exactly on a rim count the same whichever way the grid is turned.
_HAIR = 1e-9


@rule
def band_at(bands: Rows[Band], kit: Kit, area: bool, inches: float) -> int:
    """The row of the band that a range falls in, or -1 if the bow does not carry so far (S17, S18)."""
    first, end = (kit.area_bands, kit.bands_end) if area else (kit.aimed_bands, kit.area_bands)
    for row in range(first, end):
        if inches < bands[row].under:
            return row
    return -1


@rule
def has_arrows(law: Law, fighter: Fighter, kit: Kit) -> bool:
    return kit.archer and fighter.loosed != law.quiver


@rule
def arrows(law: Law, archer: Fighter, kit: Kit, band: Band, moving: bool) -> int:
    """How many arrows he looses this turn (S18, S22)."""
    if archer.reload > 0:
        return 0
    rate = min(band.arrows, kit.moving_rate) if moving else band.arrows
    return rate if law.quiver < 0 else min(rate, law.quiver - archer.loosed)


@rule
def take_aim(law: Law, shot: Shot, archer: Fighter, kit: Kit, band: Band, target: Fighter, foe: Kit) -> None:
    """Fill in the terms of the roll to hit (S16, S17, S24, T5). Area fire pays no heed to the target."""
    shot.archer_kit = archer.kit
    shot.skill = kit.bow_skill
    shot.weariness = archer.weary_attack
    shot.cover = law.archery_cover if shot.covered and not shot.area else 0
    shot.foe_speed = -law.riding_running_defence if running(target, foe) and not shot.area else 0
    shot.number = -band.number


@rule
def flies_true(shot: Shot, roll: int) -> bool:
    """Whether this roll of 2d6 beats the band's number (S17)."""
    return roll + shot.skill + shot.weariness + shot.cover + shot.foe_speed + shot.number > 0


@rule
def cell_centre(slide: float, cell: int) -> tuple[float, float]:
    """Where a cell of the grid lies, in inches beyond the aim point and to the shooter's right of it (S19)."""
    return slide + 1 - (cell - 1) // 2, float((cell - 1) % 2)


@rule
def covers(radius: float, beyond: float, right: float) -> bool:
    """Whether a base, whose centre lies so far from a cell's centre, covers it (S20)."""
    return beyond * beyond + right * right <= radius * radius + _HAIR


@rule
def stands_in(beyond: float, right: float) -> bool:
    """Whether a centre that lies so far from a cell's centre is in the cell (S20)."""
    return abs(beyond) <= 0.5 and abs(right) <= 0.5


@rule
def goes_astray(die: int) -> bool:
    """Whether an arrow takes the horse for its rider (S20), or one fighter of a melee for the other (S22)."""
    return die <= 3


@rule
def pierce(law: Law, shot: Shot, victim: Fighter, foe: Kit, part: Part) -> int:
    """Fill in the terms of the damage roll, and give their sum. With 3d6 it makes the margin (S20, S21, S29)."""
    shot.victim_kit = victim.kit
    shot.tie = law.tie
    shielded = law.shields_stop_arrows and not shot.area and shot.arc == Arc.FRONT and shot.mark == Mark.FIGURE
    shot.shield = -foe.shield if shielded else 0
    if shot.mark == Mark.HORSE:
        shot.armour = -foe.horse_side
    else:
        shot.armour = -part.armour if foe.dragon else -foe.armour
    return shot.armour + shot.shield + shot.tie
