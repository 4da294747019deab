import base64
import csv

import pytest

from game.core.faults import BadInput
from game.files.storage.output import whole_file
from game.pages.charts import chart
from game.pages.page import write_page
from game.pages.sheets import write_sheet


def test_a_page_escapes_its_values_and_drops_control_characters(tmp_path):
    (tmp_path / "t.html").write_text('{% extends "page.html" %}{% block body %}{{ name }}{% endblock %}')
    write_page(tmp_path / "out.html", tmp_path / "t.html", name="<b>x</b>\u202e\ud800")
    assert "&lt;b&gt;x&lt;/b&gt;\ufffd\ufffd" in (tmp_path / "out.html").read_text(encoding="utf-8")


def test_a_chart_takes_dollar_signs_as_text_and_is_the_same_each_time():
    first, second = (chart(lambda axes: axes.set_title(r"$\no{such$")) for _ in range(2))
    assert first == second
    assert b"<svg" in base64.b64decode(first.split(",")[1])


def test_a_sheet_disarms_formulas_and_leaves_numbers(tmp_path):
    write_sheet(tmp_path / "a.csv", ["=a"], [["=1+1", " +1", "\t@x", "-y", "a;=b", -3, 0.5, None, "[red]"]])
    with (tmp_path / "a.csv").open(newline="") as file:
        assert list(csv.reader(file)) == [["'=a"], ["'=1+1", "' +1", "'\t@x", "'-y", "a;=b", "-3", "0.5", "", "[red]"]]


def test_a_place_that_cannot_be_written_is_refused_by_name(tmp_path):
    with pytest.raises(BadInput, match="cannot be written") as caught, whole_file(tmp_path):
        pass
    assert str(tmp_path) in str(caught.value)
