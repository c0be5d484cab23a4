from tests.dask_cluster import dask_cluster, engine, scheduler

__all__ = ["dask_cluster", "engine", "scheduler"]


def pytest_collection_modifyitems(items):
    """Run the tests on Dask last. Beside its threads, workers cannot fork, and start slowly."""
    items.sort(
        key=lambda item: (
            "dask" in item.name or "cluster" in item.nodeid or "dask_cluster" in item.fixturenames
        )
    )
