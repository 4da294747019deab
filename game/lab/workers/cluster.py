"""Dask, for studies that outgrow one machine."""

import importlib
import importlib.util
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from game.core.faults import BadInput
from game.lab.workers.build import build, mismatch, python
from game.lab.workers.executors import PoolLost, WorkerPool

PATIENCE = 5
"""Seconds to wait for a scheduler to answer, and then for its first worker."""

# A worker that is being restarted is away for several times as long.
_ABSENCES = 4
_LOOPBACK = "127.0.0.1"


@contextmanager
def joined(address: str) -> Iterator[WorkerPool]:
    """The workers of the scheduler at that address. Raises BadInput if there are none that can fight."""
    distributed = _distributed()
    if not address.strip():
        raise BadInput("--scheduler needs an address, such as tcp://127.0.0.1:8786.")
    try:
        client = distributed.Client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError, RuntimeError, TypeError, ImportError) as error:
        raise BadInput(f"--scheduler {address}: {_why_unreachable(address, error)}") from None
    with client:
        roll = _Roll(client, address)
        try:
            _inspect(client, address)
            hands = roll.call()
        except (OSError, PoolLost):
            raise BadInput(f"--scheduler {address}: the scheduler has stopped answering. See its log.") from None
        yield WorkerPool(client.get_executor(pure=False), max(hands, 1), distant=True, roll_call=roll.call)


class _Roll:
    """Counts a cluster's threads. Dask itself would wait for ever for a worker to come back."""

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._last_seen = time.monotonic()

    def call(self) -> int:
        longest = _ABSENCES * PATIENCE
        try:
            hands: int = sum(self._client.nthreads(callback_timeout=longest).values())
        except (OSError, RuntimeError, AttributeError):
            raise PoolLost(f"--scheduler {self._address}: the scheduler has stopped answering.") from None
        if hands:
            self._last_seen = time.monotonic()
        elif time.monotonic() - self._last_seen > longest:
            raise PoolLost(f"--scheduler {self._address}: every worker has left, and none came in {longest:g} seconds.")
        return hands


@contextmanager
def local_cluster(workers: int, port: int) -> Iterator[str]:
    """Run a scheduler and its worker processes, which only this machine can reach, and give the address."""
    anywhere = f"{_LOOPBACK}:0"
    try:
        cluster = _distributed().LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            host=_LOOPBACK,
            scheduler_port=port,
            dashboard_address=None,
            worker_dashboard_address=None,
            scheduler_kwargs={"dashboard_address": anywhere},
            silence_logs=logging.ERROR,
        )
    except (OSError, RuntimeError) as error:
        raise BadInput(f"--port {port}: the cluster could not start there. Try --port 0, for any free one.") from error
    with cluster:
        yield cluster.scheduler_address


def _inspect(client: Any, address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=PATIENCE)
    except TimeoutError:
        raise BadInput(f"--scheduler {address}: it has no workers. Start some with `dask worker {address}`.") from None

    # This asks without sending a function, whose code would crash another Python.
    versions = client.get_versions()
    for machine, found in {address: versions["scheduler"], **versions["workers"]}.items():
        if (theirs := ".".join(found["host"]["python"].split(".")[:2])) != python():
            raise BadInput(mismatch(machine, f"Python {theirs}", f"Python {python()}"))

    # A nested function travels by value, so it runs even where this package is missing.
    def installed() -> str:
        try:
            return str(importlib.import_module("game.lab.workers.build").build())
        except ImportError:
            return "another Inchfield" if importlib.util.find_spec("game") else "no Inchfield"

    for machine, theirs in {address: client.run_on_scheduler(installed), **client.run(installed)}.items():
        if theirs != build():
            raise BadInput(mismatch(machine, theirs, build()))


def _why_unreachable(address: str, error: Exception) -> str:
    if address.strip().lower().startswith(("tls://", "wss://")):
        return (
            f"no secure connection could be made ({error!s:.200}). Name the certificates in Dask's settings, "
            "under distributed.comm.tls: ca-file, client.cert and client.key."
        )
    return (
        "no Dask scheduler answers there. An address looks like tcp://127.0.0.1:8786, "
        "and `inchfield cluster` starts one."
    )


def _distributed() -> Any:
    try:
        return importlib.import_module("distributed")
    except ImportError:
        raise BadInput("A cluster needs Dask. Install Inchfield with its extra: pip install '.[cluster]'") from None
