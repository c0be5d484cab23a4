"""Outputs that appear whole or not at all."""

import bz2
import codecs
import gzip
import lzma
import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, BinaryIO, TextIO, cast

from ..errors import file_error
from .file_names import extension
from .scratch import scratch_folder

_COMPRESSORS: dict[str, Callable[[BinaryIO], Any]] = {
    # With no name and no time in the header, equal content gives equal bytes.
    ".gz": lambda stream: gzip.GzipFile("", "wb", 6, stream, mtime=0),
    ".bz2": lambda stream: bz2.BZ2File(stream, "wb"),
    ".xz": lambda stream: lzma.LZMAFile(stream, "wb"),  # noqa: SIM115
}


@contextmanager
def atomic_path(target: Path) -> Iterator[Path]:
    """Yield an empty temporary file that replaces `target` if the block succeeds."""
    target = Path(target)
    with _explaining_failure(target), _draft_folder(target) as folder:
        draft = folder / target.name  # Some writers go by the extension.
        draft.touch()
        yield draft
        if _is_stream(target):
            with draft.open("rb") as finished, _open_stream(target) as stream:
                shutil.copyfileobj(finished, stream)
            return
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        with suppress(OSError):  # The target may be new, and some file systems have no modes.
            shutil.copymode(target, draft)
        # A link stays a link: it is the file behind it that gets replaced.
        os.replace(draft, os.path.realpath(target))


@contextmanager
def open_binary_output(target: Path | None) -> Iterator[BinaryIO]:
    """Open a file, or stdout for None or "-", atomically and compressed as its name says."""
    target = Path("-" if target is None else target)
    with (
        _explaining_failure(target),
        _open_stream(target) if _is_stream(target) else _open_draft(target) as stream,
        _COMPRESSORS.get(target.suffix.lower(), nullcontext)(stream) as compressed,
    ):
        yield compressed


@contextmanager
def open_output(target: Path | None) -> Iterator[TextIO]:
    """Like `open_binary_output`, for UTF-8 text whose line ends are written as given."""
    if (target is None or str(target) == "-") and not hasattr(sys.stdout, "buffer"):
        yield sys.stdout  # A notebook's stdout takes text only.
        return
    with open_binary_output(target) as stream:
        yield cast(TextIO, codecs.getwriter("utf-8")(stream))


def output_format(target: Path | None) -> str:
    """The extension without its dot or compression suffix, in lower case; "" if there is none."""
    return "" if target is None else extension(Path(target))


def check_output(target: Path | None, inputs: Iterable[Path] = ()) -> None:
    """Raise the error that writing `target` would, or one if it is among `inputs`."""
    if target is not None:
        refuse_overwriting(target, inputs)
        with _explaining_failure(target), _draft_folder(Path(target)):
            pass


def refuse_overwriting(target: Path | None, inputs: Iterable[Path]) -> None:
    """Raise an error if `target` is one of `inputs`, under any name."""
    if target is None or str(target) == "-" or not os.path.isfile(target):
        return
    written = os.stat(target)
    for path in inputs:
        try:
            read = os.fstat(sys.stdin.fileno()) if str(path) == "-" else os.stat(path)
        except OSError:
            continue
        if os.path.samestat(written, read):
            alias = "" if Path(path) == Path(target) else f" ({path})"
            raise file_error(target, f"the output is also an input{alias}. Choose another output.")


def is_stored(target: Path) -> bool:
    """Tell whether writing to `target` would replace a file."""
    return os.path.isfile(target) and not _is_stream(Path(target))


@contextmanager
def _open_draft(target: Path) -> Iterator[BinaryIO]:
    """On Linux the draft has no name until it is whole, so a killed process leaves nothing."""
    folder = _check_writable(target)
    nameless = None
    if sys.platform == "linux" and os.path.isdir("/proc/self/fd"):
        with suppress(OSError):  # Not every file system has such files.
            nameless = os.open(folder, os.O_TMPFILE | os.O_WRONLY, 0o666)
    if nameless is None:
        with atomic_path(target) as draft, draft.open("wb") as stream:
            yield stream
        return
    with open(nameless, "wb") as stream:
        yield stream
        stream.flush()
        os.fsync(nameless)
        with atomic_path(target) as draft:
            draft.unlink()
            # Only with a descriptor for a folder does Python ask for the link to be followed.
            os.link(f"/proc/self/fd/{nameless}", draft, src_dir_fd=nameless)


def _draft_folder(target: Path) -> AbstractContextManager[Path]:
    return scratch_folder(None if _is_stream(target) else _check_writable(target))


def _is_stream(target: Path) -> bool:
    # /dev/stdout looks like a regular file when the shell has redirected it to one.
    name = os.path.abspath(target)
    if str(target) == "-" or name.startswith(("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/")):
        return True
    return target.exists() and not target.is_file() and not target.is_dir()


@contextmanager
def _open_stream(target: Path) -> Iterator[BinaryIO]:
    if str(target) == "-":
        sys.stdout.flush()
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    else:
        with target.open("ab") as stream:
            yield stream


def _check_writable(target: Path) -> Path:
    """Give the folder in which the file will lie."""
    real = Path(os.path.realpath(target))
    if real.is_dir():
        raise OSError("it is a folder")
    if not real.parent.is_dir():
        raise OSError(f"the folder {real.parent} does not exist")
    if real.exists() and not os.access(real, os.W_OK):
        raise OSError("Permission denied")
    return real.parent


@contextmanager
def _explaining_failure(target: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise  # The reader has seen enough, as with `| head`. That is nobody's mistake.
    except OSError as error:
        name = "standard output" if str(target) == "-" else target
        raise file_error(name, f"cannot be written: {error.strerror or error}") from error
