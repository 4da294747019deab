"""States restore at every decision, and damaged ones are refused."""

import copy
import json
import random

import pytest

from game.core.faults import BadInput, Refusal
from game.core.orders import Order, Target
from tests.rules.mail_and_steel.sandbox import RULES, army, duel, roll, scenario

RICH = {
    "willpower": 3,
    "perfect_defences": 1,
    "missile": "longbow",
    "sorcerers": 1,
    "heroes": 1,
    "archers": 1,
    "valor": 2,
}
BRAWL = scenario(
    [army("A", (20, 24), **RICH), army("B", None, **RICH)],
    [army("Y", (23.1, 24), **RICH), army("Z", (20, 27.1), **RICH), army("Late", (30, 20), arrives=2)],
    turn_limit=5,
)


def any_order(battle, chance):
    decision = battle.decision()
    verb = chance.choice([verb for verb in decision.verbs if verb.name not in ("concede", "umpire-remove")])
    if not verb.ends and chance.random() < 0.8:
        return any_order(battle, chance)
    options = {
        key.name: chance.choice(key.choices)
        if key.choices
        else chance.randint(*key.span)
        if key.span
        else chance.random() < 0.1
        for key in verb.options
    }
    return Order(
        verb.name,
        chance.choice(verb.squads) if verb.squads else None,
        Target(chance.randrange(-1, 6)) if verb.aims else None,
        ((chance.uniform(10, 35), chance.uniform(15, 35)),) if verb.path else (),
        pieces=(chance.randrange(6),) if verb.pieces else (),
        options=options,
    )


def test_random_play_is_the_same_when_restored_at_every_decision():
    kinds = set()
    for seed in range(6):
        chance, battle = random.Random(seed), RULES.begin(BRAWL, seed)
        while decision := battle.decision():
            kinds.add(decision.kind)
            before, order = battle.state(), any_order(battle, chance)
            twin = RULES.restore(BRAWL, json.loads(json.dumps(before)))
            assert (twin.decision(), twin.view(0)) == (decision, battle.view(0))
            try:
                battle.preview(order)
            except Refusal:
                with pytest.raises(Refusal):
                    battle.apply(order)
                assert battle.state() == before
                continue
            assert battle.state() == before
            assert battle.apply(order) == twin.apply(order) and battle.state() == twin.state()
        assert RULES.restore(BRAWL, battle.state()).result() == battle.result()
    assert kinds == {"deploy", "interrupt", "move", "action", "aim", "defence", "willpower", "pause"}


def test_a_copy_is_independent():
    battle = duel().hold().order("melee", at="Blue", attacks=2).battle
    before = battle.state()
    battle.copy().play_out(("captain", "captain"))
    assert battle.state() == before


def mid_attack():
    table = duel(roll(8, 0), roll(4, 0)).order("move", "Red", to=(10, 24))
    state = table.battle.state()
    state["dice"]["script"] = []
    return table.battle.scenario, state


def spoilt(state, path, value):
    state = copy.deepcopy(state)
    part = state
    for step in path[:-1]:
        part = part[step]
    if value is ...:
        del part[path[-1]]
    else:
        part[path[-1]] = value
    return state


@pytest.mark.parametrize(("path", "value"), [
    (("turn",), 41), (("turn",), "1"), (("phase",), "deployment"), (("order",), [0]), (("order",), [0, 1, 1]),
    (("held",), [1]), (("sequence",), 4), (("extra",), 1), (("dice",), {}), (("armies", 1), ...),
    (("armies", 0, "magnitude"), 5), (("armies", 0, "magnitude"), 0), (("armies", 0, "wounds"), 7),
    (("armies", 0, "willpower"), 1), (("armies", 0, "x"), 22.0), (("armies", 0, "x"), float("nan")),
    (("armies", 0, "y"), 480.0), (("armies", 0, "standing"), [["defence", "flee"]]), (("armies", 0, "moved"), 1),
    (("armies", 1, "status"), "gone"), (("agenda", 1, "target"), 1), (("agenda", 1, "army"), 2),
    (("agenda", 1, "means"), "volley"), (("agenda", 1, "successes"), 0), (("agenda", 0, "gap"), ...),
    (("agenda", 0, "path"), []), (("outcome",), {"winner": 2, "reason": "conceded", "turns": 1}),
])  # fmt: skip
def test_a_damaged_state_is_refused(path, value):
    battle, state = mid_attack()
    assert RULES.restore(battle, state).decision().kind == "defence"
    with pytest.raises(BadInput, match="damaged"):
        RULES.restore(battle, spoilt(state, path, value))


def leaves(part, path=()):
    children = part.items() if isinstance(part, dict) else enumerate(part) if isinstance(part, list) else ()
    for key, child in children:
        yield (*path, key)
        yield from leaves(child, (*path, key))


def test_whatever_is_spoilt_is_refused_or_plays_to_the_end():
    battle, state = mid_attack()
    refused = 0
    for path in leaves(state):
        for value in ..., None, -1, 10**30, "x", [[]], True:
            try:
                restored = RULES.restore(battle, spoilt(state, path, value))
            except BadInput:
                refused += 1
                continue
            restored.play_out(("recruit", "recruit"))
            assert restored.outcome()
    assert refused > 500
