from tests.dask_cluster import dask_cluster, engine, scheduler
from tests.writers.browser import chromium, page

__all__ = ["chromium", "dask_cluster", "engine", "page", "scheduler"]
