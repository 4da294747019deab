"""A fighter and a rival in words, for the window and the chronicle alike."""

from game.campaign.course.jobs import ends_the_war, forfeits
from game.campaign.course.rivals import severed, wounds_of
from game.campaign.course.turns import rents, unpaid
from game.campaign.course.warband import next_skill
from game.campaign.state import Annal, Fighter, Job
from game.campaign.world import World
from game.core.words.phrasebook import listed
from game.core.words.text import counted

RESULTS = {"won": "Victory", "lost": "Defeat", "withdrew": "Retreat", "drawn": "A draw", "": "In the field"}


def condition(fighter: Fighter) -> str:
    if fighter.laid_up:
        return f"laid up for {counted(fighter.laid_up, 'turn')}"
    return fighter.end or ("wounded" if fighter.wounds else "fit")


def service(fighter: Fighter) -> str:
    joined = "From the first day" if fighter.joined == 1 else f"Joined in turn {fighter.joined}"
    return f"{joined} · {counted(fighter.battles, 'battle')} · {fighter.kills:,} slain"


def rank(world: World, fighter: Fighter) -> str:
    rise = None if fighter.end else next_skill(world, fighter)
    return f"Skill: {fighter.skill}" + (f". Rises to {rise[0]} after {counted(rise[1], 'more battle')}" if rise else "")


def risks(world: World, job: Job | None) -> str:
    """What else this turn will cost, if it is spent on that job. None is a rest."""
    state, falling = world.state, forfeits(world, job)
    words = [f"{listed(falling)} will fall meanwhile."] if falling else []
    words += ["That is the last of your land, and ends the war."] * ends_the_war(world, job)
    if short := unpaid(world, state.silver + rents(world)):
        cost = f"about {len(short)} will leave unpaid" if state.in_arrears else "the band will be short of its pay"
        words.append(f"Unless you win, {cost}." if job else f"{cost.capitalize()}.")
    return " ".join(words)


def life_of(world: World, fighter: Fighter) -> list[Annal]:
    return [annal for annal in world.state.annals if fighter.id in annal.fighters]


def intention(world: World, key: str) -> str:
    """What a rival will do next."""
    rival = world.state.rivals[key]
    if rival.beaten:
        return "Beaten"
    if rival.target is not None:
        return f"Marching on {world.state.holdings[rival.target].name}"
    if "legs" in severed(world, key):
        return "It cannot march"
    return f"Marches in {counted(max(rival.waits, 1), 'turn')}, if left alone"


def marks(world: World, key: str) -> str:
    """What a rival's chief bears of past battles."""
    wounds, scars = wounds_of(world, key), world.state.rivals[key].scars
    return f"Wounds: {wounds}" if wounds else f"Bears {'; '.join(scars)}" if scars else ""
