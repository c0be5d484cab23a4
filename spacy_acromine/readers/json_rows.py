"""Rows from JSON Lines, from JSON arrays, and from objects that wrap an array."""

import re
from collections.abc import Collection, Generator, Iterator
from functools import lru_cache
from typing import Any

from ..file_names import column_name, extension
from .json_cursor import DECODER, JsonCursor, json_cause
from .row import Row
from .source import Source

# The first line may be the broken one.
_TWO_OBJECT_LINES = re.compile(r"\s*+(\{.*+\n++)?\{.*\} *+\n++\{")
_OPENS_BLOCK = re.compile(r"\s*(\[|\{ *\n)")
_WRAPPER_KEYS = frozenset(
    {"documents", "docs", "pubtator3", "data", "records", "rows", "items", "results", "articles"}
)
# An export may have these of its own, beside the array of its records.
_WRAPPER_METADATA = frozenset({"title", "description", "summary", "count"})
# An array that is longer than this, in characters, is no mere field of one record.
_LONGEST_FIELD = 1 << 23


def read_json(source: Source, known_columns: Collection[str]) -> Iterator[Row]:
    """Yield a row for each object. A bare string is a row with the one cell "text"."""
    known = frozenset(known_columns)
    values = _line_values(source) if _has_a_value_a_line(source) else _values(source, known)
    for line, value in values:
        if isinstance(value, dict):
            cells = _normalised(value)
            if known.isdisjoint(cells) or not _WRAPPER_KEYS.isdisjoint(cells):
                yield from (Row(line, inner) for inner in _unwrapped(cells, known))
            else:
                yield Row(line, cells)
        elif isinstance(value, str):
            yield Row(line, {"text": value})
        else:
            source.reject(f"a JSON object was expected, not {str(value)[:40]}.", line)


def _has_a_value_a_line(source: Source) -> bool:
    if _OPENS_BLOCK.match(source.head):
        return False
    named = extension(source.path) in ("jsonl", "ndjson")
    return named or bool(_TWO_OBJECT_LINES.match(source.head))


def _line_values(source: Source) -> Iterator[tuple[int, Any]]:
    for number, line in source.lines():
        try:
            value = DECODER.decode(line)
        except (ValueError, RecursionError) as error:
            if line.strip():
                cut = line.lstrip().startswith("{") and not line.rstrip().endswith("}")
                source.reject(json_cause(error, cut), number)
        else:
            yield number, value


def _values(source: Source, known: frozenset[str]) -> Iterator[tuple[int, Any]]:
    cursor = JsonCursor(source)
    may_wrap = True
    while character := cursor.next_character():
        for _ in cursor.members("]") if character == "[" else [None]:
            # Going key by key is slow, so it ends with the first object that is a plain record.
            if cursor.next_character() == "{" and may_wrap:
                may_wrap = yield from _object(cursor, known)
            else:
                yield cursor.line, cursor.value()


def _object(cursor: JsonCursor, known: frozenset[str]) -> Generator[tuple[int, Any], None, bool]:
    """Yield the records that an object wraps, or else itself. Returns whether it is a wrapper."""
    line = cursor.line
    fields: dict[str, Any] = {}
    wraps = False
    for _ in cursor.members("}"):
        key = column_name(cursor.key())
        if cursor.next_character() != "[" or _is_record(fields, known):
            fields[key] = cursor.value()
            continue
        start = cursor.offset
        held: list[tuple[int, Any]] = []
        streaming = False
        for _ in cursor.members("]"):
            cursor.next_character()
            held.append((cursor.line, cursor.value()))
            if not streaming and key not in known and _has_columns(held[0][1], known):
                streaming = key in _WRAPPER_KEYS or cursor.offset - start > _LONGEST_FIELD
            if streaming:
                yield from held
                held.clear()
            elif cursor.offset - start > cursor.source.record_limit:
                raise cursor.source.oversize_error(line)
        wraps = wraps or streaming
        if not streaming:
            fields[key] = [value for _, value in held]
    if not wraps or _is_record(fields, known):
        yield line, fields
    return wraps


def _unwrapped(cells: dict[str, Any], known: frozenset[str]) -> list[dict[str, Any]]:
    """The records inside an object that is in memory, or else the object itself."""
    if _is_record(cells, known):
        return [cells]
    nameless = known.isdisjoint(cells)
    arrays = [
        value
        for key, value in cells.items()
        if (nameless or key in _WRAPPER_KEYS)
        and isinstance(value, list)
        and all(isinstance(member, dict) for member in value)
        and (_has_columns(value[0], known) if value else nameless and key in _WRAPPER_KEYS)
    ]
    if arrays:
        return [_normalised(member) for array in arrays for member in array]
    if nameless and cells and all(_has_columns(value, known) for value in cells.values()):
        return [{"id": key, **_normalised(value)} for key, value in cells.items()]
    return [cells]


def _is_record(cells: dict[str, Any], known: frozenset[str]) -> bool:
    return not known.intersection(cells) <= _WRAPPER_METADATA


def _has_columns(value: Any, known: frozenset[str]) -> bool:
    return isinstance(value, dict) and not known.isdisjoint(_normalised(value))


def _normalised(value: dict[str, Any]) -> dict[str, Any]:
    names = _new_names(tuple(value))
    return value if names is None else dict(zip(names, value.values(), strict=True))


@lru_cache(maxsize=256)
def _new_names(keys: tuple[str, ...]) -> tuple[str, ...] | None:
    names = tuple(map(column_name, keys))
    return None if names == keys else names
