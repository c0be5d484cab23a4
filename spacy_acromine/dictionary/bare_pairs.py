"""Pairs with no column names to go by: two plain columns, or JSON from short to long forms."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from ..errors import logger
from ..file_names import column_name
from ..readers.cells import CellSplitter
from ..readers.document import Row
from ..readers.json_cursor import JsonCursor
from ..readers.source import Source
from .pair_columns import (
    AMBIGUOUS_COLUMNS,
    COUNT_COLUMNS,
    KNOWN_COLUMNS,
    LONG_COLUMNS,
    SHORT_COLUMNS,
    missing_columns,
    pair_columns,
)

_JSON_KEY = re.compile(r'"([^"\\\n]*)"\s*:')
_OBJECT_LINES = re.compile(r"\s*(\{.*\})\s*\n(\{.*\})")
_LIST_LINE = re.compile(r'\s*\[\s*"')
_SEPARATOR_LINE = re.compile(r'"?sep=.?"?[,;\t]*', re.IGNORECASE)
_DELIMITERS = "\t,;|"
_LINES_SAMPLED = 200
_OTHER_COLUMNS = (*COUNT_COLUMNS, "score", "kind", "variants", "id")


def read_two_columns(source: Source) -> Iterator[Row]:
    """Yield the rows of a table of two columns. The one with less text holds the short forms."""
    sample = list(enumerate(source.head.split("\n")[:_LINES_SAMPLED], 1))

    def sampled_pairs(delimiter: str) -> list[list[str]]:
        return [cells for _, cells in _rows(iter(sample), delimiter, source) if len(cells) == 2]

    delimiter = max(
        _DELIMITERS, key=lambda each: (len(sampled_pairs(each)), source.head.count(each))
    )
    pairs = sampled_pairs(delimiter)
    # The first row may be a header, whose lengths say nothing.
    swapped = sum(len(left) - len(right) for left, right in pairs[1:] or pairs) > 0
    rows = _below_title(_rows(source.lines(), delimiter, source))
    for index, (line, cells) in enumerate(rows):
        if len(cells) != 2:
            raise source.error(_wrong_width(cells, delimiter, first=index == 0), line)
        short_form, long_form = reversed(cells) if swapped else cells
        if index == 0 and _lacks_a_form(cells, pairs):
            cause = "one of the two columns holds neither short nor long forms."
            raise source.error(cause, line)
        if index == 0 and _is_header(short_form, long_form):
            continue
        if index == 0 and len(short_form) > 4 and short_form.isalpha() and short_form.istitle():
            advice = "If this row is a header, name its columns short_form and long_form."
            notice = source.error(f"{short_form!r} is read as a short form. {advice}", line)
            logger.warning("%s", notice)
        yield _row(line, short_form, long_form)


def has_json_records(head: str) -> bool:
    """Say whether JSON that starts so has objects with a field for each form."""
    keys = [column_name(key) for key in _JSON_KEY.findall(head)]
    fields = (key for key in keys if key not in AMBIGUOUS_COLUMNS or keys.count(key) > 1)
    return all(pair_columns(tuple(dict.fromkeys(fields))))


def read_json_pairs(source: Source) -> Iterator[Row]:
    """Yield the rows of `{"short": "long"}`, `{"short": ["long"]}` or `[["short", "long"]]`."""
    cursor = JsonCursor(source)
    if lines := _OBJECT_LINES.match(source.head):
        # Records whose fields have unknown names would pass for mappings.
        first, second = map(_JSON_KEY.findall, lines.groups())
        if first == second and len(first) > 1:
            raise source.error(missing_columns(first), 1)
    while character := cursor.next_character():
        if character == "{":
            yield from _mapping_rows(cursor)
        elif character == "[" and _LIST_LINE.match(source.head):
            yield _listed_row(cursor.line, cursor.value(), source)
        elif character == "[":
            for _ in cursor.members("]"):
                cursor.next_character()
                yield _listed_row(cursor.line, cursor.value(), source)
        else:
            raise source.error("a JSON object or list was expected.", cursor.line)


def _rows(
    lines: Iterator[tuple[int, str]], delimiter: str, source: Source
) -> Iterator[tuple[int, list[str]]]:
    """Yield the filled cells of each row that is neither empty nor a comment."""
    data = (
        (number, line)
        for number, line in lines
        if not line.startswith("# ") and not _SEPARATOR_LINE.fullmatch(line)
    )
    for line, cells in CellSplitter(data, delimiter, source.record_limit):
        filled = [cell.strip() for cell in cells or () if cell.strip()]
        if filled or cells is None:
            yield line, filled


def _below_title(rows: Iterator[tuple[int, list[str]]]) -> Iterator[tuple[int, list[str]]]:
    """Leave out the phrases that stand alone above the table. One word may be a short form."""
    titles = []
    for line, cells in rows:
        if len(cells) != 1 or " " not in cells[0]:
            return chain([(line, cells)], rows)
        titles.append((line, cells))
    return iter(titles)


def _wrong_width(cells: list[str], delimiter: str, *, first: bool) -> str:
    if first and len(cells) > 2:
        return missing_columns(cells)
    return (
        f"the row has {len(cells)} filled cell{'s' * (len(cells) != 1)}, not a short and a long "
        f"form. A cell that holds {delimiter!r} must stand in double quotes, opened and closed."
    )


def _lacks_a_form(first_row: list[str], sample: list[list[str]]) -> bool:
    names = set(map(column_name, first_row))
    if not names.isdisjoint(set(KNOWN_COLUMNS) - set(AMBIGUOUS_COLUMNS)) and not names.isdisjoint(
        _OTHER_COLUMNS
    ):
        return True
    below = sample[1:]
    return len(below) > 1 and any(
        all(map(str.isdigit, column)) for column in zip(*below, strict=True)
    )


def _is_header(short_cell: str, long_cell: str) -> bool:
    short, long = column_name(short_cell), column_name(long_cell)
    return (short in SHORT_COLUMNS and short not in AMBIGUOUS_COLUMNS) or (
        long in LONG_COLUMNS and long not in AMBIGUOUS_COLUMNS and not short_cell.isupper()
    )


def _mapping_rows(cursor: JsonCursor) -> Iterator[Row]:
    for _ in cursor.members("}"):
        cursor.next_character()
        line, short_form, value = cursor.line, cursor.key(), cursor.value()
        for meaning in value if isinstance(value, list) else [value]:
            if isinstance(meaning, dict):
                cells = {column_name(name): cell for name, cell in meaning.items()}
                yield Row(line, cells | {"short_form": short_form})
            else:
                yield _row(line, short_form, meaning)


def _listed_row(line: int, value: Any, source: Source) -> Row:
    if isinstance(value, dict):
        return Row(line, {column_name(name): cell for name, cell in value.items()})
    if isinstance(value, list) and len(value) == 2:
        return _row(line, *value)
    raise source.error(f"a short and a long form were expected, not {str(value)[:40]}.", line)


def _row(line: int, short_form: Any, long_form: Any) -> Row:
    return Row(line, {"short_form": short_form, "long_form": long_form})
