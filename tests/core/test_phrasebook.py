import pytest

from game.core.words.phrasebook import Phrasebook

PHRASES = """
[blow]
text = "{actor} hits {target}{part:?'s #|} with a {weapon}: {points:# point/# points}."
result = "hit"
rule = "S1"
dead = { result = "slain", headline = true }
"""


@pytest.fixture
def book(tmp_path):
    (tmp_path / "phrases.toml").write_text(PHRASES)
    return Phrasebook(str(tmp_path / "events.py"))


def test_the_words_follow_the_facts(book):
    names = {"actor": "Ann", "target": "Wyrm"}
    one = book.event("blow", names, weapon="lance", part="neck", numbers={"points": 1})
    assert (one.text, one.result, one.rule) == ("Ann hits Wyrm's neck with a lance: 1 point.", "hit", "S1")
    many = book.event("blow", names, weapon="club", effect="dead", numbers={"points": 7}, rule="S9")
    assert (many.text, many.result, many.rule) == ("Ann hits Wyrm with a club: 7 points.", "slain", "S9")
    assert (one.headline, many.headline) == (False, True)


def test_a_name_is_never_read_as_a_phrase(book):
    event = book.event("blow", {"actor": "{weapon}", "target": "a|b/#"}, weapon="{0}", numbers={"points": 2})
    assert event.text == "{weapon} hits a|b/# with a {0}: 2 points."


def test_a_missing_fact_is_a_fault_and_not_a_blank(book):
    with pytest.raises(KeyError):
        book.event("blow", {"actor": "Ann"}, weapon="club", numbers={"points": 2})


def test_many_at_once_have_each_its_own_words(book):
    names = {"actor": ["Ann", "{0}"], "target": "Wyrm", "points": [1, 7]}
    one, other = book.events(2, "blow", names, "dead", weapon="club", part=["neck", ""], actor=[4, 5])
    assert (one.text, one.actor) == ("Ann hits Wyrm's neck with a club: 1 point.", 4)
    assert (other.text, other.actor) == ("{0} hits Wyrm with a club: 7 points.", 5)
    assert (other.result, other.rule, other.headline) == ("slain", "S1", True)
    with pytest.raises(KeyError):
        book.events(2, "blow", names | {"actor": ["Ann", None]}, "", weapon="club")
