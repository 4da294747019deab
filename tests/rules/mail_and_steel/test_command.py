"""Standing orders, delegating, deployment, the umpire, and the ways a battle ends."""

import pytest

from game.core.faults import Refusal
from game.core.scenario import Objective
from game.core.terrain import Terrain
from tests.rules.mail_and_steel.sandbox import Table, army, duel, roll, scenario

HILL = Terrain(72, 48, zones={"hill": ((24, 20), (32, 20), (32, 28), (24, 28))})


def test_a_defence_can_be_made_standing_and_unmade():
    table = duel(blue={"health": 30}).hold().order("melee", at="Blue").order("dodge", always=True)
    assert table.order("melee", at="Blue").asked == ("action", "Red") and len(table.all("dodge")) == 2
    table.order("guard")
    assert "Standing: always dodges." in table.card("Blue").notes
    table.order("standing", "Blue", defence="ask").order("guard")
    while table.hold().asked != ("action", "Red"):
        table.order("melee", at="Red").order("take")
    assert table.order("melee", at="Blue").asked == ("defence", "Blue")


def test_a_standing_defence_that_cannot_be_made_is_asked():
    table = duel().order("wait").order("standing", "Blue", defence="parry").hold()
    assert table.order("melee", at="Blue").asked == ("defence", "Blue")


def test_interrupts_willpower_and_attacks_can_be_made_standing():
    table = duel(10, 1, gap=30).order("wait", always=True).hold()
    assert (table.battle.turn, table.asked) == (2, ("move", "Blue"))
    table = duel(roll(3, 3), roll(3, 0), gap=5, red={"willpower": 1}).order("standing", "Red", willpower="spend")
    assert table.order("charge", "Red", at="Blue").all("rally", "Red") and table.asked == ("move", "Blue")
    table = duel(then=1).hold().order("advised", always=True)
    while table.battle.turn == 1:
        assert table.asked != ("action", "Red")
        table.order({"action": "guard"}.get(table.asked[0], table.verbs[0]))
    assert {event.phase for event in table.all("attack roll", "Red")} == {"Sequence 1", "Sequence 2", "Sequence 3"}


def test_a_delegated_army_fights_by_itself_and_can_be_taken_back_each_turn():
    table = duel(10, 1, gap=40).order("delegate", "Red").order("hold")
    assert table.all("move", "Red") and (table.battle.turn, table.asked) == (2, ("move", "Blue"))
    assert table.order("hold").asked == ("pause", None) and table.battle.decision().side == 0
    assert "delegated" in table.battle.view(0).pieces[0].badges
    table.order("command", "Red")
    assert table.asked[0] in ("move", "interrupt") and "delegated" not in table.battle.view(0).pieces[0].badges


def test_no_order_runs_past_the_start_of_the_next_turn_though_all_are_delegated():
    table = duel(gap=40).order("delegate", "Red").order("delegate", "Blue")
    while table.asked:
        turn, told = table.battle.turn, len(table.events)
        table.order("done")
        kinds = [event.kind for event in table.events[told:]]
        assert table.battle.turn == turn + ("initiative" in kinds)
        assert "initiative" not in kinds or kinds[-1] == "initiative"
    assert table.battle.outcome().reason == "wiped out"


def test_deployment_is_within_the_zone_and_clear_of_friends():
    table = Table(scenario([army("A", None), army("B", None), army("Fixed", (5, 5))], [army("Blue", (60, 24))]))
    assert (table.asked, table.battle.turn) == (("deploy", None), 0)
    table.order("place", "A", to=(10, 40))
    for name, to in ("B", (40, 24)), ("B", (11, 40)), ("Fixed", (10, 10)):
        with pytest.raises(Refusal):
            table.order("place", name, to=to)
    assert (table.order("done").battle.turn, table.piece("A").x, table.piece("A").y) == (1, 10, 40)


def test_the_umpire_moves_wounds_heals_and_removes():
    table = duel(blue={"health": 1})
    table.order("umpire-wound", pieces=["Blue"])
    assert table.gauge("Blue", "size") == 3
    table.order("umpire-heal", pieces=["Blue"])
    assert table.gauge("Blue", "size") == 4 and table.gap("Red", "Blue") >= 0
    with pytest.raises(Refusal, match="no room"):
        table.order("umpire-move", pieces=["Blue"], to=(21, 24))
    assert table.order("umpire-move", pieces=["Blue"], to=(50, 10)).piece("Blue").x == 50
    assert table.order("umpire-remove", pieces=["Blue"]).battle.outcome().winner == 0


def test_conceding_in_the_middle_of_an_attack():
    outcome = duel().hold().order("melee", at="Blue").order("concede").battle.outcome()
    assert (outcome.winner, outcome.reason) == (0, "conceded")


def test_a_side_breaks_at_its_break_point():
    table = duel(break_point=75).hold().order("melee", at="Blue").order("take")
    assert (table.battle.outcome().reason, table.battle.strength()) == ("broken", (1, 0.75))


def test_slaying_the_named_army_wins_at_once():
    blue = army("Chief", (22.3, 24), magnitude=1), army("Rest", (60, 24))
    table = Table(scenario([army("Red", (20, 24))], blue, goals=((Objective("slay", "Chief"),), ())), 10, 1, 2)
    assert table.hold().order("melee", at="Chief").order("take").battle.outcome().reason == "objective"


def test_an_area_is_held_for_its_turns():
    table = duel(gap=40, terrain=HILL, goals=((Objective("hold", zone="hill", turns=2),), ()))
    assert table.order("move", "Red", to=(27, 24)).finish_turn().battle.outcome() is None
    assert "1 so far" in table.battle.view().overlays[0].label
    assert table.finish_turn().battle.outcome().reason == "objective"


def test_the_turn_limit_goes_to_the_stronger_side():
    table = duel(gap=40, turn_limit=1, red={"health": 1}).order("umpire-wound", pieces=["Red"]).finish_turn()
    assert (table.battle.outcome().winner, table.battle.outcome().reason) == (1, "turn limit")


def test_a_late_army_keeps_its_side_alive_and_finds_room():
    table = Table(scenario([army("Red", (20, 24))], [army("Late", (20, 24), arrives=3)]))
    assert table.finish_turn().piece("Late").status == "gone" and table.battle.outcome() is None
    assert table.finish_turn().piece("Late").status == "fighting" and table.gap("Red", "Late") >= 0


def test_turns_with_nobody_on_the_table_are_still_taken_one_at_a_time():
    table = Table(scenario([army("Red", (20, 24), arrives=3)], [army("Blue", (50, 24), arrives=3)]))
    assert [table.order("done").battle.turn for _ in range(2)] == [2, 3]
