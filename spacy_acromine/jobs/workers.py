"""The two back ends, a loky pool and a Dask cluster, and the tasks that they are sent.

Tasks and outcomes travel as bytes: Dask neither searches bytes for nested tasks nor logs an error
that returns as a value.
"""

import gc
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
import traceback
import uuid
import warnings
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import ExitStack, contextmanager
from multiprocessing import resource_tracker
from pathlib import Path
from typing import Any

import loky
import psutil
from loky.backend.context import LokyContext
from threadpoolctl import threadpool_limits

from .. import __version__
from ..errors import AcromineError, logger
from ..io.scratch import scratch_folder
from .progress import TERMINATING_SIGNALS

# Tasks make millions of small objects and few cycles, so collecting often is wasted time.
NEW_OBJECTS_PER_COLLECTION = 100_000

_ENDING_SIGNALS = [signal.SIGINT, *TERMINATING_SIGNALS]
_THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
_PARENT_CHECK_SECONDS = 0.25
_CONNECT_SECONDS = 10
_RECOUNT_SECONDS = 5


def run_task(task: bytes, version: str = __version__) -> bytes:
    """Run a task that this `version` of the package packed, and pack its result or error."""
    try:
        if version != __version__:
            raise AcromineError(
                f"A worker has spacy-acromine {__version__}, but this is {version}. "
                "Install the same version on every machine."
            )
        function, item = pickle.loads(task)
        return pickle.dumps((function(item), None), pickle.HIGHEST_PROTOCOL)
    except Exception as error:
        if not isinstance(error, AcromineError):
            error.add_note(f"In a worker: {traceback.format_exc()}")
        return pickle.dumps((None, error))


class Pool:
    """Processes of this machine, which start with the first task.

    Outcomes come back in files, since loky waits for ever for the rest of a long reply whose
    sender was killed.
    """

    def __init__(self, workers: int) -> None:
        self.workers = workers
        self._executor: Any = None
        self._cleanup = ExitStack()
        self.close = self._cleanup.close

    def submit(self, task: bytes) -> Future[Path]:
        with self._pool_errors():
            if self._executor is None:
                self._start()
            return self._executor.submit(_run_into_file, task, self._replies / uuid.uuid4().hex)

    def outcome(self, future: Future[Path]) -> bytes:
        with self._pool_errors():
            path = future.result()
            outcome = path.read_bytes()
            path.unlink()
        return outcome

    def _start(self) -> None:
        # A forked worker inherits the tables that are loaded. Loky's own start a new interpreter
        # and, unlike spawned ones, do not run the caller's script again.
        chosen = multiprocessing.get_start_method(allow_none=True)
        # A lock that another thread holds, as in SQLite, would stay locked for ever in a fork.
        is_alone = threading.active_count() == 1
        forks = sys.platform == "linux" and chosen in (None, "fork") and is_alone
        self._replies = self._cleanup.enter_context(scratch_folder())
        self._executor = loky.ProcessPoolExecutor(
            self.workers,
            context=multiprocessing.get_context("fork") if forks else LokyContext(),
            initializer=_prepare_worker,
            initargs=(os.getpid(),),
        )
        self._cleanup.callback(self._executor.shutdown, kill_workers=True)
        with _signals_held(forks):
            self._executor.submit(int)  # The first task starts every worker.

    @contextmanager
    def _pool_errors(self) -> Iterator[None]:
        try:
            yield
        except BrokenExecutor as error:
            raise AcromineError(
                "A worker process died or was killed. If memory ran out, try fewer jobs."
            ) from error
        except OSError as error:
            raise AcromineError(
                f"Cannot run worker processes ({error}). Check the temporary folder, or try "
                "fewer jobs."
            ) from error


def _run_into_file(task: bytes, path: Path) -> Path:
    path.write_bytes(run_task(task))
    return path


