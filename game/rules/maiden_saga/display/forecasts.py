"""The odds that a player is shown. They are counted over all 46,656 throws, by the rules that make the throw."""

from game.core.forecast import Chance, Forecast, Term
from game.rules.maiden_saga.combat import blows, fights, rage
from game.rules.maiden_saga.combat.parties import alone, for_numbers, heavy_bonus, joined
from game.rules.maiden_saga.display import events
from game.rules.maiden_saga.field import Field
from game.rules.maiden_saga.state import Fight, Party, Throw


def endurance(field: Field, party: Party) -> int:
    """The Constitution that it can lose before its NPCs start to run, or else before it is dead."""
    return min(party.constitution, blows.first_flight(field, party) or party.constitution)


def _pool_terms(field: Field, throw: Throw) -> tuple[Term, ...]:
    """What the thrower's Combat pool is made of."""
    line = throw.own.line
    points = sum(field.points(member, throw.shot) for member in line)
    numbers, heavy = for_numbers(points, len(line), field.numbers), heavy_bonus(field, line)
    terms = (
        Term("Combat Points", points),
        Term(f"{len(line)} together", numbers - points),
        Term("heavy armament", heavy),
        Term("losses so far", throw.own.combat - numbers - heavy),
    )
    return tuple(term for term in terms if term.value)


def of_throw(field: Field, throw: Throw, title: str, *notes: str) -> Forecast:
    role, own, foe = field.roles[throw.thrower], throw.own, throw.foe
    combat, constitution = blows.expected(field, throw)
    lines = [
        *notes,
        f"Pools {own.combat}/{own.constitution} against {foe.combat}/{foe.constitution}",
        f"Takes {constitution:.1f} Constitution and {combat:.1f} Combat on average",
    ]
    if (left := endurance(field, foe)) < foe.constitution:
        lines.append(f"Their NPCs run after {left} more Constitution{', or sooner' * throw.shot}")
    if throw.cover:
        lines.append(f"Cover saves {field.numbers.shooting.cover} Constitution")
    if role.character.berserker and not field.fighters[throw.thrower].raging:
        lines.append(f"{role.name} may rage: {rage.chance(field):.0%}")
    chances = tuple(Chance(result, chance) for result, chance in blows.odds(field, throw).items())
    return Forecast(title, _pool_terms(field, throw), chances, tuple(lines), role.side)


def meeting(field: Field, band: int, target: int) -> Fight:
    """The fight that there would be if a band reached an enemy. It changes nothing, and throws no dice."""
    side = field.bands[band].side
    if fight := field.fight_of(target):
        own, foe = joined(field, fight[side], band), fight[1 - side]
    else:
        own, foe = alone(field, band), alone(field, target)
    for friend in field.touching(target):
        own = joined(field, own, friend)
    return (foe, own) if side else (own, foe)


def of_fight(field: Field, fight: Fight, side: int) -> tuple[Forecast, Forecast]:
    """A side's next throw in a fight, and the reply as the pools now stand."""
    own, foe = fight[side], fight[1 - side]
    pcs = [member for member in own.line if field.roles[member].character.pc]
    glory = {pc: field.fighters[pc].stake or fights.glory_for(field, pc, own.line, foe.line) for pc in pcs}
    stakes = [f"{field.roles[pc].name} fights for {glory[pc]} Glory" for pc in pcs]
    first = of_throw(field, blows.in_fight(field, fight, side), f"{events.party_name(field, own)}: the throw", *stakes)
    reply = of_throw(field, blows.in_fight(field, fight, 1 - side), f"{events.party_name(field, foe)}: the reply")
    return first, reply


def of_insult(field: Field, target: int) -> Forecast:
    calm = (1 - rage.chance(field)) ** len(rage.calm_berserkers(field, target))
    note = "A berserker who is stung rages, and his band must attack yours"
    chances = Chance("ignored", calm), Chance("stung", 1 - calm)
    return Forecast(f"Insulting {field.bands[target].name}", (), chances, (note,), field.bands[target].side)
