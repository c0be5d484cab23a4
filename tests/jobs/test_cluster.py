import socket
import sys
import time

import pytest

from spacy_acromine import AcromineError
from spacy_acromine.jobs.runner import open_runner
from tests.dask_cluster import LOOPBACK, start_cluster

dask = pytest.importorskip("dask")
pytestmark = pytest.mark.slow


def test_the_workers_are_the_clusters_threads(scheduler):
    with open_runner(jobs=7, scheduler=scheduler) as runner:
        assert runner.workers == 2


def test_a_missing_dask_names_the_extra(monkeypatch, scheduler):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(AcromineError, match=r"\[dask\]"), open_runner(scheduler=scheduler):
        pass


def test_an_unreachable_scheduler_is_named():
    with socket.socket() as deaf, dask.config.set({"distributed.comm.timeouts.connect": "200ms"}):
        deaf.bind((LOOPBACK, 0))
        address = f"tcp://{LOOPBACK}:{deaf.getsockname()[1]}"
        with pytest.raises(AcromineError, match=address), open_runner(scheduler=address):
            pass


@pytest.mark.parametrize("address", ["", "no-port", "nonsense://x", 8786])
def test_a_malformed_address_is_refused(address):
    with pytest.raises(AcromineError, match="HOST:8786"), open_runner(scheduler=address):
        pass


def test_an_empty_cluster_is_awaited_until_its_scheduler_goes_away(caplog):
    with (
        start_cluster(workers=0) as cluster,
        dask.config.set({"distributed.comm.timeouts.connect": "1s"}),
        pytest.raises(AcromineError, match="went away"),
        open_runner(scheduler=cluster.scheduler_address) as runner,
    ):
        list(runner.map(time.sleep, [0, 0], on_wait=cluster.close))
    assert "no workers yet" in caplog.text


def test_another_version_on_the_workers_is_refused(monkeypatch, scheduler):
    monkeypatch.setattr("spacy_acromine.jobs.workers.__version__", "0.0.0")
    with open_runner(scheduler=scheduler) as runner, pytest.raises(AcromineError, match="same ver"):
        list(runner.map(abs, [1]))
