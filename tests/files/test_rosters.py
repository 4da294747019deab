import pytest

from game.files.forms import Report
from game.files.rosters.roster import read_roster
from game.files.rosters.sheets import read_sheet
from game.files.squads import Armoury
from tests.files.drafts import refusal_of
from tests.files.examples import ROSTER, ROWS, workbook
from tests.files.fake_rules import RULES

HEADER, FYRD, HUSCARLS = ROSTER.splitlines()
ARMY = [
    ("Fyrd", 14, {"armour": "light", "weapon": "sword", "shield": True, "defence": -1}),
    ("Húscarls", 6, {"armour": "plate", "weapon": "battle-axe", "shield": False, "defence": 0}),
]


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(saved, warn=pytest.fail):
        path = (tmp_path / "levy.csv").relative_to(tmp_path)
        path.write_bytes(saved if isinstance(saved, bytes) else saved.encode())
        return read_roster(path, Armoury(RULES, RULES.tables()), warn)

    return read


def army(squads):
    return [(squad.name, squad.count, squad.keys) for squad in squads]


SAME = {
    "clean": ROSTER,
    "semicolons": ROSTER.replace(",", ";").replace("14", "14,0"),
    "unicode text": ROSTER.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "excel": ROSTER.replace("\n", "\r\n").encode("utf-8-sig"),
    "bom": ROSTER.encode("utf-8-sig"),
    "carriage returns": ROSTER.replace("\n", "\r"),
    "separator hint": "sep=|\n" + ROSTER.replace(",", "|"),
    "spaces": ROSTER.replace(",", " ,\xa0"),
    "quoted": "\n".join(", ".join(f'"{cell}" ' for cell in line.split(",")) for line in ROSTER.splitlines()),
    "loose words": ROSTER.replace("armour", "ARMOR").replace("battle-axe", "Battle Axe").replace("true", "Yes"),
    "decimals": ROSTER.replace("14", "14.0").replace("-1", "−1"),
    "title": "The levy; muster, of 1066\nName,Harold\n\n" + ROSTER,
    "empty rows and columns": "\n,,,,,,,\n".join(f",{line}," for line in ROSTER.splitlines()),
    "header again": "\n".join([HEADER, FYRD, HEADER, HUSCARLS]),
    "pasted": f"```csv\n{ROSTER}# as of 1066\n```\n",
    "full stop": ROSTER.replace("battle-axe", "battle-axe."),
    "units": "\n".join([HEADER, ",-,,,,-", FYRD, HUSCARLS]),
    "dashes": ROSTER.replace("false,", "-,–"),
    "xlsx": workbook(ROWS),
    "xlsx with a title": workbook([["The levy"], [], *([None, *row] for row in ROWS)]),
    "xlsx after notes": workbook(ROWS, lambda book: book.create_sheet("Notes", 0).append(["Painted in 1999"])),
}


def test_windows_1252_gives_the_same_army_and_a_warning(read):
    warnings = []
    assert army(read(ROSTER.encode("cp1252"), warnings.append)) == ARMY
    assert ['"Húscarls"' in warning for warning in warnings] == [True]


@pytest.mark.parametrize("form", SAME)
def test_it_gives_the_same_army_however_it_was_saved(read, form):
    assert army(read(SAME[form])) == ARMY


@pytest.mark.parametrize(
    ("saved", "words"),
    [
        (f'{HEADER},Cost\n{FYRD},"1,5\n""each"""\n{HUSCARLS},\n', 'the column "Cost" is no key'),
        (ROSTER + "Total,20,,,,-1\n", "row 4: this looks like a total"),
        (workbook([*ROWS, ["Total", "=SUM(B2:B3)"]]), "row 4: this looks like a total"),
        (f"{HEADER},\n{FYRD},painted\n{HUSCARLS},\n", "column 7 has no heading"),
    ],
    ids=range(4),
)
def test_what_is_ignored_draws_a_warning(read, saved, words):
    warnings = []
    assert army(read(saved, warnings.append)) == ARMY
    assert [words in warning for warning in warnings] == [True]


def test_a_cell_merged_down_the_rows_belongs_to_each(read):
    saved = workbook([*ROWS, ["Boys", 2]], lambda book: book.active.merge_cells("C2:C3"))
    assert [squad.keys["armour"] for squad in read(saved)] == ["light", "light", "none"]


@pytest.mark.parametrize(
    "saved", ["name,count\nHero,\nMob,1 200", workbook([["name", "count"], ["Hero"], ["Mob", 1200]])], ids=range(2)
)
def test_a_name_alone_is_one_figure_and_a_warning(read, saved):
    warnings = []
    assert [squad.count for squad in read(saved, warnings.append)] == [1, 1200]
    assert ["row 2 (Hero): this has only a name" in warning for warning in warnings] == [True]


def test_a_squad_may_be_placed(read):
    squads = read("name;x;y;at;facing\nA;20,5;3;;90\nB;;;[4, 5];\n")
    assert [(squad.at, squad.facing) for squad in squads] == [((20.5, 3), 90), ((4, 5), None)]


@pytest.mark.parametrize(
    ("saved", "fault"),
    [
        (
            ROSTER.replace("false", "x"),
            ", row 3 (Húscarls): a battle-axe needs both hands, so it cannot go with a shield.",
        ),
        (ROSTER.replace("weapon", "wepon"), ', row 1: there is no key "wepon". Did you mean "weapon"?'),
        (ROSTER.replace("shield", "Armor"), ', row 1: two columns are headed "armour"'),
        (ROSTER.replace("name", "nmae"), ': no row has a column headed "name". Rename "nmae".'),
        (ROSTER.replace("14", "14.5"), ', row 2 (Fyrd): count cannot be "14.5"'),
        (ROSTER.replace("14", "1.000"), ', row 2 (Fyrd): count is "1.000", which may be thousands or decimals'),
        (ROSTER.replace("14", '"1,400"'), ', row 2 (Fyrd): count is "1,400", which may be thousands or decimals'),
        (ROSTER.replace("Fyrd", "Fyrd, the"), ", row 2: the row has more cells than the header"),
        (ROSTER.replace("Fyrd", '"Fyrd'), ", row 2: a cell has a stray quote"),
        (ROSTER.replace("Fyrd", ""), ", row 2: the squad has no name"),
        (ROSTER.replace("Húscarls", "FYRD"), ', row 3 (FYRD): this side already has a squad named "FYRD"'),
        (workbook([["name", "count"], ["Fyrd", "=7*2"]]), ", row 2 (Fyrd): count is the formula =7*2, with no value"),
        (workbook(ROWS)[:900], ": this is not an xlsx or ods workbook, or it is damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(99), ": this is an old or a locked Excel file"),
        (ROSTER + "Printed on Monday", ', row 4: "Printed on Monday" stands alone on its line'),
        (HEADER, ": there are no squads"),
        ("", ": this is empty"),
    ],
    ids=range(17),
)
def test_what_is_wrong_or_ambiguous_is_refused_with_its_cause(read, saved, fault):
    (message,) = refusal_of(read, saved).splitlines()
    assert message.startswith(f"levy.csv{fault}")


def test_text_that_is_not_unicode_is_read_with_a_warning_that_shows_a_name(tmp_path):
    path, warnings = tmp_path / "army.csv", []
    path.write_bytes("name,count\nДружина,4\n".encode("cp1251"))
    read_sheet(path, Report(warnings.append))
    assert warnings == [
        f'{path}: this is read as Windows-1252, which gives "Äðóæèíà". If that is wrong, save it as UTF-8.'
    ]
