"""What follows from who is standing in a band, and with what weapons."""

from collections.abc import Callable
from functools import lru_cache, partial
from math import fsum

from game.rules.maiden_saga.cast import Cast
from game.rules.maiden_saga.schema import NONE
from game.rules.maiden_saga.state import FALLEN, Lot

Lots = tuple[tuple[Lot, str], ...]
"""Each member's fate, and the weapon that he has taken."""
_UNLOST = "standing", "escaped"


class Muster:
    """It never changes. `musters_of` gives the same one for the same lots, so it makes a quick key."""

    def __init__(self, cast: Cast, band: int, members: tuple[int, ...], lots: Lots) -> None:
        self.band, roles = band, cast.roles
        self.fates = {member: fate for member, (fate, _) in zip(members, lots, strict=True)}
        arms = {m: cast.arms(m, taken) for m, (fate, taken) in zip(members, lots, strict=True) if fate == "standing"}
        self.standing = standing = list(arms)
        vessel, slain = roles[members[0]].character.vessel != NONE, sum([fate in FALLEN for fate, _ in lots])
        self.figures = min(len(standing), 1) if vessel else len(standing)
        self.slain = int(slain > 0 and not standing) if vessel else slain
        """Of its figures. Those who ran or were beaten are nobody's kills."""
        self.squads = frozenset(cast.squads[roles[member].squad][1].name for member in standing)
        self.pace = min([roles[member].pace for member in standing], default=0.0)
        self.worth = fsum([roles[member].worth for member in standing])
        self.points = fsum([roles[member].worth for member, fate in self.fates.items() if fate in _UNLOST])
        """What it adds to its side's strength (T13)."""
        self.heavy = any(roles[member].arms.heavy_range for member in standing)
        characters, times = {member: roles[member].character for member in standing}, cast.numbers.shooting.greed
        self.berserkers = [member for member, who in characters.items() if who.berserker]
        self.supplied = [member for member, who in characters.items() if who.potion]
        """Those who came with a potion."""
        self.greedy = [member for member, who in characters.items() if who.greed >= times * who.pride]
        """Those who would shoot first (M11)."""
        self.ranges = {member: (own.range, roles[member].arms.heavy_range) for member, own in arms.items()}
        """Of each one's missile, and of his heavy armament."""
        self.brackets = sorted({inches for pair in self.ranges.values() for inches in pair})
        """All those ranges, in order."""
        ranges = {member: max(own.range, own.heavy_range) for member, own in arms.items()}
        self.reach = max(ranges.values(), default=0.0)
        self.greedy_reach = max([ranges[member] for member in self.greedy], default=0.0)


@lru_cache(maxsize=8)
def musters_of(cast: Cast) -> Callable[[int, tuple[int, ...], Lots], Muster]:
    """Makes a cast's musters. Each cast keeps its own, so that they keep no old cast alive."""
    return lru_cache(maxsize=2**12)(partial(Muster, cast))
