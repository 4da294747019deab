"""One rule for every file that a command or a function writes."""

import os
import shutil
from pathlib import Path

import PIL.Image
import pytest

import game
from tests.files import commands
from tests.files.drafts import filled, write_map
from tests.promises.surface import SAMPLES

shell = commands.shell

SIDES = '[[side]]\nname = "A"\nroster = "a.csv"\n[[side]]\nname = "B"\n[[side.squad]]\nname = "Bs"\n'
STUDY = "b.toml -n 2 -j 1 --seed 1"
EXPORTS = {
    "out.png": "draw b.toml --width 200 --out",
    "out.gif": "replay r.battle --gif",
    "told.html": "replay r.battle --html",
    "events.csv": "replay r.battle --csv",
    "rows.csv": f"simulate {STUDY} --csv",
    "study.html": f"simulate {STUDY} --html",
    "grid.csv": f"compare {STUDY} --vary turn_limit=1,2 --csv",
}


@pytest.fixture(autouse=True)
def folder(shell, tmp_path):
    """A scenario with a map, a roster and house rules of its own, and a record of it."""
    write_map(tmp_path, filled(1), width=8, height=8)
    Path("a.csv").write_text("name,count\nAs,1\n")
    Path("h.toml").write_text('ruleset = "maiden-saga"\n')
    head = 'ruleset = "maiden-saga"\nmap = "map.tmx"\nhouse_rules = "h.toml"\nturn_limit = 1\n'
    Path("b.toml").write_text(head + SIDES)
    game.fight("b.toml", seed=1, record="r.battle")


@pytest.mark.parametrize("name", EXPORTS)
def test_only_an_unchanged_export_is_replaced_unasked(shell, name):
    words, path = [*EXPORTS[name].split(), name], Path(name)
    assert [shell.run(*words)[0] for _ in range(2)] == [0, 0]
    edited = path.read_bytes() + b"my notes\n"
    path.write_bytes(edited)
    assert "--overwrite" in shell.refusal(*words)
    assert path.read_bytes() == edited
    assert shell.run(*words, "--overwrite")[0] == 0
    assert b"my notes" not in path.read_bytes()


def test_a_file_that_only_looks_like_an_export_is_kept(shell):
    PIL.Image.new("RGB", (9, 9)).save("out.png")
    PIL.Image.new("RGB", (9, 9)).save("out.gif", comment="holiday")
    Path("rows.csv").write_text("date,seed,winner,turns,reason,notes\n2026-01-01,1,me,5,broken,great game\n")
    for name in ("out.png", "out.gif", "rows.csv"):
        before = Path(name).read_bytes()
        shell.refusal(*EXPORTS[name].split(), name)
        assert Path(name).read_bytes() == before
    with pytest.raises(game.BadInput, match="overwrite"):
        game.simulate("b.toml", 1, csv="rows.csv")


@pytest.mark.parametrize("name", ["b.toml", "a.csv", "h.toml", "map.tmx", "art/ground.tsx", "art/tiles.png"])
def test_an_input_is_never_replaced(shell, name):
    before = Path(name).read_bytes()
    os.link(name, "link")
    for line in ("fight b.toml --record", f"simulate {STUDY} --csv", EXPORTS["grid.csv"]):
        for target in (name, "link"):
            assert "being read" in shell.refusal(*line.split(), target, "--overwrite")
    loaded = game.load_scenario("b.toml")
    with pytest.raises(game.BadInput, match="being read"):
        game.fight(loaded, record=name, overwrite=True)
    with pytest.raises(game.BadInput, match="being read"):
        game.simulate(loaded, 1, html=name, overwrite=True)
    assert Path(name).read_bytes() == before


def test_nor_is_the_input_of_one_variant_or_of_a_records_picture(shell):
    shutil.copy("a.csv", "other.csv")
    for line in (
        f"compare {STUDY} --vary A.roster=a.csv,other.csv --csv other.csv",
        "replay r.battle --gif art/tiles.png",
        "fight r.battle --record map.tmx",
    ):
        assert "being read" in shell.refusal(*line.split(), "--overwrite")


@pytest.mark.parametrize("name", ["r.battle", "renamed.png"])
def test_no_export_replaces_a_record(shell, name):
    shutil.copy(SAMPLES / "finished.battle", "renamed.png")
    before = Path(name).read_bytes()
    for line in EXPORTS.values():
        shell.refusal(*line.split(), name, "--overwrite")
    assert Path(name).read_bytes() == before


@pytest.mark.parametrize("overwrite", [False, True])
def test_a_stopped_study_leaves_the_earlier_sheet(overwrite):
    def press(done, planned):
        if done:
            raise KeyboardInterrupt

    game.simulate("b.toml", 20, jobs=1, csv="rows.csv")
    with pytest.raises(game.Interrupted) as stopped, pytest.warns(match="rows-2.csv"):
        game.simulate("b.toml", 20, jobs=1, csv="rows.csv", progress=press, overwrite=overwrite)
    assert stopped.value.findings["kept_in"] == {"csv": "rows-2.csv"}
    assert [len(Path(name).read_text().splitlines()) for name in ("rows.csv", "rows-2.csv")] == [21, 2]


def test_a_sheet_that_is_saved_while_the_study_runs_is_kept_and_so_are_the_rows():
    with pytest.raises(game.BadInput, match=r"rows-2\.csv"):
        game.simulate("b.toml", 3, jobs=1, csv="rows.csv", progress=lambda *_: Path("rows.csv").write_text("mine"))
    assert (Path("rows.csv").read_text(), len(Path("rows-2.csv").read_text().splitlines())) == ("mine", 4)


def test_a_tilde_is_the_home_folder(shell, tmp_path, monkeypatch):
    (tmp_path / "me").mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "me"))
    shutil.copy("a.csv", "me/a.csv")
    Path("me/c.toml").write_text('ruleset = "maiden-saga"\ntable = [9, 9]\nturn_limit = 1\n' + SIDES)
    for line in (
        "fight b.toml --record=~/x.battle --set=A.roster=~/a.csv",
        "fight ~/x.battle",
        "check ~/x.battle",
        "replay ~/x.battle --csv=~/events.csv",
        "draw ~/c.toml --width=200 --out=~/x.png",
    ):
        assert shell.run(*line.split())[0] == 0
    game.simulate("~/c.toml", 1, csv="~/x.csv")
    assert game.replay("~/x.battle")["outcome"]
    assert {path.name for path in Path("me").glob("[ex]*")} == {"x.battle", "events.csv", "x.png", "x.csv"}
    assert not Path("~").exists()
