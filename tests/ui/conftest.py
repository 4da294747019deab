import shutil
from pathlib import Path

import pytest

from game.files import catalogue
from game.files.scenario import load_scenario
from game.ui.battle.opening import new_battle
from game.ui.menus.start import StartScreen
from tests.toy.snowballs import RULESET
from tests.ui.driver import Driver

YARD = Path(__file__).parents[1] / "toy" / "yard.toml"


@pytest.fixture
def window():
    """Opens windows on a surface, and closes them afterwards. They know the toy ruleset alone unless told."""
    drivers = []

    def open_window(registry=None, size=(1280, 720)):
        drivers.append(Driver(registry or {RULESET.name: RULESET}, size))
        return drivers[-1]

    yield open_window
    for driver in drivers:
        driver.close()


@pytest.fixture
def start(window, home, monkeypatch):
    """Opens the start screen, with the toy scenario as the only one."""
    monkeypatch.setattr(catalogue, "SCENARIOS", home / "nothing shipped")
    (home / "scenarios").mkdir(parents=True)
    shutil.copy(YARD, home / "scenarios")

    def open_start(size=(1280, 720)):
        driver = window(size=size)
        driver.app.push(StartScreen(driver.app))
        driver.settle()
        return driver

    return open_start


@pytest.fixture
def battle(window):
    """Opens a battle at its first decision."""

    def open_battle(players=("human", "recruit"), source=YARD, registry=None, size=(1280, 720), settings=()):
        driver = window(registry, size)
        new_battle(driver.app, load_scenario(source, driver.app.registry, settings), players, seed=1)
        driver.settle()
        return driver

    return open_battle
