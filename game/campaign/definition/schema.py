"""The shape of a definition. docs/campaign-files.md says what each key means."""

from typing import Annotated, Literal
from unicodedata import normalize

from pydantic import AfterValidator, Field, StringConstraints

from game.core.checking.schema import Row, Shape
from game.core.keys import Value
from game.core.scenario import Plan, Temper
from game.terrain_box.countries import CAMPS, MIDDLE
from game.terrain_box.landscape import SIDES

FORMAT = 1
SLOTS = ("armour", "shield", "weapon", "bow", "horse")
MOST_HOLDINGS = 16
LAID_ZONES = ("west", "east", MIDDLE, *CAMPS)


def _words(typed: str) -> list[str]:
    return normalize("NFKC", typed).casefold().strip().removesuffix(".").replace("_", " ").replace("-", " ").split()


Word = Annotated[str, AfterValidator(lambda typed: "-".join(_words(typed)))]
"""A choice, or the key of an entry, in any letter case and with spaces, hyphens or underscores."""
Zone = Annotated[str, AfterValidator(lambda typed: " ".join(_words(typed)))]
Words = Annotated[list[Word], Field(min_length=1, max_length=1000)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80)]
Text = Annotated[str, Field(max_length=1000)]
Names = Annotated[list[Name], Field(min_length=1, max_length=1000)]
Texts = Annotated[list[Text], Field(min_length=1, max_length=100)]
Count = Annotated[int, Field(ge=0, le=200)]
Turns = Annotated[int, Field(ge=0, le=100)]
Silver = Annotated[int, Field(ge=0, le=100_000)]
Share = Annotated[float, Field(ge=0, le=1)]
Modifier = Annotated[int, Field(ge=-20, le=20)]
Span = Annotated[list[Turns], Field(min_length=2, max_length=2)]
Counts = Annotated[dict[Word, Count], Field(max_length=30)]
Prices = Annotated[dict[Word, Silver], Field(min_length=1)]

Aim = Literal["easy", "weaken", "take", "defend", "seat"]
Fate = Literal["dead", "maimed", "scarred", "laid up", "recovers"]


class Troop(Row):
    name: Name
    armour: Word = "none"
    shield: Word = "none"
    weapon: Word = "sword"
    bow: Word = "none"
    horse: Word = "none"
    dragon: Word = "none"
    skill: Word = "line"
    thrown: bool = False
    berserk: bool = False
    attack: Modifier = 0
    defence: Modifier = 0

    def keys(self) -> dict[str, Value]:
        return {name: value for name, value in self if name != "name"}


class Warband(Row):
    names: Names
    leader: Word
    start: Counts
    silver: Silver
    holdings: Annotated[int, Field(ge=1, le=MOST_HOLDINGS)]
    most: Annotated[int, Field(ge=1, le=60)]
    bows: Share
    hires: Words
    waiting: Span


class Skill(Row):
    battles: Turns
    fee: Silver
    wage: Silver


class Price(Row):
    armour: Prices
    shield: Prices
    weapon: Prices
    bow: Prices
    horse: Prices

    def of(self, slot: str) -> dict[str, int]:
        prices: dict[str, int] = getattr(self, slot)
        return prices


class Camp(Row):
    trade_in: Share
    fodder: Silver
    leech: Silver
    happenings: Share


class Roll(Row):
    up_to: Annotated[int, Field(ge=-20, le=40)]
    fate: Fate
    turns: Turns = 0


class Fallen(Row):
    held: Modifier
    routed: Modifier
    overtaken: Annotated[int, Field(ge=0, le=6)]
    scars: Names
    maimings: Names
    rolls: Annotated[list[Roll], Field(min_length=1, max_length=20)]


class Country(Row):
    rent: Silver
    names: Names


class Answers(Row):
    horse: Word
    bow: Word
    foot: Word


class RivalKind(Row):
    names: Names
    chiefs: Names
    chief: Word
    colours: Words
    emblems: Words
    tempers: Annotated[list[Temper], Field(min_length=1, max_length=20)]
    country: Word
    holdings: Annotated[int, Field(ge=1, le=MOST_HOLDINGS)]
    roster: Counts
    patience: Span
    grace: Turns = 0
    recruits: Count
    reserves: Count
    answers: Answers
    taunts: Texts
    boasts: Texts


class Strays(Row):
    name: Name
    troop: Word


