"""A character as a squad's keys describe it, and its Combat Points (M1, M6)."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from game.core.faults import BadInput
from game.core.forecast import Term
from game.core.keys import Key, Value
from game.core.view import Model
from game.rules.maiden_saga.schema import DAGGER, NONE, UNARMED, Numbers

BAND_RADIUS, VESSEL_RADIUS = 1.5, 2.0


@dataclass(frozen=True, slots=True)
class Character:
    """What a battle never changes about a fighter. The fields are the squad keys."""

    people: str
    power: int
    experience: int
    constitution: int
    pride: int
    greed: int
    weapon: str
    spare: str
    dagger: bool
    ammunition: bool
    armour: str
    shield: bool
    profession: str
    mount: str
    armament: str
    vessel: str
    scale: int
    pc: bool
    deft: bool
    berserker: bool
    potion: bool
    glory: int
    joins: str

    @property
    def weapons(self) -> tuple[str, ...]:
        """What it may declare."""
        return (self.weapon, *(self.spare,) * (self.spare != NONE), *(DAGGER,) * self.dagger)

    @property
    def radius(self) -> float:
        return BAND_RADIUS if self.vessel == NONE else VESSEL_RADIUS


def squad_keys(numbers: Numbers) -> tuple[Key, ...]:
    peoples, weapons = tuple(numbers.peoples), tuple(numbers.weapons)
    return (
        Key("people", "hai" if "hai" in peoples else peoples[0], "Sets most of its bonuses.", peoples),
        Key("power", 5, "Adds to Combat Points, and is quadrupled by rage.", span=(1, 100)),
        Key("experience", 1, "Adds to Combat Points.", span=(0, 100)),
        Key("constitution", 5, "The harm that it can take.", span=(1, 100)),
        Key("pride", 2, "The harm that an NPC takes before running.", span=(1, 100)),
        Key("greed", 2, "With twice its Pride in Greed, it may shoot first.", span=(0, 200)),
        Key("weapon", "sword" if "sword" in weapons else UNARMED, "Its main weapon.", weapons),
        Key("spare", NONE, "A second weapon. The better is declared for each fight.", (NONE, *weapons)),
        Key("dagger", False, "A dagger too, which helps a club or sword that has no shield."),
        Key("ammunition", True, "Without any, its bow or gun serves only hand to hand."),
        Key("armour", NONE, "Adds to Combat Points.", tuple(numbers.armour)),
        Key("shield", False, "Adds to Combat Points, but not with a two-handed weapon."),
        Key("profession", NONE, "Adds to Combat Points.", (NONE, *numbers.professions)),
        Key("mount", NONE, "Adds to Combat Points and speed.", (NONE, *numbers.mounts)),
        Key("armament", NONE, "Heavy armament, which needs a scale of 10 or more.", (NONE, *numbers.armament)),
        Key("vessel", NONE, "Makes each figure a ship or a fortress, with this crew.", (NONE, *numbers.vessels)),
        Key("scale", "1", "How many alike one character stands for.", ("1", "10", "100", "1000")),
        Key("pc", False, "A player character, who earns Glory and runs only by choice."),
        Key("deft", False, "Dexterity or Intelligence over 10: two dice that total 6 count as a six."),
        Key("berserker", False, "Rages on throwing three alike."),
        Key("potion", False, "Carries a potion of rage."),
        Key("glory", 0, "The Glory that a PC brings to the battle.", span=(0, 1000)),
        Key("joins", "", "The name of a squad of its side, with which it makes one band."),
    )


def read_character(keys: Mapping[str, Value], numbers: Numbers) -> Character:
    """The character of these keys, with defaults for the rest. Raises BadInput if its gear does not go together."""
    filled: dict[str, Any] = {key.name: keys.get(key.name, key.default) for key in squad_keys(numbers)}
    character = Character(**{**filled, "scale": int(filled["scale"])})
    if faults := _misfits(character, numbers):
        raise BadInput(*faults)
    return character


def _misfits(who: Character, numbers: Numbers) -> list[str]:
    faults = []
    if who.shield and numbers.weapons[who.weapon].two_handed:
        faults.append(f"a {who.weapon} needs both hands, so it cannot go with a shield.")
    for name in who.weapons:
        if numbers.weapons[name].mounted and who.mount == NONE:
            faults.append(f"a {name} needs a mount. Give one, or choose another weapon.")
    if who.armament != NONE and who.scale < numbers.shooting.crew:
        crew = numbers.shooting.crew
        faults.append(f"heavy armament needs a crew of {crew}. Give every squad a scale of {crew} or more.")
    if who.armament != NONE and not who.ammunition:
        faults.append(f"a {who.armament} is useless without ammunition. Remove one key or the other.")
    if who.vessel != NONE and who.mount != NONE:
        faults.append(f"nobody rides in a {who.vessel}. Remove the mount.")
    if who.vessel != NONE and who.joins:
        faults.append(f"a {who.vessel} is a band by itself, so it cannot join another. Remove joins.")
    return faults


def combat_terms(who: Character, weapon: str, numbers: Numbers, riding: bool = True) -> tuple[Term, ...]:
    """What makes up its Combat Points with that weapon declared. Without `riding`, mounts and lances give none."""
    arm = numbers.weapons[weapon]
    shielded = who.shield and not arm.two_handed
    terms = (
        Term("Power", who.power),
        Term("Experience", who.experience),
        Term(weapon, arm.bonus[who.people] if riding or not arm.mounted else 0),
        Term("dagger", numbers.extras.dagger if arm.pairs and DAGGER in who.weapons and not shielded else 0),
        Term("shield", numbers.extras.shield if shielded else 0),
        Term(who.armour, numbers.armour[who.armour].bonus),
        Term(who.profession, 0 if who.profession == NONE else numbers.professions[who.profession].bonus[who.people]),
        Term(who.mount, numbers.mounts[who.mount].bonus[who.people] if riding and who.mount != NONE else 0),
    )
    return tuple(term for term in terms if term.value)


@dataclass(frozen=True, slots=True)
class Arms:
    """The weapons that a character declares, hand to hand and for shooting, and its Combat Points with each."""

    weapon: str
    points: int
    missile: str
    missile_points: int
    range: float
    """Of the missile; 0 if it has none."""
    heavy: int
    """The bonus of its heavy armament."""
    heavy_range: float


def declare(who: Character, numbers: Numbers, riding: bool = True, taken: str = NONE) -> Arms:
    """Its best weapons, counting one `taken` from the slain. The best is never a choice, so it is not asked (M6)."""
    carried = (*who.weapons, *(taken,) * (taken != NONE))
    points = {name: sum(term.value for term in combat_terms(who, name, numbers, riding)) for name in carried}
    weapon = max(carried, key=points.__getitem__)
    missile = max(carried, key=lambda name: (numbers.weapons[name].range, points[name]))
    reach = numbers.weapons[missile].range if who.ammunition else 0.0
    engine = numbers.armament.get(who.armament)
    heavy, heavy_range = (engine.bonus[who.people], engine.range) if engine else (0, 0.0)
    return Arms(weapon, points[weapon], missile if reach else NONE, points[missile], reach, heavy, heavy_range)


def pace(who: Character, numbers: Numbers) -> float:
    """Inches a turn (M15)."""
    if who.vessel != NONE:
        return numbers.vessels[who.vessel].move
    if who.armament != NONE:
        return numbers.moves.armament
    return numbers.moves.foot if who.mount == NONE else numbers.mounts[who.mount].move


def individuals(who: Character, numbers: Numbers) -> int:
    """How many characters one figure counts as (M12)."""
    return 1 if who.vessel == NONE else numbers.vessels[who.vessel].individuals


def worth(who: Character, numbers: Numbers) -> float:
    """One individual's part of its side's strength (T13)."""
    arms, rate = declare(who, numbers), numbers.points
    return arms.points * rate.combat + who.constitution * rate.constitution + arms.heavy * rate.armament


def model(who: Character, weapon: str, numbers: Numbers) -> Model:
    """Its miniature, with that weapon in hand."""
    if who.vessel != NONE:
        return (f"vessel/{who.vessel}",)
    arm = numbers.weapons[weapon]
    layers = [numbers.mounts[who.mount].looks or f"beast/{who.mount}"] if who.mount != NONE else []
    layers.append(f"body/{numbers.armour[who.armour].looks or who.armour}")
    if who.shield and not arm.two_handed:
        layers.append("shield/standard")
    if arm.looks != NONE:
        layers.append(f"weapon/{arm.looks or weapon}")
    return tuple(layers)


def engine_model(who: Character, numbers: Numbers) -> tuple[Model, ...]:
    """The miniature of the heavy armament that it serves in the field, if any."""
    if who.armament == NONE or who.vessel != NONE:
        return ()
    return ((f"engine/{numbers.armament[who.armament].looks or who.armament}",),)


def describe(who: Character, numbers: Numbers) -> str:
    """Its people and gear, in a few words."""
    words = [numbers.peoples[who.people], who.vessel, who.armament, who.mount, who.weapon, who.spare, who.armour]
    words += ["shield"] * who.shield + ["berserker"] * who.berserker
    return " · ".join(word for word in words if word != NONE)
