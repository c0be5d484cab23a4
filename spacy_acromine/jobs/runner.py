"""Choosing where tasks run: in this process, on local processes, or on Dask."""

import math
import multiprocessing
import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from numbers import Integral
from pathlib import Path

from ..errors import AcromineError
from .base import Runner
from .cluster import ClusterRunner
from .local import LocalRunner
from .signals import interrupt_on_termination

__all__ = ["Runner", "open_runner"]

CONTAINER_QUOTA = Path("/sys/fs/cgroup/cpu.max")


@contextmanager
def open_runner(jobs: int | None = None, scheduler: str | None = None) -> Iterator[Runner]:
    """Give a runner, and stop its workers at the end.

    `jobs` is the number of local processes: None for all usable cores, 1 for this process alone.
    With the address of a Dask `scheduler`, the whole of its cluster is used instead.
    """
    if jobs is not None and (isinstance(jobs, bool) or not isinstance(jobs, Integral) or jobs < 1):
        raise AcromineError(f"The number of jobs must be a whole number, 1 or more, not {jobs!r}.")
    if scheduler is not None and not (isinstance(scheduler, str) and scheduler.strip()):
        raise AcromineError(
            f"The scheduler must be an address like tcp://HOST:8786, not {scheduler!r}."
        )
    with interrupt_on_termination(), closing(_make_runner(jobs, scheduler)) as runner:
        yield runner


def _make_runner(jobs: int | None, scheduler: str | None) -> Runner:
    if scheduler is not None:
        return ClusterRunner(scheduler)
    workers = int(jobs or _usable_cores())
    # A daemonic process, such as a worker of the caller's own pool, may not have children.
    if workers == 1 or multiprocessing.current_process().daemon:
        return Runner()
    return LocalRunner(workers)


def _usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with suppress(OSError, ValueError):
        quota, period = map(int, CONTAINER_QUOTA.read_text().split())
        cores = min(cores or 1, math.ceil(quota / period))
    return cores or 1
