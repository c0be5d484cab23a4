import faulthandler
import io
import multiprocessing
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import pytest

from spacy_acromine import AcromineError
from spacy_acromine.jobs.runner import open_runner
from tests.jobs import steps


@pytest.fixture(autouse=True)
def no_stray_workers():
    before = set(multiprocessing.active_children())
    yield
    new = set(multiprocessing.active_children()) - before
    assert not [child for child in new if "Dask" not in child.name]


def test_results_come_in_order(engine):
    with open_runner(**engine) as runner:
        assert list(runner.map(steps.square_slower_if_even, range(30))) == [
            n * n for n in range(30)
        ]
        assert list(runner.map(abs, [])) == []


def test_endless_items_are_read_only_a_little_ahead(engine):
    items = count()
    with open_runner(**engine) as runner:
        assert list(islice(runner.map(abs, items), 5)) == [0, 1, 2, 3, 4]
        assert next(items) <= 5 + 4 * runner.workers


def test_equal_items_are_separate_tasks(engine):
    with open_runner(**engine) as runner:
        assert len(set(runner.map(steps.random_name, ["same"] * 6))) == 6


def test_items_arrive_as_they_are(engine):
    items = [(len, "looks like a task"), ["a", {"b": None}], "é" * 6_000_000]
    with open_runner(**engine) as runner:
        assert list(runner.map(list, items)) == [list(item) for item in items]


def test_maps_can_be_chained(engine):
    with open_runner(**engine) as runner:
        assert list(runner.map(str, runner.map(abs, range(-20, 0)))) == [
            str(n) for n in range(20, 0, -1)
        ]


def test_a_tasks_error_is_raised_unchanged(engine):
    with open_runner(**engine) as runner, pytest.raises(AcromineError) as caught:
        list(runner.map(steps.hang_or_call, [dict, steps.refuse, dict]))
    assert str(caught.value) == "notes.txt, line 3: broken"


def test_a_workers_own_fault_shows_where_it_arose():
    with open_runner(2) as runner, pytest.raises(TypeError, match=r"In a worker: Traceback"):
        list(runner.map(abs, "ab"))


@pytest.mark.parametrize(("action", "message"), [(steps.refuse, "broken"), (steps.die, "killed")])
def test_a_failure_does_not_wait_for_earlier_tasks(action, message):
    with pytest.raises(AcromineError, match=message), open_runner(2) as runner:
        list(runner.map(steps.hang_or_call, [None, action, None, None]))


def test_workers_start_where_standard_error_is_no_file(monkeypatch):
    monkeypatch.setattr("sys.stderr", io.StringIO())
    was_enabled = faulthandler.is_enabled()
    faulthandler.disable()
    try:
        with open_runner(2) as runner:
            assert list(runner.map(abs, [-1, -2])) == [1, 2]
    finally:
        if was_enabled:
            faulthandler.enable(sys.__stderr__)


@pytest.mark.parametrize(("jobs", "items"), [(1, 5), (2, 1)])
def test_one_job_or_one_item_needs_no_child(jobs, items):
    with open_runner(jobs) as runner:
        assert set(runner.map(steps.process_id, range(items))) == {os.getpid()}


def test_several_items_go_to_children():
    with open_runner(2) as runner:
        ids = set(runner.map(steps.process_id, range(20)))
    assert os.getpid() not in ids
    assert len(ids) <= 2


def test_workers_do_not_inherit_another_threads_lock():
    with ThreadPoolExecutor(1) as other, open_runner(2) as runner:
        other.submit(steps.LOCK.acquire).result()
        try:
            assert list(runner.map(steps.finds_lock_held, range(2))) == [False, False]
        finally:
            steps.LOCK.release()


def test_the_default_is_the_usable_cores():
    with open_runner() as runner:
        assert 1 <= runner.workers <= os.cpu_count()


@pytest.mark.parametrize("jobs", [0, -1, 1.5, "2", True])
def test_a_bad_number_of_jobs_is_refused(jobs):
    with pytest.raises(AcromineError, match="number of jobs"), open_runner(jobs):
        pass
