import gc

import pytest

import game
from game.rules import RULESETS


@pytest.mark.parametrize("enabled", [True, False])
def test_playing_out_leaves_the_collector_as_it_was(enabled):
    battle = RULESETS["maiden-saga"].begin(game.load_scenario("toll"), 1)
    gc.enable() if enabled else gc.disable()
    try:
        battle.play_out(("captain", "captain"), turns=1)
        assert gc.isenabled() == enabled
    finally:
        gc.enable()
