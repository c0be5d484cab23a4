"""An input as a stream of bytes, text or lines, whatever its compression and encoding."""

import bz2
import gzip
import io
import itertools
import lzma
import re
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO, AnyStr, TextIO

from ..errors import AcromineError, ErrorHandler, file_error, stop
from .decoding import UNDECODABLE, UNDECODABLE_CAUSE, decode_blocks
from .document import plain_line_ends

STDIN = Path("-")
BLOCK_SIZE = 1 << 16

_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], io.BufferedIOBase]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh[1-9](1AY&SY|\x17rE8P\x90)": bz2.open,
    rb"\xfd7zXZ\x00": lzma.open,
}


@dataclass
class Source:
    """A file that can be looked at and then read once."""

    path: Path
    stored: Iterator[bytes]
    # The bytes that it takes on disk. Pipes and the members of archives have none.
    size: int | None
    encoding: str | None
    on_error: ErrorHandler
    on_progress: Callable[[int], None] | None
    # The most characters that a reader may hold in memory for one record, markup included.
    record_limit: int

    def __post_init__(self) -> None:
        self.cleanup = ExitStack()
        # Set once `lines` has come to a last line that has no line end.
        self.ends_within_line = False
        self._reported = 0
        self._line: int | None = None
        self._is_compressed = False
        self.signature, self.blocks = _peek(self._decompressed(self._counted()), 4096, b"")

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

    def limited(self, chunks: Iterator[str], cause: str = "") -> Iterator[str]:
        """Pass on the chunks of one record, until there are too many to hold."""
        size = 0
        for chunk in chunks:
            if (size := size + len(chunk)) > self.record_limit:
                raise self.error(cause) if cause else self.oversize_error(1)
            yield chunk

    @cached_property
    def seekable(self) -> IO[bytes]:
        """The content for a library that seeks. A pipe or compressed file is copied to disk."""
        if self.size is not None and not self._is_compressed:
            return self.cleanup.enter_context(self.path.open("rb"))
        try:
            copy = self.cleanup.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
            copy.writelines(self.blocks)
            copy.seek(0)
        except OSError as error:
            raise self.error(f"cannot be unpacked to a temporary file: {error.strerror}") from error
        return copy

    def advance(self, share: float) -> None:
        """Report progress up to this share of the file, for a reader that goes by `seekable`."""
        self._report(int(share * (self.size or 0)) - self._reported)

    def error(self, cause: str, line: int | None = None) -> AcromineError:
        """An error to raise when the rest of the file cannot be read."""
        return file_error(self.path, cause, line)

    def reject(self, cause: str, line: int | None = None) -> None:
        """Report a broken record. If this returns, the reader goes on with the next one."""
        self.on_error(self.error(cause, line))

    def oversize_error(self, line: int) -> AcromineError:
        """The error for a record that is too large to hold in memory."""
        cause = f"the record takes more than {self.record_limit:,} characters."
        return self.error(f"{cause} If it is one document, raise --max-length.", line)

    def _report(self, size: int) -> None:
        if self.on_progress and size > 0:
            self._reported += size
            self.on_progress(size)

    def _counted(self) -> Iterator[bytes]:
        try:
            for block in self.stored:
                self._report(len(block))
                yield block
        except OSError as error:
            raise self.error(f"cannot be read: {error.strerror or error}") from error

    def _decompressed(self, blocks: Iterator[bytes]) -> Iterator[bytes]:
        head, blocks = _peek(blocks, 16, b"")
        for signature, decompressor in _DECOMPRESSORS.items():
            if re.match(signature, head):
                self._is_compressed = True
                # Browsers sometimes compress a compressed download again.
                return self._decompressed(self._inflated(decompressor(as_file(blocks))))
        return blocks

    def _inflated(self, file: io.BufferedIOBase) -> Iterator[bytes]:
        try:
            with file:
                # Unlike `read`, this hands over what comes before a fault.
                while block := file.read1(BLOCK_SIZE):
                    yield block
        except (EOFError, OSError, zlib.error, lzma.LZMAError) as error:
            fault = "truncated" if isinstance(error, EOFError) else f"corrupt ({error})"
            cause = f"the compressed file is {fault}. Download or copy it again."
            raise self.error(cause, self._line) from error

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
    path: Path,
    *,
    encoding: str | None = None,
    on_error: ErrorHandler = stop,
    on_progress: Callable[[int], None] | None = None,
    record_limit: int = 1 << 27,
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
        source = Source(path, as_blocks(file), size, encoding, on_error, on_progress, record_limit)
        with source.cleanup:
            yield source


@contextmanager
def open_text(path: Path, encoding: str | None = None) -> Iterator[TextIO]:
    """Open a file, or stdin for "-", as uncompressed text whose lines all end in "\\n"."""
    with open_source(path, encoding=encoding) as source:
        yield _as_text_file(source.chunks())


def as_blocks(file: IO[bytes]) -> Iterator[bytes]:
    """A file as blocks."""
    return iter(lambda: file.read(BLOCK_SIZE), b"")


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
        pieces = _failing(error, empty)
    return empty.join(taken), pieces


def _peek(pieces: Iterator[AnyStr], size: int, empty: AnyStr) -> tuple[AnyStr, Iterator[AnyStr]]:
    head, rest = take(pieces, size, empty)
    return head, itertools.chain([head], rest)


def _failing(error: AcromineError, empty: AnyStr) -> Iterator[AnyStr]:
    yield empty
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
