"""Each limit refuses by name, in a process whose memory and processor time are capped."""

import json
import os
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path

import pytest
import zstandard

from game.files.scenario import load_scenario
from tests.files.drafts import chunked, packed, png_header, properties, terrain_of, thing, things, write_map
from tests.files.examples import SCENARIO
from tests.files.fake_rules import REGISTRY

MEGABYTE = 2**20
CAPPED = """
import json, resource, sys
from pathlib import Path
import python_calamine
from game.core.faults import BadInput
from game.files.scenario import load_scenario
from game.files.tiled import parsing, survey
from tests.files.fake_rules import REGISTRY

room = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize() + 400 * 2**20
resource.setrlimit(resource.RLIMIT_AS, (room, room))
resource.setrlimit(resource.RLIMIT_CPU, (40, 40))
for case, (path, settings) in json.loads(sys.argv[1]).items():
    try:
        load_scenario(path, REGISTRY, settings)
    except BadInput as error:
        print(json.dumps([case, str(error)]), flush=True)
"""
REFUSALS = {
    "figures": "there are 50,001 figures in all, and the limit is 50,000",
    "table": 'Use 1" to 2,000" a side',
    "turns": "from 1 to 10,000",
    "large.toml": "over the limit of 64 MB",
    "key.toml": "more than 100 dotted parts",
    "deep.toml": "nested too deeply",
    "values.toml": "over 1,500,000 values",
    "slashes.toml": "is not TOML",
    "objectives.toml": "a side may have 100 objectives",
    "faults.toml": "reading stopped after 100 faults",
    "rows.csv": "the limit is 50,000 figures",
    "line.csv": "too long",
    "bomb.xlsx": "over the limit of 64 MB",
    "inches.tmx": 'the limits are 1" and 2,000" a side',
    "pixels.tmx": "the limit is 16,384 a side",
    "apart.tmx": "the limit is 16,384 a side",
    "image.tmx": "over the limit of 16,384 pixels a side",
    "vast-image.tmx": "over the limit of 16,384 pixels a side",
    "stated.tmx": "over the limit of 64 MB",
    "zlib.tmx": "unpacks to more than its 64 tiles",
    "zstd.tmx": "unpacks to more than its 64 tiles",
    "entities.tmx": "defines XML entities",
    "elements.tmx": "more than 1,000,000 elements",
    "groups.tmx": "nested more than 50 deep",
    "templates.tmx": "over 1,000,000 parts",
    "deep.tmj": "nested too deeply",
}


def zlib_bomb(megabytes):
    """Flushed blocks are alike, so one can be repeated without compressing the rest."""
    packer = zlib.compressobj()
    first, block = (packer.compress(bytes(MEGABYTE)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    return first + block * (megabytes - 1)


def write_maps(folder):
    packer = zstandard.ZstdCompressor(level=1).compressobj()
    zstd_bomb = b"".join(packer.compress(bytes(MEGABYTE)) for _ in range(500)) + packer.flush()
    (folder / "wide.png").write_bytes(png_header(16_385, 1))
    (folder / "vast.png").write_bytes(png_header(99_999, 99_999))
    (folder / "long.tx").write_text(f'<template><object><polygon points="{"1,1 " * 50_000}"/></object></template>')
    write_map(folder, properties(inches_per_tile=251), "inches.tmx")
    write_map(folder, "", "pixels.tmx", width=1025)
    write_map(folder, chunked((0, 0, [[1]]), (9_000_000, 9_000_000, [[1]])), "apart.tmx", infinite=1)
    write_map(folder, '<imagelayer><image source="wide.png"/></imagelayer>', "image.tmx")
    write_map(folder, '<imagelayer><image source="vast.png"/></imagelayer>', "vast-image.tmx")
    write_map(folder, packed(zlib_bomb(1024), width=16_384, height=16_384), "stated.tmx")
    write_map(folder, packed(zlib_bomb(1024)), "zlib.tmx")
    write_map(folder, packed(zstd_bomb, "zstd"), "zstd.tmx")
    write_map(folder, "<a/>" * 1_000_001, "elements.tmx")
    write_map(folder, "<group>" * 900 + "</group>" * 900, "groups.tmx")
    write_map(folder, things(*[thing(template="long.tx")] * 5_000), "templates.tmx")
    (folder / "entities.tmx").write_text('<!DOCTYPE map [<!ENTITY a "aaaa">]><map>&a;</map>')
    (folder / "deep.tmj").write_text('{"layers":' + "[" * 100_000)


def write_the_rest(folder):
    (folder / "s.toml").write_text(SCENARIO, encoding="utf-8")
    with (folder / "large.toml").open("wb") as file:
        file.truncate(64 * MEGABYTE + 1)
    (folder / "key.toml").write_text("a." * 100_000 + "a = 1")
    (folder / "deep.toml").write_text("a = " + "[" * 100_000)
    (folder / "values.toml").write_text(f"a = [{'1,' * 2_000_000}]")
    (folder / "slashes.toml").write_text('map = "' + "\\" * 100_000)
    (folder / "objectives.toml").write_text(SCENARIO + '[[side.objective]]\nslay = "Pikes"\n' * 100, encoding="utf-8")
    (folder / "faults.toml").write_text("".join(f"key{number} = 1\n" for number in range(5_000)))
    (folder / "rows.csv").write_text("name\n" + "a\n" * MEGABYTE)
    (folder / "line.csv").write_text("name,count\n" + "," * 8 * MEGABYTE)
    with zipfile.ZipFile(folder / "bomb.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(65 * MEGABYTE))


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    if not sys.platform.startswith("linux"):
        pytest.skip("the caps are Linux's")
    folder = tmp_path_factory.mktemp("limits")
    write_maps(folder)
    write_the_rest(folder)
    settings = {"figures": "Lion.Pikes.count=49992", "table": "table=2001,48", "turns": "turn_limit=10001"}
    cases = {}
    for case in REFUSALS:
        setting = settings.get(case) or f"{'map' if '.tm' in case else 'Lion.roster'}={case}"
        cases[case] = (str(folder / case), []) if case.endswith(".toml") else (str(folder / "s.toml"), [setting])
    command = [sys.executable, "-c", CAPPED, json.dumps(cases)]
    root = Path(__file__).parents[2]
    run = subprocess.run(command, cwd=root, env=os.environ, capture_output=True, text=True, timeout=300)
    return dict(map(json.loads, run.stdout.splitlines())), run.stderr


@pytest.mark.parametrize("case", REFUSALS)
def test_past_a_limit_is_refused(capped, case):
    refusals, errors = capped
    assert REFUSALS[case] in refusals.get(case, errors)


def test_a_scenario_at_the_limits_is_read(tmp_path):
    (tmp_path / "s.toml").write_text(SCENARIO, encoding="utf-8")
    settings = ["Lion.Pikes.count=49991", "table=2000,2000", "turn_limit=10000"]
    scenario = load_scenario(tmp_path / "s.toml", REGISTRY, settings)
    assert (scenario.figures, scenario.terrain.width, scenario.turn_limit) == (50_000, 2_000, 10_000)


def test_a_map_at_the_limits_is_read(tmp_path):
    water = packed(zlib.compress(b"\2\0\0\0" * 1024**2), width=1024, height=1024)
    path = write_map(tmp_path, properties(inches_per_tile=2000 / 1024) + water, width=1024, height=1024)
    assert terrain_of(path).areas() == {"water": 2000 * 2000}
