"""Whole programs, ended from outside."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

HANGING = """
import multiprocessing, signal, sys
from spacy_acromine.jobs.runner import open_runner
from spacy_acromine.jobs.workdir import open_work_dir
from tests.jobs.steps import report_and_hang

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)
    multiprocessing.set_start_method(sys.argv[1])
    try:
        with open_runner(2) as runner, open_work_dir(None):
            list(runner.map(report_and_hang, range(9)))
    except KeyboardInterrupt:
        sys.exit(130)
"""

# The texts are long enough to be shared out.
UNGUARDED = """
import multiprocessing, sys
from spacy_acromine import mine, rank_terms

multiprocessing.set_start_method(sys.argv[1], force=True)
texts = ["The heart rate (HR) rose." + " " * 200_000] * 3
print("start")
print(mine(texts, jobs=2).lookup("HR")[0].long_form)
print(rank_terms(texts, jobs=2)[0].frequency)
"""

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="needs fork and process groups"),
]


@pytest.fixture
def launch(tmp_path):
    started = []

    def launch(source, *arguments):
        (tmp_path / "script.py").write_text(source)
        (tmp_path / "temp").mkdir()
        root = Path(__file__).parents[2]
        process = subprocess.Popen(
            [sys.executable, tmp_path / "script.py", *arguments],
            env={**os.environ, "PYTHONPATH": str(root), "TMPDIR": str(tmp_path / "temp")},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        started.append(process)
        return process

    yield launch
    for process in started:
        if process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.communicate()


def await_workers(process):
    return [int(process.stdout.readline()) for _ in range(2)]


def output_once_all_have_ended(process):
    # Workers inherit the pipes, which therefore stay open while any of them lives.
    return process.communicate(timeout=60)


@pytest.mark.parametrize(
    ("start_method", "send", "number"),
    [
        ("fork", os.killpg, signal.SIGINT),
        ("fork", os.kill, signal.SIGTERM),
        ("fork", os.killpg, signal.SIGTERM),
        ("spawn", os.killpg, signal.SIGINT),
    ],
)
def test_an_interrupt_ends_everything_quietly(launch, tmp_path, start_method, send, number):
    process = launch(HANGING, start_method)
    await_workers(process)
    send(process.pid, number)
    assert output_once_all_have_ended(process) == ("", "")
    assert process.returncode == 130
    assert not any((tmp_path / "temp").iterdir())


@pytest.mark.parametrize("start_method", ["fork", "spawn"])
def test_workers_end_with_a_killed_parent(launch, start_method):
    process = launch(HANGING, start_method)
    await_workers(process)
    process.kill()
    assert "Traceback" not in output_once_all_have_ended(process)[1]


def test_a_script_needs_no_main_guard_where_processes_are_spawned(launch):
    output = output_once_all_have_ended(launch(UNGUARDED, "spawn"))
    assert output == ("start\nheart rate\n3\n", "")
