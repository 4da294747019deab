"""What the table must never allow. A breach is an AssertionError.

The watch uses only positions, events and the terrain's raster, so it shares no geometry with the rules.
"""

import heapq
import itertools
import math

import numpy as np

from game.core.terrain import CELL, Ground

MARK = np.dtype([("x", float), ("y", float), ("radius", float), ("standing", bool), ("dead", bool), ("afloat", bool)])
"""A base at one moment. A trail is an array of these, indexed [moment, base]."""

_STEP = 4.5  # inches between two points of a track, in which one who withdraws may have gone round his enemy
_ROUNDING = 0.003  # a track's points have three decimals
_OVERHANG = 0.5
_SLACK = 1e-6
_FEW = 60
_SHARES = np.linspace(0.02, 0.98, 40)[:, None]  # of the way along a leg of a track


def trail_of(scenario, *views):
    ships = {f"vessel/{name}" for name, vessel in scenario.tables.get("vessel", {}).items() if vessel["afloat"]}
    trail = np.zeros((len(views), 1 + max(piece.id for view in views for piece in view.pieces)), MARK)
    for marks, view in zip(trail, views, strict=True):
        for p in view.pieces:
            afloat = any(ships.intersection(model) for model in p.models)
            marks[p.id] = p.x, p.y, p.radius, p.status in ("fighting", "loose"), p.status == "fallen", afloat
    return trail


def check_trail(terrain, trail):
    """T2: no base is on another, off the table, or over half an inch onto impassable ground. The fallen lie still."""
    x, y, radius, standing, dead = (np.ascontiguousarray(trail[name]) for name in MARK.names[:5])
    _forbid(~np.isfinite(x + y + radius), trail, "is nowhere")
    inside = np.minimum(np.minimum(x, terrain.width - x), np.minimum(y, terrain.height - y))
    _forbid(inside < np.where(standing, radius, np.where(dead, 0, -np.inf)) - _SLACK, trail, "is off the table")
    _forbid(dead[:-1] & ~(dead[1:] & (x[1:] == x[:-1]) & (y[1:] == y[:-1])), trail, "is dead, and then stirs")
    _forbid(_overlapping(x, y, np.where(standing, radius, -np.inf), _SLACK), trail, "overlaps another")
    for afloat in set(trail["afloat"][standing].tolist()):
        blocked, own = _impassable(terrain, afloat), standing & (trail["afloat"] == afloat)
        if blocked.any():
            _forbid(own & blocked[_cells(blocked, x, y)], trail, "has no footing")
            for size in set(radius[own & (radius > _OVERHANG)].tolist()):
                these, over = own & (radius == size), np.zeros_like(own)
                over[these] = _is_near(blocked, x[these], y[these], size - _OVERHANG - _SLACK)
                _forbid(over, trail, "overhangs too far")


def _forbid(breaches, trail, what):
    if breaches.any():
        moment, base = np.argwhere(breaches)[0]
        x, y, radius, *_ = trail[moment, base].tolist()
        raise AssertionError(f"base {base} {what} at moment {moment}: ({x}, {y}), radius {radius}")


def _overlapping(x, y, radius, slack):
    """Which bases lie on one further east, by [moment, base]."""
    found, order = np.zeros(x.shape, bool), np.argsort(x, axis=1)
    x, y, radius = (np.take_along_axis(each, order, 1) for each in (x, y, np.broadcast_to(radius, x.shape)))
    # Every pair at once is quickest for a few bases. Among many, a base is tried only against its next few.
    if x.shape[1] <= _FEW:
        across, down = x[:, :, None] - x[:, None], y[:, :, None] - y[:, None]
        near = np.sqrt(across * across + down * down) < radius[:, :, None] + radius[:, None] - slack
        found = np.triu(near, 1).any(axis=2)
    else:
        for apart in range(1, x.shape[1]):
            across, down = x[:, apart:] - x[:, :-apart], y[:, apart:] - y[:, :-apart]
            reach = radius[:, apart:] + radius[:, :-apart]
            if (across >= radius[:, :-apart] + radius.max()).all():
                break
            found[:, :-apart] |= np.sqrt(across * across + down * down) < reach - slack
    return np.take_along_axis(found, np.argsort(order, axis=1), 1)


def _impassable(terrain, afloat=False):
    water = terrain.ground == Ground.WATER
    return ~water if afloat else water | (terrain.ground == Ground.WALL)


def _cells(raster, x, y):
    return tuple(np.clip((at / CELL).astype(int), 0, most - 1) for at, most in zip((y, x), raster.shape, strict=True))


def _is_near(blocked, x, y, inches):
    """Whether any part of a blocked cell is within that distance of each point."""
    offsets = np.arange(-math.ceil(inches / CELL), math.ceil(inches / CELL) + 1) * CELL
    x, y = x[:, None, None], y[:, None, None]
    rows, columns = _cells(blocked, x + offsets, y + offsets[:, None])
    across, down = (np.maximum(np.abs((n + 0.5) * CELL - at) - CELL / 2, 0) for n, at in ((columns, x), (rows, y)))
    return (blocked[rows, columns] & (across * across + down * down < inches * inches)).any(axis=(1, 2))


def check_standing(battle):
    check_trail(battle.scenario.terrain, trail_of(battle.scenario, battle.view()))


