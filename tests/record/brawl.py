"""A tiny ruleset with all that a record must cope with: deployment, half-given orders, a defence and an umpire."""

import copy
import random

import numpy as np

from game.core.battle import Battle
from game.core.events import Cue, Event, Track
from game.core.faults import BadInput
from game.core.forecast import Term
from game.core.keys import Key
from game.core.orders import DONE, UMPIRE_VERBS, Decision, Order, Verb
from game.core.outcome import Outcome, fate_of
from game.core.ruleset import Profile, Ruleset
from game.core.scenario import Scenario, Side, Squad
from game.core.terrain import Terrain
from game.core.view import Card, Piece, View
from game.play.match import Match
from game.record.writing import Recorder

MODEL = (("body/light", "weapon/sword"),)
STANCE = Key("stance", "bold", choices=("bold", "wary"))


class Brawl(Battle):
    def __init__(self, rules, scenario, state):
        self.rules, self.scenario, self.s = rules, scenario, state

    @property
    def turn(self):
        return self.s["turn"]

    def _standing(self, side):
        return [number for number, man in enumerate(self.s["men"]) if man["side"] == side and man["up"]]

    def _ask(self):
        side, stage = self.s["side"], self.s["stage"]
        done = Verb(DONE, "Done", ends=True)
        verbs = {
            "deploy": (Verb("place", "Place", path=1), done),
            "orders": (Verb("stance", "Stance", options=(STANCE,)), done, *UMPIRE_VERBS),
            "defence": (Verb("parry", "Parry", ends=True),),
        }
        return Decision(side, stage, "Your move.", verbs[stage])

    def outcome(self):
        return Outcome(*self.s["end"], self.turn) if self.s["end"] else None

    def _edit(self, order, log):
        self.s["men"][order.pieces[0]]["up"] = False

    def _obey(self, order, log):
        events = self._carry_out(order, self.s)
        if log is not None:
            log += events

    def _carry_out(self, order, s):
        if order.verb == "place":
            s["men"][self._standing(s["side"])[0]].update(x=order.path[0][0], y=order.path[0][1])
        elif order.verb == "stance":
            s["stance"][s["side"]] = order.options["stance"]
        elif order.verb == "parry":
            return self._blow(1) + self._next_turn()
        elif s["side"] == 0:
            s["side"] = 1
        elif s["stage"] == "deploy":
            s.update(turn=1, side=0, stage="orders")
        else:
            s.update(side=0, stage="defence")
            return [self._shuffle(), *self._blow(0)]
        return []

    def _shuffle(self):
        tracks = []
        for number in self._standing(0) + self._standing(1):
            man = self.s["men"][number]
            start = (0.0, man["x"], man["y"], 90.0)
            man["x"] += 1 / 3 if man["side"] == 0 else -1 / 3
            tracks.append(Track(number, (start, (1.0, man["x"], man["y"], 90.0))))
        return Event("move", "The lines close.", "move", cue=Cue("move", tracks=tuple(tracks)))

    def _blow(self, side):
        if not self._standing(0) or not self._standing(1):
            return []
        actor, target = self._standing(side)[-1], self._standing(1 - side)[0]
        die = self.rules.die(random.Random(f"{self.s['seed']} {self.turn} {side}").randint(1, 6))
        bonus = int(self.s["stance"][side] == "bold")
        needs = self.scenario.tables["blow"]["needs"]
        dead = die + bonus >= needs
        self.s["men"][target]["up"] = not dead
        result = "dead" if dead else "miss"
        text = f"{self._name(actor)} {self.rules.word} {self._name(target)}: {result}."
        cue = Cue("strike", beat=1, falls=(target,) * dead)
        odds = (7 - needs + bonus) / 6
        terms = (Term("bold", bonus),)
        return [
            Event("blow", text, "melee", side, actor, target, (die,), 6, terms, result, "B1", dead + 0.0, odds, cue=cue)
        ]

    def _next_turn(self):
        left = [len(self._standing(side)) for side in (0, 1)]
        if not all(left):
            self.s["end"] = [int(left[1] > 0), "wiped out"]
        elif self.turn == self.scenario.turn_limit:
            self.s["end"] = [None, "turn limit"]
        else:
            self.s.update(turn=self.turn + 1, side=0, stage="orders")
        return []

    def _name(self, number):
        return self.scenario.sides[self.s["men"][number]["side"]].squads[0].name

    def view(self, side=None):
        pieces = tuple(
            Piece(n, m["side"], m["side"], self._name(n), m["x"], m["y"], 0.5, 90.0, MODEL, (), status)
            for n, m in enumerate(self.s["men"])
            for status in ["fighting" if m["up"] else "fallen"]
        )
        cards = tuple(
            Card(n, n, squad.name, len(self._standing(n)), "swords", MODEL) for n, squad in self.scenario.squads()
        )
        return View(self.turn, "orders", ("orders", "move", "melee"), pieces, cards)

    def _advise(self, doctrine):
        if self.s["stage"] == "defence":
            return [Order("parry")]
        stance = Order("stance", options={"stance": "bold" if self.turn % 2 else "wary"})
        return [stance, Order(DONE)] if self.turn else [Order(DONE)]

    def _copy(self, seed):
        state = self.state()
        return Brawl(self.rules, self.scenario, state if seed is None else state | {"seed": seed})

    def strength(self):
        return tuple(len(self._standing(side)) / squad.count for side, squad in self.scenario.squads())

    def state(self):
        return copy.deepcopy(self.s)

    def fates(self):
        """Each side's first man is given all its kills."""
        men, fates = self.s["men"], []
        for member, man in zip(self.scenario.roll(), men, strict=True):
            first = not fates or fates[-1].side != member.side
            kills = first * sum(not other["up"] for other in men if other["side"] != member.side)
            fates.append(fate_of(member, "standing" if man["up"] else "fallen", (man["x"], man["y"]), 0, kills))
        return fates

    def _figure_turns(self):
        return 0

    def sight(self, *_):
        raise NotImplementedError

    _concede = _has_room = sight


