"""Which battles the soak fights, and the fighting of one scenario's."""

import time
import traceback
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from game.core.scenario import ERRANDS
from game.rules import RULESETS
from game.table.plans.briefing import has_plans
from tests.soak import fair_play
from tests.soak.battles import by_doctrines, by_whims
from tests.soak.scenarios import LAID, draw, has_hosts

PLAN = dict.fromkeys(RULESETS, (250, 8)) | {"skirmish": (1_400, 100), "barsoom": (640, 100)}
"""Each ruleset's scenarios, and the seeds for each."""

_HOSTS_SEEDS = 4
_MOST_WATCHED = 200  # figures

WHIMSICAL, DOUBLED = 0, 1
"""The seeds that are fought by random orders; and again as a batch, from a save, and for fair play."""


@dataclass(frozen=True)
class Task:
    ruleset: str
    scenario: int
    seeds: range

    def command(self, seed):
        return f"python -m tests.soak {self.ruleset} --scenarios {self.scenario} --seeds {seed}"


def usual_seeds(name, scenario):
    return range(_HOSTS_SEEDS if has_hosts(name, scenario) else PLAN[name][1])


@dataclass
class Tally:
    counts: Counter = field(default_factory=Counter)
    failures: dict[int, str] = field(default_factory=dict)
    """The traceback for each seed that failed."""
    map: str | None = None
    figures: int = 0


def fight_all(task, pulse):
    rules = RULESETS[task.ruleset]
    compiled = rules.prepare(wait=True) and rules.compiled
    tally, started = Tally(), time.process_time()
    pulse.begin(task.seeds[0])
    try:
        with TemporaryDirectory() as folder:
            trial = draw(task.ruleset, task.scenario, Path(folder))
    except Exception:
        return Tally(failures={task.seeds[0]: traceback.format_exc(limit=-6)})
    scenario, tally.map, tally.figures = trial.scenario, trial.data.get("map"), trial.scenario.figures
    features = {name: scenario.rulings.get(name) for name in ("fog", "morale")}
    features |= {
        "plans": has_plans(scenario),
        "missions": any(goal.kind in ERRANDS for _, goal in scenario.objectives()),
    }
    features["laid maps"] = (tally.map or "").startswith(LAID)
    tally.counts.update({f"with {name}": len(task.seeds) for name, present in features.items() if present})
    for seed in task.seeds:
        pulse.begin(seed)
        tally.counts["compiled battles" if compiled else "battles"] += 1
        try:
            result = by_whims(scenario, seed) if seed == WHIMSICAL else by_doctrines(scenario, seed, seed == DOUBLED)
            if seed == DOUBLED and scenario.figures <= _MOST_WATCHED:
                fair_play.check_reasons(scenario, task.scenario)
                fair_play.check_chases(scenario, task.scenario)
                tally.counts.update(fair_play.twins(scenario, 10 * task.scenario))
        except Exception:
            tally.failures[seed] = traceback.format_exc(limit=-6)
        else:
            tally.counts.update({"turns": result.outcome.turns, "fallen": len(result.fallen), result.outcome.reason: 1})
    tally.counts["core-seconds"] = time.process_time() - started
    return tally
