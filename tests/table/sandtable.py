"""Small battles for tests, made without files."""

import numpy as np

from game.core.orders import DONE, Order, Target
from game.core.scenario import Scenario, Side, Squad
from game.core.terrain import CELL, Ground, Terrain
from game.rules import RULESETS

_PLACING = ("count", "at", "facing", "ranks", "arrives", "arrives_by", "figures", "plan", "post", "until")


def terrain(width=36, height=24, zones=None, **features):
    """Each feature is a kind of ground, or `hill`, with its boxes: (left, top, right, bottom)."""
    outlines = {name: ((a, b), (c, b), (c, d), (a, d)) for name, (a, b, c, d) in (zones or {}).items()}
    if not features:
        return Terrain(width, height, zones=outlines)
    shape = round(height / CELL), round(width / CELL)
    ground, elevation = np.zeros(shape, np.uint8), np.zeros(shape, np.int8)
    for kind, boxes in features.items():
        for box in boxes:
            left, top, right, bottom = (round(inches / CELL) for inches in box)
            if kind == "hill":
                elevation[top:bottom, left:right] += 1
            else:
                ground[top:bottom, left:right] = Ground[kind.upper()]
    return Terrain(width, height, ground, elevation, outlines)


def squad(name, count=1, at=None, facing=None, **keys):
    return {"name": name, "count": count, "at": at, "facing": facing, **keys}


def scenario(ruleset, west, east, ground=None, rulings=None, objectives=((), ()), zones=("", ""), **terms):
    """`west` and `east` are lists of `squad`s. Squads and figures are numbered in that order."""
    rules = RULESETS[ruleset]
    tables = rules.tables()
    keys = {key.name: key for key in rules.squad_keys(tables)}

    def mustered(entry):
        own = {name: keys[name].read(value) for name, value in entry.items() if name not in ("name", *_PLACING)}
        own = {name: key.default for name, key in keys.items()} | own
        placing = {name: entry[name] for name in _PLACING if name in entry}
        return Squad(entry["name"], keys=rules.muster(own, tables).keys, **placing)

    armies = zip(("West", "East"), (west, east), zones, objectives, strict=True)
    sides = tuple(Side(name, tuple(map(mustered, army)), zone, tuple(goals)) for name, army, zone, goals in armies)
    switches = {key.name: key.default for key in rules.switches()} | (rulings or {})
    return Scenario("Trial", ruleset, ground or terrain(), sides, tables, switches, **terms)


def begin(west, east, ground=None, script=(), seed=1, ruleset="barsoom", **terms):
    return RULESETS[ruleset].begin(scenario(ruleset, west, east, ground, **terms), seed, script)


def play_turn(battle, *orders):
    """One simultaneous turn, in which each order is given when its squad's side is asked. Returns the events."""
    sides = {card.squad: card.side for card in battle.view().cards}
    turn, events = battle.turn, []
    while (decision := battle.decision()) and battle.turn == turn:
        for order in orders:
            if sides[order.squad] == decision.side:
                events += battle.apply(order)
        events += battle.apply(Order(DONE))
    return events


def move(squad, *path, verb="move", facing=None, **options):
    return Order(verb, squad, path=path, facing=facing, options=options)


def attack(squad, enemy=None, piece=None, verb="attack"):
    return Order(verb, squad, Target(squad=enemy, piece=piece))


def places(battle, squad=None):
    """Where the fighters stand: all of them, or one squad's."""
    return [(p.x, p.y) for p in battle.view().pieces if p.status == "fighting" and squad in (None, p.squad)]


def rolls(events):
    return [event for event in events if event.dice]
