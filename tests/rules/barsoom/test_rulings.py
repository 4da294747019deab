"""Each ruling and switch, through a real turn with scripted dice. A 1 misses and a 6 kills."""

from dataclasses import replace

import pytest

from game.core.faults import Refusal
from game.core.orders import Order, Target
from game.core.scenario import Objective
from game.rules import RULESETS
from tests.table.sandtable import attack, begin, move, places, play_turn, rolls, squad, terrain

MISSES = [1] * 99
NO_CODE = {"code_of_arms": False}
WEST, EAST = squad("A", 1, (10, 10), 90), squad("B", 1, (11.1, 10), 270)
SPARE = squad("Spare", 1, (34, 22), 90)


def modifiers(roll):
    """Those of an event or a forecast, without the number needed."""
    return {term.label: term.value for term in roll.terms[:-1]}


def attacks(events):
    return [(event.actor, event.target) for event in rolls(events)]


def shoot(squad, enemy=None, piece=None):
    return attack(squad, enemy, piece, "shoot")


def test_b2_both_roll_before_casualties_are_removed():
    battle = begin([WEST], [EAST], script=[4, 4])
    assert [(event.result, event.cue.falls) for event in rolls(play_turn(battle))] == [("dead", (1,)), ("dead", (0,))]


def test_b2_a_figure_strikes_once_and_dies_once():
    battle = begin([WEST], [EAST, squad("C", 1, (10, 11.1), 0)], script=[1, 6, 6])
    events = play_turn(battle)
    assert [(event.actor, event.losses, event.expected) for event in rolls(events)] == [
        (0, 0, 0.5),
        (1, 1, 0.5),
        (2, 0, 0.25),
    ]
    assert battle.result().squad_kills == (0, 1, 0)


def test_b2_there_is_no_morale():
    battle = begin([WEST], [squad("Mob", 6, (12, 10), 270)], script=MISSES)
    for _ in range(4):
        play_turn(battle, attack(1, 0))
    assert (places(battle, 0), battle.outcome()) == ([(10, 10)], None)


def test_b3_a_troop_of_one_s_own_has_its_numbers():
    battle = begin([WEST | {"attack": 3, "defence": -1, "move": 9}], [EAST | {"troop": "black-pirate"}], script=MISSES)
    assert [event.terms[-1].label for event in play_turn(battle)] == ["kills on 3", "kills on 2"]
    play_turn(battle, move(0, (10, 21), verb="withdraw"))
    assert places(battle, 0)[0][1] == pytest.approx(19, abs=0.1)


def test_b3_house_rules_add_a_named_troop():
    rules, trial = RULESETS["barsoom"], begin([WEST], [EAST]).scenario
    tables = rules.tables()
    tables["troop"]["ape"] = tables["troop"]["red-warrior"] | {"attack": 2}
    apes = replace(trial.sides[0].squads[0], keys=rules.muster({"troop": "ape"}, tables).keys)
    trial = replace(trial, tables=tables, sides=(replace(trial.sides[0], squads=(apes,)), trial.sides[1]))
    assert rules.check_tables(tables) == []
    assert play_turn(rules.begin(trial, 1, [2, 1]))[0].result == "dead"


@pytest.mark.parametrize(("gap", "charges"), [(3.1, False), (3.3, True), (6, True)])
def test_b5_a_charge_is_three_inches_toward_the_foe(gap, charges):
    battle = begin([WEST], [EAST | {"at": (11 + gap, 10)}], script=[3, 3])
    forecasts = battle.preview(attack(0, 1)).forecasts
    blows = rolls(play_turn(battle, attack(0, 1)))
    assert [blow.result for blow in blows] == ["dead" if charges else "miss", "miss"]
    assert [blow.terms for blow in blows] == [forecast.terms for forecast in forecasts]


def test_b5_both_may_charge_but_only_in_the_turn_that_they_meet():
    battle = begin([WEST], [EAST | {"at": (22, 10)}], script=MISSES)
    assert [modifiers(e) for e in rolls(play_turn(battle, attack(0, 1), attack(1, 0)))] == [{"charging": 1}] * 2
    assert [modifiers(e) for e in rolls(play_turn(battle))] == [{}] * 2


@pytest.mark.parametrize("box", [(14.5, 0, 20, 24), (13.5, 0, 14.5, 24)], ids=["to", "from"])
def test_b5_there_is_no_charge_to_or_from_slow_ground(box):
    battle = begin([WEST], [EAST | {"at": (15, 10)}], terrain(rough=[box]), MISSES)
    assert modifiers(battle.preview(attack(0, 1)).forecasts[0]) == {}
    assert modifiers(rolls(play_turn(battle, attack(0, 1)))[0]) == {}


