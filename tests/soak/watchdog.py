"""Work in other processes, each watched for a crash or a hang. Nothing within a process can stop compiled code."""

import multiprocessing
import time
from dataclasses import dataclass
from multiprocessing.connection import wait


@dataclass(frozen=True)
class Lost:
    """A task whose process died, or was killed for hanging."""

    why: str
    step: int
    """The last one that it began."""


class Pulse:
    """How a task shows that it is getting on."""

    def __init__(self, context):
        self._shared = context.RawArray("d", (0, float("inf")))

    def begin(self, step):
        self._shared[:] = step, time.monotonic()

    def rest(self):
        """Nothing is timed until the next step."""
        self._shared[1] = float("inf")

    @property
    def step(self):
        return int(self._shared[0])

    @property
    def seconds(self):
        return time.monotonic() - self._shared[1]


def watched(work, tasks, jobs, patience):
    """Each task with what `work(task, pulse)` gave, or with Lost. A step may take `patience` seconds."""
    waiting, busy, idle = list(tasks)[::-1], [], []
    try:
        while waiting or busy:
            while waiting and len(busy) < jobs:
                busy.append(idle.pop() if idle else _Worker(work))
                busy[-1].give(waiting.pop())
            answered = wait([worker.pipe for worker in busy], timeout=0.5)
            for worker in list(busy):
                if worker.pipe in answered:
                    answer = worker.answer()
                elif worker.pulse.seconds > patience:
                    answer = Lost(f"it hangs: no progress in {patience:g} s", worker.pulse.step)
                else:
                    continue
                busy.remove(worker)
                if isinstance(answer, Lost):
                    worker.stop()
                else:
                    idle.append(worker)
                yield worker.task, answer
    finally:
        for worker in busy + idle:
            worker.stop()


class _Worker:
    def __init__(self, work):
        context = multiprocessing.get_context("spawn")
        self.pulse, (self.pipe, far_end) = Pulse(context), context.Pipe()
        self._process = context.Process(target=_serve, args=(work, far_end, self.pulse), daemon=True)
        self._process.start()
        far_end.close()

    def give(self, task):
        self.task = task
        self.pipe.send(task)

    def answer(self):
        try:
            return self.pipe.recv()
        except (EOFError, ConnectionError):
            self._process.join()
            return Lost(f"its process died with status {self._process.exitcode}", self.pulse.step)

    def stop(self):
        self._process.kill()
        self._process.join()
        self.pipe.close()


def _serve(work, pipe, pulse):
    while True:
        answer = work(pipe.recv(), pulse)
        pulse.rest()
        pipe.send(answer)
