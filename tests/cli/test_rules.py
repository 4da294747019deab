import json

import pytest

from game.cli import main
from game.rules import RULESETS


def run(capsys, *arguments):
    with pytest.raises(SystemExit) as stop:
        main(["rules", *arguments])
    return stop.value.code, *capsys.readouterr()


def test_it_lists_the_rulesets(capsys):
    status, out, _ = run(capsys, "--json")
    assert (status, [entry["name"] for entry in json.loads(out)]) == (0, list(RULESETS))
    assert "switches: tie, fatigue" in run(capsys)[1]


def test_it_prints_a_rulebook_with_its_switches_and_credit(capsys):
    status, out, _ = run(capsys, "Skirmish")
    assert status == 0
    assert all(words in out for words in ("**S33.**", "**T15.**", "`dragon_hits`", "The names are missing"))
    answer = json.loads(run(capsys, "skirmish", "--json")[1])
    assert answer["switches"][0]["choices"] == ["stuns", "misses"]
    assert answer["tables"]["armour"]["plate"]["number"] == 9


def test_an_unknown_ruleset_is_refused(capsys):
    status, out, err = run(capsys, "skirmsh")
    assert (status, out) == (2, "")
    assert 'Did you mean "skirmish"' in err