@contextmanager
def _signals_held(forks: bool) -> Iterator[None]:
    """Keep Ctrl-C from new children, which would print a traceback until they can ignore it."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            if not forks:
                # Starting the tracker unblocks signals, so it must not happen under the mask.
                resource_tracker.ensure_running()
            previous = signal.pthread_sigmask(signal.SIG_BLOCK, _ENDING_SIGNALS)
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, previous)
        yield


def _prepare_worker(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for number in TERMINATING_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _ENDING_SIGNALS)
    threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()
    # The variables are for libraries that are yet to be loaded.
    os.environ.update(dict.fromkeys(_THREAD_VARIABLES, "1"))
    threadpool_limits(1)
    # Loky would take a worker's caches for a leak, and restart it with a warning.
    loky.process_executor._MAX_MEMORY_LEAK_SIZE = sys.maxsize
    # Its fault handler needs a real file, which the caller's `sys.stderr` may not be.
    os.environ.setdefault("PYTHONFAULTHANDLER", "")
    gc.freeze()
    gc.set_threshold(NEW_OBJECTS_PER_COLLECTION)


def _exit_with(parent: int) -> None:
    """Loky's workers would outlive a parent that is killed. Windows gives them no new one."""
    while psutil.pid_exists(parent) if sys.platform == "win32" else os.getppid() == parent:
        time.sleep(_PARENT_CHECK_SECONDS)
    os._exit(1)


class Cluster:
    """A client of a running Dask scheduler. `workers` follows the cluster's number of threads."""

    def __init__(self, address: str) -> None:
        try:
            import dask
            from distributed import Client
        except ImportError as error:
            raise AcromineError(
                "A scheduler needs Dask: pip install 'spacy-acromine[dask]'"
            ) from error
        self._address = address
        # Dask's own default is 30 s of silence for a mistyped address.
        timeout = dask.config.get("distributed.comm.timeouts.connect")
        try:
            self._client = Client(
                address,
                timeout=_CONNECT_SECONDS if timeout == "30s" else timeout,
                set_as_default=False,
            )
        except Exception as error:
            raise AcromineError(
                f"Cannot reach a Dask scheduler at {address}: {error}. "
                "Check that it is running, and that the address is like tcp://HOST:8786."
            ) from error
        # Pure tasks are shared by their arguments, but ours depend on files too.
        self._executor = self._client.get_executor(pure=False)
        if not self._count_workers():
            logger.warning("The Dask cluster at %s has no workers yet; waiting for one.", address)

    def close(self) -> None:
        self._executor.shutdown(wait=False)
        self._client.close()

    def submit(self, task: bytes) -> Future[bytes]:
        with self._cluster_errors(), warnings.catch_warnings():
            # A batch is sent once, so Dask's advice to scatter it would gain nothing.
            warnings.filterwarnings("ignore", "Sending large graph")
            return self._executor.submit(run_task, task, __version__)

    def outcome(self, future: Future[bytes]) -> bytes:
        if future.cancelled():
            raise self._lost()
        with self._cluster_errors():
            return future.result()

    def check(self) -> None:
        """Raise an error if unfinished tasks can no longer finish."""
        if self._client.status != "running":
            raise self._lost()
        if time.monotonic() - self._counted_at > _RECOUNT_SECONDS:
            self._count_workers()

    def _count_workers(self) -> int:
        with self._cluster_errors():
            threads = sum(self._client.nthreads().values())
        self.workers = max(threads, 1)
        self._counted_at = time.monotonic()
        return threads

    def _lost(self) -> AcromineError:
        return AcromineError(
            f"The Dask scheduler at {self._address} went away or cancelled the run."
        )

    @contextmanager
    def _cluster_errors(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if self._client.status != "running":
                raise self._lost() from error
            raise AcromineError(
                f"The Dask cluster at {self._address} could not run a task. Its scheduler and "
                f"workers need spacy-acromine and enough memory. {type(error).__name__}: {error}"
            ) from error
