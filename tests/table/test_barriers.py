"""Who cannot reach whom, and why."""

from pathlib import Path

import pytest

from game.core.scenario import Objective
from game.files.catalogue import catalogue
from game.files.scenario import load_scenario
from game.rules import RULESETS
from tests.table.sandtable import scenario, squad, terrain

WEST, EAST = [squad("Ash", at=(6, 12))], [squad("Elm", at=(30, 12))]
every_ruleset = pytest.mark.parametrize("ruleset", RULESETS)


def cut_off(ruleset, ground, west=WEST, **terms):
    return RULESETS[ruleset].cut_off(scenario(ruleset, west, EAST, ground, **terms))


@every_ruleset
@pytest.mark.parametrize(("kind", "words"), [("wall", "a wall lies between"), ("water", "water lies between")])
def test_armies_that_the_ground_parts_are_named_with_the_cause(ruleset, kind, words):
    first, second = cut_off(ruleset, terrain(**{kind: [(17, 0, 19, 24)]}))
    assert first.startswith(f"Ash of West cannot reach Elm of East: {words}")
    assert second.startswith("Elm of East cannot reach Ash of West")


@every_ruleset
def test_nothing_is_said_when_there_is_a_way(ruleset):
    assert cut_off(ruleset, terrain(wall=[(17, 0, 19, 14)])) == []


def test_a_gate_that_is_too_narrow_for_one_squad_is_placed():
    gate = terrain(wall=[(17, 0, 19, 5), (17, 7, 19, 24)])
    (line,) = cut_off("skirmish", gate, [*WEST, squad("Wyrm", at=(6, 18), dragon="sane", weapon="unarmed")])
    assert line.startswith('Wyrm of West cannot reach Elm of East: a base 4" wide cannot pass the gap at about [18, ')


def test_an_objective_that_nobody_can_enter_is_named():
    ground = terrain(zones={"isle": (14, 0, 20, 3)}, water=[(12, 0, 22, 5)])
    (line,) = cut_off("barsoom", ground, objectives=([Objective("reach", zone="isle")], ()))
    assert "No squad of West has a way into the zone isle" in line


def test_a_file_is_warned_of_and_no_shipped_one_is(tmp_path):
    warnings = []
    for entry in catalogue():
        load_scenario(entry.name, RULESETS, warn=warnings.append)
    assert warnings == []
    armies = (
        f'[[side]]\nname = "{s}"\n[[side.squad]]\nname = "{s}"\nat = [{x}, 12]\n' for s, x in (("A", 6), ("B", 42))
    )
    brook = Path(__file__).parents[1] / "play" / "trials" / "brook.tmx"
    (tmp_path / "s.toml").write_text(f'ruleset = "maiden-saga"\nmap = "{brook.as_posix()}"\n{"".join(armies)}')
    load_scenario(tmp_path / "s.toml", RULESETS, warn=warnings.append)
    assert any("B of B cannot reach A of A" in warning for warning in warnings)
