import codecs
import gzip
import json
import pickle
import random
import tracemalloc

import pytest

from game.core.faults import BadInput
from game.files.kinds import is_record
from game.record import reading
from game.record.reading import read_record
from game.record.resuming import carry_on
from tests.record.brawl import RULES, fought, unexpected
from tests.record.damage import fuzz_file


@pytest.fixture
def path(tmp_path):
    fought(tmp_path / "a.battle", needs=3)
    return tmp_path / "a.battle"


def edit(path, line, *way, to):
    lines = [json.loads(text) for text in path.read_text().splitlines()]
    holder = lines[line - 1]
    for key in way[:-1]:
        holder = holder[key]
    holder[way[-1]] = to
    path.write_text("".join(json.dumps(data) + "\n" for data in lines))


def refusal(path):
    with pytest.raises(BadInput) as caught:
        read_record(path)
    assert str(caught.value).startswith(str(path))
    return str(caught.value)


def test_a_newer_format_is_refused_by_name_whatever_else_it_holds(path):
    path.write_text('{"inchfield":"record","format":7,"wonders":[]}\n')
    assert "format 7, which is newer" in refusal(path)


@pytest.mark.parametrize(
    "content",
    [
        b"title = 'x'\n",
        b"[1]\n",
        b'{"format":1}\n',
        b"{" * 9000,
        b'{"a":' * 9000,
        gzip.compress(b"x"),
        pickle.dumps({}),
    ],
    ids=["toml", "list", "other json", "braces", "deep", "gzip", "pickle"],
)
def test_another_kind_of_file_is_refused(path, content):
    path.write_bytes(content)
    assert "not an Inchfield record" in refusal(path)


def test_what_is_no_file_or_holds_no_opening_is_refused(path):
    assert "no such file" in refusal(path.with_name("b.battle"))
    assert "not a file" in refusal(path.parent)
    path.write_bytes(path.read_bytes()[:300])
    assert "opening is cut short" in refusal(path)
    path.write_bytes(b"")
    assert "empty" in refusal(path)


def test_a_file_or_a_line_past_the_limit_is_refused(path, monkeypatch):
    with path.open("r+b") as file:
        file.readline()
        file.truncate(file.tell())
        file.truncate(2**25)
    assert "line 2: the record is damaged: this line is longer" in refusal(path)
    monkeypatch.setattr(reading, "MAX_RECORD_BYTES", 2**20)
    assert "larger than a record may be" in refusal(path)


@pytest.mark.parametrize(
    ("line", "way", "value", "words"),
    [
        (1, ("seed",), "3", "seed should be a valid integer"),
        (1, ("scenario", "terrain", "rows"), 10**9, "does not cover the table"),
        (1, ("scenario", "terrain", "ground", 0, 0), 8, "a terrain cell"),
        (1, ("scenario", "terrain", "ground", 0, 1), 10**8, "wrong number of cells"),
        (1, ("scenario", "sides", 0, "squads", 0, "count"), 50_000, "number of figures"),
        (1, ("view", "pieces", 1, "id"), 0, "two pieces have one id"),
        (1, ("view", "pieces", 1, "radius"), 1e9, "radius"),
        (5, ("events", 1, "side"), 2, "side"),
        (5, ("events", 1, "colour"), "red", "events.1.colour is no field"),
        (5, ("change", "pieces", 0, "id"), 77, "piece that does not exist"),
        (5, ("change", "pieces", 0, "x"), float("nan"), "finite"),
        (5, ("turn",), 2, "a line is lost"),
        (6, ("checkpoint",), None, "holds no state"),
    ],
)
def test_damage_is_refused_with_its_line_and_its_field(path, line, way, value, words):
    edit(path, line, *way, to=value)
    assert f"line {line}: the record is damaged" in refusal(path)
    assert words in refusal(path)


def test_a_briefing_may_be_as_long_as_a_scenario_lets_it(path):
    edit(path, 1, "scenario", "briefing", to="word " * 30_000)
    assert len(read_record(path).scenario.briefing) == 150_000


def test_the_mend_for_a_damaged_line_works(path):
    lines = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join([*lines[:7], b"\x00garbled\n", *lines[8:]]))
    assert "line 8" in refusal(path)
    assert "keep the battle as far as turn 2" in refusal(path)
    path.write_bytes(b"".join(lines[:7]))
    assert read_record(path).table.turn == 2


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: codecs.BOM_UTF8 + text,
        lambda text: text.replace(b"\n", b"\r\n"),
        lambda text: text.replace(b"\n", b"\n\n"),
        lambda text: text + b"\x00" * 5000,
        lambda text: text + b'{"turn":2,"or\r\n\r\n',
    ],
    ids=["mark", "crlf", "blank lines", "power cut", "torn and saved again"],
)
def test_a_record_that_went_through_an_editor_or_a_power_cut_still_resumes(path, saved):
    result = read_record(path).result
    path.write_bytes(saved(b"".join(path.read_bytes().splitlines(keepends=True)[:7])))
    assert carry_on(read_record(path), RULES, warn=unexpected).match.fight() == result
    assert read_record(path).result == result


def test_a_record_is_known_by_its_name_or_its_first_bytes(path):
    assert is_record(path.rename(path.with_name("game.jsonl")))
    assert is_record(path.with_name("gone.BATTLE"))
    path.with_name("ford.toml").write_text("format = 1\n")
    assert not is_record(path.with_name("ford.toml"))
    assert not is_record(path.with_name("x" * 5000))


def test_many_small_steps_among_many_pieces_take_little_memory(path):
    opening = json.loads(path.read_text().splitlines()[0])
    opening["view"]["pieces"] = [opening["view"]["pieces"][0] | {"id": number} for number in range(3000)]
    step = {"turn": 0, "side": 0, "orders": [{"verb": "place"}], "change": {"pieces": [{"id": 0, "x": 1}]}}
    step["events"] = [{"kind": "move", "text": "One moves."}]
    path.write_text("\n".join(map(json.dumps, [opening, *[step] * 1500])))
    tracemalloc.start()
    try:
        read_record(path).turn(0)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    # A whole view kept for each step would take 3,000 pieces by 1,500 steps by 8 bytes: 36 MB.
    assert peak < 15 * 2**20


def test_damaged_files_give_only_clear_refusals(path):
    tally, _ = fuzz_file(path.read_bytes(), path.with_name("b.battle"), RULES, random.Random(1), 400)
    assert min(tally["refused"], tally["opened"]) > 40
