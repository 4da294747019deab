"""Films the window for the README: `python -m tests.manual.film`."""

import os
import tempfile

from PIL import Image

from game.files.scenario import load_scenario
from game.rules import RULESETS
from game.ui.battle.opening import new_battle
from tests.manual.pages import ROOT
from tests.ui.driver import Driver

_SCENARIO, _SEED, _TURNS = "ford", 34, range(6, 6 + 2)
_SIZE, _RATE = (1280, 720), 12


def frames(driver):
    """Two captains fight, and the turns before the chosen ones are hurried."""
    new_battle(driver.app, load_scenario(_SCENARIO, RULESETS), ("captain", "captain"), _SEED)
    driver.settle()
    while (turn := driver.position.view.turn) <= _TURNS[-1] and not driver.position.result:
        watched = turn in _TURNS
        driver.settle(1 / _RATE if watched else 0.5)
        # Frames that take no time let the miniatures be painted in full.
        for _ in range(3 * watched):
            driver.settle()
        if watched:
            yield Image.frombytes("RGB", _SIZE, driver.pixels())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", INCHFIELD_HOME=home)
        RULESETS["skirmish"].prepare(wait=True)
        first, *rest = frames(driver := Driver(RULESETS, _SIZE))
        driver.close()
    first.save(ROOT / "docs/battle.webp", save_all=True, append_images=rest, duration=1000 // _RATE, quality=60, loop=0)
