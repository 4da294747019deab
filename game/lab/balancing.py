"""The count of a squad at which the battle is even: a bisection that fights each count only until it is sure."""

from dataclasses import dataclass

from game.core.checking.limits import MAX_FIGURES, whole
from game.core.faults import BadInput
from game.core.keys import plain, suggest
from game.core.scenario import Scenario, Squad
from game.lab.batch import DRAW, Batch
from game.lab.findings import Balance, CountTried, EvenCount
from game.lab.statistics import CONFIDENCE, Interval, wilson
from game.lab.study import Study, battle_count

NEAR_ENOUGH = 0.05
"""A side that wins within this much of half of the decided battles has an even battle, however many are fought."""

_FIRST_LOOK = 32
# A count is looked at several times as its battles come in, so leaving it early takes stronger evidence.
_EARLY_CONFIDENCE = 0.999


@dataclass(frozen=True)
class _Trial:
    """The battles so far at one count, from the squad's side. Draws favour neither, and are left out."""

    batch: Batch
    side: int

    @property
    def decided(self) -> int:
        return len(self.batch) - self.batch.wins(DRAW)

    @property
    def share(self) -> float:
        return self.batch.wins(self.side) / self.decided if self.decided else 0.5

    def interval(self, confidence: float = CONFIDENCE) -> Interval:
        return wilson(self.batch.wins(self.side), self.decided, confidence)

    def lean(self, confidence: float = CONFIDENCE) -> int:
        """1 if the side is surely the stronger, -1 if it is surely the weaker, and otherwise 0."""
        low, high = self.interval(confidence)
        return (low > 0.5) - (high < 0.5)


def balance(study: Study, name: str, battles: int, most: int | None = None) -> Balance:
    """Search the counts from 1 to `most`, with up to `battles` at each. More figures are taken to help their side."""
    battles = battle_count(battles)
    scenario = study.scenario()
    side, squad = _find(scenario, name)
    room = MAX_FIGURES - scenario.figures + squad.count
    if most is None:
        most = min(max(10 * squad.count, 4 * scenario.figures), room)
    most = whole("The greatest count", most, 1, room)
    search = _Search(study, f"{scenario.sides[side].name}.{squad.name}.count", side, battles, most)
    try:
        search.run(min(squad.count, most))
    except KeyboardInterrupt:
        if not search.trials:
            raise
        study.interrupted = True
    heading, name = study.heading(scenario), scenario.sides[side].name
    return {**heading, "side": name, "squad": squad.name, "original": squad.count, **search.findings()}


def _find(scenario: Scenario, name: str) -> tuple[int, Squad]:
    squads = {f"{scenario.sides[side].name}.{squad.name}": (side, squad) for side, squad in scenario.squads()}
    found = [full for full, (_, squad) in squads.items() if plain(name) in (plain(full), plain(squad.name))]
    if len(found) > 1:
        raise BadInput(f"--squad {name}: both sides have one. Say which: {' or '.join(found)}.")
    if not found:
        known = squads if "." in name else dict.fromkeys(squad.name for _, squad in squads.values())
        raise BadInput(f"--squad {name}: there is no such squad. {suggest(name, known)}")
    return squads[found[0]]


