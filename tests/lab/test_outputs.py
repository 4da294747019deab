import base64
import csv
import io
from html.parser import HTMLParser

import pytest
from PIL import Image

from game.core.faults import BadInput
from game.lab.comparing import compare
from game.lab.exports.outputs import Outputs
from game.lab.simulating import simulate
from tests.lab.wager import study, write_scenario

MARKUP = "<script>alert(1)</script>"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.addresses, self.text = set(), [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data

    def maps(self):
        jpegs = [address.partition(",")[2] for address in self.addresses if address.startswith("data:image/jpeg")]
        return [Image.open(io.BytesIO(base64.b64decode(jpeg))) for jpeg in jpegs]


def simulated(path, outputs, *settings, battles=40):
    findings, batch = simulate(study(path, *settings), battles, mapped=True)
    outputs.write(findings, [batch])
    return findings


def sheet(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_the_sheet_has_a_row_a_battle_and_no_formula(tmp_path):
    path = write_scenario(tmp_path, sides=("=1+1", "@Wolf"))
    findings = simulated(path, Outputs(csv=tmp_path / "rows.csv"), "tables.odds.draws=0.3")
    rows = sheet(tmp_path / "rows.csv")
    winners = [row["winner"] for row in rows]
    assert [winners.count(name) for name in ("'=1+1", "'@Wolf", "")] == [*findings["wins"].values(), findings["draws"]]
    assert len({row["seed"] for row in rows}) == 40
    assert not any(cell.startswith(("=", "+", "-", "@")) for row in rows for cell in (*row, *row.values()))


def test_the_report_stands_alone_and_keeps_names_as_text(tmp_path):
    path = write_scenario(tmp_path, sides=("<i>Lion", "$\\Wolf$"), squads=(MARKUP, "Axes"), title=MARKUP)
    findings = simulated(path, Outputs(html=tmp_path / "report.html"))
    page = Page(tmp_path / "report.html")
    assert not page.tags & {"script", "i", "link"} and page.text.count(MARKUP) == 3
    assert len(page.addresses) == 5 and all(address.startswith("data:image/") for address in page.addresses)
    assert findings["upset"]["watch"] in page.text and findings["digest"] in page.text
    Outputs(html=tmp_path / "report.html")


def test_the_map_is_stained_where_that_sides_figures_fell(tmp_path):
    simulated(write_scenario(tmp_path), Outputs(html=tmp_path / "report.html"), battles=1)
    lion, wolf = Page(tmp_path / "report.html").maps()

    def blueness(picture, x, y):
        red, _, blue = picture.getpixel((x / 48 * picture.width, y / 36 * picture.height))
        return blue - red

    assert blueness(lion, 10.2, 5.2) > 60 and blueness(wolf, 47.8, 35.8) < -60
    assert abs(blueness(lion, 47.8, 35.8)) < 30 and abs(blueness(wolf, 10.2, 5.2)) < 30


def test_a_comparison_has_its_own_sheet_and_report(tmp_path):
    varied = [("Pikes.skill", ["1", "2.5"]), ("banners", ["plain", "gilt"])]
    outputs = Outputs(tmp_path / "new" / "rows.csv", tmp_path / "report.html")
    outputs.write(*compare(study(write_scenario(tmp_path)), varied, 3, mapped=True))
    rows = sheet(outputs.csv)
    assert [(row["Pikes.skill"], row["banners"]) for row in rows[::3]] == [
        (skill, banners) for skill in ("1", "2.5") for banners in ("plain", "gilt")
    ]
    assert [row["seed"] for row in rows[:3]] * 4 == [row["seed"] for row in rows]
    page = Page(outputs.html)
    assert "Pikes.skill=2.5, banners=gilt" in page.text and len(page.maps()) == 8


def test_an_earlier_sheet_is_replaced_but_a_roster_only_when_asked(tmp_path):
    path, rows = write_scenario(tmp_path), tmp_path / "rows.csv"
    for battles in (9, 4):
        simulated(path, Outputs(csv=rows), battles=battles)
    assert len(sheet(rows)) == 4
    rows.write_text("name,count\nFyrd,14\n")
    with pytest.raises(BadInput, match="--overwrite"):
        Outputs(csv=rows)
    assert sheet(rows) == [{"name": "Fyrd", "count": "14"}]
    simulated(path, Outputs(csv=rows, overwrite=True))
    assert len(sheet(rows)) == 40


def test_a_place_that_cannot_be_written_is_refused_before_any_battle(tmp_path):
    scenario = write_scenario(tmp_path)
    for places, words in (
        ({"csv": tmp_path}, "this is a folder"),
        ({"html": scenario / "report.html"}, "cannot be written"),
        ({"csv": tmp_path / "both", "html": tmp_path / "both"}, "a file of its own"),
    ):
        with pytest.raises(BadInput, match=words):
            Outputs(**places)
