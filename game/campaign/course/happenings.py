"""What happens between battles, and what comes of the answer."""

from contextlib import suppress

from game.campaign.course.market import pay, rearmed
from game.campaign.course.rivals import thin
from game.campaign.course.warband import discharge, enlist, season
from game.campaign.definition.schema import Choice, Effect, Happening
from game.campaign.state import WARBAND, Question
from game.campaign.world import World
from game.core.faults import Refusal
from game.core.words.phrasebook import listed
from game.core.words.text import counted


def draw_question(world: World) -> Question | None:
    """None comes twice in a campaign, or in its first turn."""
    state, dice = world.state, world.dice("happening")
    fighters = [fighter.id for fighter in state.fit if fighter.id != state.leader]
    if state.turn == 1 or not fighters or dice.random() >= world.definition.camp.happenings:
        return None
    possible = {
        name: rivals
        for name, happening in world.definition.happening.items()
        if name not in state.happened and (rivals := _rivals_for(world, happening))
    }
    if not possible:
        return None
    name = dice.choice(list(possible))
    return Question(name, dice.choice(fighters), dice.choice(possible[name]), dice.choice(state.held_by(WARBAND)))


def worded(world: World, question: Question, text: str) -> str:
    return world.worded(text, question.holding, question.rival, question.fighter)


def resolve(world: World, question: Question, number: int) -> None:
    happening = world.definition.happening[question.happening]
    if not 0 <= number < len(happening.choice):
        raise Refusal("That is not one of the choices.")
    choice = happening.choice[number]
    pay(world, choice.cost)
    effect = choice.otherwise if choice.otherwise and world.dice("answer").random() >= choice.chance else choice.then
    chosen, gains = f' "{choice.label}," says $leader.' * (len(happening.choice) > 1), _gains(world, question, effect)
    for text, aside in ((happening.text + chosen, ""), (effect.text, f" ({gains})" * bool(gains))):
        about = [world.state.fighters[question.fighter]] * ("$fighter" in happening.text + effect.text)
        world.tell("story", worded(world, question, text) + aside, *about)
    world.state.happened.append(question.happening)
    _apply(world, question, effect)


def promise(world: World, question: Question, choice: Choice) -> str:
    """What a choice costs and may bring, for the player to weigh."""
    cost, hoped = (
        f"Costs {choice.cost:,} silver. " * bool(choice.cost),
        _gains(world, question, choice.then) or "nothing",
    )
    if choice.otherwise is None or choice.chance == 1:
        return f"{cost}{hoped[:1].upper()}{hoped[1:]}."
    return f"{cost}{choice.chance:.0%}: {hoped}. Otherwise: {_gains(world, question, choice.otherwise) or 'nothing'}."


def _rivals_for(world: World, happening: Happening) -> list[str]:
    """Those that it could be about. One that is on the march has no time for anything else."""
    if happening.needs == "hurt" and not any(fighter.hurt for fighter in world.state.band):
        return []
    barred = {"men": True, "beast": False}.get(happening.needs or "")
    idle = (key for key, rival in world.state.unbeaten.items() if rival.target is None)
    return [key for key in idle if world.definition.is_beast(key) is not barred]


def _gains(world: World, question: Question, effect: Effect) -> str:
    name, rival = world.state.fighters[question.fighter].name, world.state.rivals[question.rival]
    sooner = "later" if effect.rival_waits > 0 else "sooner"
    gains = [
        (effect.silver, f"{effect.silver:+,} silver"),
        (effect.heals, "all the hurt are cured"),
        (effect.drill, f"everyone gains {effect.drill} experience"),
        *((count, f"{count} {world.definition.troop[troop].name} join") for troop, count in effect.joins.items()),
        (effect.experience, f"{name} gains {effect.experience} experience"),
        (effect.laid_up, f"{name} is laid up for {counted(effect.laid_up, 'turn')}"),
        (effect.leaves, f"{name} leaves"),
        *((True, f"{name}'s {slot} is now {item}") for slot, item in effect.gift.items()),
        (effect.rival_loses, f"the {rival.name} lose {effect.rival_loses}"),
        (effect.rival_waits, f"{rival.chief} marches {counted(abs(effect.rival_waits), 'turn')} {sooner}"),
    ]
    return "; ".join(words for given, words in gains if given)


def _apply(world: World, question: Question, effect: Effect) -> None:
    state = world.state
    fighter, rival = state.fighters[question.fighter], state.rivals[question.rival]
    state.silver = max(0, state.silver + effect.silver)
    for each in state.band if effect.heals else ():
        each.wounds = each.laid_up = 0
    season(world, state.band, effect.drill)
    season(world, [fighter], effect.experience)
    fighter.laid_up += effect.laid_up
    for slot, item in effect.gift.items():
        # A shield is no use to one whose weapon needs both hands.
        with suppress(Refusal):
            fighter.keys = rearmed(world, fighter, slot, item)
    if effect.leaves:
        discharge(world, fighter, "retired", f"Went home in turn {state.turn}.")
    comers = [troop for troop, count in effect.joins.items() for _ in range(count)]
    if joined := [enlist(world, troop) for troop in comers[: world.definition.warband.most - len(state.band)]]:
        world.tell("camp", f"{listed([each.name for each in joined])} {'join' if joined[1:] else 'joins'}.", *joined)
    thin(rival, effect.rival_loses, world.dice("thinned"))
    rival.waits = max(1, rival.waits + effect.rival_waits)
