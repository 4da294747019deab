"""Reading a margin, for blows and arrows alike: on a figure, on a horse and on a dragon."""

from game.rules.skirmish.state import Fighter, Harm, Horse, Kit, Law, Limb, Mark, Part
from game.table.compiler.compiling import rule


@rule
def judge(law: Law, victim: Fighter, kit: Kit, part: Part, mark: int, margin: int, merciful: bool) -> Harm:
    """What a margin would do at this mark. `part` is the location, if the mark is one."""
    if margin < 0:
        return Harm.MISS
    if mark == Mark.FIGURE:
        return _judge_figure(law, victim, margin, merciful)
    if mark == Mark.HORSE:
        return _judge_horse(law, victim, kit, margin)
    return _judge_dragon(victim, kit, part, mark, margin)


@rule
def _judge_figure(law: Law, victim: Fighter, margin: int, merciful: bool) -> Harm:
    """A small margin stuns. A great one or a last wound kills, unless the weapon cannot (S1, S2, S9)."""
    if margin < law.harm_wound:
        return Harm.STUN
    if victim.wounds + 1 >= law.harm_wounds:
        return Harm.BEATEN if merciful else Harm.DEAD
    return Harm.DEAD if margin >= law.harm_kill and not merciful else Harm.WOUND


@rule
def _judge_horse(law: Law, rider: Fighter, kit: Kit, margin: int) -> Harm:
    """A horse is spooked, throws its rider or is lamed; a second hurt always lames it (S26)."""
    if margin < law.riding_throw:
        return Harm.MISS if kit.blinders else Harm.SPOOK
    return Harm.LAME if margin >= law.riding_lame or rider.horse != Horse.SOUND else Harm.THROW


@rule
def _judge_dragon(dragon: Fighter, kit: Kit, part: Part, mark: int, margin: int) -> Harm:
    """The margin is damage: a location's strength cripples it, and its cap severs it or kills (S29, S31)."""
    if margin == 0:
        return Harm.MISS
    cut_through = part.damage < part.cap <= part.damage + margin
    if dragon.damage + margin >= kit.life or (cut_through and mark <= Mark.BACK):
        return Harm.DEAD
    if cut_through:
        return Harm.SEVER
    return Harm.CRIPPLE if part.damage < part.strength <= part.damage + margin else Harm.HURT


@rule
def fatal(law: Law, victim: Fighter, mark: int, margin: int, harm: Harm) -> bool:
    """Whether the harm ends his fight. The wound that comes with a lamed horse may be the rider's last (S26)."""
    if mark == Mark.HORSE:
        return margin >= law.riding_lame and victim.wounds + 1 >= law.harm_wounds
    return harm == Harm.DEAD or harm == Harm.BEATEN


@rule
def suffer(law: Law, victim: Fighter, kit: Kit, part: Part, mark: int, margin: int, merciful: bool) -> Harm:
    """Judge a margin, and leave its mark on the victim."""
    harm = judge(law, victim, kit, part, mark, margin, merciful)
    if harm == Harm.MISS:
        return harm
    if fatal(law, victim, mark, margin, harm):
        victim.slain, victim.spared = True, merciful and not kit.dragon
    if mark == Mark.FIGURE:
        victim.stunned = victim.stunned or harm == Harm.STUN
        victim.wounds += 1 if harm == Harm.WOUND else 0
        victim.thrown = victim.thrown or (kit.mounted and margin >= law.harm_unhorse)
    elif mark == Mark.HORSE:
        _suffer_horse(law, victim, margin, harm)
    else:
        suffer_dragon(victim, part, mark, margin)
    return harm


@rule
def _suffer_horse(law: Law, rider: Fighter, margin: int, harm: Harm) -> None:
    if harm == Harm.SPOOK:
        rider.stunned = True
        rider.spooked = True
        return
    rider.thrown = True
    rider.horse = Horse.LAME if harm == Harm.LAME else Horse.HOBBLED
    if margin >= law.riding_lame and not rider.slain:
        rider.wounds += 1


@rule
def suffer_dragon(dragon: Fighter, part: Part, mark: int, margin: int) -> None:
    dragon.damage += margin
    part.damage += margin
    if part.damage < part.strength:
        return
    limb = Limb.SEVERED if part.damage >= part.cap else Limb.CRIPPLED
    if mark == Mark.HEAD or mark == Mark.NECK:
        dragon.retreating = True
    elif mark == Mark.ARMS:
        dragon.arms = limb
    elif mark == Mark.LEGS:
        dragon.legs = limb
    elif mark == Mark.TAIL:
        dragon.tail = limb
