"""Small battles with scripted dice, played through real turns."""

import numpy as np

from game.core.orders import DONE, Order, Target
from game.core.scenario import Scenario, Side, Squad
from game.core.terrain import Ground, Terrain
from game.rules.skirmish.ruleset import RULESET

EAST, SOUTH, WEST, NORTH = 90, 180, 270, 0
Y = 30


def squad(name, x, y=Y, facing=EAST, count=1, ranks=1, **keys):
    return name, count, (x, y), facing, ranks, keys


def ground(kind=Ground.OPEN, columns=(0, 0), elevation=0):
    """A table with a strip of other ground across it, between two values of x."""
    kinds, heights = np.zeros((120, 400), np.uint8), np.zeros((120, 400), np.int8)
    strip = np.s_[:, int(2 * columns[0]) : int(2 * columns[1])]
    kinds[strip], heights[strip] = kind, elevation
    return Terrain(200, 60, kinds, heights)


def scenario(red, blue, terrain=None, tables=None, visibility=None, turn_limit=40, **rulings):
    tables = tables or RULESET.tables()

    def side(name, squads):
        squads = squads if isinstance(squads, list) else [squads]
        mustered = (
            Squad(name, count, RULESET.muster(keys, tables).keys, at, facing, ranks)
            for name, count, at, facing, ranks, keys in squads
        )
        return Side(name, tuple(mustered))

    switches = {switch.name: switch.default for switch in RULESET.switches()} | rulings
    sides = side("Red", red), side("Blue", blue)
    terrain = terrain or Terrain(200, 60)
    return Scenario("Arena", "skirmish", terrain, sides, tables, switches, turn_limit, visibility=visibility)


class Arena:
    """Squads are numbered as listed, red first; so are figures."""

    def __init__(self, red, blue, **setting):
        self.battle = RULESET.begin(scenario(red, blue, **setting), 1)
        self.events = []

    def turn(self, *orders, dice=()):
        """Play a turn. Dice past the script show 1, so that every other attack misses."""
        self.battle = self.battle.with_dice(1, [*dice, *[1] * 200])
        for side in range(2):
            for order in orders:
                if self.battle.table.squads[order.squad].side == side:
                    self.battle.apply(order)
            self.events = self.battle.apply(Order(DONE))
        return self

    def of(self, kind, actor=None):
        return [event for event in self.events if event.kind == kind and actor in (None, event.actor)]

    def one(self, kind, actor=None):
        (event,) = self.of(kind, actor)
        return event

    def terms(self, actor=0, kind="blow"):
        return {term.label: term.value for term in self.one(kind, actor).terms}

    def piece(self, index):
        return self.battle.view().pieces[index]

    def card(self, number):
        return next(card for card in self.battle.view().cards if card.squad == number)

    def fatigue(self, number):
        return self.card(number).gauges[0].value


def duel(red=None, blue=None, facing=WEST, **setting):
    """Two figures in contact. Blue is unarmed unless told otherwise, so that red's dice come first."""
    red, blue = red or {}, {"weapon": "unarmed"} | (blue or {})
    apart = sum(RULESET.muster(keys, setting.get("tables") or RULESET.tables()).radius for keys in (red, blue)) + 0.1
    return Arena(squad("A", 50, **red), squad("B", 50 + apart, facing=facing, **blue), **setting)


def attack(number, enemy, **options):
    return Order("attack", number, Target(squad=enemy), options=options)


def move(number, x, y=Y, verb="move", **options):
    return Order(verb, number, path=((x, y),), options=options)


def shoot(number, enemy=None, spot=None, **options):
    return Order("shoot", number, Target(squad=enemy, spot=spot), options=options)
