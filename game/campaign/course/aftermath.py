"""What comes of a battle: for the fighters, for the purse, for the rival and for the land."""

import random
from collections.abc import Iterable, Sequence

from game.campaign.course import rivals
from game.campaign.course.turns import close_turn
from game.campaign.course.warband import discharge, season
from game.campaign.definition.schema import Roll
from game.campaign.state import WARBAND, Engagement, Fighter, Meeting
from game.campaign.world import World
from game.core.events import Event
from game.core.geometry import distance
from game.core.outcome import Fate, Result
from game.core.scenario import Scenario
from game.core.words.phrasebook import listed
from game.core.words.text import counted

CHIEF, WARD, FOLLOWER = 1_000_000, 1_000_001, 2_000_000
"""The ids of those who are not of the band. Wards and followers count up from theirs."""
TROOP_STRIDE = 1_000
"""Between the ids of one troop of a job's force and the next."""

_IN_CONTACT = 0.5  # inches between bases, within which one who withdraws may be overtaken
_NOTABLE = 3  # kills in one battle
_BROKEN = 3  # followers, with no more than whom a beaten rival gives up


def settle(world: World, battle: Engagement, result: Result, radii: Sequence[float], slayer: int | None) -> None:
    """`radii` are those of the scenario's squads, and `slayer` is the id of whoever slew a beast."""
    job, outcome = battle.job, result.outcome
    withdrew = outcome.reason == "conceded" and outcome.winner == 1
    battle.result = "won" if outcome.winner == 0 else "withdrew" if withdrew else "lost" if outcome.winner else "drawn"
    overtaken = _overtaken(world, result, radii)
    fallen = {fate.id for fate in result.fates if fate.status == "fallen"} | overtaken
    own = [fate for fate in result.fates if fate.side == 0 and fate.id < CHIEF]
    theirs = [fate for fate in result.fates if fate.side == 1]
    battle.fallen, battle.slain = (sum(fate.id in fallen for fate in fates) for fates in (own, theirs))
    world.tell("battle", verdict(world, battle))
    if caught := [world.state.fighters[fate.id] for fate in own if fate.id in overtaken]:
        world.tell("fallen", f"Cut down in the retreat: {listed([each.name for each in caught])}.", *caught)
    if job.rival and slayer in battle.party:
        _honour(world, world.state.fighters[slayer], world.state.rivals[job.rival].chief)
    _count_the_cost(world, battle, own, fallen)
    if battle.result == "won":
        world.state.silver += job.pay
        world.tell("purse", f"The job pays {job.pay:,} silver.")
    if job.rival:
        _rival(world, battle, job.rival, own, theirs, fallen)
    close_turn(world, battle.party, job.rival)


def verdict(world: World, battle: Engagement) -> str:
    how = {"won": "hold the field", "lost": "are beaten", "withdrew": "retreat in good order"}
    cost = f"{battle.fallen or 'None'} of {len(battle.party)} fell, and {battle.slain or 'none'} of the enemy."
    return f"The {world.state.name} {how.get(battle.result, 'fight to a draw')}. {cost}"


def roll_for(world: World, dice: random.Random, modifier: int) -> Roll:
    """What becomes of one of the fallen."""
    rolls, total = world.definition.fallen.rolls, dice.randint(1, 6) + dice.randint(1, 6) + modifier
    return next((roll for roll in rolls if total <= roll.up_to), rolls[-1])


def slayer_in(scenario: Scenario, events: Iterable[Event]) -> int | None:
    """The id of whoever slew the rival's chief, if that is a beast."""
    roll, squads = list(scenario.roll()), [squad for _, squad in scenario.squads()]
    beast = next((n for n, m in enumerate(roll) if m.id == CHIEF and squads[m.squad].keys["dragon"] != "none"), None)
    blows = () if beast is None else (event for event in events if event.dead and event.target == beast)
    return next((roll[blow.actor].id for blow in blows if blow.actor is not None), None)


def _honour(world: World, fighter: Fighter, beast: str) -> None:
    was, title = fighter.name, world.dice("slayer").choice(world.definition.names.slayer)
    fighter.name = f"{was.split()[0]} {title}"
    world.tell("deed", f"{was} struck the blow that slew {beast}, and is {fighter.name} from this day.", fighter)


def _overtaken(world: World, result: Result, radii: Sequence[float]) -> set[int]:
    """Of a side that withdraws, those who are in contact may not get away."""
    if result.outcome.reason != "conceded":
        return set()
    standing = [fate for fate in result.fates if fate.status == "standing"]
    winners = [fate for fate in standing if fate.side == result.outcome.winner]
    return {
        fate.id
        for fate in standing
        if fate.side != result.outcome.winner
        and not fate.injuries
        and any(distance(fate.at, foe.at) - radii[fate.squad] - radii[foe.squad] <= _IN_CONTACT for foe in winners)
        and world.dice("overtaken", fate.id).randint(1, 6) <= world.definition.fallen.overtaken
    }


