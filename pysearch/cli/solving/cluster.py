"""`solve` on a Dask cluster, each of whose threads gets positions of its own."""

import logging
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from pysearch.cli.console import notice
from pysearch.cli.solving.batch import Answers
from pysearch.cli.solving.job import Job
from pysearch.engine.bulk import map_in_order
from pysearch.errors import Error

CONNECT_SECONDS = 10
ROLL_CALL_SECONDS = 1  # between counts of the workers, while nothing comes back


def on_cluster(job: Job, requests: Iterator[Any], address: str) -> Answers:
    """The answers in order. A cluster with no workers is waited for, as it may be starting some."""
    try:
        dask = import_module("distributed")
    except ImportError:
        raise Error("--scheduler needs Dask: pip install 'dask[distributed]'") from None
    task = job.portable()._replace(threads=job.threads or 1).answer
    with _without_logs(), _connect(dask, address) as client:
        try:
            roll = Roll(client, address)
            workers = roll.call() or None
            yield from map_in_order(
                task, requests, client.get_executor(), workers, roll.call_if_due
            )
        except Error:
            raise
        except Exception as error:
            if isinstance(error, CancelledError) or client.status != "running":
                raise Error(f"lost the Dask scheduler at {address!r}") from None
            raise Error(f"the cluster at {address!r} failed: {error}") from None


def _connect(dask: Any, address: str) -> Any:
    try:
        dask.comm.resolve_address(address)  # a client given a bad one takes long to close
        return dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise Error(f"cannot reach a Dask scheduler at {address!r}: {error}") from None


@contextmanager
def _without_logs() -> Iterator[None]:
    """Dask logs a lost connection with tracebacks, and it is reported here in one line."""
    logging.disable()
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)


class Roll:
    """Counts a cluster's threads, and says so each time that it comes to have none."""

    def __init__(self, client: Any, address: str) -> None:
        self.client, self.address = client, address
        self.due, self.is_empty = 0.0, False

    def call(self) -> int:
        threads: int = sum(self.client.nthreads().values())
        if not (threads or self.is_empty):
            notice(
                f"the cluster at {self.address!r} has no workers; waiting for one (Ctrl-C stops)"
            )
        self.due, self.is_empty = time.monotonic() + ROLL_CALL_SECONDS, not threads
        return threads

    def call_if_due(self) -> None:
        if time.monotonic() > self.due:
            self.call()
