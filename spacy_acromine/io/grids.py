"""Tables of cells, as spreadsheets and literature databases save them: CSV, TSV and workbooks."""

import csv
import io
import itertools
import re
from collections import Counter, deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from ..errors import logger
from .archives import is_zip
from .document import Row
from .file_names import column_name
from .source import Source
from .workbooks import UNCOMPUTED, read_sheets

_DELIMITERS = "\t,;|"
# With one column there is nothing to split at, so commas in its cells need no quotes.
_NO_DELIMITER = "\ufdd1"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*', re.IGNORECASE)
_LINES_SEARCHED = 50

# Each row's first line, and its cells.
Cells = Iterator[tuple[int, list[str]]]


class Header(NamedTuple):
    """The row that names a table's columns. A workbook's has no delimiter."""

    line: int
    delimiter: str
    cells: list[str]

    @property
    def columns(self) -> list[str]:
        """The names in their normal form."""
        return [column_name(cell) if len(cell) < 200 else cell for cell in self.cells]


class Grid(NamedTuple):
    """A file's or a sheet's header, and the rows beneath it that are not empty."""

    header: Header | None
    rows: Cells
    # Titles as a rule, but a table that was sorted has its header among its rows.
    above: Sequence[tuple[int, list[str]]] = ()


def read_grids(source: Source, known_columns: Collection[str]) -> Iterator[Grid]:
    """Yield the one table of CSV or TSV, or those of a workbook's sheets that fit best."""
    if is_zip(source):
        yield from _sheets(source, known_columns)
        return
    header = find_header(source.head, known_columns)
    if header:
        delimiter, start = header.delimiter, header.line
    elif separator := _separator(source.head):
        delimiter, start = separator, 1
    else:
        delimiter, start = _likeliest_delimiter(source.head), 0
    lines = itertools.dropwhile(lambda line: line[0] <= start, source.lines(keep_ends=True))
    # Web of Science never quotes.
    if header and delimiter == "\t" and is_web_of_science(header.columns):
        rows: Cells = ((number, line.rstrip("\r\n").split("\t")) for number, line in lines)
    else:
        rows = _file_rows(source, lines, delimiter)
    first = (row for row in _first_rows(source.head) if row[1] == delimiter)
    yield Grid(header, _filled(rows), [(line, cells) for line, _, cells in first if line < start])


def grid_of(rows: Cells, known_columns: Collection[str]) -> Grid:
    """Find the header among rows that are split into cells already."""
    first = list(itertools.islice(_filled(rows), _LINES_SEARCHED))
    header = _best_header((Header(line, "", cells) for line, cells in first), known_columns)
    start = header.line if header else 0
    beneath = itertools.chain((row for row in first if row[0] > start), _filled(rows))
    return Grid(header, beneath, [row for row in first if row[0] < start])


def named_rows(source: Source, grid: Grid, known_columns: Collection[str]) -> Iterator[Row]:
    """Yield a grid's rows by column name, less repeats of the header."""
    if grid.header is None:
        for line, cells in grid.rows:
            expected, first = ", ".join(list(known_columns)[:8]), ", ".join(cells)[:200]
            cause = f"no header names a column such as {expected}. The first row is {first!r}."
            raise source.error(cause, line)
        return
    start, delimiter, columns = grid.header.line, grid.header.delimiter, grid.header.columns
    for name in known_columns:
        if columns.count(name) > 1:
            raise source.error(f"two columns are named {name!r}. Rename one.", start)
    width = max(index for index, name in enumerate(columns, 1) if name)
    full_rows = short_rows = 0
    for line, cells in grid.rows:
        if not delimiter:
            cells = (cells + [""] * width)[:width]
        if delimiter and any(map(str.strip, cells[len(columns) :])):
            source.reject(
                f"the row has {len(cells)} cells, but the header has {width}. "
                f"A cell that holds {delimiter!r} must stand in double quotes.",
                line,
            )
        elif len(cells) < width and source.ends_within_line and full_rows and not short_rows:
            cause = f"the last row has {len(cells)} of {width} cells. Is the file truncated?"
            source.reject(cause, line)
        elif UNCOMPUTED in cells and columns[cells.index(UNCOMPUTED)] in known_columns:
            cause = "a formula has no saved result. Open the workbook in a spreadsheet and save it."
            source.reject(cause, line)
        elif not _repeats(columns[:width], cells):
            full_rows += len(cells) >= width
            short_rows += len(cells) < width
            named = dict(zip(columns, cells, strict=False))
            named.pop("", None)
            yield Row(line, named)


def find_header(head: str, known_columns: Collection[str]) -> Header | None:
    """Find the header among the first lines, beneath any title rows, by the names in it.

    `csv.Sniffer` is misled by title rows and by the commas of prose.
    """
    candidates = (
        Header(number, delimiter if len(cells) > 1 else _NO_DELIMITER, cells)
        for number, delimiter, cells in _first_rows(head)
    )
    return _best_header(candidates, known_columns)


def is_web_of_science(columns: Collection[str]) -> bool:
    """Whether these are the two-letter columns of a Web of Science export."""
    return "pt" in columns and "ti" in columns


