"""An input as a stream of bytes, text or lines, whatever its compression and encoding."""

import bz2
import errno
import gzip
import io
import itertools
import lzma
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO, Any, AnyStr, TextIO

from ..errors import AcromineError, ErrorHandler, file_error, stop
from .decoding import UNDECODABLE, UNDECODABLE_CAUSE, decode_blocks
from .document import plain_line_ends

STDIN = Path("-")
BLOCK_SIZE = 1 << 16

# By content: smart_open and its like go by the name, which pipes lack and downloads get wrong.
_COMPRESSIONS = {rb"\x1f\x8b": gzip, rb"BZh[1-9](1AY&SY|\x17rE8P\x90)": bz2, rb"\xfd7zXZ\x00": lzma}


@dataclass
class Source:
    """A file that can be looked at and then read once."""

    path: Path
    stored: Any  # A binary file that can `peek`.
    # The bytes that it takes on disk. Pipes and the members of archives have none.
    size: int | None
    encoding: str | None
    on_error: ErrorHandler
    # The most characters that a reader may hold in memory for one record, markup included.
    record_limit: int

    def __post_init__(self) -> None:
        self.cleanup = ExitStack()
        # Set once `lines` has come to a last line that has no line end.
        self.ends_within_line = False
        self.has_rejected = False
        self._line: int | None = None
        self._content = self.stored
        self.signature, self.blocks = _peek(self._blocks(), 4096, b"")

    @cached_property
    def head(self) -> str:
        """The first 64,000 or so characters."""
        return plain_line_ends(self._text[0])

    def verbatim_chunks(self) -> Iterator[str]:
        """The whole text, in pieces of any size, with its own line ends and UTF-8's BOM."""
        return self._text[1]

    def chunks(self) -> Iterator[str]:
        """The same with "\\n" for every kind of line end, and no BOM."""
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        yield from (plain_line_ends(newlines.decode(chunk)) for chunk in self.verbatim_chunks())
        yield newlines.decode("", final=True)

    def lines(self, keep_ends: bool = False) -> Iterator[tuple[int, str]]:
        """Each line's number and its text."""
        file = _as_text_file(self.verbatim_chunks())
        for number, line in enumerate(iter(lambda: file.readline(self.record_limit + 1), ""), 1):
            self.ends_within_line = line[-1] not in "\r\n"
            if self.ends_within_line and len(line) > self.record_limit:
                self.on_error(self.oversize_error(number))
                while line and line[-1] not in "\r\n":
                    line = file.readline(BLOCK_SIZE)
            else:
                yield number, (line if keep_ends else line.rstrip("\r\n")).lstrip("\ufeff")

    def whole(self, advice: str = "") -> str:
        """The verbatim text of a file that is one record."""
        text, rest = take(self.verbatim_chunks(), self.record_limit + 1, "")
        if len(text) > self.record_limit:
            raise AcromineError(f"{self.oversize_error(1)} {advice}")
        return text + "".join(rest)

    @cached_property
    def seekable(self) -> IO[bytes]:
        """The content for a library that seeks. A pipe or compressed file is copied to disk."""
        if self.size is not None and self._content is self.stored:
            return self.stored
        with self.blaming("file"):
            copy = self.cleanup.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
            copy.writelines(self.blocks)
        return copy

    @contextmanager
    def blaming(self, kind: str) -> Iterator[None]:
        """Turn a library's failure into our error. On a damaged file they raise nearly anything."""
        try:
            yield
        except (AcromineError, MemoryError):
            raise
        except Exception as error:
            cause = f"the {kind} is truncated, damaged or encrypted ({str(error)[:200]})."
            if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
                cause = f"cannot be read or unpacked: {error.strerror}"
            raise self.error(cause, self._line) from error

    def error(self, cause: str, line: int | None = None) -> AcromineError:
        """An error to raise when the rest of the file cannot be read."""
        return file_error(self.path, cause, line)

    def reject(self, cause: str, line: int | None = None) -> None:
        """Report a broken record. If this returns, the reader goes on with the next one."""
        self.has_rejected = True
        self.on_error(self.error(cause, line))

    def oversize_error(self, line: int) -> AcromineError:
        """The error for a record that is too large to hold in memory."""
        cause = f"the record takes more than {self.record_limit:,} characters."
        return self.error(f"{cause} If it is one document, raise --max-length.", line)

    def _blocks(self) -> Iterator[bytes]:
        with self.blaming("file"):
            # Browsers sometimes compress a compressed download again.
            for signature, module in [*_COMPRESSIONS.items()] * 2:
                if re.match(signature, self._content.peek(16)):
                    self._content = module.open(self._content)
            # Unlike `read`, this hands over what comes before a fault.
            yield from iter(lambda: self._content.read1(BLOCK_SIZE), b"")

    @cached_property
    def _text(self) -> tuple[str, Iterator[str]]:
        return _peek(self._decoded(), BLOCK_SIZE, "")

    def _decoded(self) -> Iterator[str]:
        self._line = 1
        for chunk in decode_blocks(self.path, self.signature, self.blocks, self.encoding):
            if self.on_error is stop and UNDECODABLE in chunk:
                sound = chunk[: chunk.index(UNDECODABLE)]
                yield sound
                raise self.error(UNDECODABLE_CAUSE, self._line + sound.count("\n"))
            self._line += chunk.count("\n")
            yield chunk