class Goal(Row):
    """An objective, as a scenario has it."""

    slay: Literal["wards", "chief"] | None = None
    defeat: Literal["wards", "chief"] | None = None
    reach: Zone | None = None
    hold: Zone | None = None
    escape: Zone | None = None
    carry: Zone | None = None
    burn: Zone | None = None
    to: Zone | None = None
    count: Annotated[int, Field(ge=1, le=60)] = 1
    share: Share = 0
    turns: Annotated[int, Field(ge=1, le=100)] = 1


class Party(Row):
    """How one side comes to a job."""

    zone: Zone | None = None
    fatigue: Count = 0
    late: Share = 0
    arrives: Span = Field(default=[2, 2])
    plan: Plan = "free"
    post: Zone | None = None
    until: Literal["near", "hurt"] | None = None
    objective: Annotated[list[Goal], Field(max_length=10)] = Field(default=[])


class Pay(Row):
    base: Silver
    rate: Annotated[float, Field(ge=0, le=100)]


class JobKind(Row):
    aim: Aim
    titles: Names
    briefings: Texts
    task: Text
    pay: Pay
    ground: Literal["warband", "rival"] = "rival"
    countries: Words | None = None
    beast: bool | None = None
    after_victory: bool = False
    chief: bool = False
    match: Annotated[list[Annotated[float, Field(ge=0.05, le=10)]], Field(min_length=2, max_length=2)] | None = None
    share: Share = 0.25
    most: Annotated[int, Field(ge=1, le=60)] = 60
    scatters: Share = 0
    delays: Turns = 1
    fog: bool = False
    visibility: Annotated[int, Field(ge=1, le=400)] | None = None
    turn_limit: Annotated[int, Field(ge=1, le=100)] = 20
    limit_winner: Literal["warband", "rival"] | None = None
    wards: Annotated[dict[Word, Annotated[int, Field(ge=1, le=20)]], Field(max_length=1)] = Field(default={})
    warband: Party = Party()
    rival: Party = Party()

    def suits(self, country: str, beast: bool, after_victory: bool = False) -> bool:
        there = self.countries is None or country in self.countries
        return there and self.beast in (None, beast) and (after_victory or not self.after_victory)


class Effect(Row):
    text: Text
    silver: Annotated[int, Field(ge=-100_000, le=100_000)] = 0
    heals: bool = False
    drill: Turns = 0
    joins: Counts = Field(default={})
    experience: Turns = 0
    laid_up: Turns = 0
    leaves: bool = False
    gift: Annotated[dict[Literal["armour", "shield", "weapon", "bow", "horse"], Word], Field(max_length=1)] = Field(
        default={}
    )
    rival_loses: Count = 0
    rival_waits: Modifier = 0


class Choice(Row):
    label: Name = "So be it"
    cost: Silver = 0
    chance: Share = 1
    then: Effect
    otherwise: Effect | None = None


class Happening(Row):
    title: Name
    text: Text
    needs: Literal["men", "beast", "hurt"] | None = None
    choice: Annotated[list[Choice], Field(min_length=1, max_length=3)]


class NameLists(Row):
    first: Names
    last: Names
    slayer: Names


class Definition(Shape):
    format: Annotated[int, Field(ge=1, le=FORMAT)] = FORMAT
    campaign: Name
    openings: Texts
    victory: Text
    defeat: Text
    table: Annotated[list[Annotated[int, Field(ge=SIDES[0], le=SIDES[1])]], Field(min_length=2, max_length=2)]
    rulings: dict[str, Name] = Field(default={})
    zones: dict[
        Zone, Annotated[list[Annotated[float, Field(ge=0, le=SIDES[1])]], Field(min_length=4, max_length=4)]
    ] = Field(default={})
    warband: Warband
    troop: Annotated[dict[Word, Troop], Field(min_length=1, max_length=200)]
    skill: Annotated[dict[Word, Skill], Field(min_length=1)]
    price: Price
    camp: Camp
    fallen: Fallen
    squad_names: dict[Word, Name] = Field(default={})
    country: Annotated[dict[Word, Country], Field(min_length=1)]
    rival: Annotated[dict[Word, RivalKind], Field(min_length=1, max_length=4)]
    strays: Strays
    job: Annotated[dict[Word, JobKind], Field(min_length=1, max_length=200)]
    happening: Annotated[dict[Word, Happening], Field(max_length=1000)] = Field(default={})
    names: NameLists

    def is_beast(self, rival: str) -> bool:
        return self.troop[self.rival[rival].chief].dragon != "none"
