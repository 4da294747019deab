"""The turn, the table, victory, the umpire, saving, and the computer."""

import copy
import json
import random

import pytest

from game.core.faults import BadInput, Refusal
from game.core.orders import Order, Target
from game.core.scenario import Objective
from game.core.terrain import Ground
from game.files.scenario import load_scenario
from game.play.match import Match
from game.rules import RULESETS
from tests.bench.opponents import measure
from tests.rules.maiden_saga.arena import NOTHING, RULES, Arena, duel, ground, only, scenario, squad

SHIPPED = ["toll", "tusks", "gull-head"]
YARD = {"yard": ((30, 15), (40, 15), (40, 25), (30, 25))}


@pytest.mark.parametrize(
    ("keys", "inches"),
    [
        ({}, 6),
        ({"mount": "horse"}, 12),
        ({"mount": "camel"}, 10),
        ({"mount": "elephant"}, 8),
        ({"armament": "cannon"}, 3),
    ],
)
def test_m15_a_move_goes_at_the_bands_pace_and_stands_until_it_is_made(keys, inches):
    arena = Arena([squad("Red", 10, scale="10", **keys)], [squad("Blue", 75, 5, scale="10")])
    order = {"path": ((10 + inches * 1.5, 20),), "facing": 180}
    assert arena.battle.preview(arena.order("move", "Red", **order)).overlays[1].points == ((10 + inches, 20),)
    arena.give("move", "Red", **order)
    arena.play()
    assert arena.piece("Red").x == 10 + inches
    arena.play(2)
    assert (arena.piece("Red").x, arena.piece("Red").facing, arena.card("Red").order) == (
        10 + inches * 1.5,
        180,
        "Hold",
    )


@pytest.mark.parametrize("order", [{"verb": "attack", "target": "Blue"}, {"verb": "move", "path": ((60, 20),)}])
def test_a_band_goes_round_a_friend_that_it_cannot_step_through(order):
    arena = Arena([squad("Red", 10), squad("Friend", 13.1)], [squad("Blue", 70)])
    arena.give(band="Red", **order)
    arena.play(2)
    assert arena.piece("Red").x > 20


def test_m17_the_higher_total_goes_first_and_a_tie_is_thrown_again():
    assert duel(dice="111111 111111 111111 111112", first_go="dice").decision.side == 1
    assert duel(dice="111112 111111", first_go="dice").decision.side == 0
    assert duel(first_go="second").decision.side == 1


def test_m18_a_large_squad_is_several_bands():
    cards = Arena([squad("Host", 10, count=12)], [squad("Blue", 70)]).battle.view().cards
    assert [(card.squad, card.name, card.count) for card in cards] == [
        (0, "Host A", 4), (1, "Blue", 1), (2, "Host B", 4), (3, "Host C", 4),
    ]  # fmt: skip


def test_a_band_with_no_place_is_deployed_in_its_zone():
    arena = Arena([squad("Red")], [squad("Blue", 70)])
    assert (arena.battle.turn, arena.decision.kind) == (0, "deploy")
    with pytest.raises(Refusal, match="inside your zone"):
        arena.give("place", "Red", path=((50, 20),))
    arena.give("place", "Red", path=((5, 5),))
    arena.end()
    assert (arena.battle.turn, arena.piece("Red").x, arena.piece("Red").y) == (1, 5, 5)


def test_a_side_with_nothing_to_order_is_not_asked():
    arena = duel(dice=NOTHING * 2)
    assert [event.side for event in only(arena.end(), "throw")] == [0, 1]


def test_t15_a_side_has_not_lost_while_a_band_is_due():
    arena = Arena([squad("Red", 20)], [squad("Blue", 23.1, pride=1), squad("Late", 70, arrives=3)], "112345")
    arena.play()
    assert (arena.battle.outcome(), arena.piece("Late").status) == (None, "gone")
    arena.play()
    assert arena.piece("Late").status == "fighting"


@pytest.mark.parametrize(
    ("settings", "blue", "reason"),
    [
        ({"goals": [Objective("defeat", "Blue")]}, {"pride": 1}, "objective"),
        ({"goals": [Objective("slay", "Blue")]}, {"constitution": 1}, "objective"),
        ({"goals": [Objective("slay", "Blue")], "turn_limit": 1}, {"pride": 1}, "turn limit"),
        ({"break_point": 50}, {"pride": 1}, "broken"),
    ],
)
def test_ways_to_win(settings, blue, reason):
    arena = Arena([squad("Red", 20)], [squad("Blue", 23.1, **blue), squad("Far", 70)], "112345", **settings)
    arena.play()
    result = arena.battle.result()
    assert (result.outcome.winner, result.outcome.reason) == (0, reason)
    # One who is out of Pride runs, and is nobody's kill.
    assert (result.squad_survivors, result.squad_kills) == ((1, 0, 1), (0 if "pride" in blue else 1, 0, 0))
    assert result.fallen == (() if "pride" in blue else ((23.1, 20, 1),))


