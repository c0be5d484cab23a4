"""Rows from JSON Lines, from JSON arrays, and from objects that wrap an array."""

import itertools
import json
import re
from collections.abc import Collection, Iterator
from decimal import Decimal
from functools import lru_cache
from typing import Any

from .document import Row
from .file_names import column_name, extension
from .source import Source

# Tabs and line ends typed straight into a string can mean one thing only.
_DECODER = json.JSONDecoder(strict=False)
# Python writes NaN and halves of surrogate pairs, and people a last comma. ijson takes none.
_NOT_STANDARD = re.compile(
    r'(?<=[^\\]":) ?(?:NaN|-?Infinity)(?=\s*[,}])|,(?=\n\s*[\]}])'
    r"|\\\\|\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)",
    re.IGNORECASE,
)
# The text is cut only where none of those can be cut in two.
_VALUE_END = re.compile(r'(?s).*(?:\}\n|["}\]],(?=\s*[^\s\]}]))')
# The first line may be the broken one.
_TWO_OBJECT_LINES = re.compile(r"\s*+(\{.*+\n++)?\{.*\} *+\n++\{")
_OPENS_BLOCK = re.compile(r"\s*(\[|\{ *\n)")
_WRAPPER_KEYS = frozenset(
    {"documents", "docs", "pubtator3", "data", "records", "rows", "items", "results", "articles"}
)
# An export may have these of its own, beside the array of its records.
_WRAPPER_METADATA = frozenset({"title", "description", "summary", "count"})
# An array with more members than this is no mere field of one record.
_LONGEST_FIELD = 5000

# ijson's events, each after its line.
_Events = Iterator[tuple[int, str, Any]]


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
            value = _DECODER.decode(line)
        except (ValueError, RecursionError) as error:
            if line.strip():
                cut = line.lstrip().startswith("{") and not line.rstrip().endswith("}")
                cause = re.sub(r"line 1 | \(char.*", "", f"not valid JSON: {error}")
                source.reject(f"{cause}.{' Is the file truncated?' * cut}", number)
        else:
            yield number, value


def _values(source: Source, known: frozenset[str]) -> Iterator[tuple[int, Any]]:
    events = _events(source)
    for first in events:
        for line, event, value in _members(events) if first[1] == "start_array" else [first]:
            if event == "start_map":
                yield from _object(line, events, known)
            else:
                yield line, _value(event, value, events)


def _object(line: int, events: _Events, known: frozenset[str]) -> Iterator[tuple[int, Any]]:
    """Yield the records that an object wraps, as they come, or else the object itself."""
    fields: dict[str, Any] = {}
    wraps = False
    for _, _, name in _members(events):
        key, (_, event, value) = column_name(name), next(events)
        if event != "start_array" or key in known or _is_record(fields, known):
            fields[key] = _value(event, value, events)
            continue
        members = ((at, _value(kind, x, events)) for at, kind, x in _members(events))
        held = list(itertools.islice(members, 1 if key in _WRAPPER_KEYS else _LONGEST_FIELD))
        may_wrap = key in _WRAPPER_KEYS or len(held) == _LONGEST_FIELD
        if held and may_wrap and _has_columns(held[0][1], known):
            wraps = True
            yield from itertools.chain(held, members)
        else:
            fields[key] = [member for _, member in itertools.chain(held, members)]
    if not wraps or _is_record(fields, known):
        yield line, fields


def _members(events: _Events) -> _Events:
    """The first event of each member of the open array or object. The caller reads the rest."""
    return itertools.takewhile(lambda event: not event[1].startswith("end_"), events)


def _value(event: str, value: Any, events: _Events) -> Any:
    if event == "start_map":
        return {key: _value(*next(events)[1:], events) for _, _, key in _members(events)}
    if event == "start_array":
        return [_value(kind, x, events) for _, kind, x in _members(events)]
    return float(value) if isinstance(value, Decimal) else value


def _events(source: Source) -> _Events:
    import ijson

    def standard(found: re.Match[str]) -> str:
        return r"\ufffd" if found[1] else {"\\": found[0], ",": ""}.get(found[0][0], "null")

    found = ijson.sendable_list()
    parser = ijson.basic_parse_coro(found, multiple_values=True)
    line, held = 1, ""
    try:
        for chunk in itertools.chain(source.chunks(), [None]):
            whole = _VALUE_END.match(chunk or "")
            if chunk is not None and not whole:
                if len(held := held + chunk) > source.record_limit:
                    raise source.oversize_error(line)
                continue
            text, held = (held + whole[0], whole.string[whole.end() :]) if whole else (held, "")
            # Fed a line at a time, because ijson cannot tell where it is.
            for piece in _NOT_STANDARD.sub(standard, text).encode().splitlines(keepends=True):
                parser.send(piece.replace(b"\t", b" "))
                yield from ((line, event, value) for event, value in found)
                found.clear()
                line += piece.endswith(b"\n")
        parser.close()
        yield from ((line, event, value) for event, value in found)
    except (ijson.JSONError, UnicodeError) as error:
        detail = str(error).partition("\n")[0].replace("premature EOF", "it is truncated")
        raise source.error(f"not valid JSON: {detail.rstrip('.')}.", line) from None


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
