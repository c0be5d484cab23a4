"""Running tasks on processes of this machine.

`ProcessPoolExecutor` cannot end a running task, and hangs if a worker dies while replying.
"""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, islice
from queue import SimpleQueue

from ..errors import AcromineError
from .base import Item, ParallelRunner, Result
from .worker import Worker


class LocalRunner(ParallelRunner):
    """Starts workers as tasks need them, and talks to each busy one from a thread."""

    def __init__(self, workers: int) -> None:
        self.workers = workers
        self._started: list[Worker] = []
        self._idle: SimpleQueue[Worker] = SimpleQueue()
        self._unfinished: list[Future[bytes]] = []
        self._threads = ThreadPoolExecutor(workers, thread_name_prefix="acromine")

    def map(
        self,
        function: Callable[[Item], Result],
        items: Iterable[Item],
        *,
        on_wait: Callable[[], None] | None = None,
    ) -> Iterator[Result]:
        rest = iter(items)
        first = list(islice(rest, 2))
        if len(first) < 2 and not self._started:
            yield from map(function, first)
        else:
            yield from super().map(function, chain(first, rest), on_wait=on_wait)

    def close(self) -> None:
        for worker in self._started:
            worker.kill()
        self._threads.shutdown(cancel_futures=True)
        while self._started:
            self._started.pop().release()

    def _submit(self, task: bytes) -> Future[bytes]:
        self._unfinished = [future for future in self._unfinished if not future.done()]
        if len(self._unfinished) >= len(self._started) < self.workers:
            self._start_worker()
        self._unfinished.append(self._threads.submit(self._run, task))
        return self._unfinished[-1]

    def _outcome(self, future: Future[bytes]) -> bytes:
        return future.result()

    def _start_worker(self) -> None:
        try:
            self._started.append(Worker())
        except OSError as error:
            raise AcromineError(f"Cannot start a worker ({error}). Try fewer jobs.") from error
        self._idle.put(self._started[-1])

    def _run(self, task: bytes) -> bytes:
        worker = self._idle.get()
        try:
            return worker.run(task)
        finally:
            # A dead worker goes back too: waiting threads then fail instead of hanging.
            self._idle.put(worker)
