"""What the rivals do: they march when they are left alone, recruit against what beat them, and come to an end."""

import random
from collections.abc import Mapping

from game.campaign.state import WARBAND, Rival
from game.campaign.world import World
from game.core.geometry import distance
from game.core.words.phrasebook import listed
from game.core.words.text import counted

_LIMBS = ("arms", "legs", "tail")
_TELLING = 0.25  # the share of the band's points in horse or in bows that a rival thinks worth answering


def nearest(world: World, among: list[int], to: list[int]) -> int:
    """The holding among some that lies nearest to any of others."""
    sites = [(holding.x, holding.y) for holding in world.state.holdings]
    return min(among, key=lambda n: min(distance(sites[n], sites[other]) for other in to))


def severed(world: World, key: str) -> list[str]:
    """The limbs that a beast has lost (S31). It can begin a battle with no more than that on them."""
    body, injuries = world.troop(world.definition.rival[key].chief).body, world.state.rivals[key].injuries
    return [limb for limb in _LIMBS if limb in body and injuries.get(limb, 0) >= body[limb]]


def wounds_of(world: World, key: str) -> str:
    """A beast's, in words."""
    lost, injuries = severed(world, key), world.state.rivals[key].injuries
    return ", ".join(f"{at} severed" if at in lost else f"{at} {points}" for at, points in injuries.items())


def detachment(
    world: World, roster: Mapping[str, int], points: float, most: int, dice: random.Random
) -> dict[str, int]:
    """About so many points from a roster, in a few squads and not in ones and twos."""
    troops = [troop for troop, count in roster.items() if count]
    troops = dice.sample(troops, len(troops))
    for kinds in range(min(len(troops), 2 if points < 120 else 3), len(troops) + 1):
        force, spent = dict.fromkeys(troops[:kinds], 0), 0.0
        while sum(force.values()) < most and (left := [troop for troop in force if force[troop] < roster[troop]]):
            troop = min(left, key=lambda troop: (force[troop] + 1) / roster[troop])
            if spent and spent + world.troop(troop).points / 2 > points:
                return {troop: force[troop] for troop in roster if force.get(troop)}
            force[troop], spent = force[troop] + 1, spent + world.troop(troop).points
    return {troop: force[troop] for troop in roster if force.get(troop)} if troops else {}


def thin(rival: Rival, figures: int, dice: random.Random) -> int:
    """Take so many from its roster at random. Returns how many there were to take."""
    followers = [troop for troop, count in rival.roster.items() for _ in range(count)]
    lost = dice.sample(followers, min(figures, len(followers)))
    for troop in lost:
        rival.roster[troop] -= 1
    return len(lost)


def check(world: World, key: str) -> None:
    """It begins its wait afresh, and is a turn less patient for each other rival that is out of its way."""
    state, rival = world.state, world.state.rivals[key]
    patience = world.dice("patience", key).randint(*world.definition.rival[key].patience)
    # This turn is yet to be counted.
    rival.target, rival.waits = None, 1 + max(1, patience - len(state.rivals) + len(state.unbeaten))


def beat(world: World, key: str, how: str) -> None:
    state, rival = world.state, world.state.rivals[key]
    freed = [state.holdings[number] for number in state.held_by(key)]
    fugitives = {troop: count // 2 for troop, count in rival.roster.items() if count > 1}
    rival.beaten, rival.target, rival.roster = True, None, dict.fromkeys(rival.roster, 0)
    for holding in freed:
        holding.owner = WARBAND
    world.tell("story", f"{how} The {rival.name} are no more.")
    world.tell("land", f"{listed([holding.name for holding in freed])} {'are' if freed[1:] else 'is'} yours.")
    if fugitives and (heir := max(state.unbeaten.values(), key=lambda other: other.figures, default=None)):
        heir.roster |= {troop: heir.roster.get(troop, 0) + count for troop, count in fugitives.items()}
        world.tell("rival", f"{sum(fugitives.values())} who served the {rival.name} go over to {heir.chief}.")


def move(world: World, fought: str | None) -> None:
    """As a turn ends: those on the march take what they came for, the rest draw nearer to it, and a beast mends."""
    state = world.state
    for key, rival in state.unbeaten.items():
        if rival.target is not None:
            holding = state.holdings[rival.target]
            holding.owner = key
            world.tell("loss", f"{holding.name} falls to {rival.chief}.")
            check(world, key)
            # The last presses on until it is stopped, so that a war that is lost does not drag.
            rival.waits -= len(state.unbeaten) == 1
        rival.waits = max(0, rival.waits - 1)
        if key != fought:
            lost = severed(world, key)
            rival.injuries = {at: left for at, n in rival.injuries.items() if (left := n - (at not in lost))}
    for key, rival in state.unbeaten.items():
        if not rival.waits:
            _march(world, key)


def _march(world: World, key: str) -> None:
    state, rival = world.state, world.state.rivals[key]
    _recruit(world, key)
    free = [n for n in state.held_by(WARBAND) if all(other.target != n for other in state.rivals.values())]
    outer = [n for n in free if n != state.home]
    if "legs" in severed(world, key) or not free:
        check(world, key)
    else:
        rival.target = nearest(world, outer or free, state.held_by(key))
        world.tell("rival", f"{rival.chief} is marching on {state.holdings[rival.target].name}.")


def _recruit(world: World, key: str) -> None:
    rival, kind, band = world.state.rivals[key], world.definition.rival[key], world.state.band
    if not (count := min(kind.recruits, rival.reserves)):
        return
    shares = {arm: world.points(f for f in band if f.keys[arm] != "none") for arm in ("horse", "bow")}
    arm = max(shares, key=shares.__getitem__)
    arm = arm if shares[arm] >= _TELLING * world.points(band) else "foot"
    troop: str = (
        getattr(kind.answers, arm)
        if rival.met
        else world.dice("recruits", key).choice([*rival.roster, kind.answers.foot])
    )
    rival.roster[troop], rival.reserves = rival.roster.get(troop, 0) + count, rival.reserves - count
    why = f", having seen your {'bows' if arm == 'bow' else arm}" * bool(rival.met)
    world.tell(
        "rival", f"{rival.chief} gathers {counted(count, 'recruit')}: {world.definition.troop[troop].name}{why}."
    )
