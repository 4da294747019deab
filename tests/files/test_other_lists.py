"""Rosters as other people and other programs write them, under the real rules."""

import io
import re
import zipfile

import pytest
from openpyxl.styles import Font
from openpyxl.worksheet.formula import ArrayFormula

from game.core.keys import nearest, plain
from game.files.rosters.roster import read_roster
from game.files.squads import Armoury
from game.rules import RULESETS
from tests.files.drafts import refusal_of
from tests.files.examples import workbook

ROWS = [["name", "count", "weapon"], ["Fyrd", 14, "spear"], ["Huscarls", 6, "battle-axe"]]
ARMY = [("Fyrd", 14, "spear"), ("Huscarls", 6, "battle-axe")]
SHEET = "xl/worksheets/sheet1.xml"


@pytest.fixture
def read(tmp_path):
    def read(saved, *keys, ruleset="skirmish"):
        """Each squad's name, count and those keys. The warnings are left in `read.warnings`."""
        path, rules, read.warnings = tmp_path / "levy.csv", RULESETS[ruleset], []
        path.write_bytes(saved if isinstance(saved, bytes) else saved.encode())
        squads = read_roster(path, Armoury(rules, rules.tables()), read.warnings.append)
        return [(squad.name, squad.count, *(squad.keys[key] for key in keys)) for squad in squads]

    return read


def zipped(parts):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return saved.getvalue()


def rewritten(raw, change):
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        return zipped({name: change(name, archive.read(name).decode()) for name in archive.namelist()})


def with_cell(raw, reference, xml):
    cell = rf'<c r="{reference}".*?</c>'
    return rewritten(raw, lambda name, text: re.sub(cell, xml, text, count=1) if name == SHEET else text)


def ods(rows):
    space = "urn:oasis:names:tc:opendocument:xmlns"
    spaces = " ".join(f'xmlns:{name}="{space}:{name}:1.0"' for name in ("office", "table", "text"))
    table = f'<table:table table:name="Army">{rows}</table:table>'
    body = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f'<manifest:manifest xmlns:manifest="{space}:manifest:1.0"/>',
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
        }
    )


def ods_row(cells, attributes=""):
    def cell(value):
        kind = f'"float" office:value="{value}"' if isinstance(value, int) else '"string"'
        return f"<table:table-cell office:value-type={kind}><text:p>{value}</text:p></table:table-cell>"

    padding = '<table:table-cell table:number-columns-repeated="16000"/>'
    return f"<table:table-row {attributes}>{''.join(map(cell, cells))}{padding}</table:table-row>"


@pytest.mark.parametrize("total", ["Total figures,20,", "Summe,20,", "合計,20,", "Razem,20,-"])
def test_a_total_is_known_in_any_language(read, total):
    assert read(f"name,count,weapon\nFyrd,14,spear\nHuscarls,6,battle-axe\n{total}\n", "weapon") == ARMY
    assert ["row 4" in warning and "total" in warning for warning in read.warnings] == [True]


@pytest.mark.parametrize("rows", ["A,14,\nB,6,\nC,20,pike", "A,14,\nB,6,\nC,21,", "A,20,pike\nC,20,"])
def test_a_squad_is_not_taken_for_a_total(read, rows):
    assert read(f"name,count,weapon\n{rows}\n")[-1][0] == "C" and not read.warnings


@pytest.mark.parametrize("count", ["Qty", "Quantity", "Figures", "Models", "Number", "No.", "No. of figures"])
@pytest.mark.parametrize("name", ["Name", "Unit", "Unit Name"])
def test_the_usual_headings_of_name_and_count(read, name, count):
    assert read(f"{name},{count},Weapon\nFyrd,14,spear\nHuscarls,6,battle-axe\n", "weapon") == ARMY
    assert not read.warnings


def test_a_borrowed_heading_gives_way_to_the_real_one(read):
    assert read("Unit,Name,Qty,Count\n1st,Fyrd,3,14\n") == [("Fyrd", 14)] and len(read.warnings) == 2
    assert read("No.,Name,Qty\n1,Fyrd,14\n") == [("Fyrd", 14)]
    assert read("No.,Name\n1,A\n2,B\n3,C\n") == [("A", 1), ("B", 1), ("C", 1)]


def test_the_usual_headings_of_arms_mean_each_rulesets_own_keys(read):
    header = "Name,No.,Armour Type,Melee Weapon,Missile Weapon,Mount,Quality"
    squads = read(f"{header}\nFyrd,14,heavy,spear,longbow,barded,crack\n", "armour", "weapon", "bow", "horse", "skill")
    assert squads == [("Fyrd", 14, "heavy", "spear", "longbow", "barded", "crack")] and not read.warnings
    assert read("Name,Missile Weapon,Skill\nA,rifles,elite\n", "gun", "quality", ruleset="barsoom") == [
        ("A", 1, "rifle", "elite")
    ]


@pytest.mark.parametrize("heading", ["Quality", "Type", "Mount"])
def test_a_column_with_another_purpose_is_still_ignored(read, heading):
    assert read(f"name,count,weapon,{heading}\nFyrd,14,spear,B+\nHuscarls,6,battle-axe,A\n", "weapon") == ARMY
    assert [f'row 2: the whole column "{heading}" is ignored' in warning for warning in read.warnings] == [True]


