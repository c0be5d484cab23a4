from tests.dask_cluster import dask_cluster, engine, scheduler
from tests.pages.browser import chromium, page

__all__ = ["chromium", "dask_cluster", "engine", "page", "scheduler"]
