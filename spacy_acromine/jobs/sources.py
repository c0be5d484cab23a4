"""Input files, with the stamps that tell whether they have changed."""

import stat
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..errors import file_error
from ..readers.inputs import STDIN
from .workdir import is_work_file


class Source(NamedTuple):
    """An input and its place in sorted order. One that can be read only once has no stamp."""

    rank: int
    path: Path
    size: int = 0
    stamp: str | None = None


def stamp_sources(paths: Iterable[Path]) -> list[Source]:
    """Give the inputs by absolute path, in sorted order with standard input last."""
    # A link keeps its own name, whose extension may tell the format.
    resolve = cache(Path.resolve)
    absolute = {path if path == STDIN else resolve(path.parent) / path.name for path in paths}
    inputs = [path for path in absolute if not is_work_file(path)]
    inputs.sort(key=lambda path: (path == STDIN, path))
    return [_stamp(rank, path) for rank, path in enumerate(inputs)]


def _stamp(rank: int, path: Path) -> Source:
    if path == STDIN or _names_a_descriptor(path):
        return Source(rank, path)
    try:
        status = path.stat()
    except OSError as error:
        raise file_error(path, f"cannot be read: {error.strerror}.") from error
    if not stat.S_ISREG(status.st_mode):
        return Source(rank, path)
    # The time of the last status change betrays a rewrite that kept both size and mtime.
    stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
    return Source(rank, path, status.st_size, stamp)


def _names_a_descriptor(path: Path) -> bool:
    """Such a path means another file in every process."""
    return path.as_posix().startswith(("/dev/stdin", "/dev/fd/", "/proc/"))
