"""Damaged files are read or refused, and nothing else. INCHFIELD_FUZZ=N runs N times as many."""

import io
import json
import os
import random
import re
import shutil
import zipfile

import pytest

from game.core.faults import BadInput
from game.files.catalogue import catalogue
from game.files.description import differences, scenario_data
from game.files.rosters.roster import read_roster
from game.files.scenario import load_scenario
from game.files.squads import Armoury
from game.files.tiled.parsing import read_map
from game.files.tiled.survey import survey
from game.paint.ground.picture import map_picture
from game.rules import RULESETS
from tests.files.drafts import SAMPLES, chunked, properties, thing, things, write_map
from tests.files.examples import HOUSE_RULES, ROSTER, ROWS, SCENARIO, workbook
from tests.files.fake_rules import REGISTRY, RULES

TIMES = int(os.environ.get("INCHFIELD_FUZZ", "1"))
ODD = [
    *(
        "",
        "0",
        "1",
        "-1",
        "2",
        "0.5",
        "1e-300",
        "1e308",
        "9999999",
        "4294967295",
        "9" * 400,
        "nan",
        "inf",
        "true",
        "null",
    ),
    *(
        "[]",
        "{}",
        "[[1]]",
        '""',
        '"x"',
        '" "',
        '"\\u0000"',
        '"\\ud800"',
        "1979-05-27",
        "[1, 2]",
        "[{}]",
        ".",
        "/",
        "é²",
    ),
]


def damaged(text, dice):
    """The text with a few of its words or strings replaced, or its stretches dropped or repeated."""
    for _ in range(dice.randint(1, 3)):
        pattern = dice.choice(
            [r"[\w.-]+", r"(?<=[=:])\s*(\"[^\"\n]*\"|\[[^\n]*\]|[\w.]+)", r'(?<==")[^"]*', r"<[^>]*/>|.*\n", "."]
        )
        spans = [found.span() for found in re.finditer(pattern, text)] or [(0, 0)]
        (start, end), (first, last) = dice.choice(spans), dice.choice(spans)
        text = text[:start] + dice.choice([dice.choice(ODD), dice.choice(ODD), text[first:last], ""]) + text[end:]
    return text


def endure(rounds, attempt):
    """Both ends must be reached, or the damage is too light or too heavy to test anything."""
    read = 0
    for seed in range(rounds * TIMES):
        try:
            attempt(random.Random(seed))
            read += 1
        except BadInput as error:
            assert error.faults and all(fault.file and fault.message for fault in error.faults), f"seed {seed}"
        except Exception as error:
            raise AssertionError(f"seed {seed}") from error
    assert 0 < read < rounds * TIMES


@pytest.mark.parametrize("victim", ["dawn.toml", "house.toml", "levy.csv", "settings"])
def test_a_scenario_and_its_files(home, victim):
    folder = home / "scenarios"
    folder.mkdir(parents=True)
    clean = {
        "dawn.toml": 'house_rules = "house.toml"\n' + SCENARIO.replace('zone = "hill"', 'roster = "levy.csv"'),
        "house.toml": HOUSE_RULES,
        "levy.csv": ROSTER,
        "settings": "Fyrd.at=3,4\ntables.moves.foot.1=2\nzones.hill=1,1,2,2\nBoar.zone=hill\nvisibility=9",
    }

    def attempt(dice):
        texts = clean | {victim: damaged(clean[victim], dice)}
        for name, text in texts.items():
            (folder / name).write_text(text, encoding="utf-8")
        if dice.random() < 0.03:
            catalogue()
        scenario = load_scenario(folder / "dawn.toml", REGISTRY, texts["settings"].splitlines())
        json.dumps([scenario_data(scenario), scenario.tables], allow_nan=False)

    endure(100, attempt)


def test_a_workbook(tmp_path):
    with zipfile.ZipFile(io.BytesIO(workbook(ROWS, lambda book: book.active.merge_cells("C2:C3")))) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}

    def attempt(dice):
        victim = dice.choice([*parts, *["xl/worksheets/sheet1.xml"] * 8])
        with zipfile.ZipFile(tmp_path / "levy.xlsx", "w") as archive:
            for name, text in parts.items():
                archive.writestr(name, damaged(text, dice) if name == victim else text)
        read_roster(tmp_path / "levy.xlsx", Armoury(RULES, RULES.tables()))

    endure(40, attempt)


@pytest.mark.parametrize(
    "victim", ["map.tmx", "art/ground.tsx", "art/wall.tx", "json.tmj", "zstd.tmx", "image-collection.tmx"]
)
def test_a_map_and_its_files(tmp_path, victim):
    shutil.copytree(SAMPLES, tmp_path, dirs_exist_ok=True)
    objects = things(
        thing(template="art/wall.tx", x=4, y=4),
        thing('<polyline points="0,0 9,30"/>', type="hedge", rotation=20),
        thing("<ellipse/>", type="zone", name="west", width=20, height=20),
        thing(properties(elevation=1), gid=2, x=8, y=30, width=9, height=20),
    )
    image = (
        '<imagelayer class="rough" repeatx="1" offsety="2"><image source="art/open.png" trans="ff00ff"/></imagelayer>'
    )
    tiles = chunked((-2, 0, [[1, 2, 3 | 7 << 29], [3, 0, 1]]))
    body = f'{properties(inches_per_tile=2)}{image}{tiles}<group opacity="0.5" tintcolor="#808080">{objects}</group>'
    write_map(tmp_path, body, orientation="hexagonal", hexsidelength=8, staggeraxis="x", infinite=1)
    # Without their long runs of tiles, damage falls more often on the files' structure.
    clean = re.sub(
        r"\[3, 3[\d, ]*\]|(?<=csv\">)[\d,]{99,}",
        lambda run: "[1, 2]" if "[" in run[0] else "1,2",
        (tmp_path / victim).read_text(),
    )
    if victim in ("json.tmj", "image-collection.tmx"):
        clean = re.sub(r"((?<!\w)width\W+)32", r"\g<1>2", re.sub(r'((?<!\w)height\W+)16(?!" ?/>)', r"\g<1>1", clean))

    def attempt(dice):
        (tmp_path / victim).write_text(damaged(clean, dice), encoding="utf-8")
        tiled = read_map(tmp_path / ("map.tmx" if victim.startswith("art") else victim))
        survey(tiled)
        map_picture(tiled)

    endure(80, attempt)


@pytest.mark.parametrize("name", RULESETS)
def test_house_rules_over_each_real_ruleset(tmp_path, name):
    sides = "".join(f'[[side]]\nname = "{side}"\n[[side.squad]]\nname = "Guard"\n' for side in ("Lion", "Boar"))
    (tmp_path / "s.toml").write_text(f'ruleset = "{name}"\ntable = [48, 36]\nhouse_rules = "house.toml"\n{sides}')
    keys = [".".join(map(json.dumps, key.split("."))) for key in differences({}, RULESETS[name].tables())]

    def attempt(dice):
        parts = dice.choice(keys).split(".")
        key = ".".join(
            dice.choice([parts, parts, parts[:-1] or parts, [*parts[:-1], "new"], [parts[0], "new", *parts[2:]]])
        )
        (tmp_path / "house.toml").write_text(f"{key} = {dice.choice(ODD)}", encoding="utf-8")
        load_scenario(tmp_path / "s.toml", RULESETS)

    endure(40, attempt)
