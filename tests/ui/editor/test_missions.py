"""Missions, names, wounds and spans, set in the editor."""

from game.files.scenario import load_scenario
from game.rules import RULESETS


def test_each_errand_is_set_with_the_mouse_and_read_back(designer, mill):
    mill.write_text(mill.read_text().replace("[zones]\n", "[zones]\ncamp = [0, 0, 8, 8]\n"))
    designer.edit(mill).click("page: sides")
    designer.pick("side 0 Add an objective…", "carry")
    designer.click("pick mill")
    assert not designer.has("pick mill")
    designer.click("pick camp")
    designer.fill("side 0 objective 0 count", "3")
    designer.fill("side 0 objective 0 points", "5")
    designer.pick("side 0 Add an objective…", "escape")
    designer.click("pick camp")
    designer.pick("side 0 objective 1 squad", "Pikes")
    designer.pick("side 1 objective 1 goal", "burn")
    designer.click("pick camp")
    designer.press("ctrl+s")

    lion, boar = load_scenario(mill, RULESETS).sides
    carry, escape = lion.objectives
    assert (carry.kind, carry.zone, carry.to, carry.count, carry.points) == ("carry", "mill", "camp", 3, 5)
    assert (escape.kind, escape.zone, escape.squad, escape.points) == ("escape", "camp", "Pikes", 0)
    assert [(goal.kind, goal.zone) for goal in boar.objectives] == [("slay", ""), ("burn", "camp")]


def test_a_squad_is_given_names_wounds_and_a_span(designer, mill):
    designer.edit(mill).click(designer.at(10, 18))
    designer.fill("names", "Gyrth; ; Leofwine")
    designer.fill("wounds", "0; 1")
    designer.fill("arrives", "3")
    designer.fill("or by", "6")
    assert designer.squad(0, 0)["arrives"] == "3-6"
    designer.press("ctrl+s")

    pikes = load_scenario(mill, RULESETS).sides[0].squads[0]
    assert [(figure.name, figure.wounds) for figure in pikes.figures] == [("Gyrth", 0), ("", 1), ("Leofwine", 0)]
    assert (pikes.arrives, pikes.arrives_by) == (3, 6)


def test_a_squad_is_given_a_plan_whose_post_follows_a_rename(designer, mill):
    designer.edit(mill).click(designer.at(10, 18))
    designer.pick("plan", "advance")
    designer.pick("post", "Raiders")
    designer.fill("until", "5")
    designer.click(designer.at(38, 18))
    designer.fill("name", "Reavers")
    designer.click("page: sides")
    designer.pick("side 1 temper", "secret")
    designer.press("ctrl+s")

    lion, boar = load_scenario(mill, RULESETS).sides
    assert (lion.squads[0].plan, lion.squads[0].post, lion.squads[0].until) == ("advance", "Reavers", 5)
    assert boar.temper == "secret"
