"""The watch sees each kind of breach, so that its silence means something."""

from dataclasses import replace

import numpy as np
import pytest

from game.core.events import Cue, Event, Track
from tests.table import watch
from tests.table.sandtable import begin, squad, terrain

GROUND = terrain(200, 24, wall=[(10, 10, 12, 12)])


def row_of(count):
    """Two moments of bases that stand in touch, from east to west. The second of them is dead."""
    trail = np.zeros((2, count), watch.MARK)
    trail["x"], trail["y"], trail["radius"], trail["standing"] = 150 - np.arange(count), 5, 0.5, True
    trail["standing"][:, 1], trail["dead"][:, 1] = False, True
    return trail


@pytest.mark.parametrize("count", [4, 100])
@pytest.mark.parametrize(
    ("base", "change", "breach"),
    [
        (0, {"x": np.nan}, "base 0 is nowhere"),
        (0, {"y": 0.49}, "base 0 is off the table"),
        (1, {"y": 6}, "base 1 is dead, and then stirs"),
        (1, {"dead": False, "standing": True}, "base 1 is dead, and then stirs"),
        (0, {"x": 148.99}, "base 2 overlaps another at moment 1"),
        (0, {"x": 150.4, "radius": 2}, "base 2 overlaps another at moment 1"),
        (0, {"x": 11, "y": 11}, "base 0 has no footing"),
        (0, {"afloat": True}, "base 0 has no footing"),
        (0, {"x": 9, "y": 11, "radius": 1.6}, "base 0 overhangs too far"),
    ],
)
def test_the_watch_sees_a_base_where_none_may_be(count, base, change, breach):
    trail = row_of(count)
    watch.check_trail(GROUND, trail)
    for field, value in change.items():
        trail[field][1, base] = value
    with pytest.raises(AssertionError, match=breach):
        watch.check_trail(GROUND, trail)


@pytest.mark.parametrize(
    ("points", "breach"),
    [
        ([(5, 10), (5, 16.5), (5, 10)], "moves"),
        ([(5, 10), (2.5, 10), (5, 10)], "crosses a wall"),
        ([(5, 10), (5, 9), (5, 10)], "overlap as they move"),
        ([(5, 10), (9.5, 10), (5, 10)], "goes through"),
    ],
)
def test_the_watch_sees_a_march_that_none_may_make(points, breach):
    west = [squad("Runner", 1, (5, 10), move=12), squad("Friend", 1, (5, 8.5))]
    battle = begin(west, [squad("Foe", 1, (6.5, 10))], terrain(wall=[(3, 0, 4, 24)]))
    track = Track(0, tuple((nth / 2, x, y, 0.0) for nth, (x, y) in enumerate(points)))
    event = Event("move", "", "Movement", 0, 0, rule="T7", cue=Cue("move", tracks=(track,)))
    with pytest.raises(AssertionError, match=breach):
        watch.check_turn(battle, battle.view(), [event])


def test_the_watch_sees_the_dead_act():
    view = begin([squad("A", 1, (5, 5))], [squad("B", 1, (9, 5))]).view()
    shot = Event("shot", "", "Shooting", actor=0, cue=Cue("shot", falls=(1,)))
    with pytest.raises(AssertionError, match="the dead act"):
        watch.check_the_dead(view, view, [shot, replace(shot, phase="Melee", actor=1)])
