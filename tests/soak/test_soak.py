"""A short soak, and proof that each of its alarms can ring."""

import os
import random
import time
from dataclasses import replace

import pytest

from game import load_scenario
from game.core.orders import DONE, Order, Target
from game.core.view import Preview
from game.rules import RULESETS
from game.table.movement import moments, planning
from game.table.pieces import DEAD, FIGHTING
from game.table.squads.battle import SquadBattle
from tests.soak import fair_play
from tests.soak.__main__ import main
from tests.soak.battles import by_doctrines, by_whims, check_result
from tests.soak.running import PLAN, fight_all, usual_seeds
from tests.soak.scenarios import draw
from tests.table.sandtable import scenario, squad

FAR_APART = scenario("barsoom", [squad("A", 2, (3, 12))], [squad("B", 2, (33, 12))], turn_limit=3)


@pytest.mark.parametrize("name", RULESETS)
def test_a_short_soak_finds_nothing(name, capsys):
    seeds, battles = (20, "compiled battles 140") if RULESETS[name].compiled else (2, "battles 14")
    status = main([name, "--scenarios", "0-6", "--seeds", f"0-{seeds - 1}", "--jobs", "1"])
    printed = capsys.readouterr().out
    assert status == 0, printed
    assert f" {battles};" in printed


def test_the_whole_soak_is_as_large_as_the_manual_says():
    battles = {name: sum(len(usual_seeds(name, number)) for number in range(PLAN[name][0])) for name in RULESETS}
    assert sum(battles[name] for name in RULESETS if RULESETS[name].compiled) >= 200_000
    assert min(battles.values()) >= 2_000


def sabotaged(task, pulse):
    """Scenario 0 has an index out of bounds, 1 hangs, 2 kills its process, and 3 is left alone."""
    if task.scenario == 0:
        begin = RULESETS["barsoom"].begin

        def spoilt(scenario, seed):
            battle = begin(scenario, seed)
            battle.play_out(("captain", "captain"), 0)
            battle.table.bases[0].origin = -1
            return battle

        RULESETS["barsoom"].begin = spoilt
    elif task.scenario < 3:
        pulse.begin(7)
        if task.scenario == 2:
            os._exit(11)
        time.sleep(600)
    # Only the hang is timed, so that a busy machine cannot fail the test.
    pulse.begin = lambda _: None
    try:
        return fight_all(task, pulse)
    finally:
        del pulse.begin


def test_a_wild_index_a_hang_and_a_crash_are_each_told_with_their_command(capsys):
    assert main(["barsoom", "--scenarios", "0-3", "--seeds", "7", "--jobs", "1", "--patience", "0.4"], sabotaged) == 1
    _, wild, hung, crashed = capsys.readouterr().out.split("FAILED (1 of 1): python -m tests.soak barsoom ")
    assert wild.startswith("--scenarios 0 --seeds 7\n") and "IndexError: out of bounds" in wild
    assert hung.startswith("--scenarios 1 --seeds 7\nit hangs")
    assert crashed.startswith("--scenarios 2 --seeds 7\nits process died with status 11")
    assert crashed.endswith("3 failed\n")


def _stack(battle):
    battle.table.bases[0].x, battle.table.bases[0].y = battle.table.bases[1].x, battle.table.bases[1].y


def _raise_the_dead(battle):
    battle.table.bases[0].status = DEAD if battle.turn == 2 else FIGHTING


def _miscount(battle):
    battle.table.victory.armies[0].fighters = 1


def _spin(battle):
    battle.table.bases[0].fx = 2.0


def _stall(battle):
    battle.clock.turn = 1


@pytest.mark.parametrize(
    ("spoil", "breach"),
    [
        (_stack, "overlaps another"),
        (_raise_the_dead, "is dead, and then stirs"),
        (_miscount, "and counts"),
        (_spin, "not a unit vector"),
        (_stall, "turn 1 is followed by turn 1"),
    ],
)
def test_a_spoilt_turn_is_caught(monkeypatch, spoil, breach):
    play_out = SquadBattle.play_out
    monkeypatch.setattr(SquadBattle, "play_out", lambda battle, *rest: (play_out(battle, *rest), spoil(battle)))
    with pytest.raises(AssertionError, match=breach):
        by_doctrines(FAR_APART, 0)


