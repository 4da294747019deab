"""Every command, script and file on the pages, taken from them and run."""

import importlib.util
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import typer

import game
from game.cli import application
from game.rules import RULESETS
from game.ui import window
from tests.files import commands
from tests.files.drafts import thing, things, write_map
from tests.manual.pages import PAGES, ROOT, example, examples, text
from tests.ui.driver import Driver

shell = commands.shell

SHORT = ["--set", "turn_limit=1"]
CHEAPER = {
    "fight": SHORT,
    "simulate": [*SHORT, "-n", "1", "--jobs", "1"],
    "compare": [*SHORT, "-n", "1", "--jobs", "1"],
    "balance": [*SHORT, "-n", "1", "--jobs", "1", "--most", "2"],
    "draw": ["--width", "200"],
}
"""Added after a page's own flags, which they outrank."""


def lines(page):
    found = (shlex.split(line, comments=True) for block in examples(page, "", "sh") for line in block.splitlines())
    return [words for words in found if words]


def each(*languages):
    found = [(page, block) for page in PAGES for block in examples(page, *languages)]
    return pytest.mark.parametrize(("page", "block"), found, ids=[page for page, _ in found])


@pytest.fixture
def reader(shell, tmp_path, monkeypatch):
    """A shell in a folder with the files that the pages have a reader make. It counts the windows that it draws."""

    def draw_once(registry, first):
        driver = Driver(registry, (960, 540))
        try:
            first(driver.app)
            driver.settle()
            shell.windows += bool(driver.text)
        finally:
            driver.close()

    shell.windows = 0
    monkeypatch.setattr(window, "run", draw_once)
    monkeypatch.setenv("INCHFIELD_COMPILE", "never")
    monkeypatch.setattr("game.campaign.campaign.TRIALS", 1)
    zones = [thing(type="zone", name=name, x=x, y=0, width=96, height=288) for name, x in (("west", 0), ("east", 288))]
    layers = things(*zones) + '<objectgroup name="Trees"/><objectgroup name="Collision"/>'
    write_map(tmp_path, layers, "meadow.tmx", "", width=48, height=36, tilewidth=8, tileheight=8)
    Path("meadow.toml").write_text(example("docs/maps.md", "The Meadow"), encoding="utf-8")
    Path("saved.battle").write_bytes(next((ROOT / "tests/record/kept").glob("barsoom-*.battle")).read_bytes())
    return shell


@pytest.mark.parametrize("page", [page for page in PAGES if "\ninchfield" in "\n" + "".join(examples(page, "", "sh"))])
def test_a_pages_commands_run_in_their_order(page, reader):
    for words in (words[1:] for words in lines(page) if words[0] == "inchfield"):
        name, windows = words[0] if words else "play", reader.windows
        if name == "cluster" or "--scheduler" in words:
            # These need a fixed port. tests/lab/test_cluster.py runs them on a free one.
            typer.main.get_command(application()).commands[name].make_context(name, words[1:])
            continue
        if words[:2] in (["campaign", "advance"], ["campaign", "simulate"]):
            # These need compiled rules. tests/campaign runs them on a shorter campaign.
            typer.main.get_command(application()).commands[name].commands[words[1]].make_context(name, words[2:])
            continue
        status, out, err = reader.run(*words, *CHEAPER.get(name, ()))
        assert status == 0, f"inchfield {shlex.join(words)}\n{err}"
        assert reader.windows > windows if name == "play" or "--window" in words else out or "Wrote" in err


def test_the_readmes_first_commands_are_those_that_ci_runs():
    (install,), (test,) = (block.splitlines() for block in examples("README.md", "sh")[:2])
    ci = text(".ci/run").replace('".[dev]"', '".[test]"').splitlines()
    *steps, start = install.split(" && ")
    assert all(step in ci for step in (*steps, test))
    assert f'{Path(start).name} = "game.cli:main"' in text("pyproject.toml")


def test_every_module_that_a_page_says_to_run_is_there():
    modules = {name for page in PAGES for name in re.findall(r"python -m ([\w.]*\w)", text(page))}
    assert "tests.record.keep" in modules
    assert [name for name in modules if importlib.util.find_spec(name) is None] == []


@each("python")
def test_a_script_runs_with_no_guard(page, block, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("INCHFIELD_COMPILE", "never")
    (tmp_path / "example.py").write_text(block, encoding="utf-8")
    done = subprocess.run([sys.executable, "example.py"], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "") and done.stdout


@each("toml", "csv")
def test_a_file_is_read_without_a_warning(page, block, reader):
    ruleset = Path(page).stem if Path(page).stem in RULESETS else "skirmish"
    if block.startswith("[terrain]"):
        block = Path("meadow.toml").read_text(encoding="utf-8") + block
    elif block.startswith("[[side.squad]]"):
        block = "table = [96, 72]\n" + "".join(f'[[side]]\nname = "{name}"\n{block}' for name in "AB")
    path = Path("example.toml" if "=" in block else "example.csv")
    path.write_text(block, encoding="utf-8")
    status, _, err = reader.run("check", path, "--ruleset", ruleset)
    assert status == 0 and (err == "" or "nothing marks any terrain" in err), err


@pytest.mark.parametrize("setting", re.findall(r"`([\w.]+=[^`]*)`", text("docs/scenarios.md")))
def test_a_setting_is_understood(setting, shell):
    try:
        game.load_scenario("bridge.toml", dict([setting.split("=")]))
    except game.BadInput as error:
        # Another table may lack this scenario's zones, which is no fault of the setting's.
        assert all("there is no zone" in fault.message and "--set" not in fault.place for fault in error.faults)
