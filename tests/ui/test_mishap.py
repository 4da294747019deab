from pathlib import Path

from game.files.scenario import load_scenario
from game.record.reading import read_record
from game.rules import RULESETS
from game.ui.battle.opening import new_battle
from tests.ui.driver import Driver


def test_a_bug_in_a_battle_says_where_the_save_and_the_details_are(home):
    player = Driver(RULESETS)
    new_battle(player.app, load_scenario("lesson", RULESETS), ("human", "recruit"), 1)
    player.settle()
    player.app.report(ZeroDivisionError("no inches"))
    save, details = (Path(line.split(" in ")[-1]) for line in player.screen.text.split("\n\n")[1:3])
    assert read_record(save).scenario.lesson
    assert details.parent == home / "bugs" and "ZeroDivisionError: no inches" in details.read_text()
    player.close()
