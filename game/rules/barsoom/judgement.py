"""The numbers by which the captain weighs its choices."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Protocol

from game.table.compiler.compiling import Rows, rows


class Judgement(Protocol):
    """The numbers of judgement.toml, which says what each means."""

    charge_foot: float
    charge_horse: float
    charge_guns: float
    dealt: float
    taken: float
    flank: float
    busy: float
    oncoming: float
    shaken: float
    broken: float
    armed: float
    claimed: float
    passing: float
    stretch: float
    slack: float
    stay: float
    on_foot: float
    on_horse: float
    on_guns: float
    on_joined: float
    ahead_foot: float
    ahead_horse: float
    ahead_guns: float
    station_foot: float
    station_horse: float
    station_guns: float
    caught: float
    threat: float
    threat_guns: float
    poised: float
    poised_flank: float
    run_up: float
    panic: float
    crush: float
    fire: float
    mark: float
    mark_soon: float
    vantage: float
    near: float
    lead: float
    pip: float
    gun: float
    duel: float
    telling: float


def new_judgement() -> Rows[Judgement]:
    judgement = rows(Judgement, 1)
    for name, number in _numbers().items():
        setattr(judgement[0], name, number)
    return judgement


@cache
def _numbers() -> dict[str, float]:
    return tomllib.loads(Path(__file__).with_name("judgement.toml").read_text(encoding="utf-8"))
