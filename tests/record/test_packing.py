"""A large battle's record is packed, and keeps every promise that a plain one does."""

import json
import random
from dataclasses import replace

import pytest

from game.core.faults import BadInput
from game.play.match import Match
from game.record import library, writing
from game.record.packing import frames, steps
from game.record.reading import read_record
from game.record.resuming import branch, carry_on
from game.record.verifying import verify
from game.record.witness import as_seen_by
from game.rules import RULESETS
from tests.record.brawl import unexpected
from tests.table.sandtable import scenario, squad, terrain


@pytest.fixture(autouse=True)
def packs_all(monkeypatch):
    monkeypatch.setattr(writing, "MANY_PIECES", 0)
    monkeypatch.setattr(frames, "_LONG", 4)


@pytest.fixture(scope="module", params=[False, True], ids=["clear", "fog"])
def paths(request, tmp_path_factory):
    """One battle, recorded plainly and packed."""
    west = [squad("Bows", 3, (6, 12), bow="longbow"), squad("Late", 2, (4, 4), arrives=2)]
    east = [squad("Riders", 3, (40, 12), horse="plain"), squad("Hid", 1, (44, 21))]
    ground = terrain(48, 24, woods=[(38, 17, 48, 24)])
    setup, folder = (
        scenario("skirmish", west, east, ground, {"fog": request.param}, turn_limit=4),
        tmp_path_factory.mktemp("a"),
    )
    for name, many in (("plain", 1_000), ("packed", 0)):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(writing, "MANY_PIECES", many)
            patch.setattr(frames, "_LONG", 4)
            match = Match(RULESETS["skirmish"].begin(setup, 5), ("recruit", "recruit"))
            writing.Recorder(match, folder / name, 5, RULESETS, unexpected)
            match.fight()
    return folder / "plain", folder / "packed"


def trackless(events):
    return [replace(event, cue=event.cue and replace(event.cue, tracks=())) for event in events]


def numbers(events):
    tracks = [track for event in events if event.cue for track in event.cue.tracks]
    return [number for track in tracks for point in track.points for number in (track.piece, *point)]


@pytest.mark.parametrize("side", [None, 0])
def test_it_shows_what_a_plain_record_does(paths, side):
    assert b'"packed"' in paths[1].read_bytes()
    plain, packed = (as_seen_by(read_record(path), side) for path in paths)
    assert (packed.turns, packed.result, packed.table.view()) == (plain.turns, plain.result, plain.table.view())
    for number in reversed(plain.turns):
        ours, theirs = packed.turn(number), plain.turn(number)
        assert (ours.before, ours.after, ours.orders) == (theirs.before, theirs.after, theirs.orders)
        assert trackless(ours.events) == trackless(theirs.events)
        # A place that ends in 5 thousandths may be rounded either way.
        assert numbers(ours.events) == pytest.approx(numbers(theirs.events), abs=0.0101)
    assert numbers(packed.turn(1).events)


def test_it_verifies_and_branches(paths, tmp_path):
    record = read_record(paths[1])
    assert verify(record, RULESETS).difference is None
    assert branch(record, 3, RULESETS, tmp_path / "b.battle", unexpected).match.battle.view() == record.turn(3).before


def test_a_cut_loses_one_step_and_resumes_to_the_very_same_file(paths):
    whole, path, dice = paths[1].read_bytes(), library.new_path("cut"), random.Random(1)
    path.parent.mkdir(parents=True)
    size = dice.randrange(whole.rindex(b'"checksum"') - 500, whole.rindex(b'"checksum"'))
    path.write_bytes(whole[:size])
    record = read_record(path)
    assert len(record.lines) == whole[:size].count(b"\n")
    assert library.latest_unfinished().turn == record.table.turn > 1
    carry_on(record, RULESETS, warn=unexpected).match.fight()
    assert path.read_bytes() == whole


def test_between_computers_few_turns_are_saved_and_with_a_person_all_are(paths, tmp_path, monkeypatch):
    monkeypatch.setattr(writing, "_CHECKPOINT_EVERY", 2)
    scenario, saved = read_record(paths[1]).scenario, {}
    for player in ("recruit", "human"):
        match = Match(RULESETS["skirmish"].begin(scenario, 5), (player, "recruit"))
        record = writing.Recorder(match, tmp_path / player, 5, RULESETS, unexpected).record
        while match.battle.turn < 3:
            match.order(*match.battle.advise("recruit"))
        saved[player] = [entry.turn for entry in record.entries() if entry.checkpoint and entry.turn]
    assert saved == {"recruit": [2], "human": [1, 2]}


def test_a_person_takes_over_in_a_turn_that_was_not_saved(paths, tmp_path):
    record = read_record(paths[1])
    recorder = branch(record, 3, RULESETS, tmp_path / "b.battle", unexpected)
    recorder.match.hand_over(0, "human")
    again = carry_on(read_record(recorder.path), RULESETS, warn=unexpected).match
    assert (again.players[0], again.battle.state()) == ("human", recorder.match.battle.state())


def test_rules_that_no_longer_lead_to_a_turn_name_the_last_that_was_saved(paths, tmp_path):
    record = read_record(paths[1]).before_turn(3)
    record.scenario = replace(record.scenario, visibility=1.0)
    with pytest.raises(BadInput, match=r"do not lead to turn 3 from its last state, of turn [01]"):
        carry_on(record, RULESETS, tmp_path / "b.battle", unexpected)


@pytest.mark.parametrize("part", ["table", "events"])
def test_damage_is_refused_with_its_line(paths, tmp_path, part):
    lines = [json.loads(line) for line in paths[1].read_bytes().splitlines()]
    number, packed = next(
        (n, line["packed"]) for n, line in enumerate(lines, 1) if line.get("packed", {}).get("events")
    )
    packed[part] = packed[part][:40] + packed[part][44:]
    (path := tmp_path / "damaged.battle").write_text("".join(json.dumps(line) + "\n" for line in lines))
    with pytest.raises(BadInput, match=f"line {number}.*has been altered"):
        read_record(path)
    # With a checksum to match, it is found out when it is unpacked.
    packed["checksum"] = steps.checksum(packed["table"], packed["events"])
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    with pytest.raises(BadInput, match=f"damaged.battle.*line {number}.*packed"):
        list(read_record(path).entries())
