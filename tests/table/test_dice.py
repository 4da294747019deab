import itertools
import json
from collections import Counter

import pytest

from game.core.checking.limits import MAX_SEED
from game.core.faults import BadInput
from game.table.dice import Dice, key_to_turn, new_dice, roll

CHI_SQUARED_35 = 66.6
"""Fair pairs of dice exceed it once in a thousand trials."""


def face(seed=1, turn=1, purpose=8, who=0, nth=0):
    dice = new_dice(seed).tolist()
    key_to_turn(dice, turn)
    return roll(dice, purpose, who, nth, 6)


@pytest.mark.parametrize("changing", ["seed", "turn", "purpose", "who", "nth"])
def test_dice_that_differ_in_one_thing_are_fair_and_independent(changing):
    trials = 3_600
    if changing == "purpose":
        pairs = Counter((face(who=n, purpose=8), face(who=n, purpose=9)) for n in range(trials))
    else:
        pairs = Counter((face(**{changing: 2 * n}), face(**{changing: 2 * n + 1})) for n in range(trials))
    cells = [pairs[pair] for pair in itertools.product(range(1, 7), repeat=2)]
    assert sum(cells) == trials
    assert sum((seen - trials / 36) ** 2 / (trials / 36) for seen in cells) < CHI_SQUARED_35


def test_every_bit_of_a_seed_counts():
    seeds = [0, MAX_SEED, *(1 << bit for bit in range(53))]
    assert len({Dice(seed).roll(1, "blow", 0, 20) for seed in seeds}) == len(seeds)


def test_one_roll_does_not_disturb_another():
    quiet, busy = Dice(4), Dice(4)
    busy.roll(1, "blow", 0, 5), busy.roll(2, "shot", 0, 5), busy.roll(2, "blow", 1, 5)
    first = quiet.roll(2, "blow", 0, 12, faces=10)
    assert busy.roll(2, "blow", 0, 12, faces=10) == first
    assert quiet.roll(2, "blow", 0, 12, faces=10) != first


def test_a_script_is_shown_first_and_no_higher_than_the_die_goes():
    assert Dice(4, [2, 9]).roll(1, "blow", 0, 5) == (2, 6, *Dice(4).roll(1, "blow", 0, 5)[2:])


def test_copied_and_saved_dice_carry_on_alike():
    dice = Dice(4, [1, 2, 3])
    dice.roll(1, "blow", 0, 2)
    twins = dice, dice.copy(), Dice.restore(json.loads(json.dumps(dice.state())))
    assert len({twin.roll(1, "blow", 0, 9) for twin in twins}) == 1


@pytest.mark.parametrize("damage", [{"seed": -1}, {"seed": "1"}, {"script": [0]}, {"rolled": 3}, {"turn": None}])
def test_damaged_dice_are_refused(damage):
    with pytest.raises(BadInput, match="damaged"):
        Dice.restore(Dice(1).state() | damage)
