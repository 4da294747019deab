"""What every roll is made of. The turn, the forecasts and the computer all take their pools from here."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from game.rules.mail_and_steel.army import Army
from game.rules.mail_and_steel.schema import FACES, Champion, Faces, Means, Rules

Parts = tuple[tuple[str, int], ...]
"""Labelled numbers to be summed. They become Terms only when someone is looking."""

Defence = Literal["parry", "dodge", "take", "perfect"]
Cause = Literal["shot", "spell", "contact", "loss"]

MEANS: tuple[Means, ...] = ("melee", "volley", "spell", "archer", "hero")
DEFENCES: tuple[Defence, ...] = ("parry", "dodge", "take", "perfect")
HAND_TO_HAND = ("melee", "hero")


class Pool(NamedTuple):
    """Dice to roll, and successes to add to them."""

    dice: int
    bonus: int
    dice_parts: Parts
    bonus_parts: Parts


_NO_DICE = Pool(0, 0, (), ())


class Harm(NamedTuple):
    """What a hit does, before its net successes."""

    raw: int
    soak: int
    least: int
    parts: Parts

    def dice(self, net: int) -> int:
        return damage_dice(self.raw - self.soak, self.least, net)


def damage_dice(edge: int, least: int, net: int) -> int:
    """For an attack whose raw damage passes the soak by `edge` before its net successes (L1, L8)."""
    return max(edge + net, least) if net > 0 else 0


def successes(faces: Iterable[int], dice: Faces, damage: bool = False) -> int:
    """What some dice are worth. The best face counts double, but not for damage (L1)."""
    success, double = dice.success, FACES + 1 if damage else dice.double
    worth = 0
    for face in faces:
        if face >= success:
            worth += 2 if face >= double else 1
    return worth


def total(parts: Parts) -> int:
    summed = 0
    for _, value in parts:
        summed += value
    return summed


def _pool(army: Army, rules: Rules, dice: Parts, bonus: Parts = ()) -> Pool:
    if not army.endurance:
        dice = (*dice, ("exhausted", -rules.fatigue.penalty))
    return Pool(max(0, total(dice)), total(bonus), dice, bonus)


def initiative(army: Army) -> Parts:
    """What is added to the die for the order of acting (L3)."""
    return (*_command(army), ("Drill", army.roster.troops.drill), ("Magnitude", -army.magnitude))


def base_initiative(army: Army) -> int:
    return total(_command(army))


def _command(army: Army) -> Parts:
    return ("Charisma", army.roster.leader.charisma), ("Presence", army.roster.leader.presence)


def champion(army: Army, means: Means, rules: Rules) -> Champion:
    return {"spell": army.roster.sorcerer, "archer": rules.champions.archer}.get(means, rules.champions.hero)


@lru_cache(maxsize=64)
def split(parts: int) -> tuple[int, ...]:
    """The dice that each part of an action costs (L7)."""
    return (0,) if parts == 1 else tuple(range(parts, 2 * parts))


def most_parts(army: Army, means: Means, rules: Rules) -> int:
    """The weapon's Rate, so long as the last part keeps a die (L7). Only the leader splits an action."""
    if means not in ("melee", "volley"):
        return 1
    rate = army.roster.missile.rate if means == "volley" and army.roster.missile else army.roster.weapon.rate
    return max(1, min(rate, _pool(army, rules, _skill(army, means)).dice // 2))


def _skill(army: Army, means: Means) -> Parts:
    leader, missile = army.roster.leader, army.roster.missile
    if means == "volley" and missile:
        ability, accuracy = ("Archery", leader.archery), missile.accuracy
    else:
        ability, accuracy = ("Melee", leader.melee), army.roster.weapon.accuracy
    return ("Dexterity", leader.dexterity), ability, ("accuracy", accuracy), ("Might", army.roster.troops.might)


def _difference(army: Army, enemy: Army, rules: Rules) -> tuple[str, int]:
    most = rules.combat.greatest_difference
    return "Magnitude", max(-most, min(most, army.magnitude - enemy.magnitude))


def attack(
    army: Army, enemy: Army, means: Means, rules: Rules, cost: int = 0, cover: int = 0, will: bool = False
) -> Pool:
    """An attack that loses `cost` dice as part of a split action (L4, L5, L7, L9)."""
    troops = army.roster.troops
    bonus: Parts
    if means == "melee":
        order = f"{army.formation} order", rules.formations[army.formation].melee
        bonus = ("troops", troops.melee_bonus), _difference(army, enemy, rules), order
    elif means == "volley":
        order = f"target in {enemy.formation} order", rules.formations[enemy.formation].target
        bonus = ("troops", troops.ranged_bonus), _difference(army, enemy, rules), order, ("cover", -cover)
    else:
        who = champion(army, means, rules)
        dice = (("Perception + Occult" if means == "spell" else f"the {means}'s skill", who.dice),)
        cover = cover if means == "archer" else 0
        return _pool(army, rules, dice, (("Essence", who.essence), ("cover", -cover), ("Willpower", int(will))))
    return _pool(army, rules, (*_skill(army, means), ("split action", -cost)), (*bonus, ("Willpower", int(will))))


def harm(army: Army, enemy: Army, means: Means, rules: Rules) -> Harm:
    """Every hit has its minimum (L7, L8, L9)."""
    roster, least = army.roster, army.magnitude
    strength = "Strength", roster.leader.strength
    parts: Parts
    if means == "melee":
        parts = strength, ("weapon", roster.weapon.damage), ("troops", roster.troops.melee_damage)
    elif means == "volley" and roster.missile:
        troops = "troops", roster.troops.ranged_damage
        parts = strength, ("weapon", roster.missile.damage), troops, _difference(army, enemy, rules)
    else:
        who = champion(army, means, rules)
        parts, least = ((means, who.damage),), who.essence
    return Harm(total(parts), enemy.roster.soak, least, parts)


def dodges_freely(army: Army) -> bool:
    """Whether a dodge would cost it nothing that it could otherwise use (L6)."""
    return army.hesitating or army.dodges > 0 or ((army.called or army.idle) and not army.spent)


def defences(army: Army, means: Means) -> list[Defence]:
    """The answers open to it (L6). Nobody takes a blow that could be dodged for nothing."""
    return _defences(dodges_freely(army), bool(army.saved), army.spent, army.perfects > 0, means)


@cache
def _defences(free: bool, saved: bool, spent: bool, perfect: bool, means: Means) -> list[Defence]:
    allowed: dict[Defence, bool] = {
        "parry": saved and means in HAND_TO_HAND,
        "dodge": free or saved or not spent,
        "take": not free,
        "perfect": perfect,
    }
    return [defence for defence, open_to_it in allowed.items() if open_to_it]


def dodges_with_part(army: Army) -> bool:
    """Whether a dodge would use a saved part, and not the sequence's action."""
    return bool(army.saved) and not dodges_freely(army)


def defence(army: Army, enemy: Army, kind: Defence, rules: Rules, will: bool = False) -> Pool:
    """Its next dodge or parry; no dice for any other answer (L6)."""
    if kind not in ("dodge", "parry"):
        return _NO_DICE
    leader, troops = army.roster.leader, army.roster.troops
    dexterity, bought = ("Dexterity", leader.dexterity), ("Willpower", int(will))
    if kind == "dodge":
        cost = ("split action", -army.saved[0]) if dodges_with_part(army) else ("further attack", -army.dodges)
        return _pool(army, rules, (dexterity, ("Dodge", leader.dodge), ("Essence", leader.essence), cost), (bought,))
    dice = dexterity, ("Melee", leader.melee), ("defence", army.roster.weapon.defence), ("Might", troops.might)
    bonus = ("troops", troops.melee_bonus), _difference(army, enemy, rules), bought
    return _pool(army, rules, (*dice, ("split action", -army.saved[0])), bonus)


def valor(army: Army, rules: Rules) -> Pool:
    """The dice with which an army checks its nerve (L11)."""
    return _pool(army, rules, (("Valor", army.roster.valor),))


def dread(enemy: Army, rules: Rules) -> int:
    """The difficulty of entering contact with it (L11)."""
    if enemy.roster.troops.supernatural_troops:
        return rules.valor.difficulty + rules.valor.supernatural_troops
    return rules.valor.difficulty + rules.valor.supernatural_leader * enemy.roster.leader.supernatural_leader


def rout(army: Army, rules: Rules) -> Pool:
    """The dice with which it holds together after a failed check (L12, L14)."""
    unwieldy = "Magnitude over Drill", -max(0, army.magnitude - army.roster.troops.drill)
    deaf = army.magnitude >= rules.command.relays_from and army.relays < army.magnitude
    return _pool(army, rules, (*_command(army), unwieldy, ("too few relays", -rules.command.penalty * deaf)))


def fatigue(army: Army, rules: Rules, in_contact: bool) -> tuple[Pool, int]:
    """The pool and the difficulty (L13)."""
    brave = army.roster.valor >= rules.fatigue.brave
    return _pool(
        army, rules, _command(army)
    ), army.roster.troops.armour_fatigue - brave + rules.fatigue.contact * in_contact
