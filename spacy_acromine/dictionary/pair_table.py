"""Reading pairs of short and long forms from the tables that users keep."""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from itertools import dropwhile
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import AcromineError, file_error, logger
from ..io.document import Row, writable_text
from ..io.file_names import column_name
from ..io.grids import Grid, named_rows, read_grids
from ..io.source import Source, open_source
from ..io.tables import read_rows, table_kind, unguard

# Column names, each list in order of preference.
_SHORT = (
    "short_form", "shortform", "short", "abbreviation", "abbreviations", "acronym", "acronyms",
    "abbr", "abbr.", "abbrev", "abbrev.", "abbrv", "initialism", "shorthand", "short_name",
    "abbreviation/shorthand", "abbreviation/acronym", "acronym/abbreviation", "sf",
)  # fmt: skip
_LONG = (
    "long_form", "longform", "long", "expansion", "expansions", "expanded_form", "full_form",
    "full_name", "full_term", "long_name", "stands_for", "meaning", "definition", "definitions",
    "sense", "lf",
)  # fmt: skip
_COUNT = ("count", "frequency", "freq")
# These hold whichever form no other column does: `term, definition`, but `acronym, term`.
_EITHER = ("term", "name", "symbol", "description")
_KNOWN = (*_SHORT, *_LONG, *_EITHER)
# As likely to be short forms in a table as to be names of its columns.
_AMBIGUOUS = ("sf", "lf")

_JSON_KEY = re.compile(r'"([^"\\\n]*)"\s*:')
_NOT_SPACE = re.compile(r"\S")
_WHOLE_NUMBER = re.compile(r"(\d{1,15})(?:[.,]0{1,2}|[.,]0{4,})?")
# `1.000` is left out: it is one or a thousand, depending on the country.
_GROUPED_NUMBER = re.compile(r"(?!\d+\.000$)[1-9]\d{0,2}(?:[,.'’\s]\d{3}){1,4}")
_EXPONENT_NUMBER = re.compile(r"\d(?:[.,]\d+)?[Ee]\+?(?:0?\d|1[0-4])")


class Pair(NamedTuple):
    """A row of a table of pairs. `cells` holds all its cells, by normalised column name."""

    short_form: str
    long_form: str
    # None where the table gives none.
    count: int | None  # type: ignore[assignment]
    line: int
    cells: dict[str, Any]


class _Members(list[tuple[str, Any]]):
    """A JSON object's names and values, in order."""


def read_pairs(path: Path, encoding: str | None = None) -> Iterator[Pair]:
    """Stream the pairs of a table, in any format that is read."""
    for pair in read_pair_rows(path, encoding):
        check_complete(pair, path)
        yield pair


def read_pair_rows(path: Path, encoding: str | None = None) -> Iterator[Pair]:
    """Like `read_pairs`, but let a row through that lacks one of its forms."""
    with open_source(path, encoding=encoding) as source:
        kind = table_kind(source)
        for line, cells in _rows(source, kind):
            columns = _pair_columns(cells)
            if columns == (None, None):
                raise _unknown_columns(cells, source, line)
            short_form, long_form = (
                _text(cells.get(name or ""), kind == "csv", source, line) for name in columns
            )
            count = next((cells[name] for name in _COUNT if name in cells), None)
            if short_form or long_form:
                yield Pair(short_form, long_form, _count(count, source, line), line, cells)


def check_complete(pair: Pair, path: Path) -> None:
    """Raise an error if the pair lacks its short or its long form."""
    if not pair.long_form:
        raise file_error(path, f"{pair.short_form[:80]!r} has no long form.", pair.line)
    if not any(map(str.isalnum, pair.short_form)):
        cause = f"{pair.long_form[:80]!r} has no short form with a letter or digit in it."
        raise file_error(path, cause, pair.line)


def _pair_columns(columns: Collection[str]) -> tuple[str | None, str | None]:
    """Choose the columns of the short and the long form."""

    def first(names: Iterable[str], taken: str | None = None) -> str | None:
        return next((name for name in names if name in columns and name != taken), None)

    short = first((*_SHORT, "symbol", "term", "name"))
    return short, first((*_LONG, "term", "name", "description"), short)


def _unknown_columns(found: Iterable[str], source: Source, line: int) -> AcromineError:
    return source.error(
        "cannot tell which columns hold the pairs. Name them short_form and long_form, or keep "
        f"those two columns alone. Found: {', '.join(found)[:200]}",
        line,
    )


def _rows(source: Source, kind: str) -> Iterator[Row]:
    if kind in ("csv", "xlsx"):
        for grid in read_grids(source, _KNOWN):
            if not (grid.header and all(_pair_columns(grid.header.columns))):
                # What passed for a header may be a pair, as `SF, San Francisco` is.
                for headless in read_grids(source, ()):
                    yield from _two_column_rows(headless, source)
                return
            yield from named_rows(source, grid, _KNOWN)
    elif kind == "json" and not _has_records(source.head):
        yield from _json_rows(source)
    else:
        yield from read_rows(source, _KNOWN)


