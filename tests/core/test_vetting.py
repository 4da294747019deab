import numpy as np
import pytest

from game.core.checking.vetting import vet, vet_types
from game.core.faults import Refusal
from game.core.keys import Key
from game.core.orders import Decision, Order, Target, Verb
from game.core.terrain import Terrain

GAIT = Key("gait", "walk", choices=("walk", "run"))
VERBS = (
    Verb("move", "Move", squads=(0, 1), path=2, facing=True, options=(GAIT,)),
    Verb("attack", "Attack", squads=(0,), aims=("enemy",)),
    Verb("shell", "Shell", aims=("spot",)),
    Verb("heal", "Heal", pieces=True),
    Verb("done", "Done", ends=True),
)
HERE = ((1, 1),)


def vetted(order):
    vet_types(order)
    return vet(order, Decision(0, "orders", "", VERBS), Terrain(20, 10))


def test_options_are_filled_in_and_spelt_canonically():
    assert vetted(Order("move", 0, path=HERE)).options == {"gait": "walk"}
    assert vetted(Order("move", np.int64(1), path=[[np.float64(20), 10]], options={"gait": "RUN"})).options == {
        "gait": "run"
    }


@pytest.mark.parametrize(
    ("order", "why"),
    [
        (Order("mvoe"), 'Did you mean "move"'),
        (Order("done", 0), "not given to a squad"),
        (Order("move", path=HERE), "Choose a squad"),
        (Order("move", 2, path=HERE), "cannot move now"),
        (Order("move", 0), "needs a place"),
        (Order("move", 0, path=HERE * 3), "at most 2"),
        (Order("move", 0, path=((20.1, 1),)), "off the table"),
        (Order("move", 0, path=((float("nan"), 1),)), "off the table"),
        (Order("move", 0, path=HERE, facing=float("inf")), "number of degrees"),
        (Order("move", 0, path=HERE, options={"gate": "run"}), 'no option "gate"'),
        (Order("move", 0, path=HERE, options={"gait": "fly"}), "walk, run"),
        (Order("attack", 0), "needs a target"),
        (Order("attack", 0, Target(1), facing=0), "takes no facing"),
        (Order("attack", 0, Target(1, 1)), "one squad, one figure or one spot"),
        (Order("attack", 0, Target(piece=1)), "at one figure"),
        (Order("attack", 0, Target(spot=(1, 1))), "at a spot"),
        (Order("shell", target=Target(1)), "at a squad"),
        (Order("shell", target=Target(spot=(1, 11))), "off the table"),
        (Order("heal"), "one or more figures"),
        (Order("done", pieces=(1,)), "takes no figures"),
        ("done", "An order is made like"),
        (Order("attack", 0, 1), "A target is made like"),
        (Order("attack", 0, Target("Pikes")), "whole numbers"),
        (Order("move", 1.0, path=HERE), "whole numbers"),
        (Order("heal", pieces=3), "whole numbers"),
        (Order("move", 0, path=(10, 5)), "a list of places"),
        (Order("move", 0, path=HERE, facing="north"), "number of degrees"),
        (Order("move", 0, path=HERE, options=["run"]), "by name"),
    ],
)
def test_an_order_of_the_wrong_shape_is_refused_with_the_mend(order, why):
    with pytest.raises(Refusal, match=why):
        vetted(order)
