"""The record of a battle under fog: as each side saw it, and damaged."""

import json
import random

import pytest

import game
from game.core.faults import BadInput
from game.play.match import Match
from game.record.writing import Recorder
from game.rules import RULESETS
from tests.record.damage import fuzz_file, fuzz_state
from tests.table.sandtable import scenario, squad, terrain


@pytest.fixture
def fought(tmp_path):
    """Walkers go up to a wood, in which Lurkers wait until they are near."""
    west, east = [squad("Walkers", 3, (8, 12), 90)], [squad("Lurkers", 3, (44, 12), 270, plan="hold", until="near")]
    ground = terrain(48, 24, woods=[(40, 0, 48, 24)])
    setup = scenario("barsoom", west, east, ground, rulings={"fog": True}, turn_limit=12)
    match = Match(RULESETS["barsoom"].begin(setup, 2), ("captain", "captain"))
    recorder, states = Recorder(match, tmp_path / "wood.battle", 2, RULESETS), []
    match.watchers.append(lambda _: states.append(match.battle.state()))
    match.fight()
    return recorder, states


def test_a_replay_as_one_side_has_no_figure_of_the_enemy_until_it_is_sighted(fought):
    path = fought[0].path
    whole, west, east = (game.replay(path, seen_by=name, verify=True) for name in (None, "west", "East"))
    assert whole["verified"] and whole["outcome"] == west["outcome"] == east["outcome"]
    sighted = next(turn["turn"] for turn in west["turns"] if "Lurkers: sighted." in json.dumps(turn))
    for turn in west["turns"][:sighted]:
        assert [(p["x"], p["alive"]) for p in turn["pieces"] if p["squad"] == "Lurkers"] == [(0, False)] * 3
        assert "Lurkers" not in json.dumps(turn["events"])
    assert sighted > 2 and west["turns"][sighted]["pieces"] == whole["turns"][sighted]["pieces"]
    assert [turn["pieces"][3:] for turn in east["turns"]] == [turn["pieces"][3:] for turn in whole["turns"]]
    with pytest.raises(BadInput, match='no side "North"'):
        game.replay(path, seen_by="North")


def test_damage_to_a_record_or_a_state_is_refused_or_harmless(fought, tmp_path):
    (recorder, states), dice = fought, random.Random(1)
    tally, _ = fuzz_file(b"".join(recorder.record.lines), tmp_path / "damaged.battle", RULESETS, dice, 60)
    assert tally["refused"] and tally["opened"]
    for state in states[::3]:
        assert fuzz_state(RULESETS["barsoom"], recorder.record.scenario, state, dice, 25) == []
