import subprocess
import sys

import pytest

from spacy_acromine import AcromineError
from spacy_acromine.jobs.workdir import open_work_dir

HOLDER = """
import sys
from spacy_acromine.jobs.workdir import open_work_dir
with open_work_dir(sys.argv[1]):
    print(flush=True)
    input()
"""


def test_a_temporary_folder_is_removed_even_after_an_error():
    with pytest.raises(ZeroDivisionError), open_work_dir(None) as folder:
        (folder / "file").write_text("data")
        raise ZeroDivisionError
    assert not folder.parent.exists()


@pytest.mark.slow
def test_the_next_run_clears_what_a_killed_one_left(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    (tmp_path / ".acromine-own").mkdir()
    command = [sys.executable, "-c", HOLDER.replace("sys.argv[1]", "None")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        with open_work_dir(None):
            assert len(list(tmp_path.iterdir())) == 3
        holder.kill()
    with open_work_dir(None):
        pass
    assert [path.name for path in tmp_path.iterdir()] == [".acromine-own"]


def test_a_named_folder_is_created_absolute_and_kept(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with open_work_dir("new/work") as folder:
        (folder / "file").write_text("data")
    assert folder.is_relative_to(tmp_path / "new" / "work")
    with open_work_dir("new/work") as again:
        assert (again / "file").read_text() == "data"


def test_a_second_run_is_refused(tmp_path):
    with (
        open_work_dir(tmp_path),
        pytest.raises(AcromineError, match="another run"),
        open_work_dir(tmp_path),
    ):
        pass


@pytest.mark.slow
def test_the_lock_lasts_as_long_as_its_process(tmp_path):
    command = [sys.executable, "-c", HOLDER, tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        with pytest.raises(AcromineError, match="another run"), open_work_dir(tmp_path):
            pass
        holder.kill()
    with open_work_dir(tmp_path) as folder:
        assert folder.is_dir()


def test_a_users_folder_of_the_same_name_is_refused(tmp_path):
    (tmp_path / "acromine-work" / "scan").mkdir(parents=True)
    with pytest.raises(AcromineError, match="not ours"), open_work_dir(tmp_path):
        pass


@pytest.mark.parametrize("name", ["file", "file/below"])
def test_a_file_is_no_work_directory(tmp_path, name):
    (tmp_path / "file").write_text("data")
    with pytest.raises(AcromineError, match="work directory"), open_work_dir(tmp_path / name):
        pass
