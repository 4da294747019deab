"""What a player is shown before ordering, and what an umpire and a saved game can do."""

import json

import pytest

from game.core.faults import BadInput, Refusal
from game.core.orders import Order
from game.rules.skirmish.ruleset import RULESET
from tests.rules.skirmish.arena import WEST, Arena, Y, attack, duel, move, shoot, squad


def test_an_attack_shows_the_odds_both_ways_and_who_strikes_first():
    knight = squad("Knight", 50, armour="plate", weapon="lance", skill="crack", horse="plain")
    arena = Arena(knight, squad("Foot", 76, facing=WEST, armour="heavy", shield="standard"))
    preview = arena.battle.preview(attack(0, 1))
    ours, theirs = preview.forecasts
    assert (ours.title, theirs.title) == ("Knight: lance, first", "Foot: sword at the horse, if still standing")
    assert (ours.chance("dead"), theirs.chance("lame")) == pytest.approx((26 / 36, 15 / 36))
    assert 'Closing at 35".' in ours.notes
    assert "sprint" in preview.text


def test_a_move_shows_its_gait_and_fatigue():
    battle = Arena(squad("A", 20, armour="heavy"), squad("B", 190)).battle
    assert battle.preview(move(0, 27)).text.endswith("run · fatigue +2 a turn")
    assert battle.preview(move(0, 40, gait="walk")).text.endswith("walk, about 5 turns · fatigue -1 a turn")


def test_shooting_shows_the_bands_the_grid_and_the_losses_to_both_sides():
    red = [squad("Bows", 20, bow="crossbow"), squad("Friend", 63)]
    battle = Arena(red, squad("Mark", 61, facing=WEST)).battle
    preview = battle.preview(shoot(0, spot=(61, Y)))
    assert [mark.radius for mark in preview.overlays if mark.shape == "ring"] == [30, 60, 90, 120, 150]
    assert sum(mark.shape == "area" and mark.tone == "plain" for mark in preview.overlays) == 6
    assert any(mark.label.endswith("· friends at risk") for mark in preview.overlays)
    assert preview.forecasts[0].notes[0] == "1 arrow: about 0.09 enemy and 0.05 friendly losses."


def test_a_preview_says_why_there_is_no_shot():
    battle = Arena(squad("Bows", 20, bow="longbow"), squad("Mark", 190)).battle
    assert "out of range" in battle.preview(shoot(0, 1)).forecasts[0].notes[0]
    with pytest.raises(Refusal, match="area fire"):
        battle.preview(shoot(0, spot=(61, Y), fire="aimed"))


def test_a_withdrawal_shows_the_parting_blow():
    (forecast,) = duel(blue={"weapon": "sword"}).battle.preview(move(0, 30, verb="withdraw")).forecasts
    assert (forecast.side, forecast.chance("dead")) == (1, pytest.approx(26 / 36))


def test_an_umpire_slays_a_rider_and_brings_him_back_on_foot():
    arena = Arena(squad("Riders", 20, count=2, horse="plain"), squad("B", 190))
    for verb in ("wound", "wound"):
        arena.battle.apply(Order(f"umpire-{verb}", pieces=(0,)))
    assert (arena.piece(0).status, arena.piece(3).status) == ("fallen", "loose")
    arena.battle.apply(Order("umpire-heal", pieces=(0,)))
    assert (arena.piece(0).status, arena.piece(0).radius, arena.piece(0).badges) == ("fighting", 0.5, ())
    assert arena.battle.decision().verb("mount").squads == (0,)


@pytest.mark.parametrize(("field", "value"), [("kit", 2), ("kit", 1), ("spear", True), ("gait", 9), ("bitten_by", 99)])
def test_a_damaged_save_is_refused(field, value):
    battle = duel({"horse": "plain"}).turn().battle
    state = json.loads(json.dumps(battle.state()))
    assert RULESET.restore(battle.scenario, state).state() == state
    state["fighters"][field][0] = value
    with pytest.raises(BadInput, match="damaged"):
        RULESET.restore(battle.scenario, state)
