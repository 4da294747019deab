"""The editor, worked by real input events."""

import time
import tomllib

import pygame
import pytest

from game.core.faults import BadInput
from game.core.shipped import SCENARIOS
from game.files import catalogue
from game.files.scenario import load_scenario
from game.rules import RULESETS
from game.ui.editor import favourite
from game.ui.editor.editor_state import PAGES
from game.ui.editor.favourite import Tally
from game.ui.menus.start import StartScreen

LEVY = "Name;Count;Armor;Weapon;Bow;Notes\nPikes;4;Light;Battle Axe;;late\nBows;2;;;longbow;\n"


def test_a_scenario_is_built_saved_opened_again_and_played(designer, home, monkeypatch):
    monkeypatch.setattr(catalogue, "SCENARIOS", home / "nothing shipped")
    designer.app.push(StartScreen(designer.app))
    designer.settle()
    designer.press("n")
    designer.fill("title", "Mill Lane")
    designer.fill("size", "48 x 36")
    designer.fill("turn_limit", "12")
    designer.click("Write the briefing…")
    designer.type("Hold the mill")
    designer.press("enter")
    designer.type("To the las!")
    designer.press("left")
    designer.type("t")
    designer.click("Done")
    for side, name, place, towards in ((0, "Spears", (10, 18), (20, 18)), (1, "Raiders", (40, 10), (30, 20))):
        designer.click(f"side {side} Add a squad")
        designer.fill("name", name, end="tab")
        designer.type("3")
        designer.press("enter")
        designer.drag(designer.at(*place), designer.at(*towards), button=3)
    designer.pick("armour", "light")
    designer.click("page: zones")
    designer.drag(designer.at(20, 14), designer.at(28, 22))
    designer.fill("name", "mill")
    designer.click("page: sides")
    designer.fill("side 0 name", "Lion")
    designer.pick("side 0 Add an objective…", "hold")
    designer.click("pick mill")
    designer.click("side 0 objective 0 turns >")
    designer.click("page: rulings")
    designer.pick("tie", "misses")
    designer.press("ctrl+s")
    designer.click("Close")

    assert tomllib.loads((home / "scenarios" / "mill-lane.toml").read_text()) == {
        **{"format": 1, "title": "Mill Lane", "ruleset": "skirmish", "table": [48, 36], "turn_limit": 12},
        "briefing": "Hold the mill\n\nTo the last!",
        "zones": {"mill": [20, 14, 8, 8]},
        "rulings": {"tie": "misses"},
        "side": [
            {
                "name": "Lion",
                "squad": [{"name": "Spears", "count": 3, "at": [10, 18], "facing": 90}],
                "objective": [{"hold": "mill", "turns": 2}],
            },
            {
                "name": "Orange",
                "squad": [{"name": "Raiders", "count": 3, "at": [40, 10], "facing": 225, "armour": "light"}],
            },
        ],
    }
    assert designer.text.count("Mill Lane") == 2, "once on the shelf, and once as the chosen one"
    designer.press("e")
    assert "mill-lane.toml" in designer.text
    shown = designer.standing(0, 0) + designer.standing(1, 0)
    designer.click("Play")
    designer.press("enter")
    designer.play_on()
    assert [(piece.x, piece.y) for piece in designer.position.view.pieces if piece.status == "fighting"] == shown
    designer.press("enter")
    designer.play_on()
    assert designer.position.view.turn == 2


@pytest.mark.parametrize("name", RULESETS)
def test_each_ruleset_can_be_chosen_and_every_page_fits(designer, mill, name):
    designer.edit(mill)
    designer.pick("ruleset", RULESETS[name].title)
    designer.click("side 0 Add a squad")
    assert "Ready to play" in designer.text
    designer.press("ctrl+s")
    designer.settle(5)
    scenario = load_scenario(mill, RULESETS)
    assert (scenario.ruleset, scenario.sides[0].squads[0].at) == (name, (10, 18))
    costs = [s.count * RULESETS[name].muster(s.keys, scenario.tables).points for s in scenario.sides[0].squads]
    assert f"{sum(costs):g} points" in designer.text.splitlines()
    for page in PAGES:
        designer.click(f"page: {page}")
        assert designer.layout_faults() == [], page
    designer.click("page: squad")
    for size in ((3840, 2160), (1024, 768)):
        designer.resize(size)
        assert designer.layout_faults() == [], size


