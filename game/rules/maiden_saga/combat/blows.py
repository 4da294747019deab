"""One throw of six dice at an enemy's pools, hand to hand or from afar: its odds and its effect (M2 to M7)."""

from collections import Counter
from collections.abc import Sequence

from game.core.events import Effect
from game.core.forecast import Term
from game.rules.maiden_saga.combat import rage
from game.rules.maiden_saga.combat.parties import put_out, settle, shares, shrink, thrower
from game.rules.maiden_saga.combat.throws import DICE, THROWS, read, readings, set_damages, weigh
from game.rules.maiden_saga.display import events
from game.rules.maiden_saga.field import Field
from game.rules.maiden_saga.state import Fight, Party, Throw

SOME_RUN, ALL_RUN, BEATEN, DEAD = "partial rout", "rout", "beaten", "dead"
ENDINGS = (SOME_RUN, ALL_RUN, BEATEN, DEAD)
_EFFECTS: dict[str, Effect] = {SOME_RUN: "rout", ALL_RUN: "rout", BEATEN: "beaten", DEAD: "dead"}


def in_fight(field: Field, fight: Fight, side: int) -> Throw:
    """A side's next throw in a fight."""
    own, foe = fight[side], fight[1 - side]
    member = thrower(field, own.line, own.throws)
    band = field.fighters[member].band
    if len(foe.bands) == 1:
        return Throw(own, foe, member, foe.bands[0])
    target = min([field.fighters[enemy].band for enemy in foe.line], key=lambda other: field.gap(band, other))
    return Throw(own, foe, member, target)


def harm(field: Field, throw: Throw, sets: int) -> tuple[int, int]:
    """The Constitution that these sets take: after cover, and then after weight of arms too (T5, M5)."""
    through = max(0, sets - field.numbers.shooting.cover) if throw.cover else sets
    if not field.cast.weight_of_arms:
        return through, through
    return through, weigh(through, throw.own.combat, throw.foe.combat, field.numbers.fight.weight)


def to_flight(field: Field, party: Party, npcs: Sequence[int]) -> list[int]:
    """For each of a party's NPCs, how much more Constitution it must lose before he runs (M7)."""
    prides = [field.roles[member].character.pride for member in npcs]
    return [pride - party.loss for pride in prides] if field.cast.each_flees else [sum(prides) - party.loss] * len(npcs)


def first_flight(field: Field, party: Party) -> int | None:
    """The least of that for those who can run, and at least 1; None if nobody can."""
    npcs, _ = field.cast.npcs(party.line)
    losses = [loss for m, loss in zip(npcs, to_flight(field, party, npcs), strict=True) if not field.fighters[m].raging]
    return max(min(losses), 1) if losses else None


def runners(field: Field, throw: Throw, damage: int) -> list[int]:
    """The NPCs who run if the enemy loses that much more Constitution, and is not dead (M7, M11)."""
    foe, roles = throw.foe, field.roles
    npcs, least_pride = field.cast.npcs(foe.line)
    # Nobody runs before the line as a whole has lost as much as his Pride.
    if not npcs or foe.loss + damage < least_pride:
        return []
    shaken = [member for member, loss in zip(npcs, to_flight(field, foe, npcs), strict=True) if damage >= loss]
    if throw.shot:
        left = dict(zip(foe.line, shares(field, foe, foe.constitution - damage), strict=True))
        hurt = [m for m in npcs if roles[m].character.constitution - left[m] >= roles[m].character.pride]
        shaken = [member for member in npcs if left[member] and (member in shaken or member in hurt)]
    return [member for member in shaken if not field.fighters[member].raging]


def _kills(throw: Throw, damage: int) -> bool:
    return damage >= throw.foe.constitution


def verdict(field: Field, throw: Throw, sixes: int, damage: int) -> str:
    """What a throw comes to, in a word or two."""
    return _ending(field, throw, sixes, damage)[0]