def check_turn(battle, before, events):
    """`before` is the view as the turn began, and `battle` has just played it. For the simultaneous turn only."""
    after = battle.view()
    check_trail(battle.scenario.terrain, trail_of(battle.scenario, before, after))
    check_the_dead(before, after, events)
    marches = [event for event in events if event.kind == "move" and event.rule == "T7"]
    tracks = {track.piece: track.points for event in marches for track in event.cue.tracks}
    origins = [squad for _, squad in battle.scenario.squads() for _ in range(squad.count)]
    blocked = _impassable(battle.scenario.terrain)
    for piece, origin in enumerate(origins):
        if piece in tracks:
            _check_march(battle.scenario, blocked, origin, [point[1:3] for point in tracks[piece]])
    # One that was thrown, or whose horse bolted, has not kept to its track.
    steady = {}
    for was, now in zip(before.pieces, after.pieces, strict=True):
        points = tracks.get(was.id, ((0.0, was.x, was.y, 0.0),))
        off = math.dist(points[0][1:3], (was.x, was.y)) + math.dist(points[-1][1:3], (now.x, now.y))
        if was.status == now.status == "fighting" and was.radius == now.radius and off < _ROUNDING:
            steady[was] = points
    if steady:
        _check_passing(steady)


def check_the_dead(before, after, events):
    """Nobody acts who was not fighting, or who fell at an earlier moment."""
    able = {piece.id for piece in before.pieces if piece.status == "fighting"}
    horses = {piece.id for piece in after.pieces if piece.status == "loose"}
    horses |= {piece.id for piece in before.pieces if piece.status == "loose"}
    for _, moment in itertools.groupby((event for event in events if event.cue), _moment):
        cued = list(moment)
        for event in cued:
            if event.cue.act != "note" or event.kind == "alarm":
                actors = {event.actor, *(track.piece for track in event.cue.tracks)}
                assert actors <= able | (horses if event.cue.tracks else set()), f"the dead act: {event.text}"
        able -= {piece for event in cued for piece in event.cue.falls}
    for was, now in zip(before.pieces, after.pieces, strict=True):
        if was.status == "fighting" and now.status != "gone":
            assert (now.status == "fighting") == (was.id in able), f"no event tells what became of {now}"


def _moment(event):
    """All shooting is one moment, though second arrows are shown after first ones (S22)."""
    return event.phase, 0 if event.phase == "Shooting" else event.cue.beat


def _allowance(trial, origin):
    keys, tables = origin.keys, trial.tables
    if trial.ruleset == "barsoom":
        return tables["troop"][keys["troop"]]["move"] if keys["move"] == "usual" else keys["move"]
    if keys["dragon"] != "none":
        rows = [tables["dragon"][keys["dragon"]]]
    else:
        rows = [tables["armour"][keys["armour"]], *tables["riding"]["paces"] * (keys["horse"] != "none")]
    return max(row.get(gait, 0) for row in rows for gait in ("walk", "trot", "run", "sprint"))


def _check_march(trial, blocked, origin, points):
    """A track has a point a tick, so it may cut a corner; but the way round must be one that the figure could pay."""
    inches = sum(itertools.starmap(math.dist, itertools.pairwise(points)))
    allowance = _allowance(trial, origin)
    assert inches <= allowance + len(points) * _ROUNDING, f"{origin.name} moves {inches} of {allowance}"
    ends = np.array(points)[:, None]
    samples = ends[:-1] + _SHARES * (ends[1:] - ends[:-1])
    for leg in np.flatnonzero(blocked[_cells(blocked, samples[..., 0], samples[..., 1])].any(axis=1)):
        start, end = points[leg : leg + 2]
        most = math.dist(start, end) + min(allowance - inches, 9)
        assert _has_way(blocked, start, end, most), f"{origin.name} crosses a wall: {start} to {end}"


def _has_way(blocked, start, end, inches):
    """Whether cells of passable ground join two points within about that many inches."""
    seen = set()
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
    pieces, times = list(tracks), sorted({point[0] for points in tracks.values() for point in points})
    ways = [np.array(points) for points in tracks.values()]
    places = np.stack([way[np.searchsorted(way[:, 0], times, "right") - 1, 1:3] for way in ways], axis=1)
    radii, sides = np.array([(piece.radius, piece.side) for piece in pieces]).T
    overlaps = np.argwhere(_overlapping(places[..., 0], places[..., 1], radii[None], _ROUNDING))
    assert not overlaps.size, f"{pieces[overlaps[0, 1]]} and another overlap as they move"
    for still in (nth for nth, way in enumerate(ways) if len(way) == 1):
        offsets, reach = places - places[:, [still]], radii + radii[still]
        starts, legs = offsets[:-1], np.diff(offsets, axis=0)
        along = np.clip(-(starts * legs).sum(axis=2) / np.maximum((legs * legs).sum(axis=2), _SLACK), 0, 1)
        nearest = np.linalg.norm(starts + legs * along[..., None], axis=2)
        for tick, mover in np.argwhere((nearest < reach / 2) & (sides != sides[still])):
            way = _way_round(*offsets[tick : tick + 2, mover], reach[mover])
            assert way <= _STEP, f"{pieces[mover]} goes through {pieces[still]}"


def _way_round(start, end, radius):
    """The shortest way between two points that a circle about the origin lies between: two tangents and an arc."""
    aways = [max(np.hypot(*point), radius) for point in (start, end)]
    angle = math.acos(np.clip(start @ end / math.prod(aways), -1, 1)) - sum(math.acos(radius / d) for d in aways)
    return sum(math.sqrt(d * d - radius * radius) for d in aways) + radius * angle
