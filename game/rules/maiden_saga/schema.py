"""The numbers of tables.toml, typed, and what house rules may make of them."""

import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from game.core.checking.schema import Row, Shape, misnamed, unknown
from game.core.faults import Fault

NONE = "none"
UNARMED = "unarmed"
DAGGER = "dagger"
MOST = 5
"""The most characters in a band, and on one side of a fight (M12)."""

Whole = Annotated[int, Field(ge=0, le=1000)]
Positive = Annotated[int, Field(ge=1, le=1000)]
Inches = Annotated[float, Field(ge=0, le=2000)]
Weight = Annotated[float, Field(ge=0, le=1000)]
Factor = Annotated[float, Field(ge=0.01, le=10)]


class Bonuses(Row):
    bonus: dict[str, Whole]
    looks: str = ""


class Weapon(Bonuses):
    range: Inches = 0
    two_handed: bool = False
    pairs: bool = False
    mounted: bool = False


class Mount(Bonuses):
    move: Inches


class Armament(Bonuses):
    range: Inches


class Armour(Row):
    bonus: Whole
    looks: str = ""


class Vessel(Row):
    individuals: Annotated[int, Field(ge=1, le=MOST)]
    move: Inches
    afloat: bool


class Extras(Row):
    dagger: Whole
    shield: Whole


class Moves(Row):
    foot: Inches
    armament: Inches


class Fighting(Row):
    factors: Annotated[list[Factor], Field(min_length=MOST, max_length=MOST)]
    sets: Annotated[list[Whole], Field(min_length=6, max_length=6)]
    weight: Positive


class Rage(Row):
    alike: Positive
    power: Positive
    insult: Inches


class Shooting(Row):
    unanswered: Whole
    answered: Whole
    heavy: Whole
    heavy_answered: Whole
    greed: Whole
    cover: Whole
    crew: Positive


class Glory(Row):
    people: str
    win: Whole
    by_them: Whole
    among_them: Whole
    over_them: Whole
    odds: Whole
    running: Whole


class Points(Row):
    combat: Weight
    constitution: Annotated[float, Field(ge=0.01, le=1000)]
    armament: Weight


class Numbers(Shape):
    peoples: dict[str, str] = Field(alias="people", min_length=1)
    weapons: dict[str, Weapon] = Field(alias="weapon")
    extras: Extras
    armour: dict[str, Armour]
    professions: dict[str, Bonuses] = Field(alias="profession")
    mounts: dict[str, Mount] = Field(alias="mount")
    armament: dict[str, Armament]
    vessels: dict[str, Vessel] = Field(alias="vessel")
    moves: Moves = Field(alias="move")
    fight: Fighting
    rage: Rage
    shooting: Shooting
    glory: Glory
    points: Points

    def conflicts(self) -> Iterator[Fault]:
        yield from misnamed("people", self.peoples)
        yield from misnamed("armour", self.armour, needed=(NONE,))
        yield from misnamed("vessel", self.vessels, optional=True)
        yield from unknown("glory.people", "people", self.glory.people, self.peoples)
        by_people: dict[str, Mapping[str, Bonuses]]
        by_people = {"weapon": self.weapons, "profession": self.professions, "mount": self.mounts}
        for key, rows in (by_people | {"armament": self.armament}).items():
            yield from misnamed(key, rows, needed=(UNARMED, DAGGER) if key == "weapon" else (), optional=True)
            for name, row in rows.items():
                if missing := [people for people in self.peoples if people not in row.bonus]:
                    yield Fault(f"Add a bonus for {', '.join(missing)}.", f"{key}.{name}.bonus")
                for people in row.bonus:
                    yield from unknown(f"{key}.{name}.bonus.{people}", "people", people, self.peoples)


def own_tables() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("tables.toml").read_text(encoding="utf-8"))
