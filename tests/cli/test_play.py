"""`inchfield play`, down to a real window on a real X server."""

import importlib.metadata
import os
import shutil
import subprocess
import sys

import pytest

from game.cli import main
from game.core.faults import BadInput
from game.record.reading import read_record
from tests.desktop import desktop, focus, running, until, xdotool

DUEL = """
format = 1
table = [48, 36]
ruleset = "barsoom"
[[side]]
name = "West"
squad = [{ name = "Guard", count = 3, at = [10, 18] }]
[[side]]
name = "East"
squad = [{ name = "Raiders", count = 3, at = [40, 18] }]
"""


def seeing(**more):
    hidden = ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR")
    return {name: value for name, value in os.environ.items() if name not in hidden} | more


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_shows_the_fight_command():
    run = subprocess.run([sys.executable, "-m", "game"], env=seeing(), capture_output=True, text=True, timeout=120)
    assert (run.returncode, run.stdout) == (2, "")
    assert "inchfield fight ford" in run.stderr
    assert "Traceback" not in run.stderr


def test_the_old_pygame_beside_ours_is_named_with_its_mend(tmp_path, monkeypatch, capsys):
    (tmp_path / "pygame-2.6.1.dist-info").mkdir()
    (tmp_path / "pygame-2.6.1.dist-info" / "METADATA").write_text("Name: pygame\nVersion: 2.6.1\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert importlib.metadata.version("pygame") == "2.6.1"
    with pytest.raises(SystemExit, match="2"):
        main([])
    assert "pip uninstall -y pygame pygame-ce" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["nowhere"], "no such scenario"),
        (["toll", "--players", "human,captian"], "captain"),
        (["a.battle"], "a.battle"),
    ],
)
def test_bad_input_is_refused_before_a_window_opens(arguments, words, capsys, home):
    with pytest.raises(SystemExit, match="2"):
        main(["play", *arguments])
    assert words in capsys.readouterr().err
    assert not (home / "records").exists()


@pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Debian's xvfb and xdotool")
def test_a_turn_with_a_real_mouse_and_keys(tmp_path, home):
    (tmp_path / "duel.toml").write_text(DUEL)
    play = (sys.executable, "-m", "game", "play", tmp_path / "duel.toml", "--seed", "1")

    def record():
        try:
            return next(map(read_record, home.glob("records/*.battle")), None)
        except BadInput:  # it is only half written
            return None

    def orders():
        return [order for entry in record().entries() if entry.side == 0 for order in entry.orders]

    def drag():
        # Until the table is set out the window ignores this, so it is repeated.
        xdotool(display, "key 1 mousemove 560 250 mousedown 3 mousemove 560 400 mouseup 3 sleep 0.5")
        return orders()

    with desktop() as display, running(*play, env=seeing(DISPLAY=display)) as game:
        focus(display, game)
        until(record, "the record")
        move = until(drag, "the order")[0]
        xdotool(display, "key Return")
        until(lambda: record().table.turn == 2, "the second turn")
        xdotool(display, "key ctrl+q")
        assert game.wait(60) == 0
    assert (move.verb, move.facing) == ("move", 180)
    assert move.path[0] == pytest.approx((21, 11), abs=4)
    assert all(piece.x > 11 for piece in record().table.view().pieces if piece.side == 0)
