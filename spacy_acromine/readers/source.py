"""An input that is being read: its start, for recognising it, and its content as a stream."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ..errors import AcromineError, ErrorHandler, file_error, stop
from .blocks import BLOCK_SIZE, peek, read_blocks
from .decoding import decode_blocks

RECORD_LIMIT = 1 << 27


class Source:
    """A file that can be looked at and then read once, as blocks, chunks or lines."""

    def __init__(
        self,
        path: Path,
        blocks: Iterator[bytes],
        encoding: str | None,
        on_error: ErrorHandler,
        record_limit: int,
    ) -> None:
        self.path = path
        self.on_error = on_error
        # The most characters that a reader may hold in memory for one record, markup included.
        self.record_limit = record_limit
        self.signature, self.blocks = peek(blocks, 16, b"")
        # Set once `lines` has come to a last line that has no line end.
        self.ends_within_line = False
        self._encoding = encoding
        self._text: tuple[str, Iterator[str]] | None = None

    @property
    def head(self) -> str:
        """The first 64,000 or so characters."""
        return self._decoded()[0]

    def chunks(self) -> Iterator[str]:
        """The whole text, in pieces of any size."""
        return self._decoded()[1]

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line's number and its text, without the line end."""
        number = 1
        pieces: list[str] = []
        size = 0
        for chunk in self.chunks():
            *ended, rest = chunk.split("\n")
            if ended:
                if size > self.record_limit:
                    del ended[0]
                    number += 1
                else:
                    ended[0] = "".join([*pieces, ended[0]])
                pieces, size = [], 0
                yield from enumerate(ended, number)
                number += len(ended)
            if size <= self.record_limit:
                pieces.append(rest)
                size += len(rest)
                if size > self.record_limit:
                    pieces = []
                    self.on_error(self.oversize_error(number))
        if any(pieces):
            self.ends_within_line = True
            yield number, "".join(pieces)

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

    def _decoded(self) -> tuple[str, Iterator[str]]:
        if self._text is None:
            tolerant = self.on_error is not stop
            chunks = decode_blocks(self.path, self.blocks, self._encoding, mark_errors=tolerant)
            self._text = peek(chunks, BLOCK_SIZE, "")
        return self._text


@contextmanager
def open_source(
    path: Path,
    *,
    encoding: str | None = None,
    on_error: ErrorHandler = stop,
    on_progress: Callable[[int], None] | None = None,
    record_limit: int = RECORD_LIMIT,
) -> Iterator[Source]:
    """Open a file, or stdin for "-".

    With an `on_error` of its own, the caller must look out for `UNDECODABLE` in what it keeps.
    """
    with closing(read_blocks(Path(path), on_progress)) as blocks:
        yield Source(Path(path), blocks, encoding, on_error, record_limit)