@pytest.mark.parametrize(
    ("goal", "turns"), [(Objective("hold", zone="yard", turns=2), 5), (Objective("reach", zone="yard"), 4)]
)
def test_the_captain_plays_for_the_objective(goal, turns):
    battle = RULES.begin(
        scenario([squad("Red", 10)], [squad("Keep", 70, vessel="fortress")], ground(zones=YARD), [goal]), 1
    )
    battle.play_out(("captain", "captain"))
    assert (battle.outcome().winner, battle.outcome().reason, battle.turn) == (0, "objective", turns)


@pytest.mark.parametrize("doctrine", ["recruit", "captain"])
def test_a_doctrine_finds_its_way_round_a_wall(doctrine):
    terrain = ground((Ground.WALL, 38, 0, 40, 30))
    battle = RULES.begin(scenario([squad("Red", 30, 5)], [squad("Blue", 50, 5)], terrain), 1)
    battle.play_out((doctrine, doctrine))
    assert battle.outcome().reason == "wiped out"


def test_the_captain_drinks_when_a_fight_needs_it_and_saves_a_hunted_pc():
    assert [order.verb for order in duel({"potion": True}, {"power": 30}).battle.advise("captain")] == [
        "drink",
        "done",
    ]
    blue = [squad("Blue", 23.1, pc=True, constitution=2), squad("Rest", 70)]
    for army, answer in ((blue, "run"), (blue[:1], "stand")):  # alone, he would lose the battle by running
        arena = Arena([squad("Red", 20)], army, goals=[Objective("slay", "Blue")])
        arena.end()
        assert [order.verb for order in arena.battle.advise("captain")] == [answer]


def test_a_captain_with_nothing_else_in_hand_offers_the_enemy_one_go_and_then_attacks():
    battle, orders = RULES.begin(scenario([squad("Red", 20)], [squad("Blue", 32)], turn_limit=8), 1), []
    for step in Match(battle, ["captain", lambda seen: [Order("done")]]).advance():
        orders += [order for order in step.orders if order.squad == 0]
    assert [order.verb for order in orders[:2]] == ["move", "attack"]
    assert 6 < 32 - orders[0].path[0][0] - 3 <= 7


def test_the_captain_waits_out_of_reach_for_four_shots_and_no_more():
    tough = {"constitution": 100, "pride": 100, "power": 100}
    red = [squad("Red", 20, **tough), squad("Bows", 58, 30, weapon="longbow", **tough)]
    blue = [
        squad("Blue", 32, **tough),
        squad("Keep", 74, 30, weapon="longbow", vessel="fortress", **tough | {"power": 1}),
    ]
    battle, verbs = RULES.begin(scenario(red, blue, open_battle=True, turn_limit=12), 1), []
    for step in Match(battle, ["captain", lambda seen: [Order("done")]]).advance():
        verbs += [order.verb for order in step.orders if order.squad == 0]
    assert verbs.index("attack") == 4


def test_the_captain_beats_the_recruit():
    assert measure("maiden-saga", ("captain", "recruit"), range(15))["all"].share > 0.55


def test_a_delegated_band_is_commanded_until_it_is_given_an_order():
    arena = Arena([squad("Red", 10)], [squad("Blue", 70)])
    arena.give("delegate", "Red")
    assert arena.offered("command", "Red")
    assert [event.text.partition(":")[0] for event in only(arena.play(2), "intent")] == ["Red", "Red"]
    assert (arena.piece("Red").x, arena.card("Red").order) == (pytest.approx(22), "Delegated")
    arena.give("hold", "Red")
    arena.play()
    assert arena.piece("Red").x == pytest.approx(22)


def test_orders_are_hidden_from_the_enemy():
    arena = Arena([squad("Red", 10)], [squad("Blue", 70)])
    blind = arena.battle.seen_by(1).state(), arena.battle.view(1)
    arena.give("attack", "Red", "Blue")
    assert (arena.battle.seen_by(1).state(), arena.battle.view(1)) == blind


