"""Private folders that go when their process ends or, if it is killed, with the next run."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

# Hidden, so that no search for inputs finds it.
_PREFIX = ".acromine-"
_LOCK = "lock"
# Made once the lock is held, so that a folder still being set up is not taken for a dead one.
_CLAIMED = "claimed-by-acromine"


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    """Give an empty folder that only this user can read, and clear those of killed runs."""
    from filelock import FileLock  # Slow to import, and most commands write no file.

    parent = parent or Path(tempfile.gettempdir())
    for claim in parent.glob(f"{_PREFIX}*/{_CLAIMED}"):
        # A lock dies with its process. `Timeout` is an OSError, as is the refusal of another's.
        with suppress(OSError):
            with FileLock(claim.with_name(_LOCK), timeout=0):
                pass
            shutil.rmtree(claim.parent)
    folder = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=parent)).resolve()
    content, owner = folder / "files", os.getpid()
    lock = FileLock(folder / _LOCK, thread_local=False)
    try:
        lock.acquire()
        (folder / _CLAIMED).touch()
        content.mkdir()
        yield content
    finally:
        # A forked worker may come here too, while its parent still needs the folder.
        if os.getpid() == owner:
            # Moved first, so that a task that is still running cannot add to it.
            with suppress(OSError):
                shutil.rmtree(content.rename(folder / "removed"))
            lock.release()
            shutil.rmtree(folder, ignore_errors=True)
