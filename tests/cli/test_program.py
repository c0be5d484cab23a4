"""The program as a whole, and in real processes."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from spacy_acromine import __version__
from spacy_acromine.cli.app import app
from spacy_acromine.cli.console import showing_progress
from tests.mining.corpora import abstracts, write_jsonl

PROGRAM = [sys.executable, "-m", "spacy_acromine"]
SAVED = Path(__file__).parents[1] / "dictionary" / "saved" / "version-1.acromine"
LOOKUP = [*PROGRAM, "lookup", "TNF-alpha", "-d", SAVED]
MINE = [*PROGRAM, "mine", "-o", "out.acromine", "--method", "sh"]
COMMANDS = [command.name for command in app.registered_commands]

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs signals and devices")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A working folder with an earlier output, which also takes the temporary files."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    write_jsonl(tmp_path / "corpus.jsonl", abstracts(20))
    (tmp_path / "out.acromine").write_bytes(SAVED.read_bytes())
    return tmp_path


def assert_untouched(folder):
    assert sorted(os.listdir(folder)) == ["corpus.jsonl", "out.acromine"]
    assert (folder / "out.acromine").read_bytes() == SAVED.read_bytes()


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_an_example_and_a_place_in_the_manual(command):
    result = CliRunner("ascii").invoke(app, [command, "--help"], catch_exceptions=False)
    assert f"Example: spacy-acromine {command} " in result.stdout
    manual = Path(__file__).parents[2] / "docs" / "commands.md"
    assert f"\nspacy-acromine {command} " in manual.read_text(encoding="utf-8")


def test_the_version_is_printed():
    assert CliRunner().invoke(app, ["--version"]).stdout == f"spacy-acromine {__version__}\n"


@pytest.mark.slow
def test_an_ascii_locale_prints_no_traceback():
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    result = subprocess.run(LOOKUP, env=os.environ | ascii_only, capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")
    assert b"TNF-\\u03b1" in result.stdout


@pytest.mark.slow
@linux_only
def test_a_full_standard_output_gets_one_message(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    with open("/dev/full", "w") as full:
        result = subprocess.run(LOOKUP, stdout=full, stderr=subprocess.PIPE, text=True)
    (message,) = result.stderr.splitlines()
    assert (result.returncode, "No space left" in message) == (1, True)


@pytest.mark.slow
@linux_only
def test_a_closed_pipe_ends_the_program_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run(LOOKUP, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")


@linux_only
def test_a_dictionary_that_does_not_fit_is_reported(folder):
    result = CliRunner().invoke(app, ["mine", "corpus.jsonl", "-o", "/dev/full", "-j", "1"])
    assert (result.exit_code, "No space left" in result.stderr) == (1, True)


@pytest.mark.slow
@linux_only
@pytest.mark.parametrize("most_bytes", [1000, 1_000_000], ids=["scan", "settle"])
def test_a_work_directory_that_fills_up_leaves_nothing_behind(folder, most_bytes):
    import resource

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes))

    result = subprocess.run(
        [*MINE, "corpus.jsonl"], preexec_fn=limit_files, capture_output=True, text=True
    )
    (message,) = result.stderr.splitlines()
    assert (result.returncode, "Cannot use the work directory" in message) == (1, True)
    assert_untouched(folder)


@pytest.mark.slow
@linux_only
def test_ctrl_c_ends_a_run_and_leaves_nothing_behind(folder):
    with subprocess.Popen(
        [*MINE, "-", "--jobs", "2"],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        # Far more than a pipe holds, so the scan is under way when this returns.
        process.stdin.write((json.dumps({"text": "heart rate (HR) " + "x " * 500}) + "\n") * 3000)
        process.stdin.flush()
        os.killpg(process.pid, signal.SIGINT)
        # Workers share the pipe, which so stays open while any of them lives.
        assert process.communicate(timeout=60)[1] == "Interrupted.\n"
    assert process.returncode == 130
    assert_untouched(folder)


@pytest.mark.slow
@linux_only
def test_the_next_run_clears_the_text_that_a_killed_one_left(folder):
    command = [*MINE, "-", "--jobs", "2"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        # Far more than a pipe holds, so the scan is under way when this returns.
        process.stdin.write(b'{"text": "heart rate (HR) %s"}\n' % (b"x " * 500) * 3000)
        process.stdin.flush()
        process.kill()
        process.communicate(timeout=60)
    assert (folder / "out.acromine").read_bytes() == SAVED.read_bytes()
    subprocess.run([*MINE, "corpus.jsonl", "-q"], check=True)
    assert sorted(os.listdir(folder)) == ["corpus.jsonl", "out.acromine"]


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_rate_and_time_left_on_one_line(monkeypatch, capsys, terminal):
    now = [0.0]
    with monkeypatch.context() as patch:
        patch.setenv("TERM", "xterm")
        patch.setenv("COLUMNS", "70")
        patch.setattr("time.monotonic", lambda: now[0])
        patch.setattr("rich.console.monotonic", lambda: now[0])
        patch.setattr(sys.stderr, "isatty", lambda: terminal)
        with showing_progress(quiet=False) as bar:
            bar.start("Scanning", 100, "bytes")
            now[0] = 1000.0
            bar.advance(25, documents=10_000_000)
            drawn = capsys.readouterr().err.rpartition("\r")[2]
    line = re.sub(r"\x1b\[[\d;]*\w", "", drawn).rstrip()
    assert re.fullmatch(r"Scanning\W+25% 10,000,000 documents, 10,000/s 0:50:00", line)
    assert len(line) <= 70
