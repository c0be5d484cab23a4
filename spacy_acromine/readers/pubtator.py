"""PubTator's text: `id|t|title`, `id|a|abstract`, then annotations, which are not read."""

import re

from .document import ReadOptions, Record, Records, join_parts, too_long
from .source import Source

_PASSAGE = re.compile(r"\s*([^\s|]+)\|(\w+)\|(.*)")
_ANNOTATION = re.compile(r"[^\t]+\t.*\t|\S+ +\d+ +\d+ |#")


def read_pubtator(source: Source, options: ReadOptions) -> Records:
    """Yield each document's passages."""
    name = ""
    parts: list[str] = []
    start = size = 0
    broken = False
    for number, line in source.lines():
        if passage := _PASSAGE.match(line):
            if passage[1] != name or passage[2] == "t":
                if parts and not broken:
                    yield start, Record(name, join_parts(parts))
                name, parts, start, size, broken = passage[1], [], number, 0, False
            size += len(line)
            if size <= source.record_limit:
                parts.append(passage[3])
            elif not broken:
                source.reject(too_long(options, name), start)
                broken = True
        elif line.strip() and not broken and not _ANNOTATION.match(line):
            source.reject(f"neither a PubTator passage nor an annotation: {line[:40]!r}.", number)
            broken = True
    if parts and not broken:
        yield start, Record(name, join_parts(parts))
