"""The numbers of tables.toml, typed, and what house rules may make of them."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from game.core.checking.schema import Row, Shape, misnamed, unknown
from game.core.faults import Fault

FACES = 10
MAX_MAGNITUDE = 10
NO_MISSILE = "none"

Means = Literal["melee", "volley", "spell", "archer", "hero"]
Formation = Literal["unordered", "close", "relaxed", "skirmish"]
FORMATIONS: tuple[Formation, ...] = ("relaxed", "close", "skirmish", "unordered")

Dots = Annotated[int, Field(ge=0, le=30)]
Positive = Annotated[int, Field(ge=1, le=30)]
Signed = Annotated[int, Field(ge=-10, le=30)]
Yards = Annotated[int, Field(ge=0, le=10_000)]


class Faces(Row):
    success: int = Field(ge=2, le=FACES)
    double: int = Field(ge=2, le=FACES + 1)


class Turn(Row):
    sequences: int = Field(ge=1, le=9)
    yards_per_inch: int = Field(ge=1, le=1000)
    yards_per_dexterity: int = Field(ge=1, le=1000)


class Drill(Row):
    pace: Positive
    melee: Signed
    target: Signed


class Cover(Row):
    hedge: Dots
    woods: Dots


class Combat(Row):
    greatest_difference: Dots


class Valor(Row):
    difficulty: Dots
    spell: Dots
    supernatural_leader: Dots
    supernatural_troops: Dots


class Fatigue(Row):
    points: Dots
    brave: Dots
    contact: Dots
    penalty: Dots


class Command(Row):
    specials_per_magnitude: Dots
    relays_from: Dots
    penalty: Dots


class Champion(Row):
    dice: Positive
    essence: Dots
    damage: Dots
    range: Yards


class Champions(Row):
    sorcerer: Champion
    archer: Champion
    hero: Champion


class Weapon(Row):
    accuracy: Signed
    damage: Dots
    defence: Signed
    rate: int = Field(ge=1, le=10)


class Missile(Row):
    accuracy: Signed
    damage: Dots
    rate: int = Field(ge=1, le=10)
    range: Yards


class Leader(Row):
    """Each field is also a squad key, and its description is that key's help."""

    weapon: str = Field(description="The leader's weapon.")
    strength: Positive = Field(description="The leader's Strength, for damage.")
    dexterity: Positive = Field(description="The leader's Dexterity, for pace, attacks and defences.")
    charisma: Positive = Field(description="The leader's Charisma, for initiative, rout and fatigue.")
    melee: Dots = Field(description="The leader's Melee.")
    archery: Dots = Field(description="The leader's Archery.")
    dodge: Dots = Field(description="The leader's Dodge.")
    presence: Dots = Field(description="The leader's Presence, for initiative, rout and fatigue.")
    essence: Dots = Field(description="The leader's Essence, for dodges.")
    valor: Positive = Field(description="The leader's Valor.")
    soak: Dots = Field(description="The leader's lethal soak.")
    health: Positive = Field(description="The leader's health levels: the army has as many for each Magnitude.")
    willpower: Dots = Field(description="Willpower points for the whole battle.")
    perfect_defences: Dots = Field(description="Perfect defences for the whole battle.")
    supernatural_leader: bool = Field(description="Whether the leader is a supernatural being.")


class Troops(Row):
    """Each field with a description is also a squad key."""

    missile: str = Field(description="What the troops shoot.")
    melee_bonus: Dots = Field(description="Successes that the troops add in melee.")
    melee_damage: Dots = Field(description="Damage that the troops add in melee.")
    ranged_bonus: Dots = Field(description="Successes that the troops add to a volley.")
    ranged_damage: Dots = Field(description="Damage that the troops add to a volley.")
    armour: Dots = Field(description="Soak that the troops add.")
    armour_fatigue: Dots = Field(description="The fatigue value of their armour.")
    drill: Dots = Field(description="The troops' Drill, for initiative, rout and endurance.")
    might: Dots = Field(description="The troops' Might: dice added to attacks and parries.")
    troop_valor: Positive = Field(description="The troops' Valor.")
    supernatural_troops: bool = Field(description="Whether the troops are supernatural beings.")
    points: int = Field(ge=1, le=10_000)
    looks: list[str] = Field(min_length=1, max_length=8)


class Rules(Shape):
    dice: Faces
    turn: Turn
    formations: dict[Formation, Drill] = Field(alias="formation", min_length=len(FORMATIONS))
    cover: Cover
    combat: Combat
    valor: Valor
    fatigue: Fatigue
    command: Command
    champions: Champions = Field(alias="champion")
    weapons: dict[str, Weapon] = Field(alias="weapon")
    missiles: dict[str, Missile] = Field(alias="missile")
    leaders: dict[str, Leader] = Field(alias="leader", min_length=1)
    troops: dict[str, Troops] = Field(min_length=1)

    def conflicts(self) -> Iterator[Fault]:
        for key, rows in (("weapon", self.weapons), ("leader", self.leaders), ("troops", self.troops)):
            yield from misnamed(key, rows)
        yield from misnamed("missile", self.missiles, optional=True)
        for name, leader in self.leaders.items():
            yield from unknown(f"leader.{name}.weapon", "weapon", leader.weapon, self.weapons)
        for name, troops in self.troops.items():
            yield from unknown(f"troops.{name}.missile", "missile", troops.missile, [NO_MISSILE, *self.missiles])
        if self.dice.double < self.dice.success:
            yield Fault("A face that counts twice must succeed: make it at least dice.success.", "dice.double")

    def inches(self, yards: float) -> float:
        return yards / self.turn.yards_per_inch

    def measure(self, inches: float) -> str:
        """A distance in both of its units (L4)."""
        return f'{round(inches, 1):g}" ({inches * self.turn.yards_per_inch:.0f} yards)'


def own_tables() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("tables.toml").read_text(encoding="utf-8"))
