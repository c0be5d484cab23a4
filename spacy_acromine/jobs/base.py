"""The ordered, bounded map that every back end shares."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any, TypeVar

from .tasks import pack_task, unpack_outcome

Item = TypeVar("Item")
Result = TypeVar("Result")

WAKE_SECONDS = 0.25
# Tasks that wait for a free worker, so that none idles while the next item is made.
SPARE_TASKS = 2
# Results may wait for a slower, earlier task up to this many times the number of workers.
RESULTS_PER_WORKER = 4


class Runner:
    """Applies a function to many items. This base class does so in the calling process."""

    workers: int = 1

    def map(
        self,
        function: Callable[[Item], Result],
        items: Iterable[Item],
        *,
        on_wait: Callable[[], None] | None = None,
    ) -> Iterator[Result]:
        """Yield `function(item)` for each item in order, reading only a few items ahead.

        The function, items and results must be picklable, and a task may run twice.
        A task's error is raised here. `on_wait` is called often while workers are awaited.
        """
        return (function(item) for item in items)

    def close(self) -> None:
        """End the run, without waiting for unfinished tasks."""


class ParallelRunner(Runner, ABC):
    """A runner whose workers are other processes."""

    @abstractmethod
    def _submit(self, task: bytes) -> Future[bytes]:
        """Hand a packed task to the workers."""

    @abstractmethod
    def _outcome(self, future: Future[bytes]) -> bytes:
        """Return a finished task's packed outcome, or say why the workers gave none."""

    def _check_workers(self) -> None:
        """Raise an error if unfinished tasks can no longer finish."""

    def map(
        self,
        function: Callable[[Item], Result],
        items: Iterable[Item],
        *,
        on_wait: Callable[[], None] | None = None,
    ) -> Iterator[Result]:
        tasks = (pack_task(function, item) for item in items)
        order: deque[Future[bytes]] = deque()
        running: set[Future[bytes]] = set()
        results: dict[Future[bytes], Any] = {}
        try:
            while True:
                # Errors surface as they happen, not when their turn comes.
                for future in [future for future in running if future.done()]:
                    running.remove(future)
                    results[future] = unpack_outcome(self._outcome(future))
                if self._has_room(len(running), len(order)) and (task := next(tasks, None)):
                    order.append(self._submit(task))
                    running.add(order[-1])
                elif not order:
                    return
                elif order[0] in results:
                    yield results.pop(order.popleft())
                else:
                    wait(running, WAKE_SECONDS, FIRST_COMPLETED)
                    self._check_workers()
                    if on_wait:
                        on_wait()
        finally:
            for future in running:
                future.cancel()

    def _has_room(self, running: int, unreturned: int) -> bool:
        return (
            running < self.workers + SPARE_TASKS and unreturned < self.workers * RESULTS_PER_WORKER
        )
