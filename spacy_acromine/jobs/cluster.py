"""Running tasks on a Dask cluster."""

import time
import warnings
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager

from .. import __version__
from ..errors import AcromineError, logger
from .base import ParallelRunner
from .tasks import run_task

CONNECT_SECONDS = 10
RECOUNT_SECONDS = 5


class ClusterRunner(ParallelRunner):
    """A client of a running scheduler. `workers` follows the cluster's number of threads."""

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
                timeout=CONNECT_SECONDS if timeout == "30s" else timeout,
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
        # The scheduler drops the tasks of a client that has left.
        self._client.close()

    def _submit(self, task: bytes) -> Future[bytes]:
        with self._cluster_errors(), warnings.catch_warnings():
            # A batch is sent once, so Dask's advice to scatter it would gain nothing.
            warnings.filterwarnings("ignore", "Sending large graph")
            return self._executor.submit(run_task, task, __version__)

    def _outcome(self, future: Future[bytes]) -> bytes:
        if future.cancelled():
            raise self._lost()
        with self._cluster_errors():
            return future.result()

    def _check_workers(self) -> None:
        if self._client.status != "running":
            raise self._lost()
        if time.monotonic() - self._counted_at > RECOUNT_SECONDS:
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
