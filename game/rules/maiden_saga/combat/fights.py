"""Who is fighting whom, hand to hand, and what a win brings (M10, M12, M15)."""

from collections.abc import Sequence

from game.rules.maiden_saga.combat import rage
from game.rules.maiden_saga.combat.parties import choose_line, form, settle
from game.rules.maiden_saga.display import events
from game.rules.maiden_saga.field import Field
from game.rules.maiden_saga.schema import MOST, NONE, UNARMED
from game.rules.maiden_saga.state import Fight, Party
from game.table.layout import Layout, by_layout

Group = tuple[tuple[int, ...], tuple[int, ...]]
"""The bands of each side that make one fight."""


def groups(field: Field) -> list[Group]:
    """Bands that touch an enemy, gathered so that those linked by contact are together."""
    return _groups(field.layout)


@by_layout
def _groups(layout: Layout) -> list[Group]:
    linked: dict[int, set[int]] = {}
    for band, enemy in layout.contacts():
        group = linked.get(band, {band}) | linked.get(enemy, {enemy})
        linked.update(dict.fromkeys(group, group))
    ordered, bases = sorted(sorted(group) for band, group in linked.items() if band == min(group)), layout.bases
    return [
        (tuple(n for n in group if not bases[n].side), tuple(n for n in group if bases[n].side)) for group in ordered
    ]


def regroup(field: Field) -> None:
    """Bring the fights into line with the table, after anyone has come, gone or moved.

    A party whose line is unchanged keeps its pools. Any other is shared out and made afresh. Nothing is done while
    free throws are being made on contact, since they come before the fights.
    """
    if field.position.stage == "contact":
        return
    if _is_in_order(field):
        for fight in field.position.fights:
            _stake(field, fight)
    else:
        _reform(field)
    rage.cool(field)
    field.stirred = False


def _reform(field: Field) -> None:
    before = field.position.fights
    parties = [party for fight in before for party in fight]
    veterans = {member for party in parties for member in party.line}
    while True:
        found = groups(field)
        group_of = {band: bands for group in found for bands in group for band in bands}
        homes = [(group_of.get(field.fighters[party.line[0]].band), party) for party in parties if party.line]
        kept = {bands: party for bands, party in homes if bands and _fits(field, party, bands)}
        stale = [party for bands, party in homes if not bands or kept.get(bands) is not party]
        if not stale:
            break
        # Sharing out can kill, and so part a fight; each pass empties a party, so this ends.
        for party in stale:
            settle(field, party)
    field.set_fights([(_party(field, one, kept, veterans), _party(field, two, kept, veterans)) for one, two in found])
    for fight in before:
        _end(field, fight)
    for fight in field.position.fights:
        _stake(field, fight)
        if field.log is not None and (newcomers := [m for party in fight for m in party.line if m not in veterans]):
            events.pools(field, fight, newcomers)


def _is_in_order(field: Field) -> bool:
    """Whether the fights are still the bands that touch, each with the line that it should have."""
    fights = field.position.fights
    if groups(field) != [(one.bands, two.bands) for one, two in fights]:
        return False
    return all(_fits(field, party, party.bands) for fight in fights for party in fight)


def _fits(field: Field, party: Party, bands: Sequence[int]) -> bool:
    members = {member for band in bands for member in field.musters[band].standing}
    return members.issuperset(party.line) and len(party.line) == min(MOST, len(members))


def _party(field: Field, bands: tuple[int, ...], kept: dict[tuple[int, ...], Party], veterans: set[int]) -> Party:
    if old := kept.get(bands):
        return Party(bands, old.line, old.combat, old.constitution, old.loss, old.spent, old.throws)
    return form(field, bands, choose_line(field, bands, veterans))


def _stake(field: Field, fight: Fight) -> None:
    """Fix the Glory that each PC who has just stepped in is fighting for."""
    for party, foe in (fight, fight[::-1]):
        for member in party.line:
            fighter = field.fighters[member]
            if field.roles[member].character.pc and not fighter.stake:
                fighter.stake = glory_for(field, member, party.line, foe.line)


def _end(field: Field, fight: Fight) -> None:
    """Reward the bands of a former fight that have no enemy left to touch."""
    for party, foe in (fight, fight[::-1]):
        beaten = [band for band in foe.bands if field.bands[band].place == "off"]
        free = [band for band in party.bands if field.bands[band].place == "on" and not field.fight_of(band)]
        if not free:
            continue
        members = [member for band in free for member in field.standing(band)]
        if beaten:
            win(field, members)
            _take_weapons(field, members, beaten)
        for member in members:
            field.fighters[member].stake = 0
        for band in free:
            field.bands[band].blooded = False


def win(field: Field, members: Sequence[int]) -> None:
    """Give these their Glory, and end their rage unless its cause is still on the table (M9, M10)."""
    for member in members:
        fighter = field.fighters[member]
        if fighter.stake:
            fighter.glory += fighter.stake
            events.glory(field, member, fighter.stake)
            fighter.stake = 0
        if not fighter.insulted:
            fighter.calm()


def glory_for(field: Field, pc: int, line: Sequence[int], enemies: Sequence[int]) -> int:
    """What a PC of this line earns by beating these enemies (M10)."""
    glory = field.numbers.glory
    proud = field.roles[pc].character.people == glory.people
    against = 2 * sum(field.roles[enemy].character.people == glory.people for enemy in enemies) > len(enemies)
    fitting = [glory.win, glory.by_them * proud, glory.among_them * (proud and against)]
    fitting.append(glory.over_them * (against and not proud))
    return max(fitting) + glory.odds * max(0, len(enemies) - len(line))


def _take_weapons(field: Field, victors: Sequence[int], beaten: Sequence[int]) -> None:
    """Each victor takes a weapon from the dead if it serves him better than his own (M16)."""
    dead = [m for band in beaten for m in field.bands[band].members if field.fighters[m].fate == "dead"]
    spoils = [weapon for member in dead if (weapon := field.roles[member].character.weapon) != UNARMED]
    for victor in victors:
        who, own = field.roles[victor].character, field.arms(victor)
        for weapon in spoils:
            if field.numbers.weapons[weapon].mounted and who.mount == NONE:
                continue
            arms = field.cast.arms(victor, weapon)
            gains = arms.points - own.points, arms.range - own.range
            if min(gains) >= 0 and max(gains) > 0:
                field.fighters[victor].taken = weapon
                field.changed(field.fighters[victor].band)
                spoils.remove(weapon)
                events.spoil(field, victor, weapon)
                break
