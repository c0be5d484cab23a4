"""Running steps on local processes or Dask, with progress and a work directory."""
