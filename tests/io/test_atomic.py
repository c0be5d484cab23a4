import errno
import os
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from spacy_acromine import AcromineError
from spacy_acromine.io.atomic import atomic_path, open_output, output_format, refuse_overwriting
from spacy_acromine.io.source import open_text


def test_target_changes_only_at_the_end(tmp_path):
    target = tmp_path / "out.txt"
    target.write_text("old")
    with atomic_path(target) as temporary:
        temporary.write_text("new")
        assert target.read_text() == "old"
    assert (list(tmp_path.iterdir()), target.read_text()) == ([target], "new")


@pytest.mark.parametrize("name", ["out.txt", "out.txt.gz"])
@pytest.mark.parametrize("failure", [KeyboardInterrupt, RuntimeError])
def test_failure_leaves_the_earlier_output_whole(tmp_path, name, failure):
    target = tmp_path / name
    target.write_text("old")
    with pytest.raises(failure), open_output(target) as file:
        file.write("new" * 100_000)
        raise failure
    assert (list(tmp_path.iterdir()), target.read_text()) == ([target], "old")


def test_full_disk_names_the_target_and_the_cause(tmp_path):
    with (
        pytest.raises(AcromineError, match=r"out\.db: cannot be written: No space"),
        atomic_path(tmp_path / "out.db"),
    ):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
@pytest.mark.parametrize("name", ["out.tsv", "out.tsv.gz", "out.parquet"])
def test_write_that_the_system_refuses_leaves_nothing(tmp_path, name):
    script = f"""
import os, resource
from spacy_acromine.io.tables import write_table
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
write_table({name!r}, ["a"], ([os.urandom(20).hex()] for _ in range(5000)))
"""
    run = subprocess.run(
        [sys.executable, "-B", "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    assert run.stderr.strip().endswith(f"{name}: cannot be written: File too large")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("name", "cause"), [("no/out.txt", "does not exist"), ("", "is a folder")])
def test_impossible_target_is_refused_before_any_work(tmp_path, name, cause):
    with pytest.raises(AcromineError, match=cause), atomic_path(tmp_path / name):
        pytest.fail("the block must not run")


def test_result_has_the_permissions_of_any_new_file(tmp_path):
    (tmp_path / "plain").touch()
    with open_output(tmp_path / "ours"):
        pass
    assert (tmp_path / "ours").stat().st_mode == (tmp_path / "plain").stat().st_mode


def test_link_is_written_through(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "real")
    with open_output(tmp_path / "link") as file:
        file.write("new")
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "real").read_text() == "new"


def test_pipe_is_filled_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with ThreadPoolExecutor() as threads:
        received = threads.submit(pipe.read_text)
        with atomic_path(pipe) as temporary:
            temporary.write_text("new")
        assert received.result() == "new"
    assert stat.S_ISFIFO(pipe.stat().st_mode)


@pytest.mark.parametrize("target", [None, Path("-"), Path("/dev/stdout")])
def test_stdout_is_written_and_left_open(capfd, target):
    with open_output(target) as file:
        file.write("α\r\n")
    assert not sys.stdout.closed
    assert capfd.readouterr().out == "α\r\n"


@pytest.mark.parametrize(
    ("suffix", "signature"), [(".gz", b"\x1f\x8b"), (".bz2", b"BZh"), (".XZ", b"\xfd7z")]
)
def test_output_is_compressed_as_its_name_says(tmp_path, suffix, signature):
    target = tmp_path / f"out.TSV{suffix}"
    with open_output(target) as file:
        file.write("TNF-α\n")
    assert target.read_bytes().startswith(signature)
    assert output_format(target) == "tsv"
    with open_text(target) as file:
        assert file.read() == "TNF-α\n"


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_output_that_is_an_input_is_refused(tmp_path, link):
    corpus, other, alias = (tmp_path / name for name in ("corpus", "other", "alias"))
    corpus.touch()
    other.touch()
    link(corpus, alias)
    refuse_overwriting(other, [corpus])
    refuse_overwriting(None, [corpus])
    with pytest.raises(AcromineError, match="also an input"):
        refuse_overwriting(alias, [other, corpus])


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_overwritten_output_keeps_its_mode(tmp_path, mode):
    target = tmp_path / "out.txt"
    target.write_text("old")
    target.chmod(mode)
    with atomic_path(target) as draft:
        assert any(not folder.stat().st_mode & 0o077 for folder in draft.parents[:2])
        draft.write_text("new")
    assert (target.read_text(), stat.S_IMODE(target.stat().st_mode)) == ("new", mode)


def killed_while_writing(folder, opening):
    script = f"""
import os, signal
from spacy_acromine.io.atomic import atomic_path, open_output
with {opening} as file:
    file.write("private" * 100_000)
    os.kill(os.getpid(), signal.SIGKILL)
"""
    assert subprocess.run([sys.executable, "-c", script], cwd=folder).returncode == -9


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has files without a name")
def test_a_killed_writer_leaves_nothing(tmp_path):
    killed_while_writing(tmp_path, "open_output('out.tsv')")
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(os.name == "nt", reason="needs SIGKILL")
def test_the_next_writer_clears_a_killed_ones_draft_but_not_a_living_ones(tmp_path):
    with atomic_path(tmp_path / "living") as living:
        killed_while_writing(tmp_path, "atomic_path('out.db') as draft, draft.open('w')")
        assert len(list(tmp_path.iterdir())) == 2
        with open_output(tmp_path / "next"):
            pass
        living.write_text("whole")
    assert sorted(os.listdir(tmp_path)) == ["living", "next"]
