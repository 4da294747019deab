from pathlib import Path

import pygame
import pytest

from game.files.scenario import load_scenario
from game.record.reading import read_record
from game.rules import RULESETS
from game.ui import window
from game.ui.app import Screen
from game.ui.battle.opening import new_battle
from game.ui.kit.dialogs import Message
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


class Faulty(Screen):
    def __init__(self, app, where):
        super().__init__(app)
        self.where = where

    def fail(self, where):
        if where == self.where:
            raise ZeroDivisionError(where)

    def draw(self, canvas):
        self.fail("drawing")
        canvas.key("x", lambda: self.fail("a key"))
        self.app.worker.run(int, lambda _: self.fail("an answer"))
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_x, mod=0))

    def update(self, seconds):
        return self.fail("time")


@pytest.mark.parametrize("where", ["drawing", "a key", "time", "an answer"])
def test_the_real_loop_outlives_a_bug_anywhere(where, monkeypatch):
    seen = []

    def read_and_quit(dialog, seconds):
        if dialog.app.canvas.words:
            seen.extend(words.text for words in dialog.app.canvas.words)
            dialog.app.quit()

    monkeypatch.setattr(Message, "update", read_and_quit)
    window.run(RULESETS, lambda app: app.push(Faulty(app, where)))
    assert f"ZeroDivisionError: {where}" in seen


def test_a_bug_in_the_telling_itself_ends_the_window_with_the_details_kept(home, monkeypatch):
    monkeypatch.setattr(Message, "draw", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        window.run(RULESETS, lambda app: app.push(Faulty(app, "drawing")))
    assert ["drawing" in path.read_text() for path in home.glob("bugs/*")] == [True]
