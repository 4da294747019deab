"""`names`, `wounds`, `leader`, spans of arrival and the keys of missions, as people type them."""

import csv
from pathlib import Path

import pytest

import game
from tests.files import commands

shell = commands.shell

SCENARIO = """
ruleset = "{ruleset}"
table = [200, 40]
turn_limit = 1
[zones]
barn = [20, 2, 8, 8]
camp = [2, 2, 8, 8]
[[side]]
name = "Lion"
[[side.squad]]
name = "Fyrd"
at = [10, 20]
{squad}
{objective}
[[side]]
name = "Boar"
[[side.squad]]
name = "Far"
at = [190, 20]
"""


def write(squad="count = 3", objective="", ruleset="skirmish"):
    text = SCENARIO.format(ruleset=ruleset, squad=squad, objective=objective and f"[[side.objective]]\n{objective}")
    Path("s.toml").write_text(text, encoding="utf-8")
    return "s.toml"


def begun(path, side="Lion", **settings):
    """Each of the first side's figures as it comes through a turn with no fighting."""
    fates = game.fight(path, seed=1, settings=settings)["fates"]
    return [(fate["name"], fate["wounds"]) for fate in fates if fate["side"] == side]


@pytest.mark.parametrize("names", ['["Gyrth", "Leofwine"]', '"Gyrth;Leofwine"', '" Gyrth ; Leofwine; "'])
def test_names_are_the_first_figures(shell, names):
    assert begun(write(f"count = 3\nnames = {names}")) == [("Gyrth", 0), ("Leofwine", 0), ("Fyrd 3", 0)]


@pytest.mark.parametrize(
    ("wounds", "each"),
    [("1", [1, 1, 1]), ("[1]", [1, 0, 0]), ('"0; 1"', [0, 1, 0]), ('"1;"', [1, 0, 0]), ("0", [0, 0, 0])],
)
def test_one_value_of_wounds_is_everyones_and_several_are_the_first_figures(shell, wounds, each):
    assert [hurt for _, hurt in begun(write(f"count = 3\nwounds = {wounds}"))] == each


@pytest.mark.parametrize(
    ("ruleset", "squad", "wounds"),
    [
        ("skirmish", 'dragon = "sane"\nwounds = "Neck 2, tail: 20"', 22),
        ("skirmish", 'dragon = "sane"\nwounds = 10', 10),
        ("maiden-saga", "wounds = 4", 4),
        ("mail-and-steel", "wounds = 9", 9),
    ],
)
def test_dragons_characters_and_armies_begin_wounded(shell, ruleset, squad, wounds):
    assert begun(write(squad, ruleset=ruleset)) == [("Fyrd", wounds)]


@pytest.mark.parametrize("typed", ['"3-6"', '"3 - 6"', '"3–6"', '"3 to 6"', '"3..6"', "[3, 6]", '"３－６"'])
def test_a_span_is_read_however_it_is_typed(shell, typed):
    assert shell.json("check", write(f"arrives = {typed}"))["sides"][0]["squads"][0]["arrives"] == "3-6"


@pytest.mark.parametrize(
    ("squad", "objective", "words"),
    [
        ('count = 1\nnames = "A; B"', "", "there are 2 names, and the count is 1"),
        ("names = [[1]]", "", "names takes a list of names"),
        ("wounds = 2", "", "a whole number from 0 to 1"),
        ("wounds = [1, 1]", "", "wounds has 2 values, and the count is 1"),
        ('dragon = "sane"\nwounds = "neck 6"', "", "Use 5 at most"),
        ('dragon = "sane"\nwounds = "nek 1"', "", 'Did you mean "neck"'),
        ('leader = "Harold"', "", 'names = ["Harold"]'),
        ('arrives = "6-3"', "", 'Write it as "3-6"'),
        ('arrives = "6-Mar"', "", "became a date"),
        ('arrives = "2026-03-06"', "", "became a date"),
        ("", 'carry = "barn"', 'to = "camp"'),
        ("", 'carry = "barn"\nto = "barn"', "another zone"),
        ("", 'carry = "barn"\nto = "camp"\ncount = 101', "from 1 to 100"),
        ("", 'burn = "barm"', 'Did you mean "barn"'),
        ("", 'burn = "barn"\ncount = 2', "count goes with reach or escape or carry"),
        ("", 'escape = "barn"\nsquad = "Far"', 'Lion has no squad "Far"'),
        ("", 'hold = "barn"\npoints = 0', "from 1 to 1,000"),
    ],
)
def test_a_fault_has_its_line_and_its_mend(shell, squad, objective, words):
    refusal = shell.refusal("check", write(squad, objective))
    assert "s.toml, line" in refusal and words in refusal


def test_an_errand_that_a_ruleset_lacks_is_refused(shell):
    path = write("", 'carry = "barn"\nto = "camp"', "mail-and-steel")
    assert "these rules have no carry" in shell.refusal("check", path)


def test_check_gives_its_warnings_as_data(shell):
    (warning,) = shell.json("check", write("count = 3", 'escape = "barn"\ncount = 4'))["warnings"]
    assert "the side has only 3 figures" in warning


