"""Random armies on random maps, watched turn by turn for what the table must never allow.

    python -m tests.table.soak [BATTLES [FIRST_SEED]]

compiles the rules and fights that many battles under each. Set NUMBA_BOUNDSCHECK=1 to check every index too.
The watch uses only views, events and the terrain's raster, so it shares no geometry with the rules.
"""

import heapq
import itertools
import math
import random
import sys

import numpy as np

from game.core.faults import BadInput, Refusal
from game.core.orders import DONE, Order
from game.core.terrain import CELL, Ground
from game.rules import RULESETS
from tests.rules.contract.whims import whim
from tests.table.sandtable import scenario, squad, terrain

NAMES = ("barsoom", "skirmish")
BARSOOM_MOVES = {
    "red-warrior": 6,
    "red-trooper": 12,
    "green-trooper": 15,
    "thern-warrior": 5,
    "black-pirate": 6,
    "yellow-warrior": 6,
}
_STEP = 3  # inches between two points of a track, in which one who withdraws may have gone round his enemy
_ROUNDING = 0.003  # a track's points have three decimals


def random_scenario(name, chance):
    width, height = chance.randint(24, 40), chance.randint(18, 28)

    def box(across, down):
        left, top = chance.randint(0, 2 * (width - 1)) / 2, chance.randint(0, 2 * (height - 1)) / 2
        return left, top, left + across, top + down

    def patches(most, largest):
        return [box(chance.randint(2, largest), chance.randint(2, largest)) for _ in range(chance.randint(0, most))]

    walls = [
        box(*chance.sample((chance.choice((0.5, 1)), chance.randint(4, 16)), 2)) for _ in range(chance.randint(1, 4))
    ]
    ground = terrain(
        width, height, hill=patches(2, 9), rough=patches(2, 8), woods=patches(2, 7), water=patches(2, 6), wall=walls
    )
    while True:
        armies = [[_random_squad(name, chance, n, width, height) for n in range(chance.randint(1, 3))] for _ in "we"]
        try:
            trial = scenario(name, *armies, ground, turn_limit=chance.randint(4, 8))
            RULESETS[name].begin(trial, 0)
        except BadInput:
            continue
        return trial


def _random_squad(name, chance, number, width, height):
    keys = {"ranks": chance.randint(1, 3), "arrives": chance.choice((0, 0, 0, 0, 2)), "unaware": chance.random() < 0.1}
    count = chance.randint(1, 7)
    if name == "barsoom":
        keys |= {"troop": chance.choice(list(BARSOOM_MOVES)), "gun": chance.choice(("none", "none", "javelin", "bow"))}
    elif chance.random() < 0.1:
        keys, count = keys | {"dragon": "sane", "weapon": "unarmed"}, 1
    else:
        keys |= {
            "armour": chance.choice(("none", "medium", "plate")),
            "horse": chance.choice(("none", "none", "plain")),
        }
        keys |= chance.choice(({"weapon": "sword"}, {"weapon": "spear"}, {"weapon": "pike"}, {"bow": "crossbow"}))
    at = chance.uniform(1, width - 1), chance.uniform(1, height - 1)
    return squad(f"Squad {number}", count, at, chance.uniform(0, 360), **keys)


def fight(name, seed):
    """Fight one random battle under watch, and give its result. A breach is an AssertionError."""
    chance = random.Random(f"{name} {seed}")
    battle = RULESETS[name].begin(random_scenario(name, chance), seed)
    check_standing(battle)
    while battle.decision():
        turn, before, events = battle.turn, battle.view(), []
        while battle.decision() and battle.turn == turn:
            _give_orders(chance, battle)
            events += battle.apply(Order(DONE))
        check_turn(battle, before, events)
    return battle.result()


def _give_orders(chance, battle):
    for order in battle.advise("captain")[:-1]:
        battle.apply(order)
    for _ in range(chance.choice((0, 0, 1, 3))):
        if verbs := [verb for verb in battle.decision().verbs if verb.squads]:
            try:
                battle.apply(whim(chance, battle, chance.choice(verbs)))
            except Refusal:
                continue


def check_turn(battle, before, events):
    """`before` is the view as the turn began, and `battle` has just played it."""
    after = battle.view()
    check_standing(battle)
    check_the_dead(before, after, events)
    marches = [event for event in events if event.kind == "move" and event.rule == "T7"]
    tracks = {track.piece: track.points for event in marches for track in event.cue.tracks}
    origins = [squad for _, squad in battle.scenario.squads() for _ in range(squad.count)]
    for piece, origin in enumerate(origins):
        _check_march(battle.scenario, origin, [point[1:3] for point in tracks.get(piece, ())])
    # One that was thrown, or whose horse bolted, has not kept to its track.
    steady = {}
    for was, now in zip(before.pieces, after.pieces, strict=True):
        points = tracks.get(was.id, ((0.0, was.x, was.y, 0.0),))
        off = math.dist(points[0][1:3], (was.x, was.y)) + math.dist(points[-1][1:3], (now.x, now.y))
        if was.status == now.status == "fighting" and was.radius == now.radius and off < _ROUNDING:
            steady[was] = points
    _check_passing(steady)


def check_standing(battle):
    """T2: no base is on another, off the table, or more than half an inch over impassable ground."""
    ground = battle.scenario.terrain
    bases = [piece for piece in battle.view().pieces if piece.status in ("fighting", "loose")]
    for a, b in itertools.combinations(bases, 2):
        assert math.dist((a.x, a.y), (b.x, b.y)) >= a.radius + b.radius - 1e-6, f"{a} overlaps {b}"
    rows, columns = np.nonzero(_impassable(ground))
    for base in bases:
        assert min(base.x, base.y, ground.width - base.x, ground.height - base.y) >= base.radius - 1e-6, base
        assert ground.ground_at((base.x, base.y)) not in (Ground.WATER, Ground.WALL), f"{base} has no footing"
        across = np.maximum(np.abs((columns + 0.5) * CELL - base.x) - CELL / 2, 0)
        down = np.maximum(np.abs((rows + 0.5) * CELL - base.y) - CELL / 2, 0)
        assert np.hypot(across, down).min(initial=99) >= base.radius - 0.5 - 1e-6, f"{base} overhangs too far"