def test_dragging_changes_one_line_of_a_typed_file_and_can_be_undone(designer, mill):
    typed = mill.read_text()
    designer.edit(mill)
    designer.drag(designer.at(10, 18), designer.at(14, 8))
    assert designer.standing(0, 0)[1] == pytest.approx((14, 8))
    designer.press("ctrl+s")
    assert mill.read_text() == typed.replace("[10, 18]", "[14, 8]")
    front = designer.at(14.5, 8)
    designer.drag((front[0] + 34, front[1]), designer.at(14, 30))
    designer.press("q")
    assert designer.squad(0, 0)["facing"] == 165
    for _ in range(3):
        designer.press("ctrl+z")
    assert designer.written == typed
    designer.press("ctrl+y")
    assert designer.written == mill.read_text()


def test_a_band_that_was_split_from_a_squad_moves_that_squad(designer, mill):
    text = mill.read_text().replace("table =", 'ruleset = "maiden-saga"\ntable =').replace('weapon = "pike"', "")
    mill.write_text(text.replace("count = 3", "count = 8"))
    designer.edit(mill)
    _, (x, y) = designer.standing(0, 0)
    designer.drag(designer.at(x, y), designer.at(x + 5, y))
    assert designer.squad(0, 0)["at"] == [15, 18]


def test_every_fault_is_shown_and_can_be_mended_here(designer, mill):
    mill.write_text(mill.read_text().replace("[38, 18]", '[99, 18]\narmuor = "light"').replace('= "mill"', '= "inn"'))
    with pytest.raises(BadInput) as refused:
        load_scenario(mill, RULESETS)
    designer.edit(mill)
    assert "3 things to mend" in designer.text
    assert all(fault.message in designer.text.replace("\n", " ") for fault in refused.value.faults)
    assert len(designer.standing(0, 0)) == 3, "the sound squad is still on the table"
    designer.click("Play")
    assert designer.screen is designer.editor
    designer.click("fault 0")
    designer.click(designer.reach('Remove the unknown key "armuor"'))
    designer.drag(designer.at(47.5, 18), designer.at(30, 18))
    designer.click("fault 0")
    designer.pick("side 1 objective 1 zone", "mill")
    assert "Ready to play" in designer.text


def test_a_value_that_cannot_be_read_is_refused_with_its_mend(designer, mill):
    designer.edit(mill)
    designer.click("squad 0 0")
    designer.fill("count", "lots")
    assert "Use a whole number from 1 to 50,000" in designer.text
    assert designer.written == mill.read_text()


def test_whatever_names_a_squad_or_zone_follows_its_new_name(designer, mill):
    name = '<b>"A" #1</b> \\n {0}'
    designer.edit(mill)
    designer.click("squad 0 0")
    designer.fill("name", name, end="")
    designer.click("page: zones")
    designer.click("zone mill")
    designer.fill("name", name)
    assert designer.data["side"][1]["objective"] == [{"slay": name}, {"hold": name}]
    assert {"Ready to play", name} <= set(designer.text.splitlines())
    assert "# roughly" in designer.written


def test_a_roster_is_imported_with_only_the_keys_that_it_gives(designer, mill, tmp_path):
    (tmp_path / "levy.csv").write_text(LEVY)
    (tmp_path / "bad.csv").write_text("name,armour\nFyrd,plaet\n")
    designer.edit(mill)
    for sheet, told in (("bad.csv", "row 2 (Fyrd)"), ("levy.csv", '"Notes"')):
        designer.click("side 0 Roster…")
        designer.browse(sheet)
        assert told in designer.text.replace("\n", " ")
        designer.press("enter")
    assert designer.data["side"][0]["squad"][1:] == [
        {"name": "Pikes 2", "count": 4, "armour": "light", "weapon": "battle-axe"},
        {"name": "Bows", "count": 2, "bow": "longbow"},
    ]


def test_a_linked_roster_is_shown_and_can_be_brought_in(designer, mill, tmp_path):
    (tmp_path / "levy.csv").write_text("name,count\nFyrd,4\n")
    mill.write_text(mill.read_text().replace('"Boar"', '"Boar"\nroster = "levy.csv"'))
    designer.edit(mill)
    before = designer.standing(1, 1)
    designer.click(designer.at(*before[0]))
    designer.click("Bring the roster in")
    assert "roster" not in designer.data["side"][1]
    assert (designer.squad(1, 1), designer.standing(1, 1)) == ({"name": "Fyrd", "count": 4}, before)


def test_a_shipped_scenario_is_saved_as_a_copy(designer, home):
    shipped = (SCENARIOS / "lesson.toml").read_text()
    designer.edit(SCENARIOS / "lesson.toml")
    designer.fill("title", "Lesson")
    designer.click("Save")
    assert (SCENARIOS / "lesson.toml").read_text() == shipped
    assert (home / "scenarios" / "lesson-2.toml").read_text() == shipped.replace("Trouble on the Green", "Lesson")


