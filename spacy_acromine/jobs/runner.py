"""Applying a function to many items, in order: in this process, on local processes or on Dask."""

import gc
import multiprocessing
import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing, contextmanager
from itertools import chain, islice
from numbers import Integral
from typing import Any, TypeVar

import loky

from ..errors import AcromineError
from .progress import interrupt_on_termination
from .workers import NEW_OBJECTS_PER_COLLECTION, Cluster, Pool

Item = TypeVar("Item")
Result = TypeVar("Result")

_WAKE_SECONDS = 0.25
# Tasks that wait for a free worker, so that none idles while the next item is made.
_SPARE_TASKS = 2
# Results may wait for a slower, earlier task up to this many times the number of workers.
_RESULTS_PER_WORKER = 4


class Runner:
    """Runs tasks on the workers of a back end, or without one in the calling process."""

    def __init__(self, backend: Pool | Cluster | None = None) -> None:
        self._backend = backend

    @property
    def workers(self) -> int:
        return self._backend.workers if self._backend else 1

    def map(
        self,
        function: Callable[[Item], Result],
        items: Iterable[Item],
        *,
        on_wait: Callable[[], None] | None = None,
    ) -> Iterator[Result]:
        """Yield `function(item)` for each item in order, reading only a few items ahead.

        The function must be importable, items and results picklable, and a task may run twice.
        A task's error is raised here. `on_wait` is called often while workers are awaited.
        """
        rest = iter(items)
        first = list(islice(rest, 2)) if isinstance(self._backend, Pool) else None
        items = chain(first or (), rest)
        # A lone task is not worth starting processes for.
        if self._backend is None or (first is not None and len(first) < 2):
            yield from map(function, items)
        else:
            tasks = (pickle.dumps((function, item), pickle.HIGHEST_PROTOCOL) for item in items)
            yield from _run_in_order(self._backend, tasks, on_wait)


@contextmanager
def open_runner(jobs: int | None = None, scheduler: str | None = None) -> Iterator[Runner]:
    """Give a runner, and stop its workers at the end, without waiting for unfinished tasks.

    `jobs` is the number of local processes: None for all usable cores, 1 for this process alone.
    With the address of a Dask `scheduler`, the whole of its cluster is used instead.
    """
    if jobs is not None and (isinstance(jobs, bool) or not isinstance(jobs, Integral) or jobs < 1):
        raise AcromineError(f"The number of jobs must be a whole number, 1 or more, not {jobs!r}.")
    if scheduler is not None and not (isinstance(scheduler, str) and scheduler.strip()):
        raise AcromineError(
            f"The scheduler must be an address like tcp://HOST:8786, not {scheduler!r}."
        )
    workers = int(jobs or loky.cpu_count())  # It heeds CPU affinity and a container's quota.
    with interrupt_on_termination(), _seldom_collecting():
        # A daemonic process, such as a worker of the caller's own pool, may not have children.
        if not scheduler and (workers == 1 or multiprocessing.current_process().daemon):
            yield Runner()
        else:
            backend = Cluster(scheduler) if scheduler else Pool(workers)
            with closing(backend):
                yield Runner(backend)


@contextmanager
def _seldom_collecting() -> Iterator[None]:
    thresholds = gc.get_threshold()
    gc.set_threshold(thresholds[0] and NEW_OBJECTS_PER_COLLECTION)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


def _run_in_order(
    backend: Pool | Cluster, tasks: Iterator[bytes], on_wait: Callable[[], None] | None
) -> Iterator[Any]:
    order: deque[Future[Any]] = deque()
    running: set[Future[Any]] = set()
    results: dict[Future[Any], Any] = {}
    while True:
        # Errors surface as they happen, not when their turn comes.
        for future in [future for future in running if future.done()]:
            running.remove(future)
            results[future], error = pickle.loads(backend.outcome(future))
            if error:
                raise error
        has_room = (
            len(running) < backend.workers + _SPARE_TASKS
            and len(order) < backend.workers * _RESULTS_PER_WORKER
        )
        if has_room and (task := next(tasks, None)):
            order.append(backend.submit(task))
            running.add(order[-1])
        elif not order:
            return
        elif order[0] in results:
            yield results.pop(order.popleft())
        else:
            wait(running, _WAKE_SECONDS, FIRST_COMPLETED)
            if isinstance(backend, Cluster):
                backend.check()
            if on_wait:
                on_wait()
