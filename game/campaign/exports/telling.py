"""A fighter and a rival in words, for the window and the chronicle alike."""

from game.campaign.course.rivals import wounds_of
from game.campaign.state import Annal, Fighter
from game.campaign.world import World, counted

RESULTS = {"won": "Victory", "lost": "Defeat", "withdrew": "Withdrawal", "drawn": "A draw", "": "In the field"}


def condition(fighter: Fighter) -> str:
    if fighter.laid_up:
        return f"laid up for {counted(fighter.laid_up, 'turn')}"
    return fighter.end or ("wounded" if fighter.wounds else "fit")


def service(fighter: Fighter) -> str:
    joined = "From the first day" if fighter.joined == 1 else f"Joined in turn {fighter.joined}"
    return f"{joined} · {counted(fighter.battles, 'battle')} · {fighter.kills:,} slain"


def life_of(world: World, fighter: Fighter) -> list[Annal]:
    return [annal for annal in world.state.annals if fighter.id in annal.fighters]


def intention(world: World, key: str) -> str:
    """What a rival will do next."""
    rival = world.state.rivals[key]
    if rival.beaten:
        return "Beaten"
    if rival.target is not None:
        return f"Marching on {world.state.holdings[rival.target].name}"
    return f"Marches in {counted(max(rival.waits, 1), 'turn')}, if left alone"


def marks(world: World, key: str) -> str:
    """What a rival's chief bears of past battles."""
    wounds, scars = wounds_of(world, key), world.state.rivals[key].scars
    return f"Wounds: {wounds}" if wounds else f"Bears {'; '.join(scars)}" if scars else ""
