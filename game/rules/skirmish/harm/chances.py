"""Exact odds, found by putting every roll of the dice through the rules. Fighters choose their blows by them."""

from game.rules.skirmish.archery.arrow import flies_true, goes_astray, pierce
from game.rules.skirmish.dragons import rolled_location, within_reach
from game.rules.skirmish.harm.margins import fatal, judge
from game.rules.skirmish.melee.modifiers import modifier, weigh
from game.rules.skirmish.state import Blow, Fighter, Harm, Kit, Law, Mark, Part, Shot
from game.table.compiler.compiling import Floats, Ints, Rows, rule


@rule
def chance_of(dice: int, total: int) -> float:
    """The chance that two or three d6 show this total."""
    if dice == 2:
        return max(0, 6 - abs(total - 7)) / 36
    ways = 0
    for third in range(1, 7):
        ways += max(0, 6 - abs(total - third - 7))
    return ways / 216


@rule
def toll(law: Law, victim: Fighter, kit: Kit, mark: int, margin: int, harm: Harm) -> float:
    """What a harm, not yet suffered, costs in fighters. A dragon is lost a point at a time."""
    if victim.slain or harm == Harm.MISS:
        return 0.0
    if kit.dragon:
        return (kit.life - victim.damage if harm == Harm.DEAD else margin) / kit.life
    return 1.0 if fatal(law, victim, mark, margin, harm) else 0.0


@rule
def tally(
    odds: Floats, share: float, law: Law, victim: Fighter, kit: Kit, part: Part, mark: int, dice: int, plus: int,
    merciful: bool,
) -> float:  # fmt: skip
    """Add `share` times the chance of each Harm, on a roll of so many d6 `plus` a number, to `odds`.

    Gives the same share of the expected toll.
    """
    expected = 0.0
    for total in range(dice, 6 * dice + 1):
        chance = share * chance_of(dice, total)
        harm = judge(law, victim, kit, part, mark, total + plus, merciful)
        odds[harm.value] += chance
        expected += chance * toll(law, victim, kit, mark, total + plus, harm)
    return expected


@rule
def tally_blow(
    odds: Floats, law: Law, locations: Ints, blow: Blow, victim: Fighter, kit: Kit, parts: Rows[Part]
) -> float:
    """Tally a weighed blow, over every location if that is still to be rolled."""
    if not (kit.dragon and law.rolls_locations):
        part = parts[victim.body + blow.mark] if kit.dragon else parts[0]
        return tally(odds, 1.0, law, victim, kit, part, blow.mark, 2, modifier(blow), blow.merciful)
    expected = 0.0
    for roll in range(2, 13):
        mark = rolled_location(locations, victim, roll)
        part = parts[victim.body + mark]
        plus = modifier(blow) - blow.armour - part.armour
        expected += tally(odds, chance_of(2, roll), law, victim, kit, part, mark, 2, plus, blow.merciful)
    return expected


@rule
def chance_to_hit(shot: Shot) -> float:
    chance = 0.0
    for roll in range(2, 13):
        chance += chance_of(2, roll) if flies_true(shot, roll) else 0.0
    return chance


@rule
def tally_hit(
    odds: Floats, share: float, law: Law, locations: Ints, shot: Shot, victim: Fighter, kit: Kit, parts: Rows[Part]
) -> float:
    """Tally an arrow that hits, over everywhere that it may land. It overwrites the shot's mark and damage terms."""
    expected = 0.0
    if kit.dragon:
        for roll in range(2, 13):
            shot.mark = rolled_location(locations, victim, roll)
            part = parts[victim.body + shot.mark]
            plus = pierce(law, shot, victim, kit, part)
            expected += tally(odds, share * chance_of(2, roll), law, victim, kit, part, shot.mark, 3, plus, False)
        return expected
    faces = 6 if kit.mounted else 1
    for die in range(1, faces + 1):
        shot.mark = Mark.HORSE if kit.mounted and goes_astray(die) else Mark.FIGURE
        plus = pierce(law, shot, victim, kit, parts[0])
        expected += tally(odds, share / faces, law, victim, kit, parts[0], shot.mark, 3, plus, False)
    return expected


@rule
def promise(law: Law, blow: Blow, victim: Fighter, kit: Kit, part: Part) -> tuple[float, float]:
    """A weighed blow's expected toll, and its expected worth, in which a lesser harm counts for part of a kill."""
    plus = modifier(blow)
    expected = worth = 0.0
    for total in range(max(2, -plus), 13):
        margin, chance = total + plus, chance_of(2, total)
        harm = judge(law, victim, kit, part, blow.mark, margin, blow.merciful)
        lost = toll(law, victim, kit, blow.mark, margin, harm)
        expected += chance * lost
        worth += chance * max(lost, _worth(victim, part, blow.mark, margin, harm))
    return expected, worth


@rule
def _worth(victim: Fighter, part: Part, mark: int, margin: int, harm: Harm) -> float:
    if harm == Harm.MISS:
        return 0.0
    if mark <= Mark.BACK:
        # A dragon that is driven off is as good as slain.
        beaten = part.strength if mark <= Mark.NECK and not victim.retreating else part.cap
        return min(1.0, margin / max(1, beaten - part.damage))
    if mark <= Mark.TAIL:
        # The claw is half of what it strikes with.
        return (0.4 if mark == Mark.ARMS else 0.1) * min(1.0, margin / max(1, part.cap - part.damage))
    if harm == Harm.STUN or harm == Harm.SPOOK:
        return 0.1
    return 0.7 if harm == Harm.LAME else 0.5


@rule
def pick_mark(
    law: Law, blow: Blow, attacker: Fighter, kit: Kit, victim: Fighter, foe: Kit, parts: Rows[Part], wish: int,
    bitten: bool,
) -> None:  # fmt: skip
    """Choose what a blow strikes, and weigh it (S25, S30). `wish` is the mark that its squad's order names."""
    best, most = Mark.FIGURE.value, -1.0
    if foe.mounted and Mark.FIGURE <= wish <= Mark.HORSE:
        best = wish
    elif foe.mounted and kit.strike != Mark.BEST:
        best = kit.strike
    elif foe.mounted or foe.dragon:
        first, last = (Mark.HEAD.value, Mark.TAIL.value) if foe.dragon else (Mark.FIGURE.value, Mark.HORSE.value)
        for mark in range(first, last + 1):
            if foe.dragon and not within_reach(victim, mark, blow.arc, kit.mounted or blow.rise > 0, bitten):
                continue
            blow.mark = mark
            part = parts[victim.body + mark]
            weigh(law, blow, attacker, kit, victim, foe, part)
            worth = 2.0 if mark == wish else promise(law, blow, victim, foe, part)[1]
            if worth > most:
                best, most = mark, worth
    blow.mark = best
    weigh(law, blow, attacker, kit, victim, foe, parts[victim.body + best])
