"""The source's sample combat, played through the public Match with the dice that it reports."""

import pytest

from game.files.scenario import load_scenario
from game.rules import RULESETS
from tests.rules.mail_and_steel.sandbox import Table, roll, terms, total

# Each pool has the size that the sample gives it, so a wrong pool puts every later roll out of step.
DICE = [
    *(8, 4),
    *(roll(6, 2), roll(12, 8), roll(4, 1)),
    *(roll(6, 1), roll(12, 4), roll(7, 4)),
    *(roll(8, 5), roll(12, 5), roll(3, 2), roll(4, 1), roll(5, 2)),
    *(7, 10),
    *(roll(4, 2), roll(4, 2)),
    roll(11, 8),
    *(roll(8, 4), roll(9, 5), roll(7, 4), roll(4, 0), roll(6, 0)),
]


@pytest.fixture(scope="module")
def sample():
    table = Table(load_scenario("tusks-at-sundown", RULESETS), *DICE)
    table.gaps = [table.gap("Legion", "Horde")]
    table.order("wait").order("charge", "Horde", at="Legion").order("approach", "Legion", at="Horde")
    table.gaps.append(table.gap("Legion", "Horde"))
    # With nobody in reach, the Horde dodges unasked.
    for means in "volley", "volley", "spell":
        table.order(means, at="Horde")
    table.order("wait").order("charge", "Legion", at="Horde").order("spend").order("hold")
    table.order("melee", at="Legion", attacks=1, saved=2).order("perfect")
    # The sample does not say what became of the other two parts.
    table.order("melee", at="Horde", attacks=1, saved=2).order("parry")
    return table


def hits(sample):
    return [event for event in sample.events if event.rule == "L8"]


def test_initiative(sample):
    assert [total_of(event) for event in sample.all("initiative", "Legion")] == [15, 14]
    assert [total_of(event) for event in sample.all("initiative", "Horde")] == [9, 15]


def total_of(event):
    return event.dice[0] + sum(terms(event).values())


def test_the_first_moves_leave_200_yards(sample):
    assert [gap * 20 for gap in sample.gaps] == pytest.approx([700, 200])
    horde, legion = sample.all("move")[:2]
    assert "360 yards" in horde.text and "140 yards" in legion.text


def test_attacks_against_defences(sample):
    assert [total(event) for event in sample.all("attack roll")] == [7, 6, 8, 8, 11]
    defences = [e for e in sample.events if e.kind in ("dodge", "parry") or e.result == "perfect defence"]
    assert [total(event) if event.dice else "perfect" for event in defences] == [8, 4, 5, "perfect", 5]


def test_raw_damage_against_soak(sample):
    assert [terms(event)["soak"] for event in hits(sample)] == [-17] * 3
    assert [sum(terms(event).values()) + 17 for event in hits(sample)] == [11, 11, 18]


def test_damage_dice(sample):
    assert [len(event.dice) for event in hits(sample)] == [7, 3, 7]


def test_levels_lost(sample):
    assert [sum(event.losses for event in hits(sample)[:n]) for n in (1, 2, 3)] == [4, 6, 10]


def test_magnitude(sample):
    assert [event.result for event in sample.all("loss", "Horde")] == ["Magnitude 3", "Magnitude 2"]
    assert (sample.gauge("Horde", "size"), sample.gauge("Horde", "health")) == (2, 10)
    assert (sample.gauge("Legion", "size"), sample.gauge("Legion", "health")) == (7, 8)


def test_valor_rout_and_fatigue(sample):
    checks = [(sample.names[e.actor], -terms(e)["difficulty"]) for e in sample.all("valor check")]
    assert checks == [("Horde", 1), ("Horde", 2), ("Horde", 2), ("Legion", 3), ("Horde", 1)]
    assert [(len(e.dice), e.result) for e in sample.all("rout roll")] == [(5, "no rout"), (6, "breaking")]
    assert len(sample.all("hesitation", "Horde")) == 2 and not sample.all("hesitation", "Legion")
    assert not sample.all("fatigue roll")


def test_every_die_of_the_sample_is_used_and_no_other(sample):
    listed = sum(1 if isinstance(each, int) else len(each) for each in DICE)
    assert sum(len(event.dice) for event in sample.events) == listed
    assert sample.asked == ("action", "Legion") and sample.battle.view().phase == "Sequence 2"
