"""Outputs that appear whole or not at all."""

import bz2
import gzip
import io
import lzma
import os
import secrets
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TextIO, cast

from ..errors import AcromineError, file_error
from .file_names import extension


@contextmanager
def atomic_path(target: Path) -> Iterator[Path]:
    """Yield an empty temporary file that replaces `target` if the block succeeds."""
    target = Path(target)
    with _explaining_failure(target):
        if _is_stream(target):
            with tempfile.TemporaryDirectory() as folder:
                temporary = Path(folder, target.name)
                temporary.touch()
                yield temporary
                with temporary.open("rb") as finished, _open_stream(target) as stream:
                    shutil.copyfileobj(finished, stream)
            return
        # A link stays a link: it is the file behind it that gets replaced.
        real = Path(os.path.realpath(target))
        _check_writable(target, real)
        # Hidden, so that no search for inputs finds it. Some writers go by the extension.
        temporary = real.with_name(f".{secrets.token_hex(6)}.{real.name[-50:]}")
        try:
            mode = stat.S_IMODE(real.stat().st_mode) if real.exists() else None
            # A private file's content is private while it is written, too.
            temporary.touch(0o666 if mode is None else mode | 0o600, exist_ok=False)
            yield temporary
            with temporary.open("rb+") as written:
                os.fsync(written.fileno())
            if mode is not None:
                with suppress(OSError):  # Some file systems have no modes.
                    temporary.chmod(mode)
            os.replace(temporary, real)
        finally:
            with suppress(OSError):
                temporary.unlink()


@contextmanager
def open_binary_output(target: Path | None) -> Iterator[BinaryIO]:
    """Open a file, or stdout for None or "-", atomically and compressed as its name says."""
    target = Path("-" if target is None else target)
    with _explaining_failure(target), ExitStack() as stack:
        if _is_stream(target):
            stream = stack.enter_context(_open_stream(target))
        else:
            stream = stack.enter_context(stack.enter_context(atomic_path(target)).open("wb"))
        compressor = _compressor(target.suffix.lower(), stream)
        yield stream if compressor is None else cast(BinaryIO, stack.enter_context(compressor))


@contextmanager
def open_output(target: Path | None) -> Iterator[TextIO]:
    """Like `open_binary_output`, for UTF-8 text whose line ends are written as given."""
    if (target is None or str(target) == "-") and not hasattr(sys.stdout, "buffer"):
        yield sys.stdout  # A notebook's stdout takes text only.
        return
    with open_binary_output(target) as stream:
        text = io.TextIOWrapper(_Borrowed(stream), encoding="utf-8", newline="")
        try:
            yield text
        except BaseException:
            with suppress(OSError):
                text.close()
            raise
        text.close()


def output_format(target: Path | None) -> str:
    """The extension without its dot or compression suffix, in lower case; "" if there is none."""
    return "" if target is None else extension(Path(target))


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


class _Borrowed(io.BufferedIOBase):
    """Writes to a stream without ever closing it, as a text wrapper would."""

    name = "output"

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream

    def writable(self) -> bool:
        return True

    def write(self, data: bytes) -> int:  # type: ignore[override]
        return self._stream.write(data)


def _compressor(suffix: str, stream: BinaryIO) -> io.BufferedIOBase | None:
    if suffix == ".gz":
        # With no name and no time in the header, equal content gives equal bytes.
        return gzip.GzipFile(filename="", mode="wb", compresslevel=6, fileobj=stream, mtime=0)
    if suffix == ".bz2":
        return bz2.BZ2File(stream, "wb")
    if suffix == ".xz":
        return lzma.LZMAFile(stream, "wb")
    return None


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


def _check_writable(target: Path, real: Path) -> None:
    if real.is_dir():
        raise _cannot_write(target, "it is a folder")
    if not real.parent.is_dir():
        raise _cannot_write(target, f"the folder {real.parent} does not exist")
    if real.exists() and not os.access(real, os.W_OK):
        raise _cannot_write(target, "Permission denied")


@contextmanager
def _explaining_failure(target: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise  # The reader has seen enough, as with `| head`. That is nobody's mistake.
    except OSError as error:
        raise _cannot_write(target, error.strerror or str(error)) from error


def _cannot_write(target: Path, cause: str) -> AcromineError:
    name = "standard output" if str(target) == "-" else target
    return file_error(name, f"cannot be written: {cause}")


class _Abandoned(Exception):
    """Leaves `atomic_path` without replacing its target."""


def check_output(target: Path | None, inputs: Iterable[Path] = ()) -> None:
    """Raise the error that writing `target` would, or one if it is among `inputs`."""
    if target is None:
        return
    refuse_overwriting(target, inputs)
    with suppress(_Abandoned), atomic_path(target):
        raise _Abandoned
