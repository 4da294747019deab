"""Many whole campaigns, with the computer in the player's part, on the laboratory's workers."""

import hashlib
import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from game.campaign import RULESET
from game.campaign.campaign import Campaign
from game.campaign.definition.reading import shaped
from game.campaign.definition.schema import Definition
from game.campaign.exports.standing import digest_of
from game.campaign.steward import LONGEST, STEWARDS, Steward
from game.core.checking.limits import whole
from game.core.faults import BadInput, Warn
from game.core.keys import recognise, suggest
from game.core.ruleset import Registry
from game.files.forms import silent
from game.lab.batch import battle_seed
from game.lab.statistics import wilson
from game.lab.workers.executors import PoolLost
from game.lab.workers.feeding import Feed
from game.lab.workers.hiring import hire, job_count
from game.lab.workers.stopping import signals_as_ctrl_c

MOST_CAMPAIGNS = 100_000
_BANDS = 5  # of shown chance


class Played(NamedTuple):
    """One campaign, boiled down."""

    seed: int
    outcome: str | None
    turns: int
    dead: int
    battles: list[tuple[str, float, str]]
    """Each one's kind of job, shown chance and result."""
    digest: str


@dataclass(frozen=True)
class Season:
    """The work that a worker is given."""

    registry: Registry
    definition: dict[str, Any]
    steward: Steward
    seed: int

    def __call__(self, numbers: range) -> list[Played]:
        self.registry[RULESET].prepare(wait=True)
        definition = shaped(self.definition)
        campaigns = (Campaign.begin(definition, self.registry, battle_seed(self.seed, number)) for number in numbers)
        return [played_out(campaign, self.steward) for campaign in campaigns]


def played_out(campaign: Campaign, steward: Steward) -> Played:
    while not campaign.state.outcome and campaign.state.turn <= LONGEST:
        steward.take_turn(campaign)
    state = campaign.state
    battles = [(battle.job.kind, battle.chance or 0.0, str(battle.result)) for battle in state.battles]
    dead = sum(fighter.end == "dead" for fighter in state.fighters)
    return Played(campaign.world.seed, state.outcome, state.turn, dead, battles, digest_of(state))


def steward_named(typed: str) -> str:
    if name := recognise(typed, STEWARDS):
        return name
    raise BadInput(f'There is no campaign player "{typed[:40]}". {suggest(typed, STEWARDS)}')


@dataclass(frozen=True)
class Simulation:
    registry: Registry
    definition: Definition
    seed: int
    player: str = "steward"
    jobs: int | None = None
    scheduler: str | None = None
    note: Warn = silent

    def run(self, campaigns: int, progress: Callable[[int, int], None]) -> dict[str, Any]:
        """If it is stopped, it keeps those up to the first unfinished one. With none, it raises what stopped it."""
        campaigns, player = whole("The number of campaigns", campaigns, 1, MOST_CAMPAIGNS), steward_named(self.player)
        season = Season(self.registry, self.definition.model_dump(exclude_none=True), STEWARDS[player], self.seed)
        workers = hire(self.registry[RULESET], min(job_count(self.jobs), campaigns), self.scheduler, False, self.note)
        played: list[Played] = []
        start = time.perf_counter()
        with signals_as_ctrl_c(silent), workers as pool:
            try:
                for some in Feed(season, range(campaigns), pool, lambda _: 1).chunks():
                    played += some
                    progress(len(played), campaigns)
            except KeyboardInterrupt:
                if not played:
                    raise
            except PoolLost as error:
                if not played:
                    raise BadInput(str(error)) from None
                self.note(str(error))
        heading = {"title": self.definition.campaign, "player": player, "seed": self.seed}
        return (
            heading
            | findings(played)
            | {"interrupted": len(played) < campaigns, "seconds": time.perf_counter() - start}
        )


def findings(played: Sequence[Played]) -> dict[str, Any]:
    outcomes, battles = [each.outcome for each in played], [battle for each in played for battle in each.battles]
    bands = [[b for b in battles if min(int(b[1] * _BANDS + 1e-9), _BANDS - 1) == band] for band in range(_BANDS)]
    kinds = sorted({kind for kind, _, _ in battles})
    return {
        "campaigns": len(played),
        "won": outcomes.count("won"),
        "lost": outcomes.count("lost"),
        "stalled": outcomes.count(None),
        "interval": list(wilson(outcomes.count("won"), len(played))),
        "battles": _spread([len(each.battles) for each in played]),
        "turns": _spread([each.turns for each in played]),
        "dead": _spread([each.dead for each in played]),
        "chances": [{"from": n / _BANDS, "to": (n + 1) / _BANDS} | _tally(own) for n, own in enumerate(bands) if own],
        "jobs": {kind: _tally([battle for battle in battles if battle[0] == kind]) for kind in kinds},
        "rows": [{"seed": each.seed, "outcome": each.outcome, "battles": len(each.battles)} for each in played],
        "digest": hashlib.sha256("\n".join(each.digest for each in played).encode()).hexdigest(),
    }


def _spread(numbers: Sequence[int]) -> dict[str, float]:
    return {"median": statistics.median(numbers), "least": min(numbers), "most": max(numbers)}


def _tally(battles: Sequence[tuple[str, float, str]]) -> dict[str, Any]:
    results = [result for _, _, result in battles]
    return {
        "battles": len(battles),
        "shown": statistics.fmean(chance for _, chance, _ in battles),
        "won": results.count("won"),
        "withdrew": results.count("withdrew"),
        "interval": list(wilson(results.count("won"), len(battles))),
    }