class _Search:
    def __init__(self, study: Study, key: str, side: int, battles: int, most: int) -> None:
        self._study, self._key, self._side, self._battles = study, key, side, battles
        self._least, self._most = 1, most
        self._scenarios: dict[int, Scenario] = {}
        self._obstacle: str | None = None
        self.trials: dict[int, _Trial] = {}

    def run(self, start: int) -> None:
        weak, strong = self._bisect(start)
        for count in (weak, strong):
            if count in self.trials:
                self._try(count, fully=True)
        best = self._best()
        self._find_edge(best, -1)
        self._find_edge(best, 1)
        # Finding the edges can turn up a count that is nearer still.
        while len(self.trials[best := self._best()].batch) < self._battles:
            self._try(best, fully=True)

    def findings(self) -> EvenCount:
        best = self._best()
        trial = self.trials[best]
        weak = max((count for count, each in self.trials.items() if count <= best and each.lean() < 0), default=0)
        strong = [count for count, each in self.trials.items() if count >= best and each.lean() > 0]
        low, high = max(weak + 1, self._least), min(strong, default=self._most + 1) - 1
        verdict = self._verdict(trial)
        return {
            "count": best,
            "even": verdict == "even",
            "verdict": verdict,
            "plausible": [low, high] if low <= high else None,
            "share": trial.share,
            "interval": list(trial.interval()),
            "setting": f"{self._key}={best}",
            "least": self._least,
            "most": self._most,
            "obstacle": self._obstacle,
            "battles": self._study.fought,
            "trials": [self._trial_data(count) for count in sorted(self.trials)],
        }

    def _bisect(self, count: int) -> tuple[int, int]:
        """Neighbouring counts, one too weak and one too strong. Either may lie just outside those allowed."""
        weak, strong = 0, self._most + 1
        while strong - weak > 1:
            trial = self._try(count)
            if trial.share >= 0.5 if trial else count > self._most:
                strong = count
            else:
                weak = count
            # Large armies are slow to fight, so the count at most doubles.
            count = min((weak + strong) // 2, 2 * count)
        return weak, strong

    def _find_edge(self, best: int, way: int) -> None:
        """Try counts ever further to one side of the best, until one is surely uneven."""
        count, step = best, 1
        while (trial := self._try(count)) and trial.lean() != way and count != (self._most if way > 0 else self._least):
            count, step = min(max(best + way * step, self._least), self._most), 2 * step

    def _try(self, count: int, fully: bool = False) -> _Trial | None:
        """Fight at this count until it is surely uneven or has had all its battles. None if it cannot be set out."""
        if not self._set_out(count):
            return None
        trial = self.trials.get(count)
        while (done := len(trial.batch) if trial else 0) < self._battles:
            if trial and not fully and trial.lean(_EARLY_CONFIDENCE):
                break
            numbers = range(done, self._battles if fully else min(max(2 * done, _FIRST_LOOK), self._battles))
            (batch,) = self._study.fight([self._scenarios[count]], numbers)
            trial = self.trials[count] = _Trial(trial.batch.plus(batch) if trial else batch, self._side)
            if self._study.interrupted:
                raise KeyboardInterrupt
        return trial

    def _set_out(self, count: int) -> bool:
        if count not in self._scenarios:
            try:
                self._scenarios[count] = self._study.scenario(f"{self._key}={count}")
            except BadInput as error:
                if not self.trials or min(self.trials) < count < max(self.trials):
                    raise
                if count < min(self.trials):
                    self._least = count + 1
                else:
                    self._most = count - 1
                self._obstacle = str(error)
        return count in self._scenarios

    def _best(self) -> int:
        def distance(count: int) -> tuple[bool, float, int]:
            trial = self.trials[count]
            # Among counts that always lose the greatest is nearest, and among those that always win the least.
            return not trial.decided, round(abs(trial.share - 0.5), 12), count if trial.share >= 0.5 else -count

        return min(self.trials, key=distance)

    def _verdict(self, best: _Trial) -> str:
        if self._study.interrupted:
            return "unfinished"
        if not best.decided:
            return "drawn"
        if not best.lean() or abs(best.share - 0.5) <= NEAR_ENOUGH:
            return "even"
        shares = [trial.share for trial in self.trials.values() if trial.decided]
        if min(shares) > 0.5:
            return "too strong"
        return "too weak" if max(shares) < 0.5 else "between"

    def _trial_data(self, count: int) -> CountTried:
        trial = self.trials[count]
        batch = trial.batch
        return {
            "count": count,
            "battles": len(batch),
            "wins": {side.name: batch.wins(number) for number, side in enumerate(batch.scenario.sides)},
            "draws": batch.wins(DRAW),
            "share": trial.share,
            "interval": list(trial.interval()),
        }
