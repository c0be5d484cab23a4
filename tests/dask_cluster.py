"""A real Dask cluster for tests, listening on loopback only.

Import the fixtures into a test module or a conftest. All importers share one cluster.
"""

import atexit
import gc
import logging
from functools import cache

import pytest

LOOPBACK = "127.0.0.1"


def start_cluster(workers):
    """Start single-threaded worker processes, each replaced by its nanny if it is killed."""
    distributed = pytest.importorskip("distributed")
    # A client that failed to connect closes when it is collected. If that happens in the new
    # cluster's thread, it waits for a lock that Dask holds until that thread has started.
    gc.collect()
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        processes=True,
        host=LOOPBACK,
        scheduler_port=0,
        dashboard_address=f"{LOOPBACK}:0",
        worker_dashboard_address=f"{LOOPBACK}:0",
        scheduler_kwargs={"dashboard": False},
        silence_logs=logging.CRITICAL,
    )


# Cached, because pytest makes a separate fixture for every module that imports one.
@cache
def _shared_cluster():
    cluster = start_cluster(workers=2)
    atexit.register(cluster.close)
    return cluster


@pytest.fixture
def dask_cluster():
    """A `LocalCluster` with two live workers."""
    try:
        _shared_cluster().wait_for_workers(2, timeout=15)
    except TimeoutError:
        # If a worker that an earlier test killed is not replaced, later tests need a new cluster.
        _shared_cluster.cache_clear()
        _shared_cluster().wait_for_workers(2, timeout=60)
    return _shared_cluster()


@pytest.fixture
def scheduler(dask_cluster):
    """The cluster's address."""
    return dask_cluster.scheduler_address


@pytest.fixture(params=["inline", "processes", pytest.param("dask", marks=pytest.mark.slow)])
def engine(request):
    """Keyword arguments, `jobs` or `scheduler`, for each back end in turn."""
    if request.param == "dask":
        return {"scheduler": request.getfixturevalue("scheduler")}
    return {"jobs": 1 if request.param == "inline" else 2}
