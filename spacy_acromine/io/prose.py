"""Plain text, as one document or as a document a line."""

from .document import ReadOptions, Record, Records, plain_line_ends, too_long
from .file_names import short_name
from .source import Source


def read_text(source: Source, options: ReadOptions) -> Records:
    """Yield the whole file as one document, unless it is blank."""
    advice = "For a document a line, use --format lines."
    verbatim = source.whole(advice)
    text = plain_line_ends(verbatim).rstrip()
    if len(text) > options.max_length:
        source.reject(f"{too_long(options)} {advice}")
    elif text:
        yield None, Record("", text, verbatim=verbatim if verbatim != text else None)


def read_lines(source: Source, options: ReadOptions) -> Records:
    """Yield each line that is not blank, named after the file and the line's number."""
    stem = short_name(source.path)
    for number, line in source.lines():
        if text := line.rstrip():
            yield number, Record(f"{stem}:{number}", text, verbatim=line if line != text else None)