def _count_the_cost(world: World, battle: Engagement, fates: Sequence[Fate], fallen: set[int]) -> None:
    table, place = world.definition.fallen, world.state.holdings[battle.job.holding].name
    modifier = {"won": table.held, "lost": table.routed}.get(battle.result, 0)
    present = [(world.state.fighters[fate.id], fate) for fate in fates if fate.status != "absent"]
    for fighter, fate in present:
        fighter.battles, fighter.kills, fighter.wounds = fighter.battles + 1, fighter.kills + fate.kills, fate.wounds
    best = max((fate.kills for _, fate in present), default=0)
    for fighter, fate in present:
        if fate.kills >= _NOTABLE or fate.kills == best > 1:
            world.tell("deed", f"{fighter.name} slew {fate.kills} at {place}.", fighter)
    # Those to whom nothing lasting is done are told of together.
    lucky: dict[int, list[Fighter]] = {}
    for fighter in (fighter for fighter, fate in present if fate.id in fallen):
        if _comes_round(world, fighter, modifier, place):
            lucky.setdefault(fighter.laid_up, []).append(fighter)
    for turns, own in sorted(lucky.items(), reverse=True):
        end = f"and will miss {counted(turns, 'turn')}" if turns else "but took no lasting harm"
        world.tell("fallen", f"{listed([each.name for each in own])} fell at {place}, {end}.", *own)
    # Marching out and straight home again teaches nothing.
    season(world, [fighter for fighter, _ in present if not fighter.end], int(bool(battle.fallen or battle.slain)))


def _comes_round(world: World, fighter: Fighter, modifier: int, place: str) -> bool:
    table, dice = world.definition.fallen, world.dice("fallen", fighter.id)
    roll, when = roll_for(world, dice, modifier), f"at {place} in turn {world.state.turn}"
    fighter.wounds, fighter.laid_up = 0, roll.turns
    abed = f"is laid up for {counted(roll.turns, 'turn')}" if roll.turns else "is soon up again"
    if roll.fate == "dead":
        discharge(world, fighter, "dead", f"Died {when}.")
        record = f"after {counted(fighter.battles, 'battle')}" if fighter.battles > 1 else "in a first battle"
        world.tell("loss", f"{fighter.name} died at {place}, {record}.", fighter)
    elif roll.fate == "maimed":
        maiming = dice.choice(table.maimings)
        discharge(world, fighter, "retired", f"Maimed {when}, and {maiming}.")
        world.tell("loss", f"{fighter.name} {maiming}, and will fight no more.", fighter)
    elif roll.fate == "scarred":
        fighter.scars.append(f"{(scar := dice.choice(table.scars))}, from {place}")
        world.tell("fallen", f"{fighter.name} {abed}, and will remember {place} by {scar}.", fighter)
    return roll.fate in ("recovers", "laid up")


def _rival(
    world: World, battle: Engagement, key: str, own: Sequence[Fate], theirs: Sequence[Fate], fallen: set[int]
) -> None:
    state, job, won = world.state, battle.job, battle.result == "won"
    rival, kind, holding = state.rivals[key], world.definition.job[job.kind], state.holdings[job.holding]
    for fate in (fate for fate in theirs if fate.id in fallen and fate.id != CHIEF):
        rival.roster[list(job.force)[(fate.id - FOLLOWER) // TROOP_STRIDE]] -= 1
    rival.met = Meeting(state.turn, job.holding, won)
    if (deadliest := max(own, key=lambda fate: fate.kills)).kills >= _NOTABLE:
        rival.nemesis = deadliest.id
    if chief := next((fate for fate in theirs if fate.id == CHIEF), None):
        _chief(world, key, chief, CHIEF in fallen, won, holding.name)
    if rival.beaten:
        return
    if won and (gone := rivals.thin(rival, round(kind.scatters * sum(rival.roster.values())), world.dice("desert"))):
        world.tell("rival", f"{gone} more of the {rival.name} slip away in the night.")
    if won and kind.aim == "seat":
        rivals.beat(world, key, f"{rival.chief} is driven from {holding.name}, and out of the land.")
    elif won and rival.figures <= _BROKEN + 1 and not world.definition.is_beast(key):
        rivals.beat(world, key, f"{rival.chief} has nobody left to command, and is not seen again.")
    else:
        world.tell("rival", f"The {rival.name} now number {rival.figures}.")
        if won and kind.aim in ("take", "defend"):
            rivals.check(world, key)
        elif won and kind.aim == "weaken":
            rival.waits += kind.delays
        if won and kind.aim == "take":
            holding.owner = WARBAND
            world.tell("land", f"{holding.name} is yours.")


def _chief(world: World, key: str, fate: Fate, fell: bool, won: bool, place: str) -> None:
    rival, kind, table = world.state.rivals[key], world.definition.rival[key], world.definition.fallen
    if world.definition.is_beast(key):
        rival.injuries = dict(fate.injuries)
        if fell:
            rivals.beat(world, key, f"{rival.chief} lies dead at {place}.")
        elif rival.injuries:
            world.tell("rival", f"{rival.chief} will carry its wounds: {rivals.wounds_of(world, key)}.")
    elif fell:
        dice = world.dice("chief")
        if roll_for(world, dice, table.routed if won else table.held).fate in ("dead", "maimed"):
            rival.past_chiefs.append(late := rival.chief)
            rival.chief = dice.choice(
                [n for n in kind.chiefs if n not in rival.past_chiefs] or [f"{kind.chiefs[0]}'s heir"]
            )
            rival.temper, rival.scars = dice.choice(kind.tempers), []
            world.tell("story", f"{late} is slain at {place}. The {rival.name} turn to {rival.chief}.")
        else:
            rival.scars.append(f"{(scar := dice.choice(table.scars))}, from {place}")
            world.tell("rival", f"{rival.chief} is dragged from the field alive, with {scar}.")