@pytest.mark.parametrize("answer", ["Save", "Discard them"])
@pytest.mark.parametrize("by_the_frame", [False, True])
def test_closing_with_unsaved_changes_asks_first(designer, mill, answer, by_the_frame):
    def close():
        designer.send(pygame.QUIT) if by_the_frame else designer.click("Close")
        designer.settle()

    designer.edit(mill)
    designer.fill("turn_limit", "777", end="")
    close()
    designer.click("Keep editing")
    assert designer.screen is designer.editor
    close()
    designer.click(answer)
    assert designer.app.stack == []
    assert ("777" in mill.read_text()) == (answer == "Save")


def test_a_file_that_changed_meanwhile_is_not_replaced_unasked(designer, mill):
    designer.edit(mill)
    designer.fill("turn_limit", "777")
    mill.write_text("# theirs\n")
    designer.press("ctrl+s")
    designer.press("enter")
    assert mill.read_text() == "# theirs\n"
    designer.press("ctrl+s")
    designer.click("Replace them")
    assert "777" in mill.read_text()


@pytest.mark.parametrize("answer", ["Keep both", "Replace it", "Cancel"])
def test_saving_under_a_new_title_asks_before_the_first_scenario_is_replaced(designer, mill, home, answer):
    first, second = mill.read_text(), home / "scenarios" / "the-weir.toml"
    designer.edit(mill)
    designer.fill("title", "The Weir")
    designer.press("ctrl+s")
    assert mill.read_text() == first
    designer.press("enter") if answer == "Keep both" else designer.click(answer)
    assert (mill.read_text() != first, second.exists()) == (answer == "Replace it", answer == "Keep both")
    designer.press("ctrl+s")
    assert (designer.screen is designer.editor) == (answer != "Cancel")


def test_a_lance_for_foot_is_warned_of_in_the_list_and_under_the_table(designer, mill):
    designer.edit(mill)
    designer.click("squad 0 0")
    designer.click(designer.reach("weapon"))
    assert "a lance needs a horse" in designer.text
    designer.click("pick lance")
    assert designer.screen is designer.editor and "a lance needs a horse" in designer.text


@pytest.mark.parametrize("arrow", "<>")
def test_arrows_step_from_unlimited_to_a_full_quiver(designer, mill, arrow):
    designer.edit(mill)
    designer.click("page: rulings")
    designer.click(f"arrows {arrow}")
    assert designer.data["rulings"]["arrows"] == 12


@pytest.mark.parametrize(("ruleset", "key", "table"), [("barsoom", "move", "troop"), ("mail-and-steel", "relays", "")])
def test_a_usual_number_steps_from_what_it_stands_for(designer, mill, ruleset, key, table):
    text = mill.read_text().replace('weapon = "pike"', "").replace("count = 3", "").replace("count = 2", "")
    mill.write_text(f'ruleset = "{ruleset}"\n{text}')
    designer.edit(mill)
    designer.click("squad 0 0")
    designer.reach(key)
    designer.click(f"{key} >")
    # An army has a relay for each of its four Magnitude.
    assert designer.squad(0, 0)[key] == (RULESETS[ruleset].tables()[table]["red-warrior"][key] if table else 4)


def test_broken_toml_is_refused_by_its_line(designer, mill):
    mill.write_text("title = The Mill\n")
    designer.edit(mill)
    assert "line 1" in designer.text.replace("\n", " ")


def test_who_is_favoured_is_found_in_the_background_and_forgotten_on_a_change(designer, mill, monkeypatch):
    monkeypatch.setattr(favourite, "BATTLES", 6)
    monkeypatch.setenv("INCHFIELD_COMPILE", "never")
    text = mill.read_text().replace("table =", 'turn_limit = 1\nlimit_winner = "Boar"\ntable =')
    # They cannot meet in one turn, so the side that wins at the limit always does.
    mill.write_text(text.replace("[48, 36]", "[120, 36]").replace("[38, 18]", "[118, 18]"))
    designer.edit(mill)
    designer.click("Who is favoured?")
    assert designer.has("Stop")
    for _ in range(1200):
        if designer.has("Stop"):
            time.sleep(0.1)
            designer.settle()
    assert {"Favoured: Boar", "100%"} <= set(designer.text.splitlines())
    assert designer.editor.trial.tally == (0, 6, 0)
    designer.click("turn_limit >")
    assert designer.has("Who is favoured?")


def test_a_lead_within_chance_favours_nobody():
    # 1.96 standard deviations of 400 fair tosses are 19.6 wins.
    assert [Tally(200 + lead, 200 - lead).favourite for lead in (19, 20, -20)] == [None, 0, 1]
    assert Tally(0, 0, 50).favourite is None
