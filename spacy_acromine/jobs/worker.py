"""One local worker process, seen from outside and from inside."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from typing import Any

from ..errors import AcromineError
from .signals import TERMINATING_SIGNALS
from .tasks import run_task

THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
ENDING_SIGNALS = [signal.SIGINT, *TERMINATING_SIGNALS]


class Worker:
    """A child process with a pipe of its own, so that its death can never block another."""

    def __init__(self) -> None:
        method = _start_method()
        context: Any = multiprocessing.get_context(method)
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end,), daemon=True)
        with far_end, _signals_held(method):
            self._process.start()

    def run(self, task: bytes) -> bytes:
        try:
            self._pipe.send_bytes(task)
            return self._pipe.recv_bytes()
        except (EOFError, OSError):
            raise AcromineError(
                f"A worker process ({self._process.pid}) died or was killed. "
                "If memory ran out, try fewer jobs."
            ) from None

    def kill(self) -> None:
        self._process.kill()

    def release(self) -> None:
        """Free what a killed worker held, once nothing is talking to it."""
        self._process.join()
        self._pipe.close()


def _start_method() -> str:
    # Forking is quick, and needs no `__main__` guard in the caller's script.
    chosen = multiprocessing.get_start_method(allow_none=True)
    return chosen or ("fork" if sys.platform == "linux" else "spawn")


@contextmanager
def _signals_held(start_method: str) -> Iterator[None]:
    """Keep Ctrl-C from a new child, which would print a traceback until it can ignore it."""
    if sys.platform == "win32":
        yield
        return
    if start_method != "fork":
        # Starting the tracker unblocks signals, so it must not happen under the mask.
        resource_tracker.ensure_running()
    previous = signal.pthread_sigmask(signal.SIG_BLOCK, ENDING_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, previous)


def _serve(pipe: Connection) -> None:
    _leave_interrupts_to_parent()
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    _use_one_blas_thread()
    # Tasks make millions of small objects and few cycles, so collecting often is wasted time.
    gc.freeze()
    gc.set_threshold(100_000)
    with suppress(EOFError, OSError):
        while True:
            pipe.send_bytes(run_task(pipe.recv_bytes()))
    # An orderly exit would wait for threads that a fork inherits in name only.
    os._exit(0)


def _leave_interrupts_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for number in TERMINATING_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, ENDING_SIGNALS)


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _use_one_blas_thread() -> None:
    os.environ.update(dict.fromkeys(THREAD_VARIABLES, "1"))
    # The variables come too late for a library that is already loaded.
    with suppress(ImportError):
        import_module("threadpoolctl").threadpool_limits(1)
