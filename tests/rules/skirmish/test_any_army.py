"""Random armies of every arm, under random orders and switches."""

import itertools
import json
import math
import random

import pytest

from game.core.faults import BadInput, Refusal
from game.core.orders import DONE, Order, Target
from game.core.terrain import Ground
from game.rules.skirmish.ruleset import RULESET
from tests.rules.skirmish.arena import EAST, WEST, ground, scenario, squad

TABLES = RULESET.tables()


def any_squad(chance, name, x, y, facing):
    while True:
        keys = {}
        for key in RULESET.squad_keys(TABLES):
            if chance.random() < {"horse": 0.5, "bow": 0.3, "dragon": 0.4, "unaware": 0.1}.get(key.name, 0.4):
                keys[key.name] = chance.choice(key.choices or ([0, 3] if key.span else [False, True]))
        try:
            large = RULESET.muster(keys, TABLES).radius > 1
        except BadInput:
            continue
        return squad(name, x, y, facing, count=chance.randint(1, 2 if large else 6), ranks=2, **keys)


def any_order(chance, battle):
    verb = chance.choice([verb for verb in battle.decision().verbs if verb.squads])
    number, piece = chance.choice(verb.squads), chance.choice(battle.view().pieces)
    spot = chance.uniform(25, 75), chance.uniform(1, 59)
    aims = {"spot": Target(spot=spot), "figure": Target(piece=piece.id)}
    target = aims.get(chance.choice(verb.aims), Target(squad=piece.squad)) if verb.aims else None
    options = {key.name: chance.choice(key.choices) for key in verb.options if key.choices}
    path, pieces = (spot,) * (verb.path > 0 and not verb.aims), tuple(battle.figures(number)[:1]) * verb.pieces
    return Order(verb.name, number, target, path, pieces=pieces, options=options)


def begin(seed):
    chance = random.Random(seed)
    red, blue = (
        [any_squad(chance, f"S{x}-{y}", x, y, facing) for y in (15, 30, 45)] for x, facing in ((40, EAST), (60, WEST))
    )
    rulings = {key.name: chance.choice(key.choices or [False, True]) for key in RULESET.switches()[:6]}
    terrain = ground(chance.choice([Ground.OPEN, Ground.WOODS, Ground.HEDGE]), (48, 52), chance.randint(0, 1))
    return chance, RULESET.begin(scenario(red, blue, terrain, turn_limit=10, **rulings), seed)


def play_a_side(chance, battle):
    for order in battle.advise("recruit")[:-1]:
        battle.apply(order)
    for _ in range(3 * any(verb.squads for verb in battle.decision().verbs)):
        order = any_order(chance, battle)
        try:
            preview = battle.preview(order)
        except Refusal:
            continue
        for forecast in preview.forecasts:
            assert not forecast.chances or sum(c.probability for c in forecast.chances) == pytest.approx(1)
        battle.apply(order)
    return battle.apply(Order(DONE))


@pytest.mark.parametrize("seed", range(12))
def test_bases_keep_apart_the_dead_keep_still_and_a_save_plays_on_alike(seed):
    chance, battle = begin(seed)
    while not battle.outcome():
        fighting = {piece.id for piece in battle.view().pieces if piece.status == "fighting"}
        events = play_a_side(chance, battle)
        assert {event.actor for event in events if event.kind != "move"} <= fighting | {None}
        pieces = battle.view().pieces
        standing = [piece for piece in pieces if piece.status in ("fighting", "loose")]
        for one, other in itertools.combinations(standing, 2):
            assert math.dist((one.x, one.y), (other.x, other.y)) >= one.radius + other.radius - 1e-6
        fallen = {piece.id for piece in pieces if piece.status == "fallen"} & fighting
        assert sorted(index for event in events if event.cue for index in event.cue.falls) == sorted(fallen)
        if events and not battle.outcome():
            twins = battle.copy(), RULESET.restore(battle.scenario, json.loads(json.dumps(battle.state())))
            for twin in twins:
                twin.play_out(("recruit", "recruit"), 1)
            assert twins[0].state() == twins[1].state()
