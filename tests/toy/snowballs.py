"""A fifth ruleset, which the game has never heard of: a snowball fight.

It is small, but it uses every kind of input, overlay and cue, secret orders, and a defender's choice.
"""

import copy
import math
import random

from game.core.battle import Battle
from game.core.events import Cue, Event, Track
from game.core.faults import Refusal
from game.core.forecast import Chance, Forecast, Term
from game.core.geometry import ahead, bearing, centre, distance
from game.core.keys import Key
from game.core.orders import CONCEDE, DONE, UMPIRE_VERBS, Decision, Order, Target, Verb
from game.core.outcome import Outcome, fate_of
from game.core.ruleset import Profile, Ruleset
from game.core.view import Card, Gauge, Overlay, Piece, Preview, Sight, View

MODELS = (("body/light", "weapon/club"),)
RANGE, GAITS = 20, {"walk": 6, "run": 12}
MOVE_OPTIONS = (Key("gait", "walk", choices=tuple(GAITS)), Key("ranks", 0, span=(0, 9)))
RULEBOOK = "# Snowballs\n\n**N1.** A snowball hits on a 4 or more.\n\n**N2.** A lone child may duck, for -1.\n"


def formed(count, at, facing, ranks):
    files = math.ceil(count / min(ranks or 1, count))
    depth = math.ceil(count / files)
    beside = [ahead(at, facing + 90, 1.2 * (n % files - (files - 1) / 2)) for n in range(count)]
    return [ahead(place, facing, 1.2 * ((depth - 1) / 2 - n // files)) for n, place in enumerate(beside)]


class SnowballFight(Battle):
    def __init__(self, scenario, state):
        self.scenario, self.s = scenario, copy.deepcopy(state)

    @property
    def turn(self):
        return self.s["turn"]

    def members(self, squad):
        return [child for child in self.s["children"] if child["squad"] == squad and not child["out"]]

    def squads(self, side):
        return tuple(n for n, squad in enumerate(self.s["squads"]) if squad["side"] == side and self.members(n))

    def middle(self, squad):
        return centre([child["at"] for child in self.members(squad)])

    def outcome(self):
        return Outcome(*self.s["outcome"]) if self.s["outcome"] else None

    def _ask(self):
        if self.s["throws"]:
            squad = self.s["children"][self.s["throws"][0][1]]["squad"]
            duck = Verb("duck", "Duck", key="d", options=(Key("always", False),), ends=True)
            verbs = (duck, Verb("stand", "Stand firm", key="s", ends=True), CONCEDE)
            side = self.s["squads"][squad]["side"]
            return Decision(side, "defence", "A snowball is coming.", verbs, squad=squad, forecasts=(odds(1 - side),))
        side, own = self.s["side"], self.squads(self.s["side"])
        if self.turn == 0:
            place = Verb("place", "Place", key="m", squads=own, path=1, facing=True, options=MOVE_OPTIONS[1:])
            return Decision(side, "deploy", "Draw up.", (place, Verb(DONE, "Ready", ends=True), CONCEDE), secret=True)
        verbs = (
            Verb("hold", "Hold", key="h", squads=own),
            Verb("move", "Move", key="m", squads=own, path=4, facing=True, options=MOVE_OPTIONS),
            Verb("pelt", "Pelt", key="s", squads=own, aims=("enemy", "figure", "spot")),
            Verb("chase", "Chase", key="a", squads=own, aims=("enemy",)),
            Verb("detach", "Detach", key="e", squads=own, pieces=True),
            Verb("join", "Join", key="j", squads=own, aims=("friend",)),
            Verb(DONE, "Resolve turn", ends=True),
        )
        return Decision(side, "orders", "Give your orders.", (*verbs, CONCEDE, *UMPIRE_VERBS), secret=True)

    def _check(self, order):
        target = order.target
        if target and target.squad is not None and not self.members(target.squad):
            raise Refusal("That squad has gone home.")
        if order.verb == "place" and (order.path[0][0] < self.scenario.terrain.width / 2) == self.s["side"]:
            raise Refusal("That is the other half.")
        if order.verb == "detach" and len(order.pieces) >= len(self.members(order.squad)):
            raise Refusal("Somebody must stay.")
        if order.verb == "pelt":
            mark = self.aimed_at(target.squad, target.piece, target.spot)
            if distance(self.middle(order.squad), mark) > RANGE:
                raise Refusal("That is too far to throw.")

    def _foresee(self, decision, order):
        target = order.target
        if order.verb == "pelt":
            start, end = self.middle(order.squad), self.aimed_at(target.squad, target.piece, target.spot)
            flight = Overlay("flight", (start, end), label=f'{distance(start, end):.0f}"', squad=order.squad)
            return Preview("Throw.", (flight, patch(end)), (odds(self.s["side"]),))
        if order.path and order.squad is not None:
            route = Overlay("route", (self.middle(order.squad), *order.path), "order", "on foot", squad=order.squad)
            places = formed(len(self.members(order.squad)), order.path[-1], order.facing or 0, order.options["ranks"])
            return Preview("Go there.", (route, Overlay("ghost", tuple(places), radius=0.5, facing=order.facing)))
        return Preview(f"{order.verb.capitalize()}.")

    def aimed_at(self, squad, piece, spot):
        return tuple(spot or (self.middle(squad) if piece is None else self.s["children"][piece]["at"]))

    def _concede(self, side, log):
        self.s["outcome"] = [1 - side, "conceded", self.turn]

    def _has_room(self, piece, at):
        return True

    def _obey(self, order, log):
        events = self.carry_out(self._ask(), order)
        if log is not None:
            log += events

    def carry_out(self, decision, order):
        if decision.kind == "defence":
            self.s["squads"][decision.squad]["ducks"] = order.options.get("always", False)
            return [self.throw(order.verb == "duck"), *self.throws()]
        if order.verb == DONE:
            self.s["side"] = 1 - self.s["side"]
            return [] if self.s["side"] else self.resolve()
        self.instruct(order)
        return []

    def instruct(self, order):
        members, squads = self.members(order.squad), self.s["squads"]
        if order.verb == "place":
            places = formed(len(members), order.path[0], order.facing or 0, order.options["ranks"])
            for child, place in zip(members, places, strict=True):
                child.update(at=list(place), facing=order.facing or 0)
        elif order.verb in ("detach", "join"):
            if order.verb == "detach":
                squads.append({**squads[order.squad], "name": f"Strays {len(squads)}"})
            for child in members:
                if order.verb == "join" or child["id"] in order.pieces:
                    child["squad"] = order.target.squad if order.target else len(squads) - 1
        else:
            target = order.target or Target()
            aim = [target.squad, target.piece, list(target.spot) if target.spot else None]
            path = [list(point) for point in order.path]
            squads[order.squad]["order"] = dict(order.options, verb=order.verb, aim=aim, path=path, facing=order.facing)

    def _edit(self, order, log):
        for number in order.pieces:
            child = self.s["children"][number]
            child["at"] = list(order.path[0]) if order.path else child["at"]
            child["wet"] = {"umpire-wound": True, "umpire-heal": False}.get(order.verb, child["wet"])
            child["out"] |= order.verb == "umpire-remove"
        self.judge()

    def resolve(self):
        tracks = []
        for number in (*self.squads(0), *self.squads(1)) if self.turn else ():
            order = self.s["squads"][number]["order"]
            if order["verb"] == "hold" or (order["aim"][0] is not None and not self.members(order["aim"][0])):
                continue
            if order["verb"] != "pelt":
                tracks += self.walk(number, order)
            if order["verb"] != "move":
                self.take_aim(number, self.aimed_at(*order["aim"]))
        moves = [Event("move", "They run.", "movement", cue=Cue("move", tracks=tuple(tracks)))] if tracks else []
        return moves + self.throws()

    def walk(self, number, order):
        start, members = self.middle(number), self.members(number)
        goal = order["path"][-1] if order["path"] else self.middle(order["aim"][0])
        heading, gap = bearing(start, goal), distance(start, goal) - 8 * (not order["path"])
        end = ahead(start, heading, min(max(gap, 0), GAITS[order.get("gait", "run")]))
        facing = heading if order["facing"] is None else order["facing"]
        tracks = []
        for child, place in zip(members, formed(len(members), end, facing, order.get("ranks", 1)), strict=True):
            tracks.append(Track(child["id"], ((0, *child["at"], child["facing"]), (1, *place, facing))))
            child.update(at=list(place), facing=facing)
        return tracks

    def take_aim(self, number, at):
        enemies = [child for n in self.squads(1 - self.s["squads"][number]["side"]) for child in self.members(n)]
        enemies.sort(key=lambda child: distance(child["at"], at))
        for child, enemy in zip(self.members(number), enemies, strict=False):
            if distance(child["at"], enemy["at"]) <= RANGE:
                self.s["throws"].append([child["id"], enemy["id"]])

    def throws(self):
        events = []
        while self.s["throws"]:
            child = self.s["children"][self.s["throws"][0][1]]
            ducks = self.s["squads"][child["squad"]]["ducks"]
            if self.s["squads"][child["squad"]]["lone"] and not (ducks or child["out"]):
                return events
            events.append(self.throw(ducks))
        self.judge(last=self.turn == self.scenario.turn_limit)
        self.s["turn"] += not self.s["outcome"]
        return events

    def throw(self, ducking):
        thrower, child = (self.s["children"][number] for number in self.s["throws"].pop(0))
        self.s["rolls"] += 1
        face = random.Random(f"{self.s['seed']} {self.s['rolls']}").randint(1, 6)
        hit, side = face - ducking >= 4, self.s["squads"][thrower["squad"]]["side"]
        child["out"] |= hit
        start, end = tuple(thrower["at"]), tuple(child["at"])
        act = ("shot", "strike", "blast")[self.s["rolls"] % 3]
        cue = Cue(act, 0, (), (start, end), (patch(end),), (1, 0), patch(end), (child["id"],) * hit)
        result, terms = "hit" if hit else "miss", (Term("ducking", -1),) * ducking
        text = f"Child {thrower['id']} throws at child {child['id']}: a {result}."
        facts = {"dice": (face,), "terms": terms, "result": result, "rule": "N1", "losses": float(hit), "expected": 0.5}
        facts |= {"weapon": "snowball", "effect": "beaten" if hit else "miss"}
        return Event("snowball", text, "throwing", side, thrower["id"], child["id"], cue=cue, **facts)

    def judge(self, last=False):
        first, second = self.strength()
        if last or not (first and second):
            reason = "turn limit" if first and second else "wiped out"
            self.s["outcome"] = [None if first == second else int(second > first), reason, self.turn]

    def view(self, side=None):
        squads, pieces, cards, marks = self.s["squads"], [], [], []
        for c in self.s["children"]:
            who = (c["id"], squads[c["squad"]]["side"], c["squad"], f"Child {c['id']}")
            status = "fallen" if c["out"] else "fighting"
            pieces.append(Piece(*who, *c["at"], 0.5, c["facing"], MODELS, ("wounded",) * c["wet"], status))
        for n, squad in enumerate(squads):
            members, mine = self.members(n), squad["side"] == side
            order = squad["order"]["verb"].capitalize() if mine else ""
            wet = (Gauge("wet", sum(child["wet"] for child in members), max(1, len(members))),)
            chart = (Gauge("mittens", 1, 4, 2, "wool"),) if n == 0 else ()
            cards.append(Card(n, squad["side"], squad["name"], len(members), "scarves", MODELS, order, wet, chart))
            if mine and members and squad["order"]["path"]:
                marks.append(Overlay("route", (self.middle(n), *map(tuple, squad["order"]["path"])), "order", squad=n))
        return View(self.turn, "orders", ("orders", "movement", "throwing"), tuple(pieces), tuple(cards), tuple(marks))

    def sight(self, start, end):
        return Sight("clear") if distance(start, end) <= 30 else Sight("snow", ahead(start, bearing(start, end), 30))

    def reach(self, squad):
        return (Overlay("ring", (self.middle(squad),), label=f'throw {RANGE}"', radius=RANGE),)

    def standing_order(self, squad):
        order = self.s["squads"][squad]["order"]
        return Order("move", squad, path=tuple(map(tuple, order["path"]))) if order["verb"] == "move" else None

    def _advise(self, doctrine):
        decision = self._ask()
        if decision.kind != "orders":
            return [Order("duck" if decision.kind == "defence" else DONE)]
        prey = Target(self.squads(1 - decision.side)[0])
        return [*(Order("chase", squad, prey) for squad in self.squads(decision.side)), Order(DONE)]

    def _copy(self, seed):
        return SnowballFight(self.scenario, self.s if seed is None else {**self.s, "seed": seed})

    def survivors(self):
        return tuple(sum(len(self.members(n)) for n in self.squads(side)) for side in (0, 1))

    def strength(self):
        sizes = [sum(squad.count for squad in side.squads) for side in self.scenario.sides]
        return tuple(left / size for left, size in zip(self.survivors(), sizes, strict=True))

    def state(self):
        return copy.deepcopy(self.s)

    def fates(self):
        children = zip(self.scenario.roll(), self.s["children"], strict=True)
        return [fate_of(member, "fallen" if c["out"] else "standing", tuple(c["at"])) for member, c in children]

    def _figure_turns(self):
        return 0


def odds(side):
    return Forecast("A snowball", (Term("cold hands", 0),), (Chance("miss", 0.5), Chance("hit", 0.5)), side=side)


def patch(at):
    return Overlay("area", tuple(ahead(at, corner, 1.4) for corner in (45, 135, 225, 315)))


class Snowballs(Ruleset):
    name, title, version = "snowballs", "Snowballs", 1

    def tables(self):
        return {}

    def check_tables(self, tables):
        return []

    def switches(self):
        return (Key("slush", False, "It changes nothing."), Key("depth", 3, "Nor does this.", span=(0, 9)))

    def squad_keys(self, tables):
        return ()

    def muster(self, keys, tables):
        return Profile({}, "scarves", MODELS, 0.5, 1)

    def rulebook(self):
        return RULEBOOK

    def begin(self, scenario, seed, script=()):
        children, squads = [], []
        for number, (side, squad) in enumerate(scenario.squads()):
            hold = {"verb": "hold", "path": []}
            squads.append({"side": side, "name": squad.name, "order": hold, "ducks": False, "lone": squad.count == 1})
            facing, at = 90 + 180 * side, squad.at or (5 + side * (scenario.terrain.width - 10), 5 + 4 * number)
            for place in formed(squad.count, at, facing, squad.ranks):
                child = {"id": len(children), "squad": number, "at": list(place), "facing": facing}
                children.append({**child, "out": False, "wet": False})
        turn = int(all(squad.at for _, squad in scenario.squads()))
        state = {"seed": seed, "rolls": 0, "turn": turn, "side": 0, "throws": [], "outcome": None}
        return SnowballFight(scenario, {**state, "children": children, "squads": squads})

    def restore(self, scenario, state):
        return SnowballFight(scenario, state)


RULESET = Snowballs()