@contextmanager
def open_source(
    path: Path, encoding: str | None = None, on_error: ErrorHandler = stop, limit: int = 1 << 27
) -> Iterator[Source]:
    """Open a file, or stdin for "-".

    With an `on_error` of its own, the caller must look out for `UNDECODABLE` in what it keeps.
    """
    path = Path(path)
    with ExitStack() as stack:
        try:
            file = sys.stdin.buffer if path == STDIN else stack.enter_context(path.open("rb"))
        except OSError as error:
            raise file_error(path, f"cannot be read: {error.strerror or error}") from error
        size = path.stat().st_size if path != STDIN and path.is_file() else None
        buffered = file if hasattr(file, "peek") else io.BufferedReader(file)  # type: ignore[type-var]
        source = Source(path, buffered, size, encoding, on_error, limit)
        with source.cleanup:
            yield source


@contextmanager
def open_text(path: Path, encoding: str | None = None) -> Iterator[TextIO]:
    """Open a file, or stdin for "-", as uncompressed text whose lines all end in "\\n"."""
    with open_source(path, encoding=encoding) as source:
        yield _as_text_file(source.chunks())


def as_file(blocks: Iterator[bytes]) -> IO[bytes]:
    """Blocks as a buffered file that cannot seek."""
    return io.BufferedReader(_BlockStream(blocks), BLOCK_SIZE)


def take(pieces: Iterator[AnyStr], size: int, empty: AnyStr) -> tuple[AnyStr, Iterator[AnyStr]]:
    """Return the first `size` or more bytes or characters, and the rest of the stream.

    An error met on the way is put off until the rest is read, so that the records before it can
    still be had.
    """
    taken: list[AnyStr] = []
    try:
        while size > 0 and (piece := next(pieces, None)) is not None:
            taken.append(piece)
            size -= len(piece)
    except AcromineError as error:
        if not any(taken):
            raise
        pieces = _failing(error)
    return empty.join(taken), pieces


def _peek(pieces: Iterator[AnyStr], size: int, empty: AnyStr) -> tuple[AnyStr, Iterator[AnyStr]]:
    head, rest = take(pieces, size, empty)
    return head, itertools.chain([head], rest)


def _failing(error: AcromineError) -> Iterator[Any]:
    yield from ()
    raise error


def _as_text_file(chunks: Iterator[str]) -> TextIO:
    blocks = (chunk.encode("utf-8", "replace") for chunk in chunks)
    return io.TextIOWrapper(as_file(blocks), encoding="utf-8", newline="")


class _BlockStream(io.RawIOBase):
    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks = filter(None, blocks)
        self._rest = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        self._rest = self._rest or memoryview(next(self._blocks, b""))
        size = min(len(buffer), len(self._rest))
        buffer[:size] = self._rest[:size]
        self._rest = self._rest[size:]
        return size
