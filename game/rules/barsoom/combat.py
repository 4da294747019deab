"""One blow or one shot: the number that it needs, and the die."""

from game.rules.barsoom.state import BLOW, SHOT, Attack, Field, Troop
from game.table.compass import length
from game.table.compiler.compiling import rule
from game.table.land import HEIGHT, Land, is_slow, read
from game.table.pieces import Base
from game.table.sight import in_cover


@rule
def kills_on(field: Field, attacker: Troop, defender: Troop) -> int:
    """The roll that kills in melee (B3, B4)."""
    if field.rulings[0].by_class:
        return int(field.classes[attacker.grade, defender.grade])
    return field.rulings[0].even - attacker.attack + defender.defence


@rule
def has_charged(field: Field, base: Base, foe: Base) -> bool:
    """It began out of contact, and came far enough toward its foe (B5)."""
    closed = length(foe.x - base.start_x, foe.y - base.start_y) - length(foe.x - base.x, foe.y - base.y)
    return not base.engaged and closed >= field.rulings[0].run_up - 1e-6


@rule
def weigh_blow(land: Land, field: Field, attack: Attack, base: Base, foe: Base, charging: bool, surprise: bool) -> None:
    """Fill in a blow's number and modifiers (B5)."""
    rulings = field.rulings[0]
    blank(attack, BLOW, kills_on(field, field.troops[base.origin], field.troops[foe.origin]))
    attack.shaken = rulings.shaken if base.shaken else 0
    if rulings.modifiers:
        higher = read(land, HEIGHT, base.x, base.y) > read(land, HEIGHT, foe.x, foe.y)
        bogged = is_slow(land, base.x, base.y) or is_slow(land, foe.x, foe.y)
        attack.charge = rulings.charge if charging and not bogged else 0
        attack.surprise = rulings.surprise if surprise or base.unseen else 0
        attack.terrain = rulings.terrain if higher or in_cover(land, base.x, base.y, base.radius, foe.x, foe.y) else 0
        attack.excess = min(rulings.most - attack.charge - attack.surprise - attack.terrain, 0)


@rule
def weigh_shot(land: Land, field: Field, attack: Attack, base: Base, foe: Base) -> None:
    """Fill in a shot's number and cover (B7)."""
    blank(attack, SHOT, int(field.kills_on[base.origin, field.troops[foe.origin].column]))
    if in_cover(land, foe.x, foe.y, foe.radius, base.x, base.y):
        attack.cover = field.rulings[0].cover


@rule
def blank(attack: Attack, kind: int, needed: int) -> None:
    attack.kind, attack.needed, attack.first, attack.second, attack.kills = kind, needed, 0, 0, False
    attack.charge = attack.surprise = attack.terrain = attack.excess = attack.cover = attack.shaken = 0


@rule
def modifier(attack: Attack) -> int:
    return attack.charge + attack.surprise + attack.terrain + attack.excess + attack.cover + attack.shaken


@rule
def would_kill(attack: Attack, face: int) -> bool:
    """A natural 1 misses and a natural 6 kills; any other face must reach the number (B2, B5)."""
    return face == 6 or (face != 1 and face + modifier(attack) >= attack.needed)


@rule
def throws_again(troop: Troop, attack: Attack, face: int) -> bool:
    """Quality re-rolls one face, once (B6)."""
    return face == troop.rerolls and (not troop.kills_only or would_kill(attack, face))


@rule
def kill_chance(troop: Troop, attack: Attack) -> float:
    """Every face of the die, and of its re-roll, put through the rule."""
    plain = 0
    for face in range(1, 7):
        plain += 1 if would_kill(attack, face) else 0
    kills = 0
    for face in range(1, 7):
        kills += plain if throws_again(troop, attack, face) else (6 if would_kill(attack, face) else 0)
    return kills / 36.0
