"""Small battles on open grass, played through Match with scripted dice. Red has the first go."""

import copy

import numpy as np

from game.core.orders import DONE, Order, Target
from game.core.scenario import Scenario, Side, Squad
from game.core.terrain import CELL, Terrain
from game.play.match import Match
from game.rules import RULESETS

RULES = RULESETS["maiden-saga"]
PLAIN = {"weapon": "unarmed", "power": 9, "experience": 1, "constitution": 10, "pride": 100}
"""Ten Combat Points, ten Constitution, and too proud to run."""

NOTHING = "123456"
"""The mildest throw there is: one six, and no set."""


def squad(name, x=None, y=20, count=1, arrives=0, **keys):
    return Squad(name, count, PLAIN | keys, None if x is None else (x, y), ranks=1, arrives=arrives)


def ground(*patches, zones=None):
    """An 80 by 40 table, with each (kind, left, top, right, bottom) painted on it."""
    cells = np.zeros((int(40 / CELL), int(80 / CELL)), np.uint8)
    for kind, left, top, right, bottom in patches:
        cells[int(top / CELL) : int(bottom / CELL), int(left / CELL) : int(right / CELL)] = kind
    return Terrain(80, 40, cells, np.zeros(cells.shape, np.int8), zones or {})


def scenario(red, blue, terrain=None, goals=(), tables=None, turn_limit=40, **rulings):
    sides = Side("Red", tuple(red), objectives=tuple(goals)), Side("Blue", tuple(blue))
    rulings = {key.name: key.default for key in RULES.switches()} | {"first_go": "first"} | rulings
    return Scenario(
        "Test", RULES.name, terrain or Terrain(80, 40), sides, tables or RULES.tables(), rulings, turn_limit
    )


class Arena:
    def __init__(self, red, blue, dice="", **settings):
        self.scenario = scenario(red, blue, **settings)
        self._begin(dice)

    def _begin(self, dice):
        script = [int(face) for face in dice.replace(" ", "")]
        self.match = Match(RULES.begin(self.scenario, 1, script), ["human", "human"])
        self.events = []

    def with_dice(self, dice):
        """The same battle from its start, with other dice."""
        twin = copy.copy(self)
        twin._begin(dice)
        return twin

    @property
    def battle(self):
        return self.match.battle

    @property
    def decision(self):
        return self.battle.decision()

    def card(self, name):
        return next(card for card in self.battle.view(self.decision and self.decision.side).cards if card.name == name)

    def piece(self, name):
        return next(piece for piece in self.battle.view().pieces if piece.name == name)

    def pools(self, name):
        return tuple(gauge.value for gauge in self.card(name).gauges)

    def health(self, name):
        return [gauge.value for gauge in self.card(name).chart]

    def order(self, verb, band=None, target=None, **inputs):
        aim = target and Target(squad=self.card(target).squad)
        return Order(verb, band and self.card(band).squad, aim, **inputs)

    def give(self, *words, **inputs):
        events = self.match.order(self.order(*words, **inputs)).events
        self.events += events
        return events

    def end(self, goes=1):
        """End that many goes. A side with nothing to order is not asked, so one call may play two."""
        return [event for _ in range(goes) for event in self.give(DONE)]

    def play(self, turns=1):
        """Play to the start of a later turn, with every PC standing."""
        until, first = self.battle.turn + turns, len(self.events)
        while self.decision and self.battle.turn < until:
            self.give("stand" if self.decision.kind == "flight" else DONE)
        return self.events[first:]

    def told(self, kind):
        return [event for event in self.events if event.kind == kind]

    def offered(self, verb, band):
        return any(v.name == verb and self.card(band).squad in v.squads for v in self.decision.verbs)


def duel(red=None, blue=None, dice="", **settings):
    """Two bands that start in contact."""
    return Arena([squad("Red", 20, **(red or {}))], [squad("Blue", 23.1, **(blue or {}))], dice, **settings)


def only(events, *kinds):
    return [event for event in events if event.kind in kinds]
