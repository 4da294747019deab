"""The real command line, run in a test's own folder."""

import json
from pathlib import Path

import pytest

from game.cli import main
from tests.manual.pages import example

ROOT = Path(__file__).parents[2]


class Shell:
    def __init__(self, capsys):
        self._capsys = capsys

    def run(self, *arguments):
        """The exit status, and what was written to standard output and standard error."""
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return stop.value.code, *self._capsys.readouterr()

    def json(self, *arguments):
        status, out, err = self.run(*arguments, "--json")
        assert status == 0, err
        return json.loads(out)

    def refusal(self, *arguments):
        status, out, err = self.run(*arguments)
        assert (status, out) == (2, "")
        return err


@pytest.fixture
def shell(capsys, tmp_path, monkeypatch):
    """Its folder holds the examples of docs/scenarios.md."""
    monkeypatch.chdir(tmp_path)
    for name, holding in (("bridge.toml", "Hold the Bridge"), ("levy.csv", "Huscarls"), ("house.toml", "flail")):
        (tmp_path / name).write_text(example("docs/scenarios.md", holding), encoding="utf-8")
    return Shell(capsys)
