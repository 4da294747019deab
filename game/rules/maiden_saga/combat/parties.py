"""Pools: making them, shrinking them and sharing them out again (M1, M7, M8, M12, M13)."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from game.rules.maiden_saga.combat.shares import largest_remainder, share_constitution
from game.rules.maiden_saga.combat.throws import DICE, MOST_TIES, scaled
from game.rules.maiden_saga.display import events
from game.rules.maiden_saga.field import Field
from game.rules.maiden_saga.schema import MOST, Numbers
from game.rules.maiden_saga.state import Lot, Party


def for_numbers(points: int, fighters: int, numbers: Numbers) -> int:
    """Combat Points times the factor for that many fighters, rounded (M1)."""
    return _times(points, numbers.fight.factors[fighters - 1])


@lru_cache(maxsize=2**10)
def _times(points: int, factor: float) -> int:
    return scaled(points, round(factor * 1000), 1000)


def heavy_bonus(field: Field, line: Sequence[int]) -> int:
    """The heavy armament of each band that has a crew in the line, once a band (M13)."""
    best: dict[int, int] = {}
    for member in line:
        if bonus := field.roles[member].arms.heavy:
            band = field.fighters[member].band
            best[band] = max(best.get(band, 0), bonus)
    return sum(best.values())


def form(field: Field, bands: Sequence[int], line: Sequence[int], shooting: bool = False) -> Party:
    """The pools of these fighters as they now stand. It changes nothing."""
    points = worn = constitution = whole = 0
    for member in line:
        fighter = field.fighters[member]
        points += field.points(member, shooting)
        worn += fighter.worn
        constitution += fighter.constitution
        whole += field.roles[member].character.constitution
    # A pool that was worn down during a rage may owe more than it has once the rage has passed.
    combat = max(1, for_numbers(points, len(line), field.numbers) + heavy_bonus(field, line) - worn)
    return Party(tuple(bands), tuple(line), combat, constitution, loss=whole - constitution, spent=worn)


def alone(field: Field, band: int) -> Party:
    """The pools of a band that is in no fight."""
    return form(field, (band,), field.standing(band))


def thrower(field: Field, line: Sequence[int], throws: int) -> int:
    """Whose turn it is to throw, after that many throws: the deft go first (M3)."""
    if field.cast.deft.isdisjoint(line):
        return line[throws % len(line)]
    return sorted(line, key=lambda member: member not in field.cast.deft)[throws % len(line)]


def choose_line(field: Field, bands: Sequence[int], veterans: Collection[int], throw: bool = True) -> list[int]:
    """The five who fight: those who already were, then PCs, then the best of the rest (M12).

    Without `throw`, PCs who compete for a place are taken by Combat Points, and no dice are thrown.
    """
    members = [member for band in bands for member in field.standing(band)]
    if len(members) <= MOST:
        return members
    ranked = sorted(members, key=lambda member: (not field.roles[member].character.pc, -field.points(member)))
    chosen = [member for member in ranked if member in veterans][:MOST]
    waiting = [member for member in ranked if member not in chosen]
    pcs = [member for member in waiting if field.roles[member].character.pc]
    if throw and len(pcs) > MOST - len(chosen) > 0:
        waiting = contest(field, pcs, MOST - len(chosen), "place")
    chosen += waiting[: MOST - len(chosen)]
    return [member for member in members if member in chosen]


def joined(field: Field, party: Party, band: int) -> Party:
    """The party that there would be if a band joined it. It changes nothing, and throws no dice."""
    if len(party.line) == MOST or band in party.bands:
        return party
    bands = sorted({*party.bands, band})
    line = choose_line(field, bands, party.line, throw=False)
    fresh = form(field, bands, line)
    # The old line's losses have not been shared out yet.
    wounds = sum(field.fighters[member].constitution for member in party.line) - party.constitution
    worn = party.spent - sum(field.fighters[member].worn for member in party.line)
    return Party(fresh.bands, fresh.line, max(1, fresh.combat - worn), fresh.constitution - wounds, fresh.loss + wounds)


def contest(field: Field, rivals: Sequence[int], places: int, prize: events.Prize) -> list[int]:
    """The PCs with the highest totals of six dice. Those who tie for the last place throw again."""
    winners: list[int] = []
    for _ in range(MOST_TIES):
        totals = {}
        for rival in rivals:
            dice = field.roll(DICE, rival, "contest")
            totals[rival] = sum(dice)
            events.contest(field, rival, dice, prize)
        least = sorted(totals.values(), reverse=True)[places - len(winners) - 1]
        winners += [rival for rival in rivals if totals[rival] > least]
        rivals = [rival for rival in rivals if totals[rival] == least]
        if len(winners) + len(rivals) == places:
            break
    return [*winners, *rivals][:places]


def shares(field: Field, party: Party, pool: int, throw: bool = False) -> list[int]:
    """What each of the line would have of a Constitution pool (M8). Only with `throw` are ties thrown for."""
    line = party.line
    if len(line) == 1:
        return [pool]

    def among(rivals: Sequence[int], places: int) -> list[int]:
        if not throw:
            return list(rivals[:places])
        return [line.index(pc) for pc in contest(field, [line[r] for r in rivals], places, "life")]

    before = [field.fighters[member].constitution for member in line]
    pcs = [place for place, member in enumerate(line) if field.roles[member].character.pc]
    return share_constitution(pool, before, pcs, among)


def settle(field: Field, party: Party) -> None:
    """Share a party's pools out among its line, who die if they get nothing, and empty it (M8)."""
    line = party.line
    if not line:
        return
    worn = largest_remainder(party.spent, [field.points(member) for member in line]) if party.spent else [0] * len(line)
    left = shares(field, party, party.constitution, throw=True)
    for member, share, lost in zip(line, left, worn, strict=True):
        fighter = field.fighters[member]
        fighter.constitution, fighter.worn = share, lost
    party.line = ()
    if not all(left):
        put_out(field, [member for member in line if not field.fighters[member].constitution], "dead")


def shrink(field: Field, party: Party, leavers: Collection[int]) -> None:
    """Take some out of the line. The pools shrink to the stayers' original share (M7)."""
    stayers = tuple(member for member in party.line if member not in leavers)
    points = sum(map(field.points, stayers)), sum(map(field.points, party.line))
    brought = [sum(field.fighters[member].constitution for member in group) for group in (stayers, party.line)]
    party.combat = max(1, scaled(party.combat, *points))
    party.spent = scaled(party.spent, *points)
    party.constitution = max(1, scaled(party.constitution, *brought))
    party.line = stayers


def put_out(field: Field, members: Sequence[int], fate: Lot) -> None:
    """Take fighters who are in no line off the table, and with them any band that they leave empty."""
    for number in dict.fromkeys([field.fighters[member].band for member in members]) if members else ():
        band = field.bands[number]
        lost = [member for member in members if field.fighters[member].band == number]
        for member in lost:
            fighter = field.fighters[member]
            fighter.fate, fighter.stake, fighter.left_at = fate, 0, band.at
            fighter.calm()
        if all(field.fighters[member].fate != "standing" for member in band.members):
            band.place = "off"
            band.hold()
        field.changed(number)
        events.loss(field, number, lost, fate)