@pytest.mark.parametrize("kind", ["hill", "woods"])
def test_b5_higher_ground_or_cover_is_an_advantage(kind):
    battle = begin([WEST], [EAST], terrain(**{kind: [(8, 0, 10.5, 24)]}), [3, 3])
    assert [(modifiers(e), e.result) for e in rolls(play_turn(battle))] == [
        ({"advantage of terrain": 1}, "dead"),
        ({}, "miss"),
    ]


@pytest.mark.parametrize(("on", "total"), [(True, 2), (False, 0)])
def test_b5_the_three_come_to_two_at_most_and_the_switch_turns_them_off(on, total):
    asleep = squad("B", 1, (16.3, 10), 90, unaware=True, troop="black-pirate")
    battle = begin([WEST], [asleep], terrain(hill=[(0, 0, 15.5, 24)]), rulings={"modifiers": on})
    blows = [rolls(play_turn(battle.with_dice(0, [face]), attack(0, 1))) for face in (5 - total, 6 - total)]
    assert [blow.result for (blow,) in blows] == ["miss", "dead"]
    assert set(modifiers(blows[0][0])) == (
        {"charging", "surprise", "advantage of terrain", "the most that counts"} if on else set()
    )


@pytest.mark.parametrize(("gift", "face", "result"), [(6, 1, "miss"), (6, 2, "dead"), (-3, 5, "miss"), (-3, 6, "dead")])
def test_b5_a_natural_one_misses_and_a_natural_six_kills(gift, face, result):
    assert play_turn(begin([WEST | {"attack": gift}], [EAST], script=[face, 1]))[0].result == result


def test_b5_an_unaware_squad_does_nothing_until_the_end_of_the_turn_in_which_it_is_attacked():
    battle = begin([WEST], [EAST | {"unaware": True, "gun": "bow"}], script=MISSES)
    assert battle.view().pieces[1].badges == ("unaware",)
    assert len(battle.preview(attack(0, 1)).forecasts) == 1
    assert [event.kind for event in play_turn(battle)] == ["blow", "alarm"]
    assert [modifiers(event) for event in play_turn(battle)] == [{}, {}]


@pytest.mark.parametrize(
    ("x", "facing", "ground", "wakes"),
    [
        (23, 270, None, True),
        (23.1, 270, None, False),
        (15, 0, None, False),
        (15, 270, terrain(wall=[(12, 0, 13, 24)]), False),
    ],
)
def test_b5_a_sentry_wakes_on_seeing_an_enemy_within_twelve_inches_to_its_front(x, facing, ground, wakes):
    battle = begin([WEST], [squad("B", 1, (x, 10), facing, unaware=True, gun="rifle")], ground, rulings=NO_CODE)
    assert [event.text for event in play_turn(battle)] == ["B is alerted."] * wakes


@pytest.mark.parametrize(("count", "alarms"), [(1, []), (2, [2])])
def test_b5_only_the_living_raise_the_alarm(count, alarms):
    sleepers = squad("B", count, (18, 10), 90, unaware=True)
    battle = begin([WEST | {"gun": "rifle"}], [sleepers, SPARE], script=[6], rulings=NO_CODE)
    assert [event.actor for event in play_turn(battle, shoot(0, piece=1)) if event.kind == "alarm"] == alarms


def test_b5_an_unaware_squad_takes_no_order_and_cannot_be_joined():
    battle = begin([WEST, squad("Asleep", 1, (10, 13), 270, unaware=True)], [SPARE])
    for order, why in ((move(1, (5, 5)), "cannot move"), (Order("join", 0, Target(squad=1)), "unaware")):
        with pytest.raises(Refusal, match=why):
            battle.apply(order)


@pytest.mark.parametrize(
    ("quality", "gift", "script", "dice", "result"),
    [
        ("poor", 0, [6, 6], (6, 6), "dead"),
        ("elite", 0, [1, 1], (1, 1), "miss"),
        ("green", 0, [5, 3], (5, 3), "miss"),
        ("green", -2, [5, 6], (5,), "miss"),
    ],
)
def test_b6_the_second_throw_stands(quality, gift, script, dice, result):
    blow = play_turn(begin([WEST | {"quality": quality, "attack": gift}], [EAST], script=[*script, 1]))[0]
    assert (blow.dice, blow.result) == (dice, result)


def test_b6_quality_counts_for_shots_too():
    battle = begin(
        [WEST | {"quality": "elite", "gun": "bow"}], [EAST | {"at": (18, 10)}], script=[1, 4], rulings=NO_CODE
    )
    assert [(shot.kind, shot.dice, shot.result) for shot in rolls(play_turn(battle))] == [("shot", (1, 4), "dead")]


@pytest.mark.parametrize(
    ("order", "shots"), [(Order("hold", 0), 1), (shoot(0, 1), 1), (move(0, (10, 12)), 0), (attack(0, 1), 0)]
)
def test_b7_a_figure_shoots_or_moves(order, shots):
    battle = begin([WEST | {"gun": "bow"}], [EAST | {"at": (20, 10)}], script=MISSES, rulings=NO_CODE)
    assert len(rolls(play_turn(battle, order))) == shots


