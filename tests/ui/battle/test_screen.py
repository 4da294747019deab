"""Whole battles, the tools, and the loop's manners."""

import re
import threading
from dataclasses import replace
from itertools import groupby

import pygame
import pytest

from game.record.reading import read_record
from game.rules import RULESETS
from game.ui.battle.opening import continue_battle
from game.ui.battle.result import ResultScreen
from game.ui.kit.dialogs import Message
from game.ui.kit.numerals import percent
from game.ui.menus.rulebook import RulebookScreen
from game.ui.menus.start import StartScreen
from game.ui.replay.viewer import ReplayScreen
from tests.toy.snowballs import SnowballFight


def fight_to_the_end(player):
    """Returns how many handovers there were."""
    handovers = 0
    for _ in range(200):
        player.play_on()
        if isinstance(player.screen, ResultScreen):
            return handovers
        if player.has("ready"):
            handovers += "Over to" in player.text
            player.press("enter")
        if player.position.question.kind == "orders":
            player.press("ctrl+a")
            enemy = next(n for n, pieces in player.position.squads.items() if pieces[0].side != player.position.side)
            player.press("a")
            player.click(f"card {enemy}")
        player.press("enter")
    raise AssertionError("the battle did not end")


@pytest.mark.parametrize("opponent", ["recruit", "human"])
def test_a_battle_from_the_start_screen_to_the_result(start, home, opponent):
    player = start()
    player.click(f"side 1: {opponent}")
    player.click("seed")
    player.type("3")
    player.press("enter")
    player.click("begin")
    handovers = fight_to_the_end(player)
    [record] = map(read_record, (home / "records").iterdir())
    outcome = record.result.outcome
    assert (record.seed, outcome.reason) == (3, "wiped out")
    assert f"Victory to {('Juniors', 'Seniors')[outcome.winner]}" in player.text
    assert handovers == (2 * outcome.turns if opponent == "human" else 0)
    player.click("Start screen")
    assert isinstance(player.screen, StartScreen)
    assert not player.has("continue")


def test_the_handover_is_the_same_whatever_the_orders_were(battle):
    frames = []
    for scheming in (False, True):
        player = battle(("human", "human"))
        player.press("enter")
        if scheming:
            player.press("1")
            player.click(player.table(30, 8), button=3)
            player.press("s")
            player.click(player.figure(6))
            assert "too far" in player.text
            player.press("x")
            player.wheel(player.table(30, 8), 3)
        player.hover((700, 20))
        player.press("enter")
        assert "Over to Seniors" in player.text
        handover = player.pixels()
        player.press("enter")
        frames.append((handover, player.pixels()))
    assert frames[0][0] == frames[1][0]
    assert frames[0][1] == frames[1][1], "the second player's own screen gives something away"


def test_two_players_are_both_called_to_watch_the_turn(battle):
    player = battle(("human", "human"))
    player.press("enter")
    player.press("1")
    player.click(player.table(20, 8), button=3)
    for _ in range(3):
        player.press("enter")
    player.settle()
    player.settle(5)
    assert not player.app.frame(0.1)
    assert "Both players" in player.text
    assert player.screen.progress.performance.time == 0
    player.press("enter")
    player.settle(0.25)
    assert player.screen.progress.performance.time == 0.25
    assert "· you" not in player.text


def test_the_second_player_does_not_see_the_first_detach_or_join(battle):
    frames = []
    for scheming in (False, True):
        player = battle(("human", "human"))
        player.press("enter")
        if scheming:
            player.click(player.figure(2), mod="ctrl")
            player.press("e")
            player.press("1")
            player.press("j")
            player.click(player.figure(1))
            assert (len(player.position.squads[1]), len(player.position.squads[7])) == (6, 1)
        player.hover((700, 20))
        player.press("enter")
        player.press("enter")
        frames.append(player.pixels())
    assert frames[0] == frames[1]
    player.press("1")
    player.press("a")
    player.click("card 0")
    assert player.orders[-1].target.squad == 1


def test_a_side_with_nothing_to_order_is_not_stopped(battle, monkeypatch):
    decision = SnowballFight.decision

    def asleep_at_first(self):
        asked = decision(self)
        if asked and (asked.side, asked.kind, self.turn) == (0, "orders", 1):
            return replace(asked, verbs=tuple(verb for verb in asked.verbs if verb.squads is None))
        return asked

    monkeypatch.setattr(SnowballFight, "decision", asleep_at_first)
    player = battle()
    player.play_on()
    assert (player.position.view.turn, player.inputs) == (2, 0)


