"""Dask, for studies that outgrow one machine."""

import importlib
import importlib.util
import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any

from game.core.faults import BadInput
from game.lab.crews import Crew

PATIENCE = 5
"""Seconds to wait for a scheduler to answer, and then for its first worker."""

_LOOPBACK = "127.0.0.1"


@contextmanager
def joined(address: str) -> Iterator[Crew]:
    """The workers of the scheduler at that address. Raises BadInput if there are none that can fight."""
    distributed = _distributed()
    if not address.strip():
        raise BadInput("--scheduler needs an address, such as tcp://127.0.0.1:8786.")
    try:
        client = distributed.Client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError, RuntimeError):
        raise BadInput(
            f"--scheduler {address}: no Dask scheduler answers there. An address looks like tcp://127.0.0.1:8786, "
            "and `inchfield cluster` starts one."
        ) from None
    with client:
        _inspect(client, address)
        try:
            yield Crew(client.get_executor(pure=False), sum(client.nthreads().values()), distant=True)
        except (CancelledError, distributed.KilledWorker, distributed.comm.CommClosedError) as error:
            raise BadInput(f"--scheduler {address}: the cluster dropped the work. See its log.") from error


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

    # A nested function travels by value, so it runs even where this package is missing.
    def installed() -> bool:
        return importlib.util.find_spec("game") is not None

    found = {address: client.run_on_scheduler(installed), **client.run(installed)}
    if lacking := [machine for machine, has in found.items() if not has]:
        raise BadInput(f"Inchfield is not installed at {', '.join(lacking)}. Install it on every machine.")


def _distributed() -> Any:
    try:
        return importlib.import_module("distributed")
    except ImportError:
        raise BadInput("A cluster needs Dask. Install Inchfield with its extra: pip install '.[cluster]'") from None
