"""`inchfield cluster`: a Dask cluster on this machine."""

import signal
import time
from contextlib import suppress
from typing import Annotated

import typer

from game.cli.options import Json
from game.cli.studies import Jobs
from game.cli.terminal import complain, say, say_json


def command(
    jobs: Jobs = None,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free one.")] = 8786,
    as_json: Json = False,
) -> None:
    """Run a Dask cluster on this machine, for --scheduler."""
    from game.lab.workers.cluster import local_cluster
    from game.lab.workers.hiring import job_count

    workers = job_count(jobs)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with local_cluster(workers, port) as address, suppress(KeyboardInterrupt):
        if as_json:
            say_json({"address": address, "workers": workers})
        else:
            say(address)
        complain(f"Ready. Add --scheduler {address} to a study. Ctrl-C stops the cluster.")
        while True:
            time.sleep(1)
