"""An army in battle: what changes, and what losses do to it."""

from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Literal

from game.core.geometry import Point
from game.rules.mail_and_steel.roster import Roster, radius
from game.rules.mail_and_steel.schema import Formation, Means, Rules
from game.table.measuring import Disc
from game.table.plans.briefing import NO_BRIEF, Briefing

Status = Literal["waiting", "fighting", "fallen", "gone", "escaped"]

ASK, COMPUTER = "ask", "computer"
STANDING = {
    "defence": (ASK, "dodge", "parry", "take", COMPUTER),
    "attack": (ASK, COMPUTER),
    "willpower": (ASK, "spend", "keep"),
    "interrupt": (ASK, "never"),
}
"""The questions that can be answered once and for all, each with its standing answers."""


@dataclass(slots=True, eq=False)
class Army:
    """Its number is also its squad's and its piece's. Every field holds an immutable value, so copies are shallow."""

    id: int
    side: int
    name: str
    roster: Roster
    x: float
    y: float
    facing: float
    status: Status
    magnitude: int
    formation: Formation
    endurance: int
    willpower: int
    perfects: int
    spells: int
    relays: int
    heroes: int
    archers: int
    sorcerers: int
    wounds: int = 0
    """Health levels marked on the present track."""
    kills: int = 0
    initiative: int = 0
    moved: bool = False
    """Whether it has had its move of this long turn, even if it stood still."""
    patient: bool = False
    """Whether it has given up interrupting for this long turn."""
    toiled: bool = False
    shot_at: bool = False
    hesitating: bool = False
    called: bool = False
    """Whether its place in this sequence has come and gone."""
    idle: bool = False
    """Whether it has nobody to attack in this sequence, and so no better use for its action than to dodge."""
    spent: bool = False
    """Whether this sequence's action is used."""
    dodges: int = 0
    """Attacks dodged with this sequence's whole action."""
    saved: tuple[int, ...] = ()
    """The dice that each saved part of a split action will cost."""
    filed: float = 0.0
    """The inches that it has spent in filing through friends, without yet coming out."""
    delegated: bool = False
    brief: Briefing = NO_BRIEF
    standing: tuple[tuple[str, str], ...] = ()

    @classmethod
    def fresh(cls, number: int, side: int, name: str, roster: Roster, at: Point, facing: float, late: bool) -> "Army":
        r = roster
        return cls(
            *(number, side, name, r, float(at[0]), float(at[1]), float(facing), "waiting" if late else "fighting"),
            *(r.magnitude, r.formation, r.endurance, r.leader.willpower, r.leader.perfect_defences, r.spells),
            *(r.relays, r.heroes, r.archers, r.sorcerers),
        )

    def copy(self) -> "Army":
        return Army(*_every_field(self))

    @property
    def at(self) -> Point:
        return self.x, self.y

    @property
    def radius(self) -> float:
        return radius(self.magnitude)

    @property
    def base(self) -> Disc:
        return Disc((self.x, self.y), radius(self.magnitude), self.side)

    def pace(self, formation: Formation | None = None) -> float:
        """A move, in inches (L4)."""
        return self.roster.paces[formation or self.formation]

    @property
    def shots(self) -> list[tuple[Means, float]]:
        """Its ways of attacking from afar, each with its range in inches (L5, L9)."""
        ranges = self.roster.ranges
        ways: list[tuple[Means, float]] = [("volley", ranges["volley"])] if "volley" in ranges else []
        if self.sorcerers and self.spells:
            ways.append(("spell", ranges["spell"]))
        if self.archers:
            ways.append(("archer", ranges["archer"]))
        return ways

    @property
    def shot(self) -> Means | None:
        """The first of those."""
        return shots[0][0] if (shots := self.shots) else None

    @property
    def may_interrupt(self) -> bool:
        return not self.patient and (not self.standing or self.answer("interrupt") != "never")

    @property
    def fighting(self) -> bool:
        return self.status == "fighting"

    @property
    def strength(self) -> float:
        """What it adds to its side's (T13)."""
        return 0 if self.status == "gone" else self.magnitude * self.roster.troops.points

    @property
    def levels(self) -> int:
        """The health levels that it can still lose, over all its Magnitude."""
        return self.magnitude * self.roster.leader.health - self.wounds

    @property
    def levels_lost(self) -> int:
        return self.roster.magnitude * self.roster.leader.health - self.levels

    def answer(self, question: str) -> str:
        """Its standing answer to one of STANDING."""
        return dict(self.standing).get(question, ASK) if self.standing else ASK

    def stand(self, question: str, answer: str) -> None:
        answers = {**dict(self.standing), question: answer}
        self.standing = tuple(sorted(pair for pair in answers.items() if pair[1] != ASK))

    def wound(self, levels: int, rules: Rules) -> int:
        """Mark health levels, and return the Magnitude that full tracks cost (L10)."""
        tracks, self.wounds = divmod(self.wounds + levels, self.roster.leader.health)
        return self.dwindle(tracks, rules) if tracks else 0

    def dwindle(self, magnitude: int, rules: Rules) -> int:
        """Lose Magnitude, and with it anyone for whom there is no more room (L10, L14). Returns the loss."""
        lost = min(magnitude, self.magnitude)
        self.magnitude -= lost
        if not self.magnitude:
            self.status, self.wounds = "fallen", 0
        surplus = self.relays + self.heroes + self.archers + self.sorcerers
        surplus -= self.magnitude * rules.command.specials_per_magnitude
        for who, kept in ("relays", self.magnitude), ("heroes", 0), ("archers", 0), ("sorcerers", 0), ("relays", 0):
            if surplus > 0 and (going := min(surplus, getattr(self, who) - kept)) > 0:
                setattr(self, who, getattr(self, who) - going)
                surplus -= going
        return lost


_every_field = attrgetter(*(field.name for field in fields(Army)))
