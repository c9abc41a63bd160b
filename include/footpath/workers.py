"""Spreads work over this machine's cores, or over Dask when a scheduler is named."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import cache
from typing import TypeVar

from footpath.errors import FootpathError, PassingError

Item = TypeVar("Item")
Result = TypeVar("Result")

# Every thread holds a piece of work in memory, so more cores must not mean unbounded memory.
THREADS = min(os.cpu_count() or 1, 8)


def spread(function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Map in order, reading only as far ahead as there are workers.

    `function` must be picklable, touch no database and not call `spread` itself.
    """
    address = os.environ.get("FOOTPATH_DASK_SCHEDULER")
    executor, width = _cluster(address) if address else _threads()
    running: deque[Future[Result]] = deque()
    try:
        for item in items:
            running.append(executor.submit(function, item))
            if len(running) > width:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        for future in running:
            future.cancel()


@cache
def _threads() -> tuple[Executor, int]:
    return ThreadPoolExecutor(THREADS, thread_name_prefix="worker"), THREADS


@cache
def _cluster(address: str) -> tuple[Executor, int]:
    try:
        import dask
        from distributed import Client
    except ImportError as error:
        raise FootpathError(
            "FOOTPATH_DASK_SCHEDULER is set, but Dask is not installed. "
            "Install Footpath with its `dask` extra, or unset the variable."
        ) from error
    # Each piece travels with its task, so that another worker can redo it if the first dies.
    dask.config.set({"distributed.admin.large-graph-warning-threshold": "2GB"})
    try:
        client = Client(address, set_as_default=False)
        client.wait_for_workers(1, timeout=60)
    except OSError as error:
        raise PassingError(
            f"No Dask scheduler with a worker answers at {address}. "
            "Start one, or unset FOOTPATH_DASK_SCHEDULER."
        ) from error
    return client.get_executor(pure=False), sum(client.nthreads().values())
