"""Opening inputs, whatever their compression and encoding."""

import io
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TextIO

from .blocks import as_file, peek, read_blocks
from .decoding import decode_blocks


@contextmanager
def open_text(path: Path, encoding: str | None = None) -> Iterator[TextIO]:
    """Open a file, or stdin for "-", as uncompressed text whose lines all end in "\\n"."""
    with closing(read_blocks(Path(path))) as blocks:
        # Looking ahead makes a missing file fail here and not at the first read.
        _, chunks = peek(decode_blocks(Path(path), blocks, encoding), 1, "")
        stream = as_file(chunk.encode("utf-8", "replace") for chunk in chunks)
        yield io.TextIOWrapper(stream, encoding="utf-8", newline="\n")
