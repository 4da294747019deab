import pytest

from game.campaign import library
from game.campaign.campaign import Campaign
from game.campaign.definition.reading import load_definition
from game.files.catalogue import catalogue
from game.files.scenario import load_scenario
from game.lab.quick.battle import quick_folder
from game.play.prospects import as_onlooker
from game.rules import RULESETS
from game.ui.battle.coach import lesson_of


def test_the_start_screen_leads_from_the_lesson_to_a_quick_battle_to_the_campaign(start):
    player = start()
    assert "New here?" in player.text
    player.click("begin")
    player.press("escape")
    player.click("Leave the battle")
    assert player.has("continue") and "try a Quick Battle" in player.text and player.layout_faults() == []
    player.press("c")
    player.press("escape")
    player.click("Concede")
    player.click("Concede")
    player.play_on()
    player.click("Start screen")
    assert "try a Quick Battle" in player.text and player.layout_faults() == []
    quick_folder().mkdir()
    assert "Ready for more?" in start().text
    Campaign.begin(load_definition("marches", RULESETS), RULESETS, 1, path=library.new_path("Crows"))
    player = start()
    assert "Ready for more?" not in player.text and "The Marches, turn 1" in player.text.replace("\n", " ")


@pytest.mark.parametrize("ruleset", RULESETS)
def test_each_ruleset_has_a_lesson_whose_steps_all_fit(battle, ruleset):
    (lesson,) = (entry for entry in catalogue() if entry.lesson and entry.ruleset == ruleset)
    player, steps = battle(source=lesson.path, registry=RULESETS), lesson_of(ruleset)[0]
    player.play_on()
    assert ruleset == "skirmish" or steps != lesson_of("skirmish")[0]
    player.screen.command.deeds.add("dice")  # it waits for a roll
    for number, (deed, text) in enumerate(steps.items(), 1):
        if deed not in player.screen.command.deeds:
            assert f"Lesson: step {number} of {len(steps)}" in player.text and text[:25] in player.text
            player.click("Next")
    assert number >= 4 and "Lesson" not in player.text


def test_the_barsoom_lesson_s_right_click_shoots_where_it_says_so(battle):
    player = battle(("human", "captain"), "lesson-barsoom", RULESETS)
    player.press("1")
    (mark,) = (card for card in player.position.view.cards if f"Point at the {card.name}" in player.text)
    player.click(player.figure(mark.squad), button=3)
    assert player.orders[-1].verb == "shoot"


@pytest.mark.parametrize("source", ["lesson", "lesson-barsoom", "lesson-maiden-saga", "lesson-mail-and-steel"])
def test_a_lesson_can_be_sent_to_the_background_for_its_chance_to_win(source):
    scenario = load_scenario(source, RULESETS)
    ruleset = RULESETS[scenario.ruleset]
    state = as_onlooker(ruleset.begin(scenario, 1)).state()
    assert ruleset.restore(scenario, state).state() == state


@pytest.mark.parametrize("ruleset", ["maiden-saga", "mail-and-steel"])
def test_the_enemy_comes_to_a_pupil_who_waits_and_the_first_question_is_explained(battle, ruleset):
    player, remark = battle(("human", "captain"), f"lesson-{ruleset}", RULESETS), lesson_of(ruleset)[1]
    player.play_on()
    if ruleset == "maiden-saga":
        player.press("ctrl+a")
        player.click(player.figure(max(player.position.squads)), button=3)
    while not player.has("question"):
        assert player.position.view.turn <= 5 and remark[:25] not in player.text
        player.press("enter")
        player.play_on()
    assert remark[:25] in player.text and player.layout_faults() == []
