"""Under fog, the window shows each player only what their side has seen."""

import pytest

from game.record.reading import read_record
from game.record.verifying import verify
from game.record.witness import as_seen_by
from game.rules import RULESETS
from game.ui.replay.viewer import ReplayScreen
from tests.ui.driver import until

NIGHT = """
ruleset = "barsoom"
table = [96, 48]
visibility = 12
turn_limit = 4
[rulings]
fog = true
[[side]]
name = "Red"
[[side.squad]]
name = "Watch"
count = 2
at = [20, 24]
[[side]]
name = "Green"
[[side.squad]]
name = "Riders"
count = 2
troop = "green-trooper"
at = [{x}, 24]
plan = "advance"
"""


@pytest.fixture
def night(battle, tmp_path):
    def open_night(x, players):
        (tmp_path / "night.toml").write_text(NIGHT.format(x=x))
        return battle(players, tmp_path / "night.toml", RULESETS)

    return open_night


def shown(player, view):
    camera = player.screen.viewport.camera
    return view, player.text, camera.centre, camera.scale


def test_the_screen_is_the_same_wherever_the_unseen_are(night):
    pictures = []
    for x in (70, 90):
        player = night(x, ("human", "captain"))
        player.press("enter")
        player.play_on()
        assert "unseen" in player.text and "Turn 2" in player.text
        battle = shown(player, player.screen.progress.view)
        player.click("turn 1")
        assert isinstance(player.screen, ReplayScreen) and "As Red saw it" in player.text
        player.press("v")
        pictures.append((battle, shown(player, player.screen.head.view)))
    assert pictures[0] == pictures[1]


def test_an_enemy_is_sighted_and_the_record_keeps_what_each_side_saw(night):
    player = night(58, ("human", "captain"))
    for _ in range(2):
        player.press("enter")
        player.play_on()
    assert "Riders: sighted." in player.text and "unseen" not in player.text
    record = read_record(player.screen.progress.match_worker.recorder.path)
    assert verify(record, RULESETS).difference is None
    red, green = (as_seen_by(record, side) for side in range(2))
    assert [[event.kind for event in seen.turn(1).events] for seen in (red, green)] == [[], ["move"]]
    assert [piece.status for piece in red.turn(1).after.pieces] == ["fighting"] * 2 + ["gone"] * 2
    assert red.turn(2).after.pieces == record.turn(2).after.pieces
    assert [order.verb for _, order in red.turn(1).orders] == ["done", "done"]


def test_at_one_screen_each_player_watches_the_turn_alone(night):
    player, glimpses = night(90, ("human", "human")), []

    def note():
        progress = player.screen.progress
        if not player.screen.curtain.down:
            standing = {piece.side for piece in progress.view.pieces if piece.status == "fighting"}
            glimpses.append((progress.position.side, standing, bool(progress.performance)))

    player.app.settings.put("speed", "normal")
    for name, x in [("Red", 24), ("Green", 80)] * 2:
        assert f"Over to {name}" in player.text and "Watch" not in player.text
        player.press("enter")
        note()
        player.play_on()
        note()
        player.press("ctrl+a")
        player.click(player.table(x, 24), button=3)
        player.press("enter")
    assert all(standing == {side} for side, standing, _ in glimpses)
    assert {side for side, _, performing in glimpses if performing} == {0, 1}


def test_one_player_s_suggestion_and_refusal_are_not_left_for_the_other(night):
    player = night(90, ("human", "human"))
    for key in ("enter", "ctrl+a"):
        player.press(key)
    player.click(player.table(24, 24), button=3)
    for key in ("enter", "enter", "f2"):
        player.press(key)
    until(player, lambda: "suggests" in player.text)
    player.app.notify("Riders cannot go there.")
    player.press("enter")
    assert "Over to Red" in player.text
    player.press("enter")
    assert player.screen.progress.performance and "cannot go" not in player.text
    player.play_on()
    assert "RED · your orders" in player.text and "suggests" not in player.text


@pytest.mark.parametrize("name", ["lesson", "dead-sea", "toll"])
def test_a_squad_is_delegated_with_one_key_and_then_given_a_plan(battle, name):
    player = battle(("human", "recruit"), name, RULESETS)
    player.play_on()
    while player.position.question.kind != "orders":
        player.press("enter")
        player.play_on()
    player.press("1")
    player.press("d")
    assert player.position.cards[0].delegated
    player.click("option plan >")
    player.click("option plan >")
    assert player.position.cards[0].order.endswith("· hold")