def test_a_pc_who_is_asked_concedes_for_his_own_side():
    arena = duel(blue={"pc": True})
    arena.end()
    arena.give("concede")
    assert (arena.battle.outcome().winner, arena.battle.outcome().reason) == (0, "conceded")


def test_the_umpires_edits():
    arena = Arena([squad("Red", 20, count=2)], [squad("Blue", 23.1)], f"{NOTHING} 661122")
    arena.play()
    arena.give("umpire-wound", pieces=(0,))
    assert arena.pools("Red") == (14, 16)
    arena.give("umpire-heal", pieces=(0,))
    assert arena.pools("Red") == (16, 20)
    with pytest.raises(Refusal, match="no room"):
        arena.give("umpire-move", pieces=(0,), path=((24, 20),))
    arena.give("umpire-move", pieces=(0,), path=((5, 5),))
    assert arena.offered("move", "Red")
    arena.give("umpire-remove", pieces=(1,))
    assert arena.battle.outcome().winner == 0


def any_order(battle, chance):
    """Any order of the right shape, lawful or not."""
    verb = chance.choice([verb for verb in battle.decision().verbs if verb.name != "concede"])
    pieces = [piece for piece in battle.view().pieces if piece.status == "fighting"]
    near = chance.choice(pieces)
    return Order(
        verb.name,
        chance.choice(verb.squads) if verb.squads else None,
        Target(squad=near.squad) if verb.aims else None,
        ((near.x + chance.uniform(-4, 4), near.y + chance.uniform(-4, 4)),) if verb.path else (),
        pieces=(near.id,) if verb.pieces else (),
        options={key.name: chance.choice(key.choices) for key in verb.options},
    )


def play_at_random(name, seed):
    """Mix random orders with the captain's, and restore the battle from its state at every decision."""
    setting, chance = load_scenario(name, RULESETS), random.Random(seed)
    battle = RULES.begin(setting, seed)
    while battle.decision():
        before = battle.state()
        twin = RULES.restore(setting, json.loads(json.dumps(before)))
        assert (twin.state(), twin.decision(), twin.view(0)) == (before, battle.decision(), battle.view(0))
        for order in battle.advise("captain") if chance.random() < 0.25 else [any_order(battle, chance)]:
            before = battle.state()
            try:
                battle.preview(order)
            except Refusal:
                with pytest.raises(Refusal):
                    battle.apply(order)
                assert battle.state() == before
                break
            assert battle.state() == before
            assert battle.apply(order) == twin.apply(order)
    assert RULES.restore(setting, battle.state()).result() == battle.result()


@pytest.mark.parametrize("name", SHIPPED)
def test_random_play_ends_and_restores_at_every_decision(name):
    play_at_random(name, 1)


@pytest.mark.parametrize("name", SHIPPED)
def test_a_batch_fights_the_same_battle_as_a_match(name):
    setting, players = load_scenario(name, RULESETS), ("captain", "recruit")
    assert RULES.fight(setting, [5], players) == [Match(RULES.begin(setting, 5), players).fight()]


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (("turn",), "1"), (("turn",), 99), (("side",), 2), (("stage",), "shooting"), (("dice",), None),
        (("kills",), []), (("fights",), []), (("surprise",), 1), (("volleys",), [[[0], 1]]),
        (("fighters", 0, "constitution"), 11), (("fighters", 0, "fate"), "dead"), (("fighters", 0, "taken"), "wand"),
        (("fighters", 0, "band"), 1), (("fighters", 0, "quarry"), 7), (("fighters", 0, "worn"), ...),
        (("bands", "0", "at"), [22.0, 20.0]), (("bands", "0", "at"), [float("nan"), 0]), (("bands", "0", "side"), 1),
        (("bands", "0", "members"), [0, 9]), (("bands", "0", "task"), "attack"), (("bands", "1"), ...),
        (("fights", 0, 0, "combat"), 0), (("fights", 0, 1, "line"), [0]), (("fights", 0, 1, "constitution"), 11),
    ],
)  # fmt: skip
def test_a_damaged_state_is_refused(path, value):
    arena = duel()
    state = part = copy.deepcopy(arena.battle.state())
    for name in path[:-1]:
        part = part[name]
    if value is ...:
        del part[path[-1]]
    else:
        part[path[-1]] = value
    with pytest.raises(BadInput, match="damaged"):
        RULES.restore(arena.scenario, state)


def test_the_rulebook_has_every_ruling_and_its_credit():
    book = RULES.rulebook()
    assert all(f"\n**M{number}.**" in book for number in range(1, 19))
    assert "Aishling Morgan" in book
