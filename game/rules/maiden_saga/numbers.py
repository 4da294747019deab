"""The shape of tables.toml, so that the rules read typed numbers and a house rule's slip is named."""

import tomllib
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from game.core.faults import BadInput, Fault
from game.core.keys import suggest
from game.core.scenario import Tables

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


class _Table(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, allow_inf_nan=False)


class Row(_Table):
    bonus: dict[str, Whole]
    art: str = ""


class Weapon(Row):
    range: Inches = 0
    two_hands: bool = False
    pairs: bool = False
    mounted: bool = False


class Mount(Row):
    move: Inches


class Armament(Row):
    range: Inches


class Armour(_Table):
    bonus: Whole
    art: str = ""


class Vessel(_Table):
    individuals: Annotated[int, Field(ge=1, le=MOST)]
    move: Inches
    afloat: bool


class Extras(_Table):
    dagger: Whole
    shield: Whole


class Moves(_Table):
    foot: Inches
    armament: Inches


class Fighting(_Table):
    numbers: Annotated[list[Factor], Field(min_length=MOST, max_length=MOST)]
    sets: Annotated[list[Whole], Field(min_length=6, max_length=6)]
    weight: Positive


class Rage(_Table):
    alike: Positive
    power: Positive
    insult: Inches


class Shooting(_Table):
    unanswered: Whole
    answered: Whole
    heavy: Whole
    heavy_answered: Whole
    greed: Whole
    cover: Whole
    crew: Positive


class Glory(_Table):
    people: str
    win: Whole
    by_them: Whole
    among_them: Whole
    over_them: Whole
    odds: Whole
    running: Whole


class Points(_Table):
    combat: Weight
    constitution: Annotated[float, Field(ge=0.01, le=1000)]
    armament: Weight


class Numbers(_Table):
    peoples: dict[str, str]
    weapons: dict[str, Weapon]
    extras: Extras
    armour: dict[str, Armour]
    professions: dict[str, Row]
    mounts: dict[str, Mount]
    armament: dict[str, Armament]
    vessels: dict[str, Vessel]
    moves: Moves
    fight: Fighting
    rage: Rage
    shooting: Shooting
    glory: Glory
    points: Points


def shipped_tables() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("tables.toml").read_text(encoding="utf-8"))


def read_numbers(tables: Tables) -> Numbers:
    """The tables, typed. Raises BadInput with each fault at its dotted key."""
    try:
        numbers = Numbers.model_validate(dict(tables))
    except ValidationError as error:
        faults = [Fault(_mend(e["type"], e["msg"]), ".".join(map(str, e["loc"]))) for e in error.errors()]
        raise BadInput(*faults) from None
    if faults := _gaps(numbers):
        raise BadInput(*faults)
    return numbers


def _mend(kind: str, message: str) -> str:
    if kind == "missing":
        return "This is needed. Add it."
    if kind == "extra_forbidden":
        return "The rules have no such number. Check its spelling, or remove it."
    if kind in ("model_type", "dict_type"):
        return "This should be a table of keys and values."
    return f"{message.replace('Input', 'This').replace('valid integer', 'whole number')}."


def _gaps(numbers: Numbers) -> list[Fault]:
    """Names that one table uses and another lacks."""
    faults = []
    for table in ("weapons", "professions", "mounts", "armament"):
        for name, row in getattr(numbers, table).items():
            place = f"{table}.{name}.bonus"
            if missing := [people for people in numbers.peoples if people not in row.bonus]:
                faults.append(Fault(f"Add a bonus for {', '.join(missing)}.", place))
            faults += [_no_people(word, numbers, place) for word in row.bonus if word not in numbers.peoples]
    if numbers.glory.people not in numbers.peoples:
        faults.append(_no_people(numbers.glory.people, numbers, "glory.people"))
    for table, name in (("weapons", UNARMED), ("weapons", DAGGER), ("armour", NONE)):
        if name not in getattr(numbers, table):
            faults.append(Fault("This is needed. Add it.", f"{table}.{name}"))
    for table in ("weapons", "professions", "mounts", "armament", "vessels"):
        if NONE in getattr(numbers, table):
            faults.append(Fault('"none" means having none. Choose another name.', f"{table}.{NONE}"))
    return faults


def _no_people(word: str, numbers: Numbers, place: str) -> Fault:
    return Fault(f'There is no people "{word}". {suggest(word, numbers.peoples)}', place)
