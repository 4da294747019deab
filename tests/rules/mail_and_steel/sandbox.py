"""Small battles on open grass, with scripted dice."""

import numpy as np

from game.core.orders import Order, Target
from game.core.scenario import Scenario, Side, Squad
from game.core.terrain import Ground, Terrain
from game.play.match import Match
from game.rules import RULESETS

RULES = RULESETS["mail-and-steel"]

# A plain army, whose every pool is easy to work out: a 3" base and a 9" move; initiative d10 + 6; melee 8 dice + 2,
# Rate 3, damage 8; volleys 5 dice + 1, damage 6; dodge 6 dice; parry 7 dice + 2; soak 10; 7 levels; Valor 3.
PLAIN = {
    **{"strength": 3, "dexterity": 3, "charisma": 3, "melee": 3, "archery": 2, "dodge": 2, "presence": 3, "essence": 1},
    **{"valor": 3, "soak": 8, "health": 7, "willpower": 0, "perfect_defences": 0, "weapon": "sword", "magnitude": 4},
    **{"melee_bonus": 2, "melee_damage": 2, "ranged_bonus": 1, "ranged_damage": 1, "armour": 2, "armour_fatigue": 0},
    **{"drill": 4, "might": 0, "troop_valor": 3, "missile": "none"},
}
_KEYS = {key.name: key for key in RULES.squad_keys(RULES.tables())}


def army(name, at, arrives=0, count=1, **keys):
    typed = {name: _KEYS[name].read(value) for name, value in {**PLAIN, **keys}.items()}
    return Squad(name, count, {**{name: key.default for name, key in _KEYS.items()}, **typed}, at, arrives=arrives)


def scenario(red, blue, terrain=None, goals=((), ()), tables=None, break_point=0, **more):
    sides = Side("Red", tuple(red), objectives=goals[0]), Side("Blue", tuple(blue), objectives=goals[1])
    terrain = terrain or Terrain(72, 48)
    return Scenario("Test", RULES.name, terrain, sides, tables or RULES.tables(), {"break_point": break_point}, **more)


def land(**boxes):
    """A table with a box of each named ground, as (left, top, right, bottom)."""
    ground = np.zeros((96, 144), np.uint8)
    for kind, (left, top, right, bottom) in boxes.items():
        ground[top * 2 : bottom * 2, left * 2 : right * 2] = Ground[kind.upper()]
    return Terrain(72, 48, ground, np.zeros((96, 144), np.int8))


def roll(dice, successes):
    """Faces for a pool of exactly so many dice, with tens only where single successes would not do."""
    tens = max(0, successes - dice)
    return [10] * tens + [7] * (successes - 2 * tens) + [1] * (dice - successes + tens)


class Table:
    """Two people at a Match. Once the script has run out, every die succeeds once."""

    def __init__(self, scenario, *rolls, then=7):
        script = [face for each in rolls for face in ([each] if isinstance(each, int) else each)]
        self.match = Match(RULES.begin(scenario, 1, [*script, *[then] * 400]), ["human", "human"])
        self.names = [squad.name for _, squad in scenario.squads()]
        self.events = []

    @property
    def battle(self):
        return self.match.battle

    @property
    def asked(self):
        """The pending decision's kind, and its army."""
        decision = self.battle.decision()
        return decision and (decision.kind, None if decision.squad is None else self.names[decision.squad])

    @property
    def verbs(self):
        return [verb.name for verb in self.battle.decision().verbs]

    def make(self, verb, army=None, at=None, to=None, pieces=(), **options):
        army = self.asked[1] if verb == "hold" else army
        squad = None if army is None else self.names.index(army)
        target = None if at is None else Target(self.names.index(at))
        pieces = tuple(map(self.names.index, pieces))
        return Order(verb, squad, target, (to,) if to else (), pieces=pieces, options=options)

    def order(self, *arguments, **options):
        self.events += self.match.order(self.make(*arguments, **options)).events
        return self

    def preview(self, *arguments, **options):
        return self.battle.preview(self.make(*arguments, **options))

    def hold(self):
        """Let every army that has still to move in this long turn stand where it is."""
        turn = self.battle.turn
        while self.asked and self.asked[0] in ("interrupt", "move") and self.battle.turn == turn:
            self.order("wait" if self.asked[0] == "interrupt" else "hold")
        return self

    def finish_turn(self):
        turn = self.battle.turn
        self.hold()
        while self.asked and self.battle.turn == turn:
            self.order("guard")
        return self

    def all(self, kind, army=None):
        return [e for e in self.events if e.kind == kind and (army is None or e.actor == self.names.index(army))]

    def last(self, kind, army=None):
        return self.all(kind, army)[-1]

    def piece(self, name):
        return self.battle.view().pieces[self.names.index(name)]

    def card(self, name):
        return self.battle.view(self.piece(name).side).cards[self.names.index(name)]

    def gauge(self, name, label):
        return next(gauge.value for gauge in (*self.card(name).gauges, *self.card(name).chart) if gauge.label == label)

    def gap(self, first, second):
        a, b = self.piece(first), self.piece(second)
        return ((a.x - b.x) ** 2 + (a.y - b.y) ** 2) ** 0.5 - a.radius - b.radius


def duel(*rolls, gap=0.1, red=None, blue=None, then=7, **more):
    """Red against Blue, `gap` inches apart. Red has the higher initiative in the first long turn."""
    red, blue = red or {}, blue or {}
    apart = gap + 1 + (red.get("magnitude", 4) + blue.get("magnitude", 4)) / 4
    sides = [army("Red", (20, 24), **red)], [army("Blue", (20 + apart, 24), **blue)]
    return Table(scenario(*sides, **more), 10, 1, *rolls, then=then)


def terms(event):
    return {term.label: term.value for term in event.terms}


def total(event):
    """An attack's or a defence's successes, from its dice and its terms."""
    return sum((face >= 7) + (face == 10) for face in event.dice) + sum(term.value for term in event.terms)
