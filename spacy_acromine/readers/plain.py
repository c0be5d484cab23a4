"""Plain text: a document a file, or a document a line."""

from ..file_names import short_name
from .document import ReadOptions, Record, Records, too_long
from .source import Source


def read_text(source: Source, options: ReadOptions) -> Records:
    """Yield the whole file as one document, unless it is blank."""
    chunks = []
    size = 0
    for chunk in source.chunks():
        chunks.append(chunk)
        size += len(chunk)
        # Line ends at the very end do not count.
        if size > source.record_limit or (
            chunk.strip() and size - len(chunk) + len(chunk.rstrip()) > options.max_length
        ):
            source.reject(f"{too_long(options)} For a document a line, use --format lines.")
            return
    if text := "".join(chunks).rstrip():
        yield None, Record("", text)


def read_lines(source: Source, options: ReadOptions) -> Records:
    """Yield each line that is not blank, named after the file and the line's number."""
    stem = short_name(source.path)
    for number, line in source.lines():
        if text := line.rstrip():
            yield number, Record(f"{stem}:{number}", text)
