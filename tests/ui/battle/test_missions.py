"""What a player is shown of missions, names and morale."""

from game.rules import RULESETS
from game.ui.battle.result import ResultScreen

HILL = """
table = [48, 36]
turn_limit = 3
[rulings]
morale = true
[zones]
hill = [4, 14, 8, 8]
[[side]]
name = "Lion"
[[side.squad]]
name = "Guard"
count = 2
names = ["Gyrth"]
leader = true
at = [8, 18]
[[side.objective]]
hold = "hill"
points = 2
[[side]]
name = "Boar"
[[side.squad]]
name = "Raiders"
at = [46, 34]
arrives = "5-9"
"""


def test_the_score_rises_each_turn_and_the_result_names_the_leader(battle, tmp_path):
    (tmp_path / "hill.toml").write_text(HILL)
    player = battle(source=tmp_path / "hill.toml", registry=RULESETS)
    assert "arrives on turn 5 to 9" in player.text
    for score in ("0 : 0", "2 : 0", "4 : 0"):
        assert score in player.text
        player.press("enter")
        player.play_on()
    assert isinstance(player.screen, ResultScreen)
    assert "Gyrth" in player.text and "the score is 6 to 0" in player.text
