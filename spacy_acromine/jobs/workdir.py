"""The folder that holds a run's intermediate files."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from ..errors import AcromineError, file_error
from ..io.scratch import scratch_folder
from .progress import interrupt_on_termination

FOLDER_NAME = "acromine-work"
MARKER_NAME = "acromine.lock"


@contextmanager
def open_work_dir(path: str | os.PathLike[str] | None) -> Iterator[Path]:
    """Give the absolute path of a folder that this run alone may fill and empty.

    It is `acromine-work` inside `path`, so that nothing of the user's is ever touched, and it is
    kept. Without a path it is temporary.
    """
    with interrupt_on_termination(), ExitStack() as stack:
        with work_dir_errors(path or "in the temporary folder"):
            folder = stack.enter_context(scratch_folder() if path is None else _kept(Path(path)))
        yield folder


def is_work_file(path: Path) -> bool:
    """Tell whether the file lies in a kept work directory, which may be inside an input folder."""
    return FOLDER_NAME in path.parts and any((up / MARKER_NAME).exists() for up in path.parents)


@contextmanager
def work_dir_errors(folder: str | os.PathLike[str]) -> Iterator[None]:
    """Turn a failure to use the work directory, such as a full disk, into a clear error."""
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        raise AcromineError(
            f"Cannot use the work directory {folder}: {error}. "
            "Mend that, or choose another (--work-dir)."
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
def _kept(path: Path) -> Iterator[Path]:
    from filelock import FileLock, Timeout

    folder = path.expanduser().resolve() / FOLDER_NAME
    if folder.parent.is_file():
        raise file_error(path, "the work directory must be a folder, but this is a file.")
    folder.mkdir(parents=True, exist_ok=True)
    if (names := os.listdir(folder)) and MARKER_NAME not in names:
        cause = "this holds files that are not ours. Choose another work directory."
        raise file_error(folder, cause)
    (folder / MARKER_NAME).touch()
    try:
        # A killed run's workers hold its lock for a moment longer.
        held = FileLock(folder / "run.lock").acquire(timeout=0.5)
    except Timeout:
        raise file_error(path, "another run is using this work directory.") from None
    with held:
        yield folder
