"""How a fight between two squads would go. The modifiers are the rules' own; what they add up to is a rough guess."""

import numpy as np

from game.rules.skirmish.field import Field
from game.rules.skirmish.horses import helpless, running
from game.rules.skirmish.melee.modifiers import modifier, strike_range, weigh
from game.rules.skirmish.state import Arc, Fighter, Kit, Mark, Stroke
from game.rules.skirmish.tactics.staff import Sighting, Temper, temper_of
from game.table.compiler.compiling import rule
from game.table.land import is_slow
from game.table.pieces import NOBODY, Table

_ROUND_A_FIGURE, _ROUND_A_DRAGON = 2.0, 8.0  # how many can get at one
_AT_LEAST = np.array([36, 36, 36, 35, 33, 30, 26, 21, 15, 10, 6, 3, 1, 0]) / 36  # by the total


@rule
def at_least(total: int) -> float:
    """The chance of this total or more on 2d6."""
    return float(_AT_LEAST[min(max(total, 0), 13)])


@rule
def dragon_toll(margin: float, life: int) -> float:
    """The share of a dragon that a roll with this average margin takes. Half its life, well placed, is enough."""
    points = margin if margin > 5.0 else max(margin + 5.0, 0.0) * (margin + 5.0) / 20.0
    return min(2.0 * points / life, 1.0)


@rule
def fighting_state(fighter: Fighter, kit: Kit) -> int:
    """Whatever `weigh` reads of a fighter for a weapon's blow. It is -1 for the weary, who are few."""
    if fighter.weary_attack != 0 or fighter.weary_defence != 0:
        return -1
    posture = (1 if running(fighter, kit) else 0) + (2 if helpless(fighter) else 0) + (4 if fighter.unaware else 0)
    return 8 * fighter.kit + posture


@rule
def edge(table: Table, field: Field, number: int, other: int, speed: float, their_speed: float, behind: bool) -> float:
    """From -1, all loss, to 1, all gain: a squad's fight with another, if they meet at these speeds."""
    squad, enemy, staff = table.squads[number], table.squads[other], field.staff
    ours, theirs, temper = staff.reports[number], staff.reports[other], temper_of(staff, number)
    kit, foe, busy = field.kits[ours.kit], field.kits[theirs.kit], enemy.foe != NOBODY
    share = speed / max(speed + their_speed, 1.0)
    # There is no charge if they meet on slow ground (S11).
    if is_slow(table.land, squad.x + (enemy.x - squad.x) * share, squad.y + (enemy.y - squad.y) * share):
        speed, their_speed = min(speed, 1.0), min(their_speed, 1.0)
    case = 1 + 4 * (ours.state * 8 * len(field.kits) + theirs.state) + (2 if busy else 0) + (1 if behind else 0)
    case = case if min(ours.state, theirs.state) >= 0 else 0
    mixed = (case & 0xFF_FFFF) + 977 * int(min(speed + 61.0 * their_speed, 1e5))
    known = staff.reckonings[(mixed * 2_654_435_761 >> 16) & (len(staff.reckonings) - 1)]
    if case == 0 or known.case != case or known.speed != speed or known.their_speed != their_speed:
        known.case, known.speed, known.their_speed = case, speed, their_speed
        known.gain, known.loss = _reckon(field, temper, ours, theirs, speed, their_speed, busy, behind)
    gain = known.gain * (theirs.worth * _blows(squad.count, kit.dragon, enemy.count, foe.dragon))
    spared = temper.busy_blows if busy else 1.0
    loss = known.loss * (ours.worth * _blows(enemy.count, foe.dragon, squad.count, kit.dragon) * spared)
    return (gain - loss) / (gain + loss + 1e-6)


@rule
def _reckon(
    field: Field,
    temper: Temper,
    ours: Sighting,
    theirs: Sighting,
    speed: float,
    their_speed: float,
    busy: bool,
    behind: bool,
) -> tuple[float, float]:
    """The shares of a fighter that one of ours would deal and take, in the first blows and the rounds that follow."""
    law, kit, foe = field.laws[0], field.kits[ours.kit], field.kits[theirs.kit]
    sooner = strike_range(law, kit, Stroke.WEAPON.value) - strike_range(law, foe, Stroke.WEAPON.value)
    gain = loss = dealt = taken = 0.0
    for first in (True, False):
        if first or speed + their_speed >= law.melee_charge_speed or speed == 0.0 or behind:
            ahead, against = (speed, their_speed) if first else (-1.0, -1.0)
            dealt = _toll(field, ours, theirs, ahead, against, first and behind)
            taken = 0.0 if first and behind else _toll(field, theirs, ours, -1.0 if busy else against, ahead, False)
            # Those who fall to the longer weapon never strike (S3).
            taken *= 1.0 - dealt if sooner > 0.0 else 1.0
            dealt *= 1.0 - taken if sooner < 0.0 else 1.0
        weight = 1.0 if first else _rounds_left(temper, gain, loss)
        gain, loss = gain + weight * dealt, loss + weight * taken
    return gain, loss


@rule
def _rounds_left(temper: Temper, dealt: float, taken: float) -> float:
    return temper.rounds * (1.0 - dealt) * (1.0 - taken)


@rule
def _blows(count: int, dragons: bool, against: int, at_dragons: bool) -> float:
    return min(count * (2.0 if dragons else 1.0), against * (_ROUND_A_DRAGON if at_dragons else _ROUND_A_FIGURE))


@rule
def _toll(field: Field, ours: Sighting, theirs: Sighting, speed: float, their_speed: float, behind: bool) -> float:
    """The share of a fighter that one blow takes. A speed of 0 is braced, and one of -1 is already fighting."""
    law, blow, kit, foe = field.laws[0], field.staff.trials[0], field.kits[ours.kit], field.kits[theirs.kit]
    attacker, victim = field.fighters[ours.leader], field.fighters[theirs.leader]
    blow.stroke, blow.guard, blow.rise, blow.held = Stroke.WEAPON.value, foe.shield, 0, speed == 0.0
    blow.arc = Arc.REAR.value if behind else Arc.FRONT.value
    blow.attacker_speed, blow.victim_speed = max(speed, 0.0), max(their_speed, 0.0)
    blow.closing = blow.attacker_speed + blow.victim_speed
    most = 0.0
    for horse in range(2 if foe.mounted else 1):
        blow.mark = Mark.BELLY.value if foe.dragon else Mark.FIGURE.value + horse
        weigh(law, blow, attacker, kit, victim, foe, field.parts[victim.body + blow.mark])
        plus = modifier(blow)
        if foe.dragon:
            return dragon_toll(plus + 7.0, foe.life)
        share = 0.3 if horse == 1 or blow.merciful else 0.5
        most = max(most, share * (at_least(law.harm_wound - plus) + at_least(law.harm_kill - plus)))
    return most