@pytest.mark.parametrize("fight", [by_whims, lambda *given: by_doctrines(*given, doubled=True)])
def test_a_save_that_forgets_something_is_caught(monkeypatch, fight):
    rules, restore = RULESETS["barsoom"], RULESETS["barsoom"].restore

    def forgetful(*arguments):
        battle = restore(*arguments)
        battle.table.bases[0].y += 5
        return battle

    monkeypatch.setattr(rules, "restore", forgetful)
    with pytest.raises(AssertionError, match="a restored battle"):
        fight(replace(FAR_APART, turn_limit=12), 0)


def test_a_wedged_squad_in_melee_makes_for_its_foe_whether_or_not_the_battle_was_saved(tmp_path):
    """Where a squad was heading last turn is not saved, so it must not decide who is let into the gap."""
    result = by_whims(draw("barsoom", 54, tmp_path).scenario, 0)
    assert result.outcome is not None


def test_a_verdict_that_nothing_bears_out_is_caught():
    battle = RULESETS["barsoom"].begin(replace(FAR_APART, turn_limit=1), 0)
    battle.play_out(("recruit", "recruit"))
    result = check_result(battle)
    battle.result = lambda: replace(result, outcome=replace(result.outcome, winner=0, reason="wiped out"))
    with pytest.raises(AssertionError, match="nothing bears out"):
        check_result(battle)


def test_a_kept_scenario_is_one_that_the_game_reads(tmp_path, capsys):
    assert main(["skirmish", "--scenarios", "3", "--keep", str(tmp_path)]) == 0
    assert load_scenario(capsys.readouterr().out.split()[2]).ruleset == "skirmish"


def test_a_squad_that_does_nothing_and_does_not_say_why_is_caught(monkeypatch):
    shots = [Order("shoot", 0, Target(squad=1), intent="stands and shoots"), Order(DONE)]
    monkeypatch.setattr(SquadBattle, "advise", lambda battle, _: shots[battle.decision().side :])
    gunmen = scenario(
        "barsoom", [squad("A", 2, (3, 12), gun="pistol")], [squad("B", 2, (33, 12), gun="pistol")], turn_limit=9
    )
    with pytest.raises(AssertionError, match="idle, with no reason"):
        fair_play.check_reasons(gunmen, 0)


def test_a_preview_that_promises_too_much_is_caught(monkeypatch):
    monkeypatch.setattr(SquadBattle, "preview", lambda *_: Preview("Attack B, in contact this turn"))
    with pytest.raises(AssertionError, match="short"):
        fair_play.check_preview(RULESETS["barsoom"].begin(FAR_APART, 0), random.Random(0))


def test_a_pursuer_who_has_his_whole_move_first_is_caught(monkeypatch):
    monkeypatch.setattr(RULESETS["barsoom"].battle.engine, "_compiled", None)
    monkeypatch.setenv("INCHFIELD_COMPILE", "never")
    monkeypatch.setattr(moments, "moved_until", lambda _: 1.0)
    monkeypatch.setattr(planning, "_steps", lambda *_: 1)
    riders = scenario("barsoom", *([squad(name, 1, (x, 12), troop="red-trooper")] for name, x in (("A", 3), ("B", 33))))
    with pytest.raises(AssertionError, match="caught from"):
        for seed in range(20):
            fair_play.check_chases(riders, seed)


def test_twins_who_win_unevenly_are_caught():
    fair_play.check_twins({"twins won by side 0": 520, "twins won by side 1": 480})
    with pytest.raises(AssertionError, match="225 to 761"):
        fair_play.check_twins({"twins won by side 0": 225, "twins won by side 1": 761})
