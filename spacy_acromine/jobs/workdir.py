"""The folder that holds a run's intermediate files."""

import errno
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from ..errors import AcromineError, file_error
from .progress import interrupt_on_termination

FOLDER_NAME = "acromine-work"
MARKER_NAME = "acromine.lock"


@contextmanager
def open_work_dir(path: str | os.PathLike[str] | None) -> Iterator[Path]:
    """Give the absolute path of a folder that this run alone may fill and empty.

    It is `acromine-work` inside `path`, so that nothing of the user's is ever touched, and it is
    kept. Without a path it is temporary.
    """
    with interrupt_on_termination(), _temporary() if path is None else _kept(Path(path)) as folder:
        yield folder


def is_work_file(path: Path) -> bool:
    """Tell whether the file lies in a kept work directory, which may be inside an input folder."""
    return FOLDER_NAME in path.parts and any((up / MARKER_NAME).exists() for up in path.parents)


@contextmanager
def work_dir_errors(folder: Path) -> Iterator[None]:
    """Turn a failure to use the work directory, such as a full disk, into a clear error."""
    try:
        yield
    except OSError as error:
        is_full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        advice = "Free some space or choose" if is_full else "Mend that or choose"
        raise AcromineError(
            f"Cannot use the work directory {folder}: {error}. {advice} another (--work-dir)."
        ) from error


def check_visible(path: Path) -> None:
    """In a worker, make sure of a file or folder that the main process has seen."""
    if not os.path.exists(path):
        raise file_error(
            path,
            "a worker cannot see this. On a cluster, the inputs and the work directory "
            "(--work-dir) must have the same paths on every machine.",
        )


@contextmanager
def _temporary() -> Iterator[Path]:
    with work_dir_errors(Path(tempfile.gettempdir())):
        folder = Path(tempfile.mkdtemp(prefix="acromine-")).resolve()
    try:
        yield folder
    finally:
        # Moved first, so that a task that is still running cannot add to it.
        with suppress(OSError):
            folder = folder.rename(folder.with_suffix(".removed"))
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def _kept(path: Path) -> Iterator[Path]:
    folder = path.expanduser().resolve() / FOLDER_NAME
    marker = folder / MARKER_NAME
    with work_dir_errors(path):
        if folder.parent.exists() and not folder.parent.is_dir():
            raise file_error(path, "the work directory must be a folder, but this is a file.")
        folder.mkdir(parents=True, exist_ok=True)
        names = os.listdir(folder)
        if names and MARKER_NAME not in names:
            raise file_error(
                folder, "this holds files that are not ours. Choose another work directory."
            )
    with _locked(marker, path):
        yield folder


@contextmanager
def _locked(marker: Path, work_dir: Path) -> Iterator[None]:
    # SQLite's lock works on every platform, is not inherited by workers, and dies with its process.
    def refusal(error: sqlite3.Error) -> AcromineError:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            return file_error(work_dir, "another run is using this work directory.")
        return file_error(work_dir, f"cannot lock this work directory ({error}). Is it writable?")

    try:
        connection = sqlite3.connect(marker, timeout=0, isolation_level=None)
    except sqlite3.Error as error:
        raise refusal(error) from error
    with closing(connection):
        try:
            connection.execute("PRAGMA journal_mode = OFF")
            connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            raise refusal(error) from error
        yield
