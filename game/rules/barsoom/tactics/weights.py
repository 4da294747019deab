"""The rows of weights.toml, which says what each means."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple, Protocol

from game.table.compiler.compiling import Rows, rule
from game.table.plans.judgement import judgement

ARMS = 3
FOOT, HORSE, GUNS = range(ARMS)


@rule
def ramp(number: float, start: float, end: float) -> float:
    """From 0 at the start to 1 at the end, and level beyond them."""
    return min(max((number - start) / (end - start), 0.0), 1.0)


class Charge(Protocol):
    always: float
    short: float
    nearest: float
    passing: float
    steady: float
    hunting: float
    helping: float
    odds: float
    joined: float
    ahead: float
    awaited: float
    meets: float
    dealt: float
    taken: float
    tests: float
    tested: float
    prize: float
    flank: float
    rear: float
    busy: float
    meeting: float
    oncoming: float
    run_up: float
    their_run_up: float
    vantage: float
    shaken: float
    broken: float
    armed: float
    claimed: float
    outflanked: float
    supported: float
    panic: float
    dread: float
    fair_game: float


class Station(Protocol):
    stay: float
    gain: float
    gain_joined: float
    gain_unsought: float
    gain_far: float
    gain_shot_at: float
    gain_guns: float
    gain_melee: float
    about: float
    ahead: float
    behind: float
    cover: float
    bog: float
    slow: float
    caught: float
    caught_standing: float
    caught_odds: float
    caught_flank: float
    caught_cover: float
    threat: float
    threat_odds: float
    threat_flank: float
    threat_sought: float
    threat_idle: float
    run_up: float
    their_run_up: float
    poised: float
    poised_flank: float
    poised_busy: float
    poised_guns: float
    poised_odds: float
    wing: float
    panic: float
    crush: float
    support: float
    fire: float
    duel_cover: float
    mark: float
    mark_soon: float
    mark_later: float


class Weights(NamedTuple):
    charges: Rows[Charge]
    stations: Rows[Station]


@cache
def new_weights() -> Weights:
    """Every battle shares them."""
    table = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return Weights(judgement(Charge, table["charge"], ARMS), judgement(Station, table["station"], ARMS))
