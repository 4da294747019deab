"""Seeded ways of damaging a record, for the fuzz tests and for tests/bench/fuzz_records.py."""

import copy
import json
import time
from collections import Counter
from contextlib import suppress

import pygame

from game.core.faults import BadInput
from game.paint.camera import Camera
from game.paint.figures.pieces import Pieces
from game.paint.ground.scenery import Scenery
from game.paint.livery import liveries_of
from game.record.narration import narrate, replay_data
from game.record.reading import read_record
from game.record.resuming import resume
from game.record.timeline import Timeline
from game.record.verifying import verify
from game.record.witness import as_seen_by

ODD = (None, True, -1, -2, 0, 1, 2, 7, 99, 255, 10**6, 2**63, -(10**30), 0.5, 1e308, -1e308, float("nan"), float("inf"))
ODD += ("", "x", "\x00\x1b[2J", "\ud800", [], [[]], [0], [-1, 10**6], {}, {"x": 1})


def alter(data, dice):
    """A copy of plain data with one value replaced, dropped or repeated, and the way to that value."""
    data, way = copy.deepcopy(data), []
    holder = data
    while True:
        key = dice.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        way.append(key)
        if not (holder[key] and isinstance(holder[key], dict | list)) or dice.random() < 0.1:
            break
        holder = holder[key]
    how = dice.random()
    if how < 0.1:
        del holder[key]
    elif how < 0.2 and isinstance(holder, list):
        holder.append(holder[key])
    elif how < 0.65 and type(holder[key]) in (int, float):
        holder[key] = dice.choice([odd for odd in ODD if type(odd) is type(holder[key])])
    else:
        holder[key] = dice.choice(ODD)
    return data, way


def damaged(whole, dice):
    """A record's bytes, cut to some of its lines and then harmed in one way."""
    lines = whole.splitlines(keepends=True)
    lines = lines[: dice.randint(1, len(lines))]
    at, how = dice.choice([0, dice.randrange(len(lines)), len(lines) - 1]), dice.random()
    if how < 0.7:
        lines[at] = json.dumps(alter(json.loads(lines[at]), dice)[0]).encode() + b"\n"
    elif how < 0.9:
        start = dice.randrange(len(lines[at]))
        filling = dice.choice([b"", b"\n", b"\x00" * 9, b"[" * 3000, b"9" * 5000, dice.randbytes(dice.randint(1, 4))])
        lines[at] = lines[at][:start] + filling + lines[at][start + dice.choice([0, 1, 1, 40]) :]
    else:
        lines[at : at + 1] = dice.choice([[], [lines[at]] * 2, [dice.choice(lines)]])
    return b"".join(lines)


def fuzz_file(whole, path, registry, dice, trials):
    """Put damaged copies to every use. Anything but BadInput is raised. Returns a tally, and the longest trial."""
    tally, longest = Counter(), 0.0
    for trial in range(trials):
        path.write_bytes(damaged(whole, dice))
        began = time.perf_counter()
        try:
            record = read_record(path)
        except BadInput as error:
            assert str(error).startswith(str(path)) and len(str(error)) < 500, (trial, str(error))
            tally["refused"] += 1
        else:
            _use(record, registry)
            tally["opened"] += 1
        longest = max(longest, time.perf_counter() - began)
    return tally, longest


def _use(record, registry):
    list(narrate(record))
    list(narrate(record, rolls=True))
    for side in range(len(record.seen)):
        list(narrate(as_seen_by(record, side)))
    json.dumps(replay_data(record), allow_nan=False)
    surface = pygame.Surface((240, 180), depth=32)
    camera = Camera((record.scenario.terrain.width, record.scenario.terrain.height), surface.get_rect())
    timeline = Timeline(record.turn(record.turns[-1]))
    painter = Pieces(liveries_of(record.scenario), Scenery())
    painter.paint(surface, camera, timeline.turn.after.pieces)
    for part in (0.2, 0.5, 0.8):
        if performance := timeline.performance(part * timeline.duration):
            performance.paint(surface, camera, painter)
    with suppress(BadInput):
        battle = resume(record, registry, lambda warning: None).battle
        if "brawl" not in registry:  # which checks nothing of its states
            _play_on(battle)
    if len(record.lines) < 8:
        with suppress(BadInput):
            verify(record, registry)


def fuzz_state(ruleset, scenario, state, dice, trials):
    """Give a ruleset damaged states. It must refuse each, or else play on from it. Returns those where it did neither.

    Uncompiled, an index past the end of an array raises, where compiled it would not.
    """
    failures = []
    for _ in range(trials):
        harmed, way = alter(state, dice)
        try:
            with suppress(BadInput):
                _play_on(ruleset.restore(scenario, harmed))
        except Exception as error:
            failures.append((way, _at(harmed, way), error))
    return failures


def _play_on(battle):
    turn = battle.turn
    json.dumps(battle.state(), allow_nan=False)
    for side in (None, 0, 1):
        battle.view(side)
    for _ in range(12):
        if not battle.decision() or battle.turn > max(turn, 1):
            break
        for order in battle.advise("recruit"):
            battle.apply(order)
    battle.view()


def _at(data, way):
    try:
        for key in way:
            data = data[key]
    except LookupError:
        return "(dropped)"
    return data
