"""What a new player might try next. It goes by what he has kept, so there is nothing to store or to turn off."""

from game.lab.quick.battle import quick_folder
from game.record import library

ADVICE = {
    "Lesson": "New here? Press Begin. The first lesson teaches the controls in a few minutes.",
    "Quick Battle": "Next, try a Quick Battle: a fresh map, two even armies and something to fight for.",
    "Campaign": "Ready for more? In the campaign your fighters have names, and every battle counts.",
}


def next_step(campaigning: bool) -> str:
    """One of ADVICE; or nothing, once he has begun a campaign."""
    if campaigning:
        return ""
    if quick_folder().is_dir():
        return "Campaign"
    return "Quick Battle" if any(library.folder().glob("*")) else "Lesson"