def test_a_side_passes_to_the_computer_and_back(battle):
    player = battle()
    player.click("Menu")
    player.click("side 0: captain")
    player.press("escape")
    while player.position.view.turn < 2:
        player.settle(1)
    player.click("Menu")
    player.click("side 1: human")
    player.press("escape")
    player.play_on()
    assert player.position.players == ("captain", "human")
    assert "SENIORS · your orders" in player.text


def test_conceding_asks_first(battle):
    player = battle()
    player.press("escape")
    player.click("Concede")
    player.press("enter")
    assert not player.app.stack[0].progress.position.result
    player.click("Concede")
    player.click("Concede")
    player.settle()
    assert "Victory to Seniors" in player.text


def test_conceding_behind_the_curtain_says_who_would_lose(battle):
    player = battle(("human", "human"))
    for key in ("enter", "enter", "escape"):
        player.press(key)
    player.click("Concede")
    assert "Seniors: concede?" in player.text and "victory to Juniors" in player.text
    player.click("Concede")
    player.play_on()
    assert "Victory to Juniors" in player.text


def test_the_turn_is_animated_at_the_set_speed_and_can_be_skipped(battle):
    player = battle()
    player.app.settings.put("speed", "fast")
    player.press("enter")
    player.settle()
    player.settle(0.25)
    assert player.screen.progress.performance.time == 0.5
    player.press("space")
    assert (player.screen.progress.performance, player.position.view.turn) == (None, 2)


def test_the_summary_opens_into_the_dice_and_then_the_rule(battle):
    player = battle()
    player.press("enter")
    player.play_on()
    assert "Owls v Ants and Bees: 6 snowballs" in player.text
    assert "the odds gave 3.0" in player.text
    player.click("summary 0")
    assert "throws at child" in player.text
    player.click(next(spot.name for spot in player.app.canvas.spots if spot.name.startswith("rule N1")))
    assert isinstance(player.screen, RulebookScreen)
    assert "A snowball hits on a 4 or more." in player.text


def test_the_timeline_opens_an_earlier_turn(battle):
    player = battle()
    player.press("enter")
    player.play_on()
    player.click("turn 1")
    assert isinstance(player.screen, ReplayScreen)


def test_the_tape_measures_between_bases_and_the_sight_tool_marks_the_blocker(battle):
    player = battle()
    tools = player.screen.instruments
    player.press("t")
    player.drag(player.figure(0, 1), player.figure(1, 1))
    assert tools.readings()[0].label == '6.0"'  # the centres are 7" apart
    player.press("l")
    player.drag(player.table(10, 20), player.table(50, 20))
    blocker = tools.readings()[0]
    assert (blocker.label, blocker.points[0]) == ("snow", pytest.approx((40, 20), abs=0.2))


def test_one_key_shows_the_reach_of_every_enemy(battle):
    player = battle()
    player.press("x")
    assert [ring.label for ring in player.screen.instruments.reaches()] == ['Owls: throw 20"', 'Rats: throw 20"']


def test_the_minimap_moves_the_view(battle):
    player = battle()
    player.wheel(player.table(14, 8), 4)
    player.click("minimap")
    assert player.screen.viewport.camera.centre == pytest.approx((30, 22), abs=1)


def test_the_lesson_moves_on_as_the_player_does_each_thing(battle):
    player = battle(settings=["lesson=true"])
    deeds = (
        lambda: player.press("1"),
        lambda: player.drag(player.table(20, 14), player.table(26, 14), button=3),
        lambda: player.click(player.figure(5), button=3),
        lambda: (player.press("enter"), player.play_on()),
        lambda: player.press("+"),
        lambda: player.press("x"),
        lambda: (player.press("t"), player.drag(player.table(25, 20), player.table(30, 20)), player.press("t")),
        lambda: (player.press("escape"), player.click("summary 0")),
        lambda: player.press("f2"),
    )
    for number, deed in enumerate(deeds, 1):
        assert f"Lesson: step {number} of {len(deeds)}" in player.text
        deed()
    assert "Lesson" not in player.text


