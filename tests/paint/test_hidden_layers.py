"""A scenario's `hide`."""

import numpy as np
import pytest

from game.core.faults import BadInput
from game.files.scenario import load_scenario
from game.paint.ground.picture import table_and_props
from game.rules import RULESETS


def test_a_hidden_layer_is_not_drawn_and_still_gives_its_terrain():
    usual, bare = (load_scenario("lesson", RULESETS, settings) for settings in ((), ["hide=Oaks"]))
    assert 0 < len(table_and_props(bare)[1]) < len(table_and_props(usual)[1])
    assert np.array_equal(bare.terrain.ground, usual.terrain.ground)


def test_a_layer_that_the_map_lacks_is_refused():
    with pytest.raises(BadInput, match='no layer "tres" to hide'):
        load_scenario("lesson", RULESETS, ["hide=tres"])
