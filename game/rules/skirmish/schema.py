"""What house rules may make of tables.toml."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from game.core.checking.schema import Row, Shape, misnamed, unknown, unsorted
from game.core.faults import Fault
from game.rules.skirmish.tables import LOCATIONS, Location
from game.table.morale.schema import Morale

Modifier = Annotated[int, Field(ge=-99, le=99)]
Count = Annotated[int, Field(ge=0, le=99)]
Margin = Annotated[int, Field(ge=1, le=99)]
Positive = Annotated[int, Field(ge=1, le=9999)]
Inches = Annotated[float, Field(ge=0, le=3000)]
Pace = Annotated[float, Field(ge=0.5, le=100)]
Reach = Annotated[float, Field(ge=0, le=12)]
Range = Annotated[float, Field(ge=0, le=99)]
Times = Annotated[float, Field(ge=0, le=99)]


class Priced(Row):
    points: float = Field(0, ge=-99, le=9999)


class Gear(Priced):
    looks: str = ""


class Worn(Gear):
    times: Times = 1


class Armour(Worn):
    number: Count
    load: Count
    walk: Pace
    run: Pace
    sprint: Pace
    walk_cost: Count
    run_cost: Count
    sprint_cost: Count


class Shield(Worn):
    defence: Count


class Weapon(Worn):
    normal: Modifier
    braced: Modifier = 0
    charge: Modifier
    range: Range
    two_handed: bool = False
    second_rank: bool = False
    couched: bool = False
    wooden: bool = False


class SecondRank(Row):
    normal: Modifier
    charge: Modifier
    range: Range
    reach: Reach


class Thrown(Priced):
    normal: Modifier
    charge: Modifier
    reach: float = Field(ge=0, le=60)


class Skill(Priced):
    attack: Modifier
    defence: Modifier
    berserk_attack: Modifier = 0
    berserk_defence: Modifier = 0
    times: Times = 1
    berserk_times: Times = 1


class Melee(Row):
    behind: Modifier
    unexpected: Modifier
    height: Modifier
    charge_speed: float = Field(ge=1, le=3000)
    double_speed: Inches
    run_up: Inches
    pick_up: Inches
    bearer_reach: Reach
    alert_range: Inches


class Harm(Row):
    wound: Margin
    unhorse: Margin
    kill: Margin
    wounds: Margin


class Weariness(Row):
    start: Positive = Field(alias="from")
    attack: Modifier
    defence: Modifier


class Fatigue(Row):
    rest: Modifier
    archery: Modifier
    second_rank: Modifier
    melee: Modifier
    sprints: Positive
    bands: list[Weariness] = Field(max_length=12)


class Archery(Row):
    cover: Modifier
    last_arrows: Count
    fair_chance: Annotated[float, Field(ge=0, le=1)]
    scatter: list[Annotated[float, Field(ge=-12, le=12)]] = Field(min_length=6, max_length=6)


class Band(Row):
    under: Inches
    number: Modifier
    rate: float = Field(ge=0.1, le=6)


class Quiver(Row):
    arrows: Positive
    times: Times


class Worth(Row):
    aim: float = Field(0, ge=0, le=1)
    armour: float = Field(0, ge=0, le=1)
    quiver: list[Quiver] = Field(default_factory=list, max_length=12)


class Bow(Gear):
    worth: Worth = Field(default_factory=lambda: Worth.model_validate({}))
    moving: int = Field(ge=0, le=6)
    skill: dict[str, Modifier] = Field(default_factory=dict)
    aimed: list[Band] = Field(max_length=12)
    area: list[Band] = Field(max_length=12)


class Horse(Worn):
    front: Count
    side: Count
    load: Count


class Paces(Row):
    walk: Pace
    trot: Pace
    run: Pace
    sprint: Pace


class Riding(Row):
    running_defence: Modifier
    down_defence: Modifier
    throw: Margin
    lame: Margin
    fall_speed: Inches
    fast_fall: Modifier
    blinders_fall: Modifier
    paces: list[Paces] = Field(min_length=1, max_length=24)


class DragonCombat(Row):
    range: Range
    crippled: Modifier
    locations: list[Location] = Field(min_length=11, max_length=11)


class Part(Row):
    armour: Count
    strength: Positive = Field(alias="str")
    cap: Positive


class Dragon(Gear):
    life: Positive
    attack: Modifier
    walk: Pace
    run: Pace
    base: float = Field(ge=2, le=6)
    head: Part
    neck: Part
    belly: Part
    back: Part
    arms: Part
    legs: Part
    tail: Part


class SkirmishShape(Shape):
    armour: dict[str, Armour]
    shield: dict[str, Shield]
    weapon: dict[str, Weapon]
    second_rank: SecondRank
    thrown: Thrown
    skill: dict[str, Skill]
    melee: Melee
    harm: Harm
    fatigue: Fatigue
    archery: Archery
    bow: dict[str, Bow]
    horse: dict[str, Horse]
    riding: Riding
    dragon_combat: DragonCombat
    dragon: dict[str, Dragon]
    morale: Morale

    def conflicts(self) -> Iterator[Fault]:
        yield from misnamed("armour", self.armour, needed=("none",))
        yield from misnamed("shield", self.shield, needed=("none",))
        yield from misnamed("weapon", self.weapon, needed=("sword", "club", "unarmed"))
        yield from misnamed("skill", self.skill, needed=("line",))
        for key in ("bow", "horse", "dragon"):
            yield from misnamed(key, getattr(self, key), optional=True)
        for name, armour in self.armour.items():
            yield from unsorted(f"armour.{name}", "Its gaits", [armour.walk, armour.run, armour.sprint])
        for number, row in enumerate(self.riding.paces, 1):
            yield from unsorted(f"riding.paces.{number}", "Its gaits", [row.walk, row.trot, row.run, row.sprint])
        yield from unsorted("fatigue.bands", "The bands", [band.start for band in self.fatigue.bands])
        yield from unsorted("harm", "wound and kill", [self.harm.wound, self.harm.kill])
        yield from unsorted("riding", "throw and lame", [self.riding.throw, self.riding.lame])
        for name, bow in self.bow.items():
            yield from self._bow_conflicts(bow, f"bow.{name}")
        for name, dragon in self.dragon.items():
            yield from unsorted(f"dragon.{name}", "Its gaits", [dragon.walk, dragon.run])
            for location in LOCATIONS:
                part = getattr(dragon, location)
                yield from unsorted(f"dragon.{name}.{location}", "str and cap", [part.strength, part.cap])

    def _bow_conflicts(self, bow: Bow, place: str) -> Iterator[Fault]:
        for skill in bow.skill:
            yield from unknown(f"{place}.skill.{skill}", "skill", skill, self.skill)
        quiver = [band.arrows for band in bow.worth.quiver] if bow.worth else []
        yield from unsorted(f"{place}.worth.quiver", "The bands", quiver)
        for fire, bands in (("aimed", bow.aimed), ("area", bow.area)):
            yield from unsorted(f"{place}.{fire}", "The bands", [band.under for band in bands])
            if any(band.rate > 1 and band.rate % 1 for band in bands):
                yield Fault("A rate is a whole number of arrows, or a fraction such as 0.5.", f"{place}.{fire}")
