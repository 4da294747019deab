"""The shipped scenarios, and the doctrines that fight them."""

from collections import Counter

import pytest

from game.files.scenario import load_scenario
from game.play.match import Match
from game.rules import RULESETS
from game.rules.skirmish.ruleset import RULESET

NAMES = ("lesson", "ford", "longbows", "pikes", "raid", "dragon-hunt", "two-crowns")
KINDS = {"move", "blow", "horse blow", "dragon blow", "daze", "spear", "aim", "arrow", "scatter", "location"}
KINDS |= {"bolt", "fall", "sprawl", "recovery", "mounting", "remount", "detachment", "alarm"}
KINDS |= {"crippling", "severing", "retreat", "slaying", "morale test", "departure", "arrival"}


@pytest.fixture(scope="module")
def scenarios():
    RULESET.prepare(wait=True)
    return {name: load_scenario(name, RULESETS) for name in NAMES}


def test_there_is_a_lesson_a_thirty_against_twenty_five_and_a_great_field(scenarios):
    assert scenarios["lesson"].lesson
    assert [sum(squad.count for squad in side.squads) for side in scenarios["ford"].sides] == [30, 25]
    assert scenarios["two-crowns"].figures >= 200
    assert all(len(scenario.briefing) > 100 for scenario in scenarios.values())


@pytest.mark.parametrize("name", NAMES)
def test_either_side_can_win_and_few_battles_drag_on(scenarios, name):
    outcomes = [result.outcome for result in RULESET.fight(scenarios[name], range(400), ("captain", "captain"))]
    wins = Counter(outcome.winner for outcome in outcomes)
    assert min(wins[0], wins[1]) >= (1 if name == "lesson" else 140)
    assert sum(outcome.reason == "turn limit" for outcome in outcomes) <= (
        40 if name == "raid" else 20
    )  # its limit wins


def test_every_kind_of_event_occurs(scenarios):
    """All but those of the orders to dismount and to shield, and of shots that risk friends."""
    unseen = set(KINDS)
    for seed in range(25):
        for name in NAMES[1 : 7 if seed == 0 else 6]:
            match = Match(RULESET.begin(scenarios[name], seed), ("recruit", ("captain", "recruit")[seed % 2]))
            unseen -= {event.kind for step in match.advance() for event in step.events}
        if not unseen:
            return
    pytest.fail(f"never seen: {unseen}")


def test_the_captain_beats_the_recruit(scenarios):
    def wins(side, doctrines):
        results = (result for name in NAMES[:4] for result in RULESET.fight(scenarios[name], range(100), doctrines))
        return sum(result.outcome.winner == side for result in results)

    assert wins(0, ("captain", "recruit")) + wins(1, ("recruit", "captain")) > 430


def test_the_rulebook_has_every_ruling():
    assert all(f"**S{number}.**" in RULESET.rulebook() for number in range(1, 34))