def _best_header(candidates: Iterable[Header], known_columns: Collection[str]) -> Header | None:
    best, best_known, best_width = None, 0, 0
    for header in candidates:
        names = set(header.columns) - {""}
        known = len(names.intersection(known_columns))
        # A title row may hold a known word too, but it is no wider than the header.
        if known > best_known and len(names) >= best_width:
            best, best_known, best_width = header, known, len(names)
    return best


def _separator(head: str) -> str | None:
    found = _SEPARATOR_LINE.fullmatch(head.partition("\n")[0])
    return found[1] if found and found[1] not in '" ' else None


def _first_rows(head: str) -> Iterator[tuple[int, str, list[str]]]:
    """The first lines, split in every way that might be meant."""
    separator = _separator(head)
    lines = enumerate(head.split("\n", _LINES_SEARCHED)[:_LINES_SEARCHED], 1)
    for number, line in itertools.islice(lines, bool(separator), None):
        for delimiter in separator or _DELIMITERS:
            if '"' in line:
                _, cells = next(_split(iter([(number, line)]), delimiter, len(line)))
                yield number, delimiter, cells or []
            elif delimiter in line or delimiter == (separator or _DELIMITERS[0]):
                yield number, delimiter, line.split(delimiter)


def _likeliest_delimiter(head: str) -> str:
    """The one that gives the most lines the same number of cells."""
    shapes = Counter((mark, len(cells)) for _, mark, cells in _first_rows(head) if len(cells) > 1)
    best = max(shapes, key=lambda shape: (shapes[shape], -"\t;|,".index(shape[0])), default=None)
    return best[0] if best else _NO_DELIMITER


def _file_rows(source: Source, lines: Iterator[tuple[int, str]], delimiter: str) -> Cells:
    for line, cells in _split(lines, delimiter, source.record_limit):
        if cells is None:
            source.reject("a quote is never closed. Is the file truncated?", line)
            continue
        if delimiter == "\t" and _looks_like_rows(cells):
            notice = "lines that look like rows stand in quotes, and are read as one cell."
            logger.warning("%s", source.error(f"{notice} Is a quote a stray one?", line))
        yield line, cells


def _split(
    lines: Iterator[tuple[int, str]], delimiter: str, limit: int
) -> Iterator[tuple[int, list[str] | None]]:
    """Yield each row's first line and its cells, or None for them if a quote is never closed.

    A lenient csv.reader drops stray quotes and lets one swallow the rows after it. So it is kept
    strict, and a row that it refuses is mended and given to it again.
    """
    # The limit is the whole process's, so it is only ever raised.
    csv.field_size_limit(max(csv.field_size_limit(), 2**31 - 1))
    again: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []

    def row_lines() -> Iterator[str]:
        size = 0
        while size <= limit and (line := again.popleft() if again else next(lines, None)):
            taken.append(line)
            size += len(line[1]) + 100  # A line costs memory even when it is empty.
            yield line[1]

    while True:
        taken.clear()
        reader = csv.reader(row_lines(), delimiter=delimiter, strict=True, skipinitialspace=True)
        try:
            cells = next(reader, None)
        except csv.Error:
            mended = _mend("".join(text for _, text in taken), delimiter)
            if mended is None:
                yield taken[0][0], None
                again.extendleft(reversed(taken[1:]))
            else:
                again.extendleft(reversed(list(enumerate(io.StringIO(mended, ""), taken[0][0]))))
        else:
            if cells is None:
                return
            yield taken[0][0], cells


def _mend(text: str, delimiter: str) -> str | None:
    """Quote a row's cells properly, where a quote is part of the text or has spaces after it."""
    mark = re.escape(delimiter)
    quoted = re.compile(rf' *("(?:[^"]++|"")*+") *(?={mark}|[\r\n]|\Z)')
    unquoted = re.compile(rf"[^{mark}\r\n]*")
    unclosed = re.compile(r' *"(?:[^"\n]++|"")*+(?!")')
    cells: list[str] = []
    end = -1
    while not cells or text.startswith(delimiter, end):
        if cell := quoted.match(text, end + 1):
            cells.append(cell[1])
        else:
            if unclosed.match(text, end + 1):
                if cells and delimiter.join(cells) != text[:end]:
                    break  # The reader stopped earlier, and has yet to look for this cell's end.
                if delimiter != "\t":  # Tab-separated files often have no quoting at all.
                    return None
            cell = unquoted.match(text, end + 1)
            assert cell
            is_stray = cell[0].lstrip(" ").startswith('"')
            cells.append('"' + cell[0].replace('"', '""') + '"' if is_stray else cell[0])
        end = cell.end()
    return delimiter.join(cells) + text[end:]


def _sheets(source: Source, known_columns: Collection[str]) -> Iterator[Grid]:
    sheets = read_sheets(source)
    grids = {name: grid_of(rows, known_columns) for name, rows in sheets.items()}
    known = {
        name: set(known_columns).intersection(grid.header.columns if grid.header else ())
        for name, grid in grids.items()
    }
    # A cover sheet may have a "Title" too, but not as many of the columns.
    best = max(known, key=lambda name: len(known[name]), default="")
    for name, grid in grids.items():
        if len(known[name]) == len(known[best]):
            yield grid
        elif grid.header or next(grid.rows, None):
            notice = f"passed over the sheet {name!r}, which lacks the columns of {best!r}."
            logger.warning("%s", source.error(notice))


def _filled(rows: Cells) -> Cells:
    return filter(lambda row: any(map(str.strip, row[1])), rows)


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
