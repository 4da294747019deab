"""What silver buys: fighters, arms and cures."""

import math
from collections.abc import Sequence

from game.campaign.course.warband import discharge, enlist
from game.campaign.definition.schema import SLOTS
from game.campaign.state import Fighter
from game.campaign.world import World
from game.core.faults import BadInput, Refusal
from game.core.keys import Value
from game.core.words.phrasebook import listed


def hiring_price(world: World, troop: str) -> int:
    """His fee, and what he brings with him."""
    keys, definition = world.definition.troop[troop].keys(), world.definition
    return definition.skill[str(keys["skill"])].fee + sum(_price(world, slot, keys[slot]) for slot in SLOTS)


def hire(world: World, troop: str) -> None:
    state = world.state
    if not state.recruits.get(troop):
        raise Refusal("Nobody of that kind is looking for a place this turn.")
    if len(state.band) >= world.definition.warband.most:
        raise Refusal(f"The band cannot feed more than {world.definition.warband.most}.")
    _check_bows(world, int(world.definition.troop[troop].bow != "none"), joining=1)
    pay(world, hiring_price(world, troop))
    state.recruits[troop] -= 1
    fighter = enlist(world, troop)
    world.tell("camp", f"{fighter.name} is hired, from among the {world.definition.troop[troop].name}.", fighter)


def rearmed(world: World, fighter: Fighter, slot: str, item: str) -> dict[str, Value]:
    """His keys with that item. A weapon that needs both hands costs him his shield. Raises Refusal."""
    if slot not in SLOTS or item not in world.definition.price.of(slot):
        raise Refusal("Nobody sells that.")
    keys, rules = fighter.keys | {slot: item}, world.rules
    if slot == "weapon" and rules.tables["weapon"][item].get("two_handed"):
        keys["shield"] = "none"
    try:
        profile = rules.profile(keys)
    except BadInput as error:
        raise Refusal(_sentence(error.faults[0].message)) from None
    if idle := rules.ruleset.idle_gear(profile.keys, rules.tables, rules.rulings):
        raise Refusal(_sentence(next(iter(idle.values())).partition(",")[0] + "."))
    return keys


def arming_price(world: World, fighter: Fighter, slot: str, item: str) -> int:
    """Less what his old gear fetches, and so below 0 for a change to something poorer. Raises Refusal."""
    keys, old = rearmed(world, fighter, slot, item), fighter.keys
    sold = sum(_price(world, each, old[each]) for each in SLOTS if keys[each] != old[each])
    return _price(world, slot, item) * (old[slot] != item) - math.floor(sold * world.definition.camp.trade_in)


def quote(world: World, fighters: Sequence[Fighter], slot: str, item: str) -> int:
    """For them all. Raises Refusal."""
    _check_bows(world, sum(slot == "bow" and fighter.keys["bow"] == "none" != item for fighter in fighters))
    return sum(arming_price(world, fighter, slot, item) for fighter in fighters)


def arm(world: World, ids: Sequence[int], slot: str, item: str) -> None:
    fighters = [fighter for fighter in serving(world, ids) if fighter.keys.get(slot) != item]
    if not fighters:
        raise Refusal("They have that already.")
    pay(world, quote(world, fighters, slot, item))
    for fighter in fighters:
        fighter.keys = rearmed(world, fighter, slot, item)


def healing_price(world: World, fighter: Fighter) -> int:
    return world.definition.camp.leech * (fighter.wounds + fighter.laid_up)


def heal(world: World, ids: Sequence[int]) -> None:
    fighters = [fighter for fighter in serving(world, ids) if fighter.hurt]
    if not fighters:
        raise Refusal("None of them is hurt.")
    pay(world, sum(healing_price(world, fighter) for fighter in fighters))
    for fighter in fighters:
        fighter.wounds = fighter.laid_up = 0
    world.tell("camp", f"The leech sees to {listed([fighter.name for fighter in fighters])}.", *fighters)


def dismiss(world: World, number: int) -> None:
    (fighter,) = serving(world, [number])
    if number == world.state.leader:
        raise Refusal("The leader stays.")
    discharge(world, fighter, "retired", f"Paid off in turn {world.state.turn}.")
    world.tell("camp", f"{fighter.name} is paid off, and goes home.", fighter)


def serving(world: World, ids: Sequence[int]) -> list[Fighter]:
    """Each once. Raises Refusal if any is not of the band."""
    band = {fighter.id: fighter for fighter in world.state.band}
    if any(number not in band for number in ids):
        raise Refusal("There is no such fighter in the band.")
    return [band[number] for number in dict.fromkeys(ids)]


def pay(world: World, silver: int) -> None:
    if silver > world.state.silver:
        raise Refusal(f"That costs {silver:,} silver, and the band has {world.state.silver:,}.")
    world.state.silver -= silver


def spare_bows(world: World, joining: int = 0) -> int:
    """How many more may carry one."""
    band = world.state.band
    allowed = math.floor(world.definition.warband.bows * (len(band) + joining))
    return max(0, allowed - sum(fighter.keys["bow"] != "none" for fighter in band))


def _check_bows(world: World, more: int, joining: int = 0) -> None:
    if more > (spare := spare_bows(world, joining)):
        share = world.definition.warband.bows
        raise Refusal(f"There are arrows for only {share:.0%} of the band, so {spare or 'no'} more can carry a bow.")


def _price(world: World, slot: str, item: Value) -> int:
    return world.definition.price.of(slot).get(str(item), 0)


def _sentence(message: str) -> str:
    return message[:1].upper() + message[1:]
