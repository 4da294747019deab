import json

import pytest

from game.cli import main
from game.rules import RULESETS

RESULTS = ("miss", "stun", "wound", "dead")


@pytest.fixture
def run(capsys):
    def run(line):
        with pytest.raises(SystemExit) as stop:
            main(["odds", *line.split()])
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def odds(run):
    def odds(line):
        status, out, _ = run(f"{line} --json")
        assert status == 0
        answer = json.loads(out)
        assert sum(answer[result] for result in RESULTS) == pytest.approx(1)
        assert all(0 <= answer[result] <= 1 for result in RESULTS)
        return answer

    return odds


def counts(answer, out_of):
    return pytest.approx([answer[result] * out_of for result in RESULTS])


def total(answer):
    return sum(term["value"] for term in answer["terms"])


def test_the_halberdier_and_the_black_knight(odds):
    halberdier, knight = "armour=light,weapon=halberd", "armour=plate,shield=tower,skill=crack"
    first = odds(f"melee -a {halberdier} -d {knight}")
    assert counts(first, 36) == [30, 3, 3, 0]
    assert "The attacker strikes first." in first["notes"]
    assert counts(odds(f"melee -a {knight} -d {halberdier}"), 36) == [6, 4, 11, 15]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("-d armour=plate,shield=tower", -12),
        ("-d armour=plate,shield=tower --second-attacker", -9),
        ("-d armour=plate,shield=tower --behind", -9 + 2),
        ("--behind --unaware", 5 - 5),
        ("-a weapon=lance,horse=plain -d horse=plain --attacker-speed 50 --defender-speed 50", 8 - 5),
        ("-a weapon=lance", 0 - 5),
        ("-a weapon=spear --braced", 2 - 5),
        ("-a weapon=spear --braced --defender-speed 19.9", 2 - 5),
        ("-a weapon=spear --braced --defender-speed 20", 2 + 3 - 5),
        ("-a weapon=spear --defender-speed 40", 3 - 5),
        ("-a weapon=spear --braced --defender-speed 40.1", 2 + 6 - 5),
        ("-a weapon=war-hammer --braced", 1 - 5),
        ("-a weapon=battle-axe --braced --defender-speed 20", 3 - 5),
        ("-a weapon=pike --with over", 0 - 5),
        ("-a weapon=pike --with over --braced --defender-speed 50", 1 - 5),
        ("-a weapon=unarmed --attacker-speed 30 --defender-speed 30", -2 - 5),
        ("-a horse=plain --attacker-speed 12", 1 - 5),
        ("-a horse=plain --attacker-speed 13", 0 - 5),
        ("-a horse=plain -d horse=plain", 0 - 5),
        ("-a horse=plain --height -1", 0 - 5),
        ("-d horse=plain --defender-speed 12", -5 - 1),
        ("-d horse=plain --defender-speed 13", -5 - 2),
        ("-d horse=barded,shield=tower,skill=shock --defender-speed 13 --at horse", -8),
        ("-d horse=barded --flank --at horse", -7),
        ("-d horse=plain --behind --at horse", 2 - 5),
        ("-a attack=2,fatigue=60 -d defence=3,fatigue=90", 2 - 2 - 5 - 3 + 3),
        ("-a fatigue=60 --set fatigue=off", -5),
        ("-a Skill=Shock,berserk -d armor=Light --down", 3 - 6 + 1),
        ("--set tie=misses", -6),
        ("-a dragon=real,weapon=halberd --with claw", 6 + 2 - 5),
        ("-a dragon=sane,weapon=halberd --with bite", 3 - 5),
        ("-a dragon=sane,weapon=unarmed --with claw", 3 - 5),
        ("-d dragon=sane --at legs", -13),
    ],
)
def test_a_blows_terms_and_odds(odds, line, expected):
    answer = odds(f"melee {line}")
    assert total(answer) == expected
    least = 1 if "-d dragon" in line else 0
    assert answer["miss"] * 36 == pytest.approx(sum(a + b + expected < least for a in range(1, 7) for b in range(1, 7)))


