"""A study's answer as plain data: what `--json` prints and the API returns. docs/laboratory.md says what each means."""

from typing import NotRequired, TypedDict, cast

Interval = list[float]


class Heading(TypedDict):
    title: str
    ruleset: str
    sides: list[str]
    players: list[str]
    settings: list[str]
    seed: int
    seconds: float
    interrupted: bool
    kept_in: NotRequired[dict[str, str | None]]


class Spread(TypedDict):
    mean: float
    interval: Interval | None
    median: float
    least: int
    most: int


class SquadMeans(TypedDict):
    side: str
    name: str
    count: int
    survivors: float
    kills: float
    wiped_out: float


class BattleRow(TypedDict):
    seed: int
    winner: str | None
    reason: str
    turns: int
    survivors: dict[str, int]
    fled: dict[str, int]
    scores: dict[str, int]
    strength: dict[str, float]
    digest: str


class NotableBattle(BattleRow):
    watch: str | None


class LoserAlive(TypedDict):
    median: float
    over_a_third: float


class BatchFigures(TypedDict):
    battles: int
    wins: dict[str, int]
    draws: int
    turn_limits: int
    interval: dict[str, Interval]
    draw_interval: Interval
    reasons: dict[str, int]
    turns: Spread
    survivors: dict[str, Spread]
    fled: dict[str, Spread]
    scores: dict[str, Spread]
    loser_alive: LoserAlive | None
    squads: list[SquadMeans]
    underdog: str
    typical: NotableBattle
    upset: NotableBattle
    figure_turns: int
    digest: str
    rows: NotRequired[list[BattleRow]]


class Simulation(Heading, BatchFigures):
    pass


class Shift(TypedDict):
    change: float
    interval: Interval | None
    clear: bool


class PairedDifference(TypedDict):
    wins: dict[str, Shift]
    turns: Shift
    survivors: dict[str, Shift]
    changed: int


class Variant(BatchFigures):
    values: dict[str, str]
    difference: PairedDifference | None


class Comparison(Heading):
    battles: int
    confidence: float
    variants: list[Variant]


class CountTried(TypedDict):
    count: int
    battles: int
    wins: dict[str, int]
    draws: int
    share: float
    interval: Interval


class EvenCount(TypedDict):
    count: int
    even: bool
    verdict: str
    plausible: list[int] | None
    share: float
    interval: Interval
    setting: str
    least: int
    most: int
    obstacle: str | None
    battles: int
    trials: list[CountTried]


class Balance(Heading, EvenCount):
    side: str
    squad: str
    original: int


Findings = Simulation | Comparison | Balance


def variants_of(findings: Findings) -> list[Variant]:
    """Those of a comparison; any other study has none."""
    return cast(Comparison, findings).get("variants", [])


def difference_of(variant: Variant) -> PairedDifference:
    """Every variant but the first has one."""
    assert variant["difference"]
    return variant["difference"]
