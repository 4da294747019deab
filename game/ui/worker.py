"""Slow work, done off the loop's thread."""

import queue
import threading
from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import Any, Generic, TypeVar

from game.core.faults import BadInput, Refusal

T = TypeVar("T")

Refused = Callable[[BadInput | Refusal], object]


class Worker:
    """Runs jobs one at a time and in order, so that a battle needs no lock. Results come back through `deliver`."""

    def __init__(self, failed: Callable[[Exception], object]) -> None:
        self.pending = 0
        """Jobs whose results have not been delivered."""
        self._failed = failed
        self._jobs: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._results: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        # A daemon, so that closing the window never waits long for the computer to finish thinking.
        self._thread = threading.Thread(target=self._work, name="worker", daemon=True)
        self._thread.start()

    def run(self, job: Callable[[], T], then: Callable[[T], object], refused: Refused | None = None) -> None:
        """Do `job` on the worker's thread, then `then` with its result on the loop's.

        BadInput and Refusal go to `refused`. Without it, they are reported to the player like any other failure.
        """
        self.pending += 1
        self._jobs.put(partial(self._attempt, job, then, refused))

    def deliver(self, wait: float = 0.0) -> bool:
        """Hand over the results that are ready, waiting up to `wait` seconds for one. Says whether there were any."""
        try:
            first = self._results.get(wait > 0, wait)
        except queue.Empty:
            return False
        # Each is taken only in its turn, so that one which fails does not lose the rest.
        for result in chain([first], (self._results.get() for _ in range(self._results.qsize()))):
            self.pending -= 1
            result()
        return True

    def stop(self, wait: float = 3.0) -> None:
        self._jobs.put(None)
        self._thread.join(wait)

    def _work(self) -> None:
        while job := self._jobs.get():
            job()

    def _attempt(self, job: Callable[[], Any], then: Callable[[Any], object], refused: Refused | None) -> None:
        try:
            self._results.put(partial(then, job()))
        except (BadInput, Refusal) as error:
            self._results.put(partial(refused or self._failed, error))
        except Exception as error:  # a fault in the rules must not take the window down with it
            self._results.put(partial(self._failed, error))


class Enquiry(Generic[T]):
    """A question that changes faster than it can be answered. Only its latest form is ever asked."""

    def __init__(self, worker: Worker) -> None:
        self.answer: T | None = None
        """To the latest form of the question that has been answered."""
        self._worker = worker
        self._wanted: tuple[object, Callable[[], T]] | None = None
        self._asked: object = None
        self._waiting = False

    def ask(self, question: object, job: Callable[[], T]) -> None:
        """`job` answers it, and is not run again until `question` changes."""
        self._wanted = (question, job)
        if not self._waiting and question != self._asked:
            self._asked, self._waiting = question, True
            self._worker.run(partial(self._attempt, job), self._answered)

    def drop(self) -> None:
        self.answer = self._wanted = self._asked = None

    def _attempt(self, job: Callable[[], T]) -> T:
        try:
            return job()
        except Exception:
            self._waiting = False  # no answer will come
            raise

    def _answered(self, answer: T) -> None:
        self._waiting = False
        if self._asked is not None:
            self.answer = answer
        if self._wanted:
            self.ask(*self._wanted)
