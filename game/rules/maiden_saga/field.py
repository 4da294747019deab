"""A position together with its cast, table and dice: what every rule is handed."""

from collections.abc import Iterator
from functools import lru_cache

from game.core.events import Event
from game.core.geometry import Point, distance
from game.core.scenario import Scenario
from game.rules.maiden_saga.cast import Cast
from game.rules.maiden_saga.characters import Arms, declare
from game.rules.maiden_saga.schema import NONE
from game.rules.maiden_saga.state import Fight, Party, Position
from game.table.dice import Dice
from game.table.measuring import Disc, Ruler
from game.table.pieces import CONTACT


# The doctrines, the previews and the turn all ask about the same few lines.
@lru_cache(maxsize=4096)
def _sees(scenario: Scenario, burning: tuple[str, ...], looker: Disc, other: Disc) -> bool:
    return Ruler(scenario, burning).sees(looker, other)


@lru_cache(maxsize=4096)
def _in_cover(scenario: Scenario, base: Disc, threat: Point) -> bool:
    return Ruler(scenario).in_cover(base, threat)


@lru_cache(maxsize=4096)
def _can_meet(scenario: Scenario, base: Disc, enemy: Disc) -> bool:
    return Ruler(scenario).can_meet(base, enemy)


class Field:
    """Bands and fighters are named by their numbers."""

    def __init__(self, cast: Cast, position: Position, dice: Dice) -> None:
        self.cast, self.position, self.dice = cast, position, dice
        self.numbers, self.roles = cast.numbers, cast.roles
        self.fighters, self.bands = position.fighters, position.bands
        self.log: list[Event] | None = None
        """Where events go; None when nobody is listening."""
        self.phase = ""
        """The phase that events now belong to."""

    @property
    def burning(self) -> tuple[str, ...]:
        return self.position.sheet.burning(self.cast.scenario)

    @property
    def ruler(self) -> Ruler:
        return Ruler(self.cast.scenario, self.burning) if self.position.sheet.errands else self.cast.ruler

    def roll(self, count: int, who: int, purpose: str = "throw") -> tuple[int, ...]:
        return self.dice.roll(self.position.turn, purpose, who, count)

    def on_table(self, side: int | None = None) -> list[int]:
        return [n for n, band in self.bands.items() if band.place == "on" and (side is None or band.side == side)]

    def standing(self, band: int) -> list[int]:
        fighters = self.fighters
        return [member for member in self.bands[band].members if fighters[member].fate == "standing"]

    def pcs(self, band: int) -> list[int]:
        return [member for member in self.standing(band) if self.roles[member].character.pc]

    def vessel(self, band: int) -> str:
        return self.roles[self.bands[band].members[0]].character.vessel

    def afloat(self, band: int) -> bool:
        vessel = self.vessel(band)
        return vessel != NONE and self.numbers.vessels[vessel].afloat

    def figures(self, band: int) -> int:
        """How many of the scenario's figures it still has. A fortress is one, until its last defender goes."""
        left = len(self.standing(band))
        return left if self.vessel(band) == NONE else min(left, 1)

    def pace(self, band: int) -> float:
        """That of its slowest. With a load, it goes no faster than a man on foot, unless in a ship (T22)."""
        inches = min((self.roles[member].pace for member in self.standing(band)), default=0.0)
        return min(inches, self.numbers.moves.foot) if self.loads(band) and not self.afloat(band) else inches

    def loads(self, band: int) -> int:
        sheet = self.position.sheet
        return sum(map(sheet.is_laden, self.standing(band))) if sheet.loads else 0

    def arms(self, member: int) -> Arms:
        role, taken = self.roles[member], self.fighters[member].taken
        return role.arms if taken == NONE else declare(role.character, self.numbers, self.cast.riding, taken)

    def points(self, member: int, shooting: bool = False) -> int:
        """A fighter's Combat Points, with his missile declared if he is shooting (M1, M9)."""
        arms = self.arms(member)
        points = arms.missile_points if shooting and not arms.heavy_range else arms.points
        if self.fighters[member].raging:
            points += self.roles[member].character.power * (self.numbers.rage.power - 1)
        return points

    def radius(self, band: int) -> float:
        return self.roles[self.bands[band].members[0]].character.radius

    def disc(self, band: int) -> Disc:
        return Disc(self.bands[band].at, self.radius(band), self.bands[band].side, self.afloat(band))

    def others(self, band: int) -> list[Disc]:
        return [self.disc(other) for other in self.on_table() if other != band]

    def gap(self, band: int, other: int) -> float:
        return distance(self.bands[band].at, self.bands[other].at) - self.radius(band) - self.radius(other)

    def sees(self, band: int, other: int) -> bool:
        return _sees(self.cast.scenario, self.burning, self.disc(band), self.disc(other))

    def can_meet(self, band: int, enemy: int) -> bool:
        """Whether the ground lets a band touch an enemy that stands still."""
        return _can_meet(self.cast.scenario, self.disc(band), self.disc(enemy))

    def covered(self, shooter: int, target: int) -> bool:
        return _in_cover(self.cast.scenario, self.disc(target), self.bands[shooter].at)

    def contacts(self) -> Iterator[tuple[int, int]]:
        """Each pair of enemies that touch."""
        enemies = [(other, self.bands[other].at, self.radius(other)) for other in self.on_table(1)]
        for band in self.on_table(0):
            at, near = self.bands[band].at, self.radius(band) + 2 * CONTACT
            for other, there, radius in enemies:
                if distance(at, there) <= near + radius and self.ruler.in_contact(self.disc(band), self.disc(other)):
                    yield band, other

    def touching(self, band: int) -> list[int]:
        return [other for pair in self.contacts() if band in pair for other in pair if other != band]

    def fight_of(self, band: int) -> Fight | None:
        side = self.bands[band].side
        for fight in self.position.fights:
            if band in fight[side].bands:
                return fight
        return None

    def party_of(self, band: int) -> Party | None:
        fight = self.fight_of(band)
        return fight[self.bands[band].side] if fight else None