def _two_column_rows(grid: Grid, source: Source) -> Iterator[Row]:
    """Read a table that does not name both forms. The column with less text has the short ones."""
    filled = ((line, [cell for cell in cells if cell.strip()]) for line, cells in grid.rows)
    data = ((line, cells) for line, cells in filled if not cells[0].startswith("# "))
    # A phrase that stands alone above the table is its title. One word may be a short form.
    rows = list(dropwhile(lambda row: len(row[1]) == 1 and " " in row[1][0], data))
    for line, cells in rows:
        if len(cells) > 2 and line == rows[0][0]:
            raise _unknown_columns(cells, source, line)
        if len(cells) != 2:
            raise source.error(
                f"the row has {len(cells)} filled cell{'s' * (len(cells) != 1)}, not a short and a "
                "long form. A cell that holds the delimiter must stand in double quotes.",
                line,
            )
    # The first row may be a header, whose cells say nothing of the columns' content.
    columns = list(zip(*(cells for _, cells in rows[1:] or rows), strict=True))
    if any(all(cell.strip().isdigit() for cell in column) for column in columns):
        raise source.error("one of the two columns holds neither short nor long forms.", rows[0][0])
    swapped = bool(rows) and len("".join(columns[0])) > len("".join(columns[1]))
    for line, cells in rows:
        short_form, long_form = reversed(cells) if swapped else cells
        if line > rows[0][0] or not _is_header(short_form.strip(), long_form, source, line):
            yield Row(line, {"short_form": short_form, "long_form": long_form})


def _is_header(short_cell: str, long_cell: str, source: Source, line: int) -> bool:
    names = {column_name(short_cell), "" if short_cell.isupper() else column_name(long_cell)}
    if names.difference(_AMBIGUOUS).intersection((*_SHORT, *_LONG)):
        return True
    if len(short_cell) > 4 and short_cell.isalpha() and short_cell.istitle():
        advice = "If this row is a header, name its columns short_form and long_form."
        logger.warning(
            "%s", source.error(f"{short_cell!r} is read as a short form. {advice}", line)
        )
    return False


def _has_records(head: str) -> bool:
    """Say whether JSON that starts so has objects with a field for each form."""
    keys = [column_name(key) for key in _JSON_KEY.findall(head)]
    return all(_pair_columns({key for key in keys if key not in _AMBIGUOUS or keys.count(key) > 1}))


def _json_rows(source: Source) -> Iterator[Row]:
    """Read `{"short": "long"}`, `{"short": ["long"]}` or `[["short", "long"]]`, also as lines."""
    text = "".join(source.chunks())
    # As a list of pairs, an object keeps a short form that it repeats.
    decoder = json.JSONDecoder(object_pairs_hook=_Members)
    end, line, keys = 0, 1, None
    while start := _NOT_SPACE.search(text, end):
        try:
            value, following = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            raise source.error(f"not valid JSON: {error}.") from None
        if isinstance(value, _Members):
            # Records whose fields have unknown names would pass for mappings.
            if keys == (keys := [key for key, _ in value]) and len(keys) > 1:
                raise _unknown_columns(keys, source, line)
        elif not isinstance(value, list) or not all(isinstance(each, list) for each in value):
            value = [value]
        for pair in value:
            yield from _rows_of_pair(pair, source, line + text.count("\n", end, start.start()))
        line, end = line + text.count("\n", end, following), following


def _rows_of_pair(pair: Any, source: Source, line: int) -> Iterator[Row]:
    if isinstance(pair, _Members):
        yield Row(line, {column_name(name): cell for name, cell in pair})
        return
    if not isinstance(pair, list | tuple) or len(pair) != 2:
        raise source.error(f"a short and a long form were expected, not {str(pair)[:40]}.", line)
    short_form, meanings = pair
    for meaning in meanings if type(meanings) is list else [meanings]:
        fields = meaning if isinstance(meaning, _Members) else [("long_form", meaning)]
        cells = {column_name(name): cell for name, cell in fields}
        yield Row(line, cells | {"short_form": short_form})


def _text(cell: Any, guarded: bool, source: Source, line: int) -> str:
    if isinstance(cell, list | dict | bytes):
        raise source.error(f"a short or long form must be text, not {str(cell)[:40]}.", line)
    if _is_missing(cell):
        return ""
    text = writable_text(str(cell))
    return " ".join((unguard(text) if guarded else text).split())


def _count(cell: Any, source: Source, line: int) -> int | None:
    text = "" if _is_missing(cell) else str(cell).strip()
    if not text:
        return None
    if _GROUPED_NUMBER.fullmatch(text) and isinstance(cell, str):
        return int(re.sub(r"\D", "", text))
    if whole := _WHOLE_NUMBER.fullmatch(text):
        return int(whole[1])
    if _EXPONENT_NUMBER.fullmatch(text) and (number := float(text.replace(",", "."))).is_integer():
        return int(number)
    cause = (
        f"the count {text[:40]!r} is not plainly a whole number. Write digits alone, or nothing."
    )
    raise source.error(cause, line)


def _is_missing(cell: Any) -> bool:
    # Data frames write a missing value as NaN, which alone differs from itself.
    return cell is None or cell != cell
