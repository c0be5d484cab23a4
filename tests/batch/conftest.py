from tests.dask_cluster import dask_cluster, engine, scheduler

__all__ = ["dask_cluster", "engine", "scheduler"]
