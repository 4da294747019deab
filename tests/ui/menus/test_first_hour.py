import pytest

from game.campaign import library
from game.campaign.campaign import Campaign
from game.campaign.definition.reading import load_definition
from game.files.catalogue import catalogue
from game.lab.quick.battle import quick_folder
from game.rules import RULESETS
from game.ui.battle.coach import steps_of


def test_the_start_screen_leads_from_the_lesson_to_a_quick_battle_to_the_campaign(start):
    player = start()
    assert "New here?" in player.text
    player.click("begin")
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
    player, steps = battle(source=lesson.path, registry=RULESETS), steps_of(ruleset)
    player.play_on()
    assert ruleset == "skirmish" or steps != steps_of("skirmish")
    player.screen.command.deeds.add("dice")  # it waits for a roll
    for number, (deed, text) in enumerate(steps.items(), 1):
        if deed not in player.screen.command.deeds:
            assert f"Lesson {number} of {len(steps)}" in player.text and text[:25] in player.text
            player.click("Next")
    assert number > 5 and "Lesson" not in player.text
