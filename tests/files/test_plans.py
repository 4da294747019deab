"""A squad's plan, as people type it."""

import pytest

from game.core.faults import BadInput
from game.files.scenario import load_scenario
from game.rules import RULESETS

GATE = """
table = [48, 36]
[zones]
"North Gate" = [20, 4, 8, 8]
[[side]]
name = "Lion"
{side}
[[side.squad]]
name = "Pikes"
{keys}
[[side.squad]]
name = "Baron"
[[side]]
name = "Boar"
[[side.squad]]
name = "Raiders"
"""


def lion(tmp_path, keys="", side="", settings=(), warn=print):
    (tmp_path / "gate.toml").write_text(GATE.format(keys=keys, side=side))
    return load_scenario(tmp_path / "gate.toml", RULESETS, settings, warn).sides[0]


@pytest.mark.parametrize(
    ("keys", "read"),
    [
        ('Plan = "HOLD"\npost = "north-gate"\nuntil = "7"', ("hold", "North Gate", 7)),
        ('plan = "guard"\npost = "baron"\nuntil = "Hurt"', ("guard", "Baron", "hurt")),
        ('plan = "advance"\npost = "raiders"', ("advance", "Raiders", 0)),
    ],
)
def test_a_plan_is_read_in_any_spelling(tmp_path, keys, read):
    pikes = lion(tmp_path, keys).squads[0]
    assert (pikes.plan, pikes.post, pikes.until) == read


@pytest.mark.parametrize(
    ("keys", "mend"),
    [
        ('plan = "gaurd"', "guard"),
        ('plan = "hold"\npost = "Nort Gate"', 'no zone named "Nort Gate".*North Gate'),
        ('plan = "guard"\npost = "Raiders"', "no other squad of this side"),
        ('plan = "guard"\npost = "Pikes"', "no other squad of this side"),
        ('plan = "left"\npost = "Baron"', "post goes with"),
        ('until = "near"', "it has none"),
        ('plan = "hold"\nuntil = "soon"', "near"),
    ],
)
def test_a_bad_plan_is_refused_with_its_place_and_the_mend(tmp_path, keys, mend):
    with pytest.raises(BadInput, match=rf"line \d+ \(side Lion, squad Pikes\).*{mend}"):
        lion(tmp_path, keys)


def test_set_gives_a_plan_and_a_temper(tmp_path):
    side = lion(tmp_path, settings=["Pikes.plan=reserve", "Lion.temper=rash"])
    assert (side.squads[0].plan, side.temper) == ("reserve", "rash")


def test_a_roster_whose_columns_mean_something_else_still_opens(tmp_path):
    (tmp_path / "levy.csv").write_text("name,Plan,Post,Until\nFyrd,paint them blue,Wessex,Easter\nBows,hold,,3\n")
    warnings = []
    fyrd, bows = lion(tmp_path, side='roster = "levy.csv"', warn=warnings.append).squads[2:]
    assert [(squad.plan, squad.post, squad.until) for squad in (fyrd, bows)] == [("free", "", 0), ("hold", "", 3)]
    assert any("its plan is ignored" in warning for warning in warnings)
