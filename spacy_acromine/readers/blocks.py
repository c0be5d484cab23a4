"""A file's bytes as a stream of blocks, decompressed according to their content."""

import bz2
import gzip
import io
import itertools
import lzma
import re
import sys
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, nullcontext
from pathlib import Path
from typing import AnyStr, BinaryIO, cast

from ..errors import AcromineError, file_error

BLOCK_SIZE = 1 << 16

_DECOMPRESSORS: dict[bytes, Callable[[BinaryIO], io.BufferedIOBase]] = {
    rb"\x1f\x8b": lambda stream: gzip.GzipFile(fileobj=stream, mode="rb"),
    rb"BZh[1-9](1AY&SY|\x17rE8P\x90)": bz2.BZ2File,
    rb"\xfd7zXZ\x00": lzma.LZMAFile,
}


class DamagedFileError(AcromineError):
    """Compressed data ends early or is corrupt. Whoever counts the lines can add the place."""

    cause = ""


class BlockStream(io.RawIOBase):
    """Blocks as a readable file."""

    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks = filter(None, blocks)
        self._rest = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        if not self._rest:
            self._rest = memoryview(next(self._blocks, b""))
        size = min(len(buffer), len(self._rest))
        buffer[:size] = self._rest[:size]
        self._rest = self._rest[size:]
        return size


def as_file(blocks: Iterator[bytes]) -> BinaryIO:
    """Blocks as a buffered file that cannot seek."""
    return cast(BinaryIO, io.BufferedReader(BlockStream(blocks), BLOCK_SIZE))


def read_blocks(
    path: Path, on_progress: Callable[[int], None] | None = None
) -> Generator[bytes, None, None]:
    """Stream a file, or stdin for "-". `on_progress` is told of the bytes read, as stored."""
    with closing(_stored_blocks(path, on_progress)) as stored:
        yield from _decompressed(path, stored)


def take(pieces: Iterator[AnyStr], size: int, empty: AnyStr) -> tuple[AnyStr, Iterator[AnyStr]]:
    """Return the first `size` or more bytes or characters, and the rest of the stream.

    An error met on the way is put off until the rest is read, so that the records before it can
    still be had.
    """
    taken: list[AnyStr] = []
    try:
        for piece in pieces:
            taken.append(piece)
            size -= len(piece)
            if size <= 0:
                break
    except AcromineError as error:
        if not any(taken):
            raise
        pieces = _failing(error, empty)
    return empty.join(taken), pieces


def peek(pieces: Iterator[AnyStr], size: int, empty: AnyStr) -> tuple[AnyStr, Iterator[AnyStr]]:
    """Like `take`, but the stream that it returns starts from the beginning again."""
    head, rest = take(pieces, size, empty)
    return head, itertools.chain([head], rest)


def _failing(error: AcromineError, empty: AnyStr) -> Iterator[AnyStr]:
    yield empty
    raise error


def _stored_blocks(
    path: Path, on_progress: Callable[[int], None] | None
) -> Generator[bytes, None, None]:
    try:
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else open(path, "rb") as file:
            while block := file.read(BLOCK_SIZE):
                if on_progress:
                    on_progress(len(block))
                yield block
    except OSError as error:
        raise file_error(path, f"cannot be read: {error.strerror or error}") from error


def _decompressed(path: Path, blocks: Iterator[bytes]) -> Iterator[bytes]:
    head, blocks = peek(blocks, 16, b"")
    for signature, decompressor in _DECOMPRESSORS.items():
        if re.match(signature, head):
            # Browsers sometimes compress a compressed download again.
            return _decompressed(path, _inflate(path, decompressor(as_file(blocks))))
    return blocks


def _inflate(path: Path, file: io.BufferedIOBase) -> Iterator[bytes]:
    try:
        with file:
            while block := file.read1(BLOCK_SIZE):
                yield block
    except (EOFError, OSError, zlib.error, lzma.LZMAError) as error:
        if isinstance(error, EOFError):
            cause = "the compressed file is truncated. Download or copy it again."
        else:
            cause = f"the compressed data is corrupt ({error}). Download or copy it again."
        damage = DamagedFileError(*file_error(path, cause).args)
        damage.cause = cause
        raise damage from error