def test_plurals_yes_and_no_and_the_usual_words(read):
    rows = "A,4,spears,chainmail,yes,,\nB,4,axes,leather,no,longbows,yes\nC,4,Swords,heavy armour,large,x-bow,no horse"
    assert read(f"name,count,weapon,armour,shield,bow,horse\n{rows}", "weapon", "armour", "shield", "bow", "horse") == [
        ("A", 4, "spear", "medium", "standard", "none", "none"),
        ("B", 4, "hand-axe", "light", "none", "longbow", "plain"),
        ("C", 4, "sword", "heavy", "tower", "crossbow", "none"),
    ]


def test_a_doubtful_word_gets_the_choices_and_a_slip_gets_its_word(read):
    assert "Use one of: none, light" in refusal_of(read, "name,armour\nA,lamellar\n")
    assert 'Did you mean "plate"?' in refusal_of(read, "name,armour\nA,palte\n")
    assert 'Did you mean "knights"?' in refusal_of(read, "name,type\nA,pikes\nB,knihgts\n")
    far = {"leather": "plate", "mount": "count", "con": "count", "cost": "count", "mace": "lance"}
    assert [word for word, known in far.items() if nearest(word, [known])] == []


@pytest.mark.parametrize("heading", ["CON", "Counts", "Counter"])
def test_a_heading_like_that_of_a_key_which_is_there_is_ignored(read, heading):
    assert read(f"Name,Count,{heading}\nLevy,10,11\n") == [("Levy", 10)] and len(read.warnings) == 1


def test_numbers_that_are_parted_differently_are_different_names(read):
    assert len(read("name,count\nCompany 1-12,5\nCompany 11-2,6\nCompany 112,7\n")) == 3
    assert plain("Company 1 12") == plain("company_1-12") and plain("1 000") == "1000"


def test_squads_above_the_header_are_pointed_out(read):
    assert read("Archers,8,club\nHuscarls,6,battle-axe\nname,count,weapon\nPikes,10,pike\n") == [("Pikes", 10)]
    assert ["rows 1 to 2" in warning and "sorted" in warning for warning in read.warnings] == [True]


def test_a_note_in_a_single_column_is_skipped(read):
    assert read("name\nPikes\n# a note\n#1 Company\n") == [("Pikes", 1), ("#1 Company", 1)]


@pytest.mark.parametrize("note", ['6"', '"', '"Long" pikes, 4"', '"6"""'])
def test_inches_between_tabs(read, note):
    assert (
        read(f"name\tcount\tweapon\tmove\nFyrd\t14\tspear\t{note}\nHuscarls\t6\tbattle-axe\t{note}\n", "weapon") == ARMY
    )


def strict(name, text):
    text = text.replace(
        "http://schemas.openxmlformats.org/spreadsheetml/2006", "http://purl.oclc.org/ooxml/spreadsheetml"
    )
    return text.replace(
        "http://schemas.openxmlformats.org/officeDocument/2006", "http://purl.oclc.org/ooxml/officeDocument"
    )


WORKBOOKS = {
    "rounding": with_cell(workbook(ROWS), "B2", '<c r="B2"><f>0.14*100</f><v>14.000000000000002</v></c>'),
    "far formatting": workbook(ROWS, lambda book: setattr(book.active["A1048576"], "font", Font(bold=True))),
    "strict": rewritten(workbook(ROWS), strict),
    "carriage return": rewritten(workbook(ROWS), lambda _, text: text.replace("Fyrd", "Fyrd_x000D_")),
    "array formula": with_cell(workbook(ROWS), "B2", '<c r="B2"><f t="array" ref="B2">SUM(7,7)</f><v>14</v></c>'),
    "ods": ods("".join(map(ods_row, ROWS)) + ods_row([], 'table:number-rows-repeated="1048000"')),
}


@pytest.mark.parametrize("form", WORKBOOKS)
def test_a_workbook_gives_what_it_shows(read, form):
    assert read(WORKBOOKS[form], "weapon") == ARMY and not read.warnings


def test_a_hidden_row_draws_a_warning(read):
    xlsx = workbook(ROWS, lambda book: setattr(book.active.row_dimensions[3], "hidden", True))
    for saved in (xlsx, ods("".join(map(ods_row, ROWS[:2])) + ods_row(ROWS[2], 'table:visibility="collapse"'))):
        assert read(saved, "weapon") == ARMY
        assert ["row 3: what is hidden" in warning for warning in read.warnings] == [True]


REFUSED = {
    "row 2 (#N/A): its name is the error #N/A": workbook([ROWS[0], ["#N/A", 14]]),
    "row 2 (Fyrd): its count is the error #DIV/0!": "name,count\nFyrd,#DIV/0!\n",
    "count is the formula =SUM(7,7)": workbook([ROWS[0], ["Fyrd", ArrayFormula("B2", "=SUM(7,7)")]]),
    "row 1,048,576 and column 16,384": workbook(ROWS, lambda book: book.active.cell(2**20, 2**14, "x")),
    "row 1,000,000 and column 3": ods(ods_row(ROWS[0], 'table:number-rows-repeated="1000000"')),
    "BattleScribe list, whose": '<?xml version="1.0"?>\n<roster name="Host"></roster>',
    "this is a BattleScribe list": zipped({"host.ros": "<roster/>"}),
    "the record of a battle": '{"inchfield":"battle","format":2' + ',"a":1' * 300 + "}\n",
    "this is a scenario": 'table = [48, 48]\n\n[[side]]\nname = "A"\n',
    "this army is for barsoom": "name,army,ruleset\nA,Helium,barsoom\n",
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_refusal_says_what_it_met(read, message):
    assert message in refusal_of(read, REFUSED[message])