class BrawlRules(Ruleset):
    """`die` and `word` stand for a rule's code and its wording, so that a test can change them."""

    name = title = "brawl"

    def __init__(self, version=1, die=lambda face: face, word="strikes"):
        self.version, self.die, self.word = version, die, word

    def tables(self):
        return {"blow": {"needs": 5}}

    def check_tables(self, tables):
        return []

    def switches(self):
        return ()

    def squad_keys(self, tables):
        return ()

    def muster(self, keys, tables):
        return Profile(keys, "swords", MODEL, 0.5, 1)

    def rulebook(self):
        return "**B1.** A blow kills on a 5."

    def begin(self, scenario, seed, script=()):
        men = [
            {"side": side, "x": 5.0 + 14 * side, "y": 4.0 + 1.5 * n, "up": True}
            for side, squad in scenario.squads()
            for n in range(squad.count)
        ]
        state = {"seed": seed, "turn": 0, "side": 0, "stage": "deploy", "stance": ["wary"] * 2, "end": None, "men": men}
        return Brawl(self, scenario, state)

    def restore(self, scenario, state):
        if len(state["men"]) != scenario.figures:
            raise BadInput("It has the wrong number of figures.")
        return Brawl(self, scenario, copy.deepcopy(state))


RULES = {"brawl": BrawlRules()}


def scenario(names=("Reds", "Blues"), sides=("Lion", "Wolf"), title="The Yard", needs=5, turn_limit=12):
    ground = np.zeros((32, 48), np.uint8)
    ground[:, 22:26] = 1
    elevation = np.zeros((32, 48), np.int8)
    elevation[:4] = -1
    terrain = Terrain(24, 16, ground, elevation, {"gate": ((0, 0), (4, 0), (4, 4))})
    armies = tuple(Side(side, (Squad(name, 3),)) for side, name in zip(sides, names, strict=True))
    return Scenario(title, "brawl", terrain, armies, {"blow": {"needs": needs}}, {}, turn_limit)


def recorded(path, players=("recruit", "recruit"), seed=3, warn=None, **setting):
    """A Recorder of a new brawl. A warning fails the test, unless the test asks for it."""
    match = Match(RULES["brawl"].begin(scenario(**setting), seed), players)
    return Recorder(match, path, seed, RULES, warn or unexpected)


def fought(path, **how):
    """The result of a whole brawl, recorded at `path`."""
    return recorded(path, **how).match.fight()


def unexpected(warning):
    raise AssertionError(warning)
