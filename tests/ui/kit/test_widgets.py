import os
from pathlib import Path

import pytest

from game.core.keys import Key
from game.ui.kit.dialogs import Ask
from game.ui.kit.file_dialog import FileDialog
from game.ui.kit.prose import read_blocks
from game.ui.kit.widgets import stepped

ARROWS = Key("arrows", "unlimited", choices=("unlimited",), span=(1, 3))
GAIT = Key("gait", "walk", choices=("walk", "trot", "run"))


@pytest.mark.parametrize(
    ("key", "value", "by", "expected"),
    [
        (GAIT, "walk", -1, "run"),
        (GAIT, "gallop", 1, "walk"),
        (ARROWS, "unlimited", 1, 1),
        (ARROWS, 1, -1, "unlimited"),
        (ARROWS, 3, 1, 3),
        (Key("morale", False), False, -1, True),
    ],
)
def test_stepping_goes_through_a_keys_values(key, value, by, expected):
    assert stepped(key, value, by) == expected


def test_a_line_is_edited_at_its_caret_and_takes_no_control_codes(window):
    player, answers = window(), []
    player.app.push(Ask(player.app, "Name", "old", answers.append))
    player.type("Pkes\x1b!")
    for key in ("backspace", "home", "right"):
        player.press(key)
    player.type("i")
    player.press("enter")
    assert answers == ["Pikes"]


def test_a_rulebook_is_read_into_rulings_tables_and_lists():
    blocks = read_blocks("# Blows\n\n**S1.** Roll *two*\ndice.\n\n| a | b |\n|---|---|\n| 1 | `2` |\n\n- one\n")
    assert [(block.kind, block.lead, block.text, block.rows) for block in blocks] == [
        ("heading", "", "Blows", []),
        ("paragraph", "S1", "Roll two dice.", []),
        ("table", "", "", [["a", "b"], ["1", "2"]]),
        ("paragraph", "•", "one", []),
    ]


def test_a_file_dialog_opens_though_its_folders_drive_is_gone(window, tmp_path, monkeypatch):
    player, gone, stat = window(), tmp_path / "stick", os.stat
    with monkeypatch.context() as patch:
        patch.setattr(os, "stat", lambda path, **how: stat(gone if Path(path) in gone.parents else path, **how))
        player.app.push(FileDialog(player.app, "Open a battle", gone, (".battle",), print))
    player.settle()
    assert "Open a battle" in player.text
