"""Cores and child processes, for everything that needs them."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing.context import BaseContext

MAX_PROCESSES = 61  # Windows waits on no more


def cores() -> int:
    """The processors that this process may use."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return usable or 1


def process_pool(
    workers: int,
    context: BaseContext,
    initializer: Callable[..., object] | None = None,
    *arguments: object,
) -> ProcessPoolExecutor:
    """Processes that never outlive this one, and leave Ctrl-C to it."""
    size = min(workers, MAX_PROCESSES)
    return ProcessPoolExecutor(size, context, _start_child, (initializer, arguments))


def _start_child(initializer: Callable[..., object] | None, arguments: tuple[object, ...]) -> None:
    follow_parent()
    if initializer:
        initializer(*arguments)


def follow_parent() -> None:
    """Leave Ctrl-C to the parent process, and end when it ends, however that comes about."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow() -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=follow, daemon=True).start()