def check_the_dead(before, after, events):
    """Nobody acts who was not fighting, or who fell at an earlier moment; and the fallen lie still."""
    able = {piece.id for piece in before.pieces if piece.status == "fighting"}
    horses = {piece.id for piece in after.pieces if piece.status == "loose"}
    horses |= {piece.id for piece in before.pieces if piece.status == "loose"}
    for _, moment in itertools.groupby((e for e in events if e.cue), lambda event: (event.phase, event.cue.beat)):
        cued = list(moment)
        for event in cued:
            if event.cue.act != "note" or event.kind == "alarm":
                actors = {event.actor, *(track.piece for track in event.cue.tracks)}
                assert actors <= able | (horses if event.cue.tracks else set()), f"the dead act: {event.text}"
        able -= {piece for event in cued for piece in event.cue.falls}
    for was, now in zip(before.pieces, after.pieces, strict=True):
        if was.status == "fallen":
            assert (now.status, now.x, now.y) == ("fallen", was.x, was.y), f"{was} stirs"
        elif was.status == "fighting" and now.status != "gone":
            assert (now.status == "fighting") == (was.id in able), f"no event tells what became of {now}"


def _allowance(trial, origin):
    keys, tables = origin.keys, trial.tables
    if trial.ruleset == "barsoom":
        return BARSOOM_MOVES[keys["troop"]]
    if keys["dragon"] != "none":
        return tables["dragon"][keys["dragon"]]["run"]
    if keys["horse"] != "none":
        return max(row["sprint"] for row in tables["riding"]["paces"])
    return tables["armour"][keys["armour"]]["sprint"]


def _check_march(trial, origin, points):
    """A track has a point a tick, so it may cut a corner; but the way round must be one that the figure could pay."""
    inches = sum(itertools.starmap(math.dist, itertools.pairwise(points)))
    allowance = _allowance(trial, origin)
    assert inches <= allowance + len(points) * _ROUNDING, f"{origin.name} moves {inches} of {allowance}"
    for start, end in itertools.pairwise(points):
        spare = allowance - inches + math.dist(start, end)
        assert _has_way(trial.terrain, start, end, min(spare, 9)), f"{origin.name} crosses a wall: {start} to {end}"


def _impassable(ground):
    return np.isin(ground.ground, (Ground.WATER, Ground.WALL))


def _has_way(ground, start, end, inches):
    """Whether cells of passable ground join two points within about that many inches."""
    samples = (np.array(start) + share * (np.array(end) - start) for share in np.linspace(0.02, 0.98, 40))
    if all(ground.ground_at(point) not in (Ground.WATER, Ground.WALL) for point in samples):
        return True
    blocked, seen = _impassable(ground), set()
    first, last = ((int(y / CELL), int(x / CELL)) for x, y in (start, end))
    frontier = [(0.0, first)]
    while frontier:
        cost, cell = heapq.heappop(frontier)
        if cell == last:
            return True
        # Steps of a cell make a way up to 9% longer, and its ends are rounded to their cells.
        if cell not in seen and cost <= 1.09 * inches + 2 * CELL:
            seen.add(cell)
            for down, across in itertools.product((-1, 0, 1), repeat=2):
                row, column = near = cell[0] + down, cell[1] + across
                if 0 <= row < len(blocked) and 0 <= column < len(blocked[0]) and (near == last or not blocked[near]):
                    heapq.heappush(frontier, (cost + CELL * math.hypot(down, across), near))
    return False


def _check_passing(tracks):
    """No two bases overlap at the end of any tick, and none goes through an enemy that stands still."""
    times = sorted({point[0] for points in tracks.values() for point in points})
    places = {p: np.array([[pt[1:3] for pt in tracks[p] if pt[0] <= time][-1] for time in times]) for p in tracks}
    for a, b in itertools.permutations(tracks, 2):
        radii, offsets = a.radius + b.radius, places[a] - places[b]
        assert np.hypot(*offsets.T).min() >= radii - _ROUNDING, f"{a} and {b} overlap as they move"
        if a.side != b.side and len(tracks[b]) == 1:
            for start, end in itertools.pairwise(offsets):
                leg = end - start
                nearest = start + leg * np.clip(-start @ leg / (leg @ leg or 1), 0, 1)
                if np.hypot(*nearest) < radii / 2:
                    assert _way_round(start, end, radii) <= _STEP, f"{a} goes through {b}"


def _way_round(start, end, radius):
    """The shortest way between two points that a circle about the origin lies between: two tangents and an arc."""
    aways = [max(np.hypot(*point), radius) for point in (start, end)]
    angle = math.acos(np.clip(start @ end / math.prod(aways), -1, 1)) - sum(math.acos(radius / d) for d in aways)
    return sum(math.sqrt(d * d - radius * radius) for d in aways) + radius * angle


def main(battles=1_000, first=0):
    failures = 0
    for name in NAMES:
        RULESETS[name].prepare(wait=True)
        for seed in range(first, first + battles):
            try:
                fight(name, seed)
            except AssertionError as breach:
                failures += 1
                print(f"{name}, seed {seed}: {breach}", flush=True)
    print(f"{failures} breaches in {battles * len(NAMES):,} battles")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
