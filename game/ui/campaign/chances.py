"""The chance of each job, measured in the background as the band and the party change."""

from collections.abc import Sequence
from concurrent.futures import Future
from functools import partial

from game.campaign.campaign import Campaign, measure
from game.campaign.state import Job
from game.campaign.world import World
from game.core.faults import BadInput, Refusal
from game.ui.app import App
from game.ui.background import answer, failed


class Chances:
    def __init__(self, app: App, campaign: Campaign) -> None:
        self._app, self._campaign = app, campaign
        self._known: dict[str, float | str] = {}
        self._asked: str | None = None
        self._coming: Future[float] | None = None

    def of(self, job: Job, party: Sequence[int]) -> float | str | None:
        """The chance; or why that party cannot go; or None while it is being measured. Ask until it comes."""
        world = self._campaign.world
        state = world.state
        question = repr((state.turn, state.foe, job, [state.fighters[number] for number in party]))
        if question not in self._known and self._asked is None:
            self._asked = question
            self._app.worker.run(partial(self._send, world, job, party), self._sent)
        return self._known.get(question)

    def update(self) -> bool:
        """Whether there is a new answer."""
        if self._coming is None or not self._coming.done():
            return False
        coming, self._coming = self._coming, None
        try:
            self._take(answer(coming))
        except (BadInput, Refusal) as error:
            self._take(str(error))
        except Exception:
            # The fault is reported, and the other jobs must still get their turn.
            self._take("The chance could not be measured.")
            raise
        return True

    def _send(self, world: World, job: Job, party: Sequence[int]) -> Future[float] | None:
        if world is not self._campaign.world:  # a step was taken while it waited
            return None
        try:
            scenario = self._campaign.scenario(job, party)
        except Exception as error:
            return failed(error)
        return self._app.background.run(partial(measure, self._app.registry, scenario, world.state.foe))

    def _sent(self, future: Future[float] | None) -> None:
        self._coming = future
        if future is None:
            self._asked = None
        self.update()

    def _take(self, found: float | str) -> None:
        assert self._asked is not None
        self._known[self._asked], self._asked = found, None
