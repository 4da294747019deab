"""A PC's choice to stand or run (M7), and to part from his band (M13)."""

from game.core.faults import Refusal
from game.core.geometry import Point, ahead
from game.core.words.phrasebook import listed
from game.rules.maiden_saga.combat import blows, shooting
from game.rules.maiden_saga.combat.parties import put_out, shrink
from game.rules.maiden_saga.display import events
from game.rules.maiden_saga.field import Field
from game.rules.maiden_saga.schema import NONE
from game.rules.maiden_saga.state import Band, Throw

WARY = 0.1
"""A wary PC runs from a throw with this chance of killing him."""


def free_to_run(field: Field, band: int) -> list[int]:
    return [pc for pc in field.pcs(band) if not field.fighters[pc].raging]


def waverer(field: Field, throw: Throw) -> int | None:
    """The next PC who has yet to stand or run before this throw. A first shot comes without warning."""
    if throw.shot and not field.bands[throw.target].blooded:
        return None
    for member in throw.foe.line:
        fighter = field.fighters[member]
        chooses = field.roles[member].character.pc and not fighter.raging and fighter.nerve != "stand"
        if chooses and member not in field.position.stood:
            return member
    return None


def is_deadly(field: Field, throw: Throw) -> bool:
    """Whether a wary PC runs from it."""
    return blows.chance_of_death(field, throw) >= WARY


def shame(field: Field, pc: int) -> int:
    """The Glory that running now would cost."""
    fighter = field.fighters[pc]
    return 0 if field.bands[fighter.band].blooded else min(fighter.glory, field.numbers.glory.running)


def run(field: Field, pc: int) -> None:
    """Take a PC off the table, alive. The caller regroups the fights afterwards."""
    fighter = field.fighters[pc]
    if cost := shame(field, pc):
        fighter.glory -= cost
        events.glory(field, pc, -cost)
    party = field.party_of(fighter.band)
    if party and pc in party.line:
        shrink(field, party, [pc])
    put_out(field, [pc], "fled")


def may_part(field: Field, band: int) -> bool:
    """Whether its PCs can leave it. Those with heavy armament must first see out its free throws."""
    if not 0 < len(field.pcs(band)) < len(field.standing(band)) or field.vessel(band) != NONE:
        return False
    return not shooting.is_heavy(field, band) or field.bands[band].shots >= field.numbers.shooting.heavy


def parting_place(field: Field, band: int) -> Point:
    """Where its PCs would stand. Raises Refusal if there is no room beside it."""
    base, others = field.disc(band), field.others(band)
    for swing in (180, 135, 225, 90, 270, 45, 315, 0):
        spot = base.to(ahead(base.at, field.bands[band].facing + swing, 2 * base.radius + 0.1))
        engaged = any(other.side != base.side and field.ruler.in_contact(spot, other) for other in others)
        if field.ruler.fits(spot, others) and field.ruler.in_contact(spot, base) and not engaged:
            return spot.at
    raise Refusal(f"There is no room beside {field.bands[band].name}.")


def part(field: Field, band: int) -> None:
    """Make a band's PCs a band of their own, beside it. It has no free throws that the old one has had."""
    old, pcs, spot = field.bands[band], field.pcs(band), parting_place(field, band)
    number = max(*field.bands, len(field.cast.squads) - 1) + 1
    name = listed([field.roles[pc].name for pc in pcs])
    field.bands[number] = Band(name, old.side, tuple(pcs), spot, old.facing, "on", shot_by=old.shot_by)
    for other in field.bands.values():
        other.shot_by += (number,) * other.shot_by.count(band)
    for pc in pcs:
        field.fighters[pc].band = number
    old.members = tuple(member for member in old.members if member not in pcs)
    field.changed(band)
    field.changed(number)
    old.name = field.cast.squads[field.roles[field.standing(band)[0]].squad][1].name
    events.parting(field, number, old.name)
