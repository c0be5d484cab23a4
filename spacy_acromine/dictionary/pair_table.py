"""Reading pairs of short and long forms from the tables that users keep."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import file_error
from ..readers.delimited import read_delimited
from ..readers.document import Row, writable_text
from ..readers.grids import find_header
from ..readers.json_rows import read_json
from ..readers.source import Source, open_source
from ..readers.tables import is_json, is_parquet, unguard
from .bare_pairs import has_json_records, read_json_pairs, read_two_columns
from .pair_columns import COUNT_COLUMNS, KNOWN_COLUMNS, missing_columns, pair_columns

_WHOLE_NUMBER = re.compile(r"(\d{1,15})(?:[.,]0{1,2}|[.,]0{4,})?")
# `1.000` is left out: it is one or a thousand, depending on the country.
_GROUPED_NUMBER = re.compile(r"(?!\d+\.000$)[1-9]\d{0,2}(?:[,.'’\s]\d{3}){1,4}")
_EXPONENT_NUMBER = re.compile(r"\d(?:[.,]\d+)?[Ee]\+?(?:0?\d|1[0-4])")
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class Pair(NamedTuple):
    """A row of a table of pairs. `cells` holds all its cells, by normalised column name."""

    short_form: str
    long_form: str
    # None where the table gives none.
    count: int | None  # type: ignore[assignment]
    line: int
    cells: dict[str, Any]


def read_pairs(path: Path, encoding: str | None = None) -> Iterator[Pair]:
    """Stream the pairs of a CSV, TSV, JSON Lines, JSON or Parquet table."""
    for pair in read_pair_rows(path, encoding):
        check_complete(pair, path)
        yield pair


def read_pair_rows(path: Path, encoding: str | None = None) -> Iterator[Pair]:
    """Like `read_pairs`, but let a row through that lacks one of its forms."""
    with open_source(path, encoding=encoding) as source:
        if source.signature.startswith(_WORKBOOK_SIGNATURES):
            raise source.error("this is a workbook or an archive. Save the sheet as CSV UTF-8.")
        delimited = not (is_parquet(source) or is_json(source))
        for line, cells in _delimited_rows(source) if delimited else _typed_rows(source):
            columns = pair_columns(tuple(cells))
            if columns == (None, None):
                raise source.error(missing_columns(cells), line)
            short_form, long_form = (
                _text(cells.get(name or ""), delimited, source, line) for name in columns
            )
            count = next((cells[name] for name in COUNT_COLUMNS if name in cells), None)
            if short_form or long_form:
                yield Pair(short_form, long_form, _count(count, source, line), line, cells)


def check_complete(pair: Pair, path: Path) -> None:
    """Raise an error if the pair lacks its short or its long form."""
    if not pair.long_form:
        raise file_error(path, f"{pair.short_form[:80]!r} has no long form.", pair.line)
    if not any(map(str.isalnum, pair.short_form)):
        cause = f"{pair.long_form[:80]!r} has no short form with a letter or digit in it."
        raise file_error(path, cause, pair.line)


def _delimited_rows(source: Source) -> Iterator[Row]:
    header = find_header(source.head, KNOWN_COLUMNS)
    if header and all(pair_columns(tuple(header.columns))):
        return read_delimited(source, KNOWN_COLUMNS)
    return read_two_columns(source)


def _typed_rows(source: Source) -> Iterator[Row]:
    if is_parquet(source):
        from ..readers.parquet import read_parquet

        return read_parquet(source)
    if has_json_records(source.head):
        return read_json(source, KNOWN_COLUMNS)
    return read_json_pairs(source)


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