def test_a_pitchfork_kills_only_a_charging_rider(odds):
    assert counts(odds("melee -a weapon=pitchfork"), 36) == [6, 4, 26, 0]
    assert counts(odds("melee -a weapon=pitchfork --wounded"), 36) == [6, 4, 26, 0]
    assert odds("melee -a weapon=pitchfork --wounded")["results"]["beaten"] == pytest.approx(26 / 36)
    assert counts(odds("melee -a weapon=pitchfork -d horse=plain --defender-speed 30"), 36) == [10, 5, 11, 10]


def test_blinders_cancel_a_spooking(odds):
    assert counts(odds("melee -d horse=plain --at horse"), 36) == [10, 5, 11, 10]
    assert counts(odds("melee -d horse=plain,blinders=yes --at horse"), 36) == [15, 0, 11, 10]


def test_an_aimed_arrow(odds):
    answer = odds("aimed -a bow=longbow,skill=crack -d armour=medium,shield=tower --range 45")
    assert counts(answer, 216 * 36) == [10 * 216 + 26 * 20, 26 * 15, 26 * 46, 26 * 135]


def test_area_fire_hits_a_lone_figure_one_time_in_nine(odds):
    answer = odds("area -a bow=crossbow -d armour=medium --range 100")
    assert answer["dead"] == pytest.approx(6 / 36 / 9 * 135 / 216)


def test_a_shield_stops_only_aimed_arrows_from_the_front(odds):
    line = "-a bow=longbow -d shield=standard --range 10 --set shields_stop_arrows=true"
    assert odds(f"aimed {line}")["dead"] == pytest.approx(26 / 36 * 135 / 216)
    assert odds(f"aimed {line} --flank")["dead"] == pytest.approx(26 / 36 * 181 / 216)
    assert odds(f"area {line}")["dead"] == pytest.approx(35 / 36 / 9 * 181 / 216)


def test_the_text_names_each_modifier_and_a_hopeless_blow(run):
    status, out, _ = run("melee -a weapon=halberd -d dragon=real")
    assert status == 0
    assert "halberd" in out
    assert "dragon's belly  -16" in out
    assert "It cannot be hurt at all." in out


@pytest.mark.parametrize(
    ("line", "mend"),
    [
        ("mele", 'Did you mean "melee"'),
        ("melee -a wepon=sword", 'Did you mean "weapon"'),
        ("melee -d weapon=halbard", '-d: weapon cannot be "halbard". Did you mean "halberd"'),
        ("melee -a weapon=pike,shield=tower", "needs both hands"),
        ("melee --at horse", "has no horse"),
        ("melee --at head", "a dragon is struck"),
        ("melee --with bite", "a dragon strikes"),
        ("melee --attacker-speed nan", "0 or more"),
        ("melee --set tie=wins", "stuns, misses"),
        ("aimed -a bow=longbow", "--range 45"),
        ("aimed --range 10", "no bow"),
        ("aimed -a bow=longbow --range 90", 'under 90"'),
    ],
)
def test_bad_input_is_refused_with_its_mend(run, line, mend):
    status, out, err = run(line)
    assert (status, out) == (2, "")
    assert mend in err


def test_the_rulebooks_example_of_house_rules_works(odds, tmp_path):
    rulebook = RULESETS["skirmish"].rulebook()
    (tmp_path / "house.toml").write_text(rulebook.split("```toml")[1].split("```")[0])
    answer = odds(f"melee -a weapon=flail -d armour=brigandine --house-rules {tmp_path / 'house.toml'}")
    assert answer["terms"] == [{"label": "flail", "value": 1}, {"label": "brigandine armour", "value": -7}]


def test_the_rulings_of_house_rules_hold_unless_they_are_set(odds, tmp_path):
    (tmp_path / "house.toml").write_text("[rulings]\nshields_stop_arrows = true\n")
    shot, housed = "aimed -a bow=longbow -d shield=tower --range 20", f"--house-rules {tmp_path / 'house.toml'}"
    assert odds(f"{shot} {housed}")["dead"] < odds(shot)["dead"]
    assert odds(f"{shot} {housed} --set shields_stop_arrows=false") == odds(shot)


def test_ones_own_house_rules_outrank_shipped_ones_of_their_name(odds, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "historical.toml").write_text("[weapon.sword]\nnormal = 7\n")
    assert {"label": "sword", "value": 7} in odds("melee --house-rules historical")["terms"]
