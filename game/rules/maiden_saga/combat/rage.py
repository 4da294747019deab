"""Berserk rage: from a throw, an insult or a potion (M9)."""

from game.rules.maiden_saga.combat.parties import for_numbers
from game.rules.maiden_saga.combat.throws import DICE, THROWS, read, readings
from game.rules.maiden_saga.display import events
from game.rules.maiden_saga.field import Field


def calm_berserkers(field: Field, band: int) -> list[int]:
    return [member for member in field.musters[band].berserkers if not field.fighters[member].raging]


def drinkers(field: Field, band: int) -> list[int]:
    """Those who have a potion, and whom it would change."""
    return [m for m in field.musters[band].supplied if field.fighters[m].potion and not field.fighters[m].raging]


def chance(field: Field) -> float:
    """That a berserker's throw sets him off."""
    alike = field.numbers.rage.alike
    return sum(ways for reading, ways in readings(False, field.cast.sets) if reading.alike >= alike) / THROWS


def enrage(field: Field, member: int, cause: events.Cause) -> None:
    """Multiply a fighter's Power. If he is in a line, the gain joins its pool."""
    fighter, before = field.fighters[member], field.points(member)
    fighter.raging = True
    party = field.party_of(fighter.band)
    if party and member in party.line:
        party.combat += for_numbers(field.points(member) - before, len(party.line), field.numbers)
    events.rage(field, member, cause)


def drink(field: Field, band: int) -> None:
    for member in drinkers(field, band):
        field.fighters[member].potion = False
        enrage(field, member, "potion")


def insult_bar(field: Field, band: int, target: int) -> str:
    """Why a band cannot insult another from where it stands; empty if it can."""
    name, inches = field.bands[target].name, field.numbers.rage.insult
    if not calm_berserkers(field, target):
        return f"{name} has no berserker to provoke."
    if field.fight_of(target):
        return f"{name} is in a fight, and will not listen."
    if field.gap(band, target) > inches:
        return f'An insult carries {inches:g}", and {name} is {field.gap(band, target):.1f}" away.'
    return ""


def insult(field: Field, band: int, target: int) -> None:
    """Each berserker of the target throws, and one who rages must attack the offender."""
    for member in calm_berserkers(field, target):
        dice = field.roll(DICE, member, "insult")
        rages = read(dice, False, field.cast.sets).alike >= field.numbers.rage.alike
        events.insult(field, band, member, dice, rages)
        if rages:
            field.fighters[member].quarry, field.fighters[member].insulted = band, True
            enrage(field, member, "insult")


def offender(field: Field, band: int) -> int | None:
    """The band that this one is bound to attack, if any."""
    for member in field.musters[band].berserkers:
        if field.fighters[member].insulted and field.pace(band):
            return field.fighters[member].quarry
    return None


def cool(field: Field) -> None:
    """End each rage whose cause has left the table, unless it has a fight to finish."""
    for member in field.cast.berserkers:
        fighter = field.fighters[member]
        if fighter.quarry is not None and field.bands[fighter.quarry].place == "off":
            fighter.quarry, fighter.insulted = None, False
            fighter.raging = field.fight_of(fighter.band) is not None