def roster(shell, text, *flags):
    Path("r.csv").write_text(text, encoding="utf-8")
    status, _, warnings = shell.run("check", "r.csv", *flags)
    assert status == 0, warnings
    return shell.json("check", "r.csv", *flags)["squads"], warnings


def test_a_name_in_the_leader_column_is_the_first_figures_and_makes_no_leader(shell):
    squads, _ = roster(shell, "Name,Count,Leader,Names\nFyrd,4,Harold,Gyrth;Harold\nGuard,2,yes,\nBows,2,-,")
    assert [(squad["names"], squad["leader"]) for squad in squads] == [
        (["Harold", "Gyrth"], False),
        ([], True),
        ([], False),
    ]
    assert roster(shell, "name,count,leader\nFyrd,4,Harold", "--ruleset", "maiden-saga")[0][0]["names"] == ["Harold"]


@pytest.mark.parametrize("heading", ["Leadership", "Leaders", "Wounded", "Wounds"])
def test_a_column_that_format_1_ignored_is_still_ignored(shell, heading):
    squads, warnings = roster(shell, f"name,count,{heading}\nFyrd,4,1\nOgres,2,3")
    assert [(squad["wounds"], squad["leader"]) for squad in squads] == [(0, False)] * 2
    assert "is ignored" in warnings


@pytest.mark.parametrize("name", ["reivers", "envoy", "dragon-hunt", "longbows", "toll", "tusks"])
@pytest.mark.parametrize("side", [0, 1])
def test_survivors_are_fielded_with_their_names_wounds_and_arms(shell, name, side):
    before = shell.json("check", name)
    own = before["sides"][side]["name"]
    fates = shell.json("fight", name, "--seed", 3, "--set", "turn_limit=4", "--record", "b.battle")["fates"]
    lived = [fate for fate in fates if fate["side"] == own and fate["fate"] != "fallen"]
    if not lived:
        assert "Nobody" in shell.refusal("replay", "b.battle", "--survivors", "s.csv", "--side", own)
        return
    assert shell.run("replay", "b.battle", "--survivors", "s.csv", "--side", own.upper())[0] == 0
    sides = '[[side]]\nname = "Lion"\nroster = "s.csv"\n[[side]]\nname = "Boar"\nroster = "s.csv"'
    Path("n.toml").write_text(
        f'ruleset = "{before["ruleset"]}"\ntable = [900, 100]\nturn_limit = 1\nvisibility = 1\n{sides}'
    )
    assert sorted(begun("n.toml")) == sorted((fate["name"], fate["wounds"]) for fate in lived)
    was = {squad["name"]: squad for squad in before["sides"][side]["squads"]}
    placed = {"count", "names", "wounds", "leader", "joins", "unaware", "fatigue"}
    for squad in shell.json("check", "n.toml")["sides"][0]["squads"]:
        first = next(fate for fate in fates if (fate["side"], fate["squad"]) == (own, squad["name"]))
        assert (squad.get("leader") is True) == (was[squad["name"]].get("leader") is True and first in lived)
        assert {key: squad[key] for key in squad.keys() - placed}.items() <= was[squad["name"]].items()


def test_odd_names_come_back_as_they_were_and_stay_text(shell):
    path = write('count = 4\nleader = true\nnames = ["=1+1", "Æthel; the Red", "-", "李"]\nwounds = [0, 0, 1]')
    shell.json("fight", path, "--record", "b.battle")
    game.replay("b.battle", survivors="s.csv")
    assert Path("s.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    (row,) = csv.DictReader(Path("s.csv").read_text(encoding="utf-8-sig").splitlines())
    assert (row["names"][0], row["leader"]) == ("'", "true")
    fielded = begun("s.toml", **{"Boar.roster": "s.csv", "side": "Boar"})
    assert sorted(fielded[1:]) == [("-", 1), ("=1+1", 0), ("Æthel; the Red", 0), ("李", 0)]


def test_survivors_replace_no_file_and_need_a_side_that_exists(shell):
    write()
    Path("mine.csv").write_text("my own")
    shell.json("fight", "s.toml", "--record", "b.battle")
    assert "--overwrite" in shell.refusal("replay", "b.battle", "--survivors", "mine.csv")
    assert 'Did you mean "Lion"' in shell.refusal("replay", "b.battle", "--survivors", "s.csv", "--side", "Lino")
    assert Path("mine.csv").read_text() == "my own"


def test_the_result_tells_who_did_what(shell):
    fates = shell.json("fight", "last-stand", "--seed", 2, "--record", "b.battle")["fates"]
    queen = next(fate for fate in fates if fate["name"] == "Queen Ingrith")
    best = max((fate for fate in fates if fate["side"] == queen["side"]), key=lambda fate: fate["kills"])
    shell.run("replay", "b.battle", "--html", "b.html")
    for told in (
        shell.run("fight", "last-stand", "--seed", 2)[1],
        shell.run("replay", "b.battle")[1],
        Path("b.html").read_text(),
    ):
        assert "Queen Ingrith, the leader," in told and f"slew {best['kills']}, and" in told
