"""What house rules may make of tables.toml."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from game.core.checking.schema import Row, Shape, misnamed
from game.core.faults import Fault
from game.rules.barsoom.troops import COLUMNS
from game.table.morale.schema import Morale

Small = Annotated[int, Field(ge=-9, le=9)]
Inches = Annotated[float, Field(ge=0, le=200)]
Points = Annotated[float, Field(ge=-100, le=1000)]


class Melee(Row):
    even: Small
    run_up: Inches
    charge: Small
    surprise: Small
    terrain: Small
    most: Small
    alert_range: Inches


class Shooting(Row):
    cover: Small


class Loads(Row):
    move: float = Field(ge=1, le=50)


class Troop(Row):
    attack: Small
    defence: Small
    move: float = Field(ge=1, le=50)
    mounted: bool
    grade: Literal["A", "B", "C"] = Field(alias="class")
    column: int = Field(ge=1, le=COLUMNS)
    people: str
    points: Points


class Needs(Row):
    A: Small
    B: Small
    C: Small


class Classes(Row):
    A: Needs
    B: Needs
    C: Needs


class Quality(Row):
    rerolls: int = Field(ge=0, le=6)
    kills_only: bool
    morale: Small = 0
    points: Points


class Gun(Row):
    kills_on: list[Small] = Field(min_length=COLUMNS, max_length=COLUMNS)
    range: Inches
    rank: int = Field(ge=1, le=99)
    points: Points


class BarsoomShape(Shape):
    melee: Melee
    shooting: Shooting
    loads: Loads
    morale: Morale
    troop: dict[str, Troop]
    classes: Classes = Field(alias="class")
    quality: dict[str, Quality]
    gun: dict[str, Gun]

    def conflicts(self) -> Iterator[Fault]:
        yield from misnamed("troop", self.troop, needed=("red-warrior",))
        yield from misnamed("quality", self.quality, needed=("average",))
        yield from misnamed("gun", self.gun, optional=True)
