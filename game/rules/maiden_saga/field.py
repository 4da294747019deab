"""A position together with its cast, table and dice: what every rule is handed."""

from collections.abc import Callable
from operator import attrgetter

from game.core.events import Event
from game.rules.maiden_saga.cast import Cast
from game.rules.maiden_saga.characters import Arms
from game.rules.maiden_saga.combat.muster import Muster, musters_of
from game.rules.maiden_saga.schema import NONE
from game.rules.maiden_saga.state import Fight, Party, Position, Throw
from game.table.dice import Dice
from game.table.layout import Layout, Ranged
from game.table.measuring import Disc, Others, Ruler, walking

_LOT = attrgetter("fate", "taken")


class Field:
    """Bands and fighters are named by their numbers. The lists that it gives are its own, and must not be changed.

    It keeps what follows from the position, so a rule that changes a band calls `moved` or `changed`, and one that
    changes the fights calls `set_fights`.
    """

    def __init__(self, cast: Cast, position: Position, dice: Dice) -> None:
        """Call `lay_out` next, once the position is known to be sound."""
        self.cast, self.position, self.dice = cast, position, dice
        self.numbers, self.roles = cast.numbers, cast.roles
        self.fighters, self.bands = position.fighters, position.bands
        self.layout = Layout(cast.ruler)
        self.musters: dict[int, Muster] = {}
        self.strengths: list[dict[int, float]] = [{}, {}]
        """By side, what each band adds to its strength."""
        self._discs: dict[int, Disc] = {}
        self.set_fights(position.fights)
        self.asked: tuple[int, Throw] | None = None
        """The PC at whose choice play has stopped, and the throw that he faces. None if it must be worked out."""
        self.stirred = True
        """Whether any band has moved or changed since the fights were last brought into line."""
        self.log: list[Event] | None = None
        """Where events go; None when nobody is listening."""
        self.phase = ""
        """The phase that events now belong to."""

    def lay_out(self) -> "Field":
        for band in self.bands:
            self.changed(band)
        return self

    def copy(self, dice: Dice) -> "Field":
        twin = Field(self.cast, self.position.copy(), dice)
        twin.layout, twin.musters, twin._discs = self.layout.copy(), self.musters.copy(), self._discs.copy()
        twin.strengths = [side.copy() for side in self.strengths]
        return twin

    def moved(self, band: int) -> None:
        """Note that a band has come, gone or moved."""
        unit, self.stirred = self.bands[band], True
        base = self._discs[band] = self._discs[band].to(unit.at)
        self.layout.put(band, base if unit.place == "on" else None)

    def changed(self, band: int) -> None:
        """Note that, or that it is new, or has lost a fighter or gained a weapon."""
        unit = self.bands[band]
        who = self.roles[unit.members[0]].character
        afloat = who.vessel != NONE and self.numbers.vessels[who.vessel].afloat
        self._discs[band] = Disc(unit.at, who.radius, unit.side, afloat)
        self.moved(band)
        lots = tuple([_LOT(self.fighters[member]) for member in unit.members])
        self.musters[band] = musters_of(self.cast)(band, unit.members, lots)
        self.strengths[unit.side][band] = self.musters[band].points

    def set_fights(self, fights: list[Fight]) -> None:
        self.position.fights = fights
        by_band = {band: fight for fight in reversed(fights) for party in fight for band in party.bands}
        self.fight_of: Callable[[int], Fight | None] = by_band.get
        """A band's fight. It is asked so often that it is the dictionary's own method."""

    @property
    def burning(self) -> tuple[str, ...]:
        return self.position.sheet.burning(self.cast.scenario)

    @property
    def ruler(self) -> Ruler:
        burning = self.burning if self.position.sheet.errands else ()
        return Ruler(self.cast.scenario, burning) if burning else self.cast.ruler

    def roll(self, count: int, who: int, purpose: str = "throw") -> tuple[int, ...]:
        return self.dice.roll(self.position.turn, purpose, who, count)

    def on_table(self, side: int | None = None) -> list[int]:
        return sorted(self.layout.bases) if side is None else self.layout.sides[side]

    def standing(self, band: int) -> list[int]:
        return self.musters[band].standing

    def pcs(self, band: int) -> list[int]:
        return [member for member in self.standing(band) if self.roles[member].character.pc]

    def vessel(self, band: int) -> str:
        return self.roles[self.bands[band].members[0]].character.vessel

    def afloat(self, band: int) -> bool:
        return self._discs[band].afloat

    def figures(self, band: int) -> int:
        """How many of the scenario's figures it still has. A fortress is one, until its last defender goes."""
        return self.musters[band].figures

    def pace(self, band: int) -> float:
        """That of its slowest. With a load, it goes no faster than a man on foot, unless in a ship (T22)."""
        if self.position.sheet.loads and self.loads(band) and not self.afloat(band):
            return min(self.musters[band].pace, self.numbers.moves.foot)
        return self.musters[band].pace

    def loads(self, band: int) -> int:
        sheet = self.position.sheet
        return sum(map(sheet.is_laden, self.standing(band))) if sheet.loads else 0

    def arms(self, member: int) -> Arms:
        return self.cast.arms(member, self.fighters[member].taken)

    def points(self, member: int, shooting: bool = False) -> int:
        """A fighter's Combat Points, with his missile declared if he is shooting (M1, M9)."""
        fighter = self.fighters[member]
        arms = self.roles[member].arms if fighter.taken == NONE else self.arms(member)
        points = arms.missile_points if shooting and not arms.heavy_range else arms.points
        if fighter.raging:
            points += self.roles[member].character.power * (self.numbers.rage.power - 1)
        return points

    def radius(self, band: int) -> float:
        return self._discs[band].radius

    def disc(self, band: int) -> Disc:
        return self._discs[band]

    def others(self, band: int) -> Others:
        return self.layout.others(band)

    def gap(self, band: int, other: int) -> float:
        return self._discs[band].gap(self._discs[other])

    def within(self, band: int, inches: float) -> tuple[Ranged, ...]:
        """The enemies that are no farther from a band that is on the table."""
        return self.layout.enemies_within(band, inches)

    def nearest(self, band: int, count: int) -> tuple[Ranged, ...]:
        """So many of its enemies, the nearest first."""
        return self.layout.nearest(band, count)

    def sees(self, band: int, other: int) -> bool:
        return self.ruler.sees(self._discs[band], self._discs[other])

    def can_meet(self, band: int, enemy: int) -> bool:
        """Whether the ground lets a band touch an enemy that stands still."""
        return walking.can_meet(self.cast.ruler, self._discs[band], self._discs[enemy])

    def covered(self, shooter: int, target: int) -> bool:
        return self.cast.ruler.in_cover(self._discs[target], self.bands[shooter].at)

    def contacts(self) -> list[tuple[int, int]]:
        """Each pair of enemies that touch."""
        return self.layout.contacts()

    def touching(self, band: int) -> list[int]:
        return [other for pair in self.contacts() if band in pair for other in pair if other != band]

    def party_of(self, band: int) -> Party | None:
        fight = self.fight_of(band)
        return fight[self.bands[band].side] if fight else None