def test_the_window_answers_while_the_computer_thinks(battle, monkeypatch):
    thinking, go_on, advise = threading.Event(), threading.Event(), SnowballFight.advise

    def slowly(self, doctrine):
        thinking.set()
        go_on.wait(20)
        return advise(self, doctrine)

    monkeypatch.setattr(SnowballFight, "advise", slowly)
    player = battle()
    player.send(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0)
    while not thinking.is_set():
        player.app.frame(0, wait=0.01)
    scale = player.screen.viewport.camera.scale
    player.send(pygame.KEYDOWN, key=pygame.K_EQUALS, mod=0)
    assert player.app.frame(0.01)
    assert "Thinking…" in player.text
    assert player.screen.viewport.camera.scale > scale
    go_on.set()


def test_an_idle_window_draws_nothing(battle):
    player = battle()
    player.press("1")
    for _ in range(30):
        player.settle(0.2)
    assert not any(player.app.frame(0.1) for _ in range(50))


def test_a_fault_in_the_rules_is_reported_once_and_the_window_lives(battle, monkeypatch, capsys):
    monkeypatch.setattr(SnowballFight, "advise", lambda self, doctrine: 1 / 0)
    player = battle()
    with pytest.raises(AssertionError):
        player.press("enter")
    assert isinstance(player.screen, Message)
    assert "ZeroDivisionError" in capsys.readouterr().err
    player.app.faults.clear()
    player.press("enter")
    assert "Play (P)" in player.text


def test_a_battle_that_cannot_be_saved_says_so_and_goes_on(battle, home):
    home.mkdir()
    (home / "records").write_text("a file is in the folder's place")
    player = battle()
    assert isinstance(player.screen, Message)
    player.press("enter")
    player.press("enter")
    player.play_on()
    assert "NOT SAVED" in player.text
    assert player.position.view.turn == 2


def test_the_window_names_no_ruleset(request):
    words = [name.replace("-", joint) for name in RULESETS for joint in "-_ "]
    sources = [
        path
        for folder in ("ui", "paint", "sound")
        for path in (request.config.rootpath / "game" / folder).rglob("*.py")
    ]
    assert len(sources) > 40
    assert [(path.name, word) for path in sources for word in words if word in path.read_text("utf-8").lower()] == []


@pytest.mark.parametrize(("chance", "shown"), [(0, "0%"), (0.001, "<1%"), (0.716, "72%"), (0.999, ">99%"), (1, "100%")])
def test_a_percentage_never_promises_what_the_dice_do_not(chance, shown):
    assert percent(chance) == shown


def test_pointing_at_a_summary_line_draws_its_throws_on_the_table(battle):
    player = battle()
    player.press("enter")
    player.play_on()
    table = player.app.canvas.pixels(player.screen.viewport.box)
    before = pygame.image.tobytes(player.app.canvas.surface.subsurface(table), "RGB")
    player.hover("summary 0")
    assert pygame.image.tobytes(player.app.canvas.surface.subsurface(table), "RGB") != before


def test_a_frame_of_the_table_alone_is_the_same_as_a_whole_one(battle, monkeypatch):
    monkeypatch.setattr("game.ui.viewport.viewport._RENDERING", 1e9)  # or a stand-in may be in one and not the other
    player = battle()
    player.press("enter")
    player.settle()
    for _ in range(8):
        player.settle(0.3)
        partial = player.pixels()
        player.resize(player.app.canvas.surface.size)
        assert player.pixels() == partial


def test_each_step_of_the_lesson_comes_once_and_not_again_in_a_saved_game(battle):
    player = battle(settings=["lesson=true"])
    shown = []
    for _ in range(14):
        shown += re.findall(r"Lesson: step (\d) of", player.text)
        player.press("enter")
        player.play_on()
        if isinstance(player.screen, ResultScreen):
            break
        if len(shown) == 3:
            path = player.screen.progress.match_worker.recorder.path
            player.screen.close()
            continue_battle(player.app, path)
            player.settle()
    steps = [step for step, _ in groupby(shown)]
    assert len(steps) > 3 and steps == sorted(set(steps))


@pytest.mark.parametrize("begun_at", ["the start screen", "the replay"])
def test_start_screen_after_taking_command_in_a_replay_is_the_start_screen(start, begun_at):
    player = start()
    player.click("begin")
    fight_to_the_end(player)
    player.click("Watch the replay")
    if begun_at == "the replay":
        del player.app.stack[:-1]
    player.press("c")
    player.press("enter")
    fight_to_the_end(player)
    player.click("Start screen")
    assert [type(screen) for screen in player.app.stack] == [StartScreen]
