"""How a campaign stands. It is plain data, and a save holds it field by field: add a field only with a default."""

from dataclasses import dataclass, field
from typing import Literal

from game.core.keys import Value

WARBAND = ""
"""The owner of a holding that is the player's."""

Status = Literal["fit", "laid up", "retired", "dead"]
Topic = Literal["story", "battle", "rest", "deed", "loss", "fallen", "rank", "rival", "land", "purse", "camp"]


@dataclass
class Fighter:
    id: int
    """His place among the state's fighters, who are never struck off."""
    name: str
    keys: dict[str, Value]
    """His arms and his skill, as a squad's keys."""
    joined: int
    experience: int = 0
    battles: int = 0
    kills: int = 0
    wounds: int = 0
    laid_up: int = 0
    """The turns that he has still to miss."""
    end: Literal["", "retired", "dead"] = ""
    epitaph: str = ""
    scars: list[str] = field(default_factory=list)

    @property
    def status(self) -> Status:
        return self.end or ("laid up" if self.laid_up else "fit")

    @property
    def skill(self) -> str:
        return str(self.keys["skill"])

    @property
    def hurt(self) -> bool:
        return not self.end and bool(self.wounds or self.laid_up)


@dataclass
class Holding:
    name: str
    country: str
    seed: int
    """Of its battlefield."""
    x: float
    y: float
    """Both from 0 to 1, across the land."""
    owner: str


@dataclass
class Meeting:
    """A rival's last battle with the warband."""

    turn: int
    holding: int
    won: bool
    """By the warband."""


@dataclass
class Rival:
    name: str
    chief: str
    colour: str
    emblem: str
    temper: Literal["steady", "cautious", "rash", "cunning", "secret"]
    seat: int
    roster: dict[str, int]
    """Its followers, by troop. The chief is not among them."""
    reserves: int
    """How many more it can ever recruit."""
    waits: int
    """The turns until it marches, if it is left alone."""
    target: int | None = None
    """The holding that it is marching on, and takes at the end of this turn."""
    injuries: dict[str, int] = field(default_factory=dict)
    """A beast's wounds, by location."""
    scars: list[str] = field(default_factory=list)
    past_chiefs: list[str] = field(default_factory=list)
    met: Meeting | None = None
    nemesis: int | None = None
    """The fighter who has done it most harm in one battle."""
    beaten: bool = False

    @property
    def figures(self) -> int:
        return 0 if self.beaten else 1 + sum(self.roster.values())


@dataclass
class Job:
    kind: str
    title: str
    briefing: str
    holding: int
    rival: str | None
    """None for strays."""
    force: dict[str, int]
    chief: bool
    pay: int
    standing: bool = False
    """Whether it is an attack that is open to the band, though it is not among this turn's offers."""


@dataclass
class Question:
    """A happening that waits for an answer, and whom and where it is about."""

    happening: str
    fighter: int
    rival: str
    holding: int


@dataclass
class Engagement:
    """A battle of the campaign. The last may be unfinished."""

    turn: int
    job: Job
    party: list[int]
    seed: int
    record: str
    """Its path from the save's folder, with forward slashes."""
    chance: float | None
    """As it was shown when the band marched."""
    result: Literal["", "won", "lost", "withdrew", "drawn"] = ""
    fallen: int = 0
    slain: int = 0


@dataclass(frozen=True)
class Annal:
    """A line of the story."""

    turn: int
    topic: Topic
    text: str
    fighters: tuple[int, ...] = ()


@dataclass
class State:
    name: str
    colour: str
    emblem: str
    silver: int
    foe: str
    """Who commands the rivals in battle."""
    turn: int = 1
    in_arrears: bool = False
    leader: int = 0
    home: int = 0
    fighters: list[Fighter] = field(default_factory=list)
    holdings: list[Holding] = field(default_factory=list)
    rivals: dict[str, Rival] = field(default_factory=dict)
    recruits: dict[str, int] = field(default_factory=dict)
    """Those who can be hired this turn, by troop."""
    jobs: list[Job] = field(default_factory=list)
    question: Question | None = None
    happened: list[str] = field(default_factory=list)
    battles: list[Engagement] = field(default_factory=list)
    annals: list[Annal] = field(default_factory=list)
    outcome: Literal["won", "lost"] | None = None

    @property
    def band(self) -> list[Fighter]:
        """Those who still serve."""
        return [fighter for fighter in self.fighters if not fighter.end]

    @property
    def fit(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters if fighter.status == "fit"]

    @property
    def battle(self) -> Engagement | None:
        """The one that is being fought."""
        return self.battles[-1] if self.battles and not self.battles[-1].result else None

    @property
    def unbeaten(self) -> dict[str, Rival]:
        return {key: rival for key, rival in self.rivals.items() if not rival.beaten}

    def held_by(self, owner: str) -> list[int]:
        return [number for number, holding in enumerate(self.holdings) if holding.owner == owner]
