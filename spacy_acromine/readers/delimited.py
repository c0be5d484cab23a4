"""CSV and TSV as spreadsheets and literature databases save them."""

import itertools
import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from ..errors import logger
from ..file_names import column_name
from .cells import CellSplitter
from .row import Row
from .source import Source

_DELIMITERS = "\t,;|"
# With one column there is nothing to split at, so commas in its cells need no quotes.
_NO_DELIMITER = "\n"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*', re.IGNORECASE)
_LINES_SEARCHED = 50


class Header(NamedTuple):
    """The row that names a table's columns."""

    line: int
    delimiter: str
    columns: list[str]


def find_header(head: str, known_columns: Collection[str]) -> Header | None:
    """Find the header among the first lines, beneath any title rows, by the names in it."""
    lines = head.split("\n", _LINES_SEARCHED)[:_LINES_SEARCHED]
    separator = _SEPARATOR_LINE.fullmatch(lines[0])
    best, best_known, best_width = None, 0, 0
    for number, line in enumerate(lines, 1):
        if separator and number == 1:
            continue
        for delimiter in separator[1] if separator else _DELIMITERS:
            _, cells = next(iter(CellSplitter(iter([(number, line)]), delimiter, len(line))))
            columns = [column_name(cell) for cell in cells or ()]
            names = set(columns) - {""}
            known = len(names.intersection(known_columns))
            if not known_columns and (best is None or best.line == number):
                known = len(names)
            # A title row may hold a known word too, but it is no wider than the header.
            if known > best_known and len(names) >= best_width:
                used = delimiter if len(columns) > 1 else _NO_DELIMITER
                best, best_known, best_width = Header(number, used, columns), known, len(names)
    return best


def is_web_of_science(columns: Collection[str]) -> bool:
    """Whether these are the two-letter columns of a Web of Science export."""
    return "pt" in columns and "ti" in columns


def read_delimited(source: Source, known_columns: Collection[str]) -> Iterator[Row]:
    """Yield the rows beneath the header, less empty ones and repeats of the header."""
    header = find_header(source.head, known_columns)
    if header is None:
        _refuse_unless_empty(source, known_columns)
        return
    columns = header.columns
    for name in known_columns:
        if columns.count(name) > 1:
            raise source.error(f"two columns are named {name!r}. Rename one.", header.line)
    width = max(index for index, name in enumerate(columns, 1) if name)
    lines = itertools.dropwhile(lambda line: line[0] <= header.line, source.lines())
    quoting = not (header.delimiter == "\t" and is_web_of_science(columns))
    full_rows = short_rows = 0
    for line, cells in CellSplitter(lines, header.delimiter, source.record_limit, quoting=quoting):
        if cells is None:
            source.reject("a quote is never closed. Is the file truncated?", line)
        elif any(cell.strip() for cell in cells[len(columns) :]):
            source.reject(
                f"the row has {len(cells)} cells, but the header has {width}. "
                f"A cell that holds {header.delimiter!r} must stand in double quotes.",
                line,
            )
        elif not any(map(str.strip, cells)) or _repeats(columns[:width], cells):
            continue
        elif len(cells) < width and source.ends_within_line and full_rows and not short_rows:
            cause = f"the last row has {len(cells)} of {width} cells. Is the file truncated?"
            source.reject(cause, line)
        else:
            full_rows += len(cells) >= width
            short_rows += len(cells) < width
            if header.delimiter == "\t" and _looks_like_rows(cells):
                notice = "lines that look like rows stand in quotes, and are read as one cell."
                logger.warning("%s", source.error(f"{notice} Is a quote a stray one?", line))
            named = dict(zip(columns, cells, strict=False))
            named.pop("", None)
            yield Row(line, named)


def _repeats(columns: list[str], cells: list[str]) -> bool:
    """Exports that were joined into one file each bring their header."""
    return 1 < len(columns) <= len(cells) and all(
        len(cell) < 200 and column_name(cell) == name
        for name, cell in zip(columns, cells, strict=False)
    )


def _looks_like_rows(cells: list[str]) -> bool:
    """In TSV written without quoting, two stray quotes can pair up across rows."""
    lines = "\t".join(cells).split("\n")
    return len(lines) > 1 and all(line.count("\t") == len(cells) - 1 for line in lines)


def _refuse_unless_empty(source: Source, known_columns: Collection[str]) -> None:
    for number, line in source.lines():
        if line.strip(_DELIMITERS + ' "'):
            expected = ", ".join(list(known_columns)[:8])
            cause = f"no header names a column such as {expected}. The first row is {line[:200]!r}."
            raise source.error(cause, number)
