import base64
import csv
import io
from html.parser import HTMLParser

import numpy as np
import pytest
from PIL import Image, ImageSequence

from game.record.exports.animation import write_animation
from game.record.exports.report import write_report
from game.record.exports.spreadsheet import write_events
from game.record.reading import read_record
from tests.record.brawl import fought, recorded

NAMES = {"names": ("<b>x</b>", "=1+1"), "sides": ("[red]", '$\\oops$ "&amp;'), "title": "</title><script>1</script>"}


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.texts.append(data.strip())


@pytest.fixture(scope="module")
def record(tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "a.battle"
    fought(path, needs=3, **NAMES)
    return read_record(path)


@pytest.fixture(scope="module")
def page(record):
    path = record.source.path.with_suffix(".html")
    list(write_report(record, path))
    return Page(path)


def test_names_in_a_report_are_only_text(page):
    assert {*NAMES["names"], *NAMES["sides"], NAMES["title"]} <= set(page.texts)
    assert not {"b", "script"} & {tag for tag, _ in page.tags}


def test_a_report_needs_no_other_file(page):
    addresses = [value for _, attrs in page.tags for name, value in attrs.items() if name in ("src", "href")]
    assert addresses
    assert all(address.startswith(("data:", "#")) for address in addresses)


def test_a_report_has_a_different_picture_of_each_turn_and_two_charts(page, record):
    sources = [attrs["src"] for tag, attrs in page.tags if tag == "img"]
    pictures = {source for source in sources if source.startswith("data:image/jpeg")}
    assert len(pictures) == record.result.outcome.turns + 1
    assert Image.open(io.BytesIO(base64.b64decode(pictures.pop().split(",")[1]))).width >= 1000
    assert sum(source.startswith("data:image/svg") for source in sources) == 2


def test_a_reports_luck_is_the_sum_of_the_odds(page, record):
    # Each blow kills on a 3 or more, or on a 2 in the odd turns, when the brawlers are bold.
    blows = [turn for turn in record.turns for event in record.turn(turn).events if event.side == 0]
    expected, killed = sum((4 + turn % 2) / 6 for turn in blows), 3 - record.result.survivors[1]
    cells = [text for text in page.texts if text]
    row = cells.index("The odds gave") + 2
    assert cells[row : row + 4] == ["[red]", str(killed), f"{expected:.1f}", f"{killed - expected:+.1f}"]


def test_a_battle_not_yet_begun_still_makes_a_report_and_an_animation(tmp_path):
    record = recorded(tmp_path / "a.battle").record
    list(write_report(record, tmp_path / "a.html"))
    list(write_animation(record, tmp_path / "a.gif"))
    assert any("unfinished" in text for text in Page(tmp_path / "a.html").texts)
    assert Image.open(tmp_path / "a.gif").n_frames == 2


def test_names_in_a_spreadsheet_are_no_formulas(record, tmp_path):
    write_events(record, tmp_path / "a.csv")
    with (tmp_path / "a.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == sum(len(record.turn(turn).events) for turn in record.turns)
    assert {row["actor_name"] for row in rows} == {"", "<b>x</b>", "'=1+1"}
    assert not any(cell.startswith("=") for row in rows for cell in row.values())


def test_an_animation_moves_and_keeps_its_ground(tmp_path):
    fought(tmp_path / "a.battle", needs=1)
    record = read_record(tmp_path / "a.battle").before_turn(2)
    list(write_animation(record, tmp_path / "a.gif"))
    frames = [np.asarray(frame.convert("RGB")) for frame in ImageSequence.Iterator(Image.open(tmp_path / "a.gif"))]
    assert len({frame.tobytes() for frame in frames}) > 10
    assert all(0 < (frame != frames[0]).any(axis=2).mean() < 0.3 for frame in frames[1:])


def test_an_export_that_is_given_up_leaves_the_older_file(record, tmp_path):
    (tmp_path / "a.gif").write_text("older")
    work = write_animation(record, tmp_path / "a.gif")
    next(work)
    work.close()
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a.gif", "older")]
