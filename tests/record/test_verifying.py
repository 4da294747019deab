import json

import pytest

import game
from game.core.orders import DONE, Order
from game.record.narration import narrate
from game.record.reading import read_record
from game.record.verifying import verify
from game.rules.skirmish.tactics.intents import INTENTS
from tests.record.brawl import RULES, BrawlRules, fought, recorded

FIRST_BLOW = 5
"""The line that holds it: after the opening, two deployments and the first side's orders."""


@pytest.fixture
def path(tmp_path):
    fought(tmp_path / "a.battle")
    return tmp_path / "a.battle"


def test_a_true_record_verifies(path):
    verdict = verify(read_record(path), RULES)
    assert verdict.difference is None
    assert verdict.text.startswith("Verified")


def test_people_undoing_umpiring_and_handing_over_verify(tmp_path):
    match = recorded(tmp_path / "a.battle", ("human", "recruit")).match
    match.order(Order("place", path=((3, 3),)))
    match.undo()
    match.order(Order(DONE))
    match.advance()
    match.order(Order("umpire-remove", pieces=(5,)))
    match.undo()
    match.redo()
    match.hand_over(0, "captain")
    match.fight()
    verdict = verify(read_record(tmp_path / "a.battle"), RULES)
    assert verdict.difference is None
    assert "umpire" in verdict.text


@pytest.mark.parametrize(
    ("line", "place", "value", "words"),
    [
        (FIRST_BLOW, ("events", 1, "dice"), [9], "dice is [9] in the record"),
        (FIRST_BLOW, ("events", 1, "text"), "Lion wins.", 'text is "Lion wins." in the record'),
        (FIRST_BLOW, ("events",), [], "now happens, and is not in the record"),
        (FIRST_BLOW, ("change", "pieces", 0, "x"), 1.5, "Reds (piece 0): x is 1.5 in the record"),
        (FIRST_BLOW, ("orders", 0, "verb"), "dance", "now refused"),
        (FIRST_BLOW + 1, ("checkpoint", "state", "men", 2, "y"), 0.25, "state.men[2].y is 0.25"),
        (1, ("seed",), 4, "state.seed is 3 in the record, and 4 now"),
        (0, ("result", "digest"), "00", "result.digest"),
    ],
)
def test_an_altered_record_fails_at_the_very_place(path, line, place, value, words):
    lines = [json.loads(text) for text in path.read_text().splitlines()]
    holder = lines[line - 1]
    for key in place[:-1]:
        holder = holder[key]
    holder[place[-1]] = value
    path.write_text("".join(json.dumps(data) + "\n" for data in lines))
    difference = verify(read_record(path), RULES).difference
    assert difference.line == (line or len(lines))
    assert words in difference.what


@pytest.mark.parametrize(
    ("version", "words"), [(1, "rules differ from those"), (2, "rules differ: it was fought under")]
)
def test_after_a_rule_changes_it_watches_the_same_and_verify_says_so(path, version, words):
    record = read_record(path)
    told = list(narrate(record, rolls=True))
    verdict = verify(record, {"brawl": BrawlRules(version, die=lambda face: 7 - face)})
    assert (verdict.difference.line, verdict.difference.turn) == (FIRST_BLOW, 1)
    assert words in verdict.text
    assert list(narrate(read_record(path), rolls=True)) == told


def test_a_later_version_that_fights_the_same_battle_verifies_and_says_that_it_differs(path):
    verdict = verify(read_record(path), {"brawl": BrawlRules(2, word="hews at")})
    assert verdict.difference is None
    assert "rules differ" in verdict.text


def test_rewording_an_intent_changes_no_record(tmp_path, monkeypatch):
    game.fight("lesson", seed=1, record=tmp_path / "r.battle")
    for name in [name for name in INTENTS if name]:
        monkeypatch.setitem(INTENTS, name, "has other words for it")
    assert game.replay(tmp_path / "r.battle", verify=True)["verified"]