def test_b7_both_shoot_before_casualties_are_removed():
    battle = begin([WEST | {"gun": "bow"}], [EAST | {"at": (20, 10), "gun": "bow"}], script=[4, 4])
    play_turn(battle)
    assert battle.outcome().winner is None and battle.outcome().reason == "wiped out"


def test_b7_nobody_shoots_into_or_out_of_a_melee():
    west = [WEST | {"gun": "bow"}, squad("Bow", 1, (10, 16), gun="bow")]
    battle = begin(west, [EAST, squad("Free", 1, (10, 2))], script=MISSES, rulings=NO_CODE)
    assert battle.preview(shoot(1, 2)).forecasts[0].title == "No shot this turn"
    assert [event.kind for event in play_turn(battle, shoot(1, 2))] == ["blow", "blow"]


@pytest.mark.parametrize("terms", [{"ground": terrain(wall=[(14, 0, 15, 24)])}, {"visibility": 8}])
def test_b7_a_shot_needs_sight(terms):
    battle = begin([WEST | {"gun": "rifle"}], [EAST | {"at": (20, 10)}], rulings=NO_CODE, **terms)
    assert play_turn(battle, shoot(0, 1)) == []


@pytest.mark.parametrize("on", [True, False])
def test_b7_cover_is_minus_one_with_or_without_the_modifiers(on):
    hedge, rulings = terrain(hedge=[(18, 0, 19, 24)]), NO_CODE | {"modifiers": on}
    battle = begin([WEST | {"gun": "bow"}], [EAST | {"at": (20, 10)}], hedge, [4], rulings=rulings)
    (forecast,) = battle.preview(shoot(0, 1)).forecasts
    (shot,) = play_turn(battle)
    assert (modifiers(shot), shot.result) == ({"cover": -1}, "miss")
    assert (forecast.terms, forecast.chance("dead")) == (shot.terms, pytest.approx(1 / 3))


def test_b7_a_squad_spreads_its_shots_unless_one_figure_is_singled_out():
    west, east = [squad("A", 3, (10, 10), 90, gun="rifle")], [squad("B", 3, (20, 10), 270)]
    battle = begin(west, east, script=MISSES, rulings=NO_CODE)
    assert battle.preview(shoot(0, 1)).forecasts[0].notes == ("3 shooting: 2.0 enemy expected to fall.",)
    assert sorted(target for _, target in attacks(play_turn(battle, shoot(0, 1)))) == [3, 4, 5]
    assert attacks(play_turn(battle, shoot(0, piece=4))) == [(0, 4), (1, 4), (2, 4)]


ARMS = {"none": 0, "javelin": 1, "bow": 2, "pistol": 3, "revolver": 3, "rifle": 4, "green-rifle": 5}


@pytest.mark.parametrize("gun", list(ARMS)[1:])
def test_b8_nobody_shoots_first_at_the_worse_armed(gun):
    for theirs, rank in ARMS.items():
        battle = begin([WEST | {"gun": gun}], [EAST | {"at": (16, 10), "gun": theirs}], script=MISSES)
        if rank < ARMS[gun]:
            with pytest.raises(Refusal, match="code of arms"):
                battle.apply(shoot(0, 1))
        assert ((0, 1) in attacks(play_turn(battle))) == (rank >= ARMS[gun]), theirs


def test_b8_a_squad_that_has_shot_is_fair_game_from_the_next_turn():
    battle = begin([WEST | {"gun": "rifle"}], [EAST | {"at": (16, 10), "gun": "javelin"}], script=MISSES)
    assert attacks(play_turn(battle)) == [(1, 0)]
    assert attacks(play_turn(battle, shoot(0, 1))) == [(0, 1), (1, 0)]


def test_b8_a_squad_stays_fair_game_after_the_fighter_who_attacked_has_fallen():
    east = [squad("B", 2, (11.85, 10), 270, ranks=2)]
    battle = begin([WEST, squad("Rifle", 1, (10, 20), gun="rifle")], east, script=[6, *MISSES])
    assert attacks(play_turn(battle)) == [(0, 2), (2, 0)]
    assert attacks(play_turn(battle, shoot(1, 2))) == [(1, 3)]


def test_the_computer_takes_and_holds_its_objective():
    ground, goals = terrain(zones={"well": (14, 2, 20, 8)}), ([Objective("hold", zone="well", turns=2)], [])
    battle = begin([WEST], [SPARE | {"unaware": True}], ground, objectives=goals)
    battle.play_out(("captain", "captain"))
    assert (battle.outcome().winner, battle.outcome().reason) == (0, "objective")
