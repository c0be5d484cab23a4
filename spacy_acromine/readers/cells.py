"""Splitting the lines of CSV and TSV into cells.

The csv module will not do: its limit on a cell's size is global, it cannot go on after an
unclosed quote, and it takes the quotes that open titles in unquoted exports for its own.
"""

import re
from collections import deque
from collections.abc import Iterator

_INSIDE_QUOTES = re.compile(r'[^"]*+(?:""[^"]*+)*+')
_OPENING = re.compile(r' *"')
_CLOSING = re.compile(r'" *')


class CellSplitter:
    """Yields each row's first line and its cells, or None for them if a quote is never closed."""

    def __init__(
        self, lines: Iterator[tuple[int, str]], delimiter: str, limit: int, *, quoting: bool = True
    ) -> None:
        self._lines = lines
        self._delimiter = delimiter
        self._limit = limit
        self._quoting = quoting
        self._returned: deque[tuple[int, str]] = deque()

    def __iter__(self) -> Iterator[tuple[int, list[str] | None]]:
        while numbered := self._next_line():
            number, line = numbered
            if self._quoting and '"' in line:
                yield number, self._split(line)
            else:
                yield number, line.split(self._delimiter)

    def _next_line(self) -> tuple[int, str] | None:
        return self._returned.popleft() if self._returned else next(self._lines, None)

    def _split(self, line: str) -> list[str] | None:
        cells = []
        start = 0
        while start <= len(line):
            opening = _OPENING.match(line, start)
            if opening:
                stop = _quoted_end(line, opening.end())
                if stop < len(line):
                    quoted = self._closed(line[opening.end() : stop], line, stop)
                else:
                    quoted = self._continued(line, opening.end())
                    # Tab-separated files are often written with no quoting at all.
                    if not quoted and self._delimiter != "\t":
                        return None
                if quoted:
                    cell, line, start = quoted
                    cells.append(cell)
                    continue
            stop = line.find(self._delimiter, start)
            stop = len(line) if stop < 0 else stop
            cells.append(line[start:stop])
            start = stop + 1
        return cells

    def _closed(self, content: str, line: str, quote: int) -> tuple[str, str, int] | None:
        """The cell, the line and the next cell's start, if the quote does end the cell."""
        closing = _CLOSING.match(line, quote)
        if closing and line[closing.end() : closing.end() + 1] in ("", self._delimiter):
            return content.replace('""', '"'), line, closing.end() + 1
        return None

    def _continued(self, first: str, start: int) -> tuple[str, str, int] | None:
        """Follow a quoted cell over further lines, and give them back if it is none."""
        taken = []
        size = 0
        while size <= self._limit and (numbered := self._next_line()):
            taken.append(numbered)
            line = numbered[1]
            size += len(line) + 100  # A line costs memory even when it is empty.
            stop = _quoted_end(line, 0)
            if stop < len(line):
                parts = [first[start:], *(text for _, text in taken[:-1]), line[:stop]]
                if quoted := self._closed("\n".join(parts), line, stop):
                    return quoted
                break
        self._returned.extendleft(reversed(taken))
        return None


def _quoted_end(line: str, start: int) -> int:
    inside = _INSIDE_QUOTES.match(line, start)
    return inside.end() if inside else start