def _ending(field: Field, throw: Throw, sixes: int, damage: int) -> tuple[str, list[int]]:
    """The same, with those who run."""
    if _kills(throw, damage):
        return DEAD, []
    if sixes >= throw.foe.combat:
        return BEATEN, []
    if running := runners(field, throw, damage):
        return ALL_RUN if len(running) == len(throw.foe.line) else SOME_RUN, running
    return f"hit for {damage}" if damage else "no wound", []


def outcomes(field: Field, throw: Throw) -> Counter[tuple[int, int]]:
    """How many of the THROWS take each amount of Combat and Constitution."""
    ways: Counter[tuple[int, int]] = Counter()
    for reading, count in readings(field.roles[throw.thrower].character.deft, field.cast.sets):
        ways[reading.sixes, harm(field, throw, reading.sets)[1]] += count
    return ways


def odds(field: Field, throw: Throw) -> dict[str, float]:
    """The exact chance of each verdict, from the mildest to the worst."""
    ways: Counter[str] = Counter()
    for (sixes, damage), count in sorted(outcomes(field, throw).items(), key=lambda item: item[0][1]):
        ways[verdict(field, throw, sixes, damage)] += count
    ranked = sorted(ways, key=lambda result: ENDINGS.index(result) if result in ENDINGS else -1)
    return {result: ways[result] / THROWS for result in ranked}


def chance_of_death(field: Field, throw: Throw) -> float:
    """The same as DEAD's `odds`, without working out who would run."""
    deadly = 0
    for sets, count in set_damages(field.cast.sets):
        if not _kills(throw, harm(field, throw, sets)[1]):
            break
        deadly += count
    return deadly / THROWS


def expected(field: Field, throw: Throw) -> tuple[float, float]:
    """The mean Combat and Constitution that a throw takes."""
    foe, ways = throw.foe, outcomes(field, throw).items()
    combat = sum(min(sixes, foe.combat) * count for (sixes, _), count in ways)
    return combat / THROWS, sum(min(damage, foe.constitution) * count for (_, damage), count in ways) / THROWS


def strike(field: Field, throw: Throw) -> None:
    """Make the throw and apply it. The caller regroups the fights afterwards."""
    foe, role = throw.foe, field.roles[throw.thrower]
    dice = field.roll(DICE, throw.thrower)
    reading = read(dice, role.character.deft, field.cast.sets)
    through, damage = harm(field, throw, reading.sets)
    result, running = _ending(field, throw, reading.sixes, damage)
    sixes, taken = min(reading.sixes, foe.combat), min(damage, foe.constitution)
    if field.log is not None:
        terms = (
            Term("sets", reading.sets),
            Term("cover", through - reading.sets),
            Term(f"weight of arms, {throw.own.combat} to {foe.combat}", damage - through),
        )
        effect = _EFFECTS.get(result, "wound" if damage else "miss")
        told = events.Blow(dice, terms, result, effect, sixes, taken, expected(field, throw)[1])
        events.throw(field, throw.thrower, throw.target, foe, told, throw.shot)
    foe.combat -= sixes
    foe.spent += sixes
    foe.constitution -= taken
    foe.loss += taken
    throw.own.throws += 1
    if (
        role.character.berserker
        and reading.alike >= field.numbers.rage.alike
        and not field.fighters[throw.thrower].raging
    ):
        field.fighters[throw.thrower].quarry = throw.target if throw.shot else None
        rage.enrage(field, throw.thrower, "dice")
    _remove_losers(field, throw, result, running)


def _remove_losers(field: Field, throw: Throw, result: str, running: list[int]) -> None:
    line = throw.foe.line
    if throw.shot or result in (DEAD, BEATEN):
        settle(field, throw.foe)
    elif running:
        shrink(field, throw.foe, running)
    if result == BEATEN:
        put_out(field, [member for member in line if field.fighters[member].fate == "standing"], "beaten")
    if running:
        put_out(field, running, "fled")
