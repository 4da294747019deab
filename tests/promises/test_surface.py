import tomllib

import pytest

import game
from game.cli import main
from tests.manual.pages import text
from tests.promises.surface import beyond, promised, surface


def test_all_that_was_promised_is_there_and_all_that_is_there_is_promised(monkeypatch):
    monkeypatch.setenv("INCHFIELD_COMPILE", "never")
    then, now = promised(), surface()
    assert beyond(then, now) == {}, (
        "Users depend on these. Put them back; docs/compatibility.md says how to change one."
    )
    assert beyond(now, then) == {}, "If these are to be kept for ever, run `python -m tests.promises.surface`."


def test_the_release_has_one_number(capsys):
    assert game.__version__ == tomllib.loads(text("pyproject.toml"))["project"]["version"]
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"inchfield {game.__version__}\n"


def test_ctrl_c_with_nothing_to_report_exits_with_130(monkeypatch):
    def press(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("game.files.scenario.validate", press)
    with pytest.raises(SystemExit, match="130"):
        main(["fight", "ford"])
