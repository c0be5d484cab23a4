"""Rows from JSON Lines, from JSON arrays, and from objects that wrap an array."""

import json
import re
from collections.abc import Collection, Generator, Iterator
from functools import lru_cache
from typing import Any

from .document import Row
from .file_names import column_name, extension
from .source import Source, take

# Tabs and line ends typed straight into a string can mean one thing only.
_DECODER = json.JSONDecoder(strict=False)
_NOT_SPACE = re.compile(r"[^ \t\n]")
# A number, literal or escape this close to the buffer's end may go on beyond it.
_MARGIN = 40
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
            value = _DECODER.decode(line)
        except (ValueError, RecursionError) as error:
            if line.strip():
                cut = line.lstrip().startswith("{") and not line.rstrip().endswith("}")
                source.reject(_cause(error, cut), number)
        else:
            yield number, value


def _values(source: Source, known: frozenset[str]) -> Iterator[tuple[int, Any]]:
    cursor = _Cursor(source)
    may_wrap = True
    while character := cursor.next_character():
        for _ in cursor.members("]") if character == "[" else [None]:
            # Going key by key is slow, so it ends with the first object that is a plain record.
            if cursor.next_character() == "{" and may_wrap:
                may_wrap = yield from _object(cursor, known)
            else:
                yield cursor.line, cursor.value()


def _object(cursor: "_Cursor", known: frozenset[str]) -> Generator[tuple[int, Any], None, bool]:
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


class _Cursor:
    """Walks the outer arrays and objects, and leaves the values in them to the json module.

    ijson will not do. It refuses the NaN that Python writes and tabs inside strings, turns a lone
    surrogate into "?", and cannot tell the line of a record or of a fault.
    """

    def __init__(self, source: Source) -> None:
        self.source = source
        self._chunks = source.chunks()
        self._text = ""
        self._position = self._counted = self._dropped = 0
        self._line = 1

    @property
    def line(self) -> int:
        """The line on which the cursor stands."""
        self._line += self._text.count("\n", self._counted, self._position)
        self._counted = self._position
        return self._line

    @property
    def offset(self) -> int:
        """The number of characters in the file before the cursor."""
        return self._dropped + self._position

    def next_character(self) -> str:
        """Move to the next character that is not white space and show it; "" at the end."""
        while not (found := _NOT_SPACE.search(self._text, self._position)):
            self._position = len(self._text)
            if not self._extend():
                return ""
        self._position = found.start()
        return found[0]

    def value(self) -> Any:
        """Read one whole value."""
        self.next_character()
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._position)
            except json.JSONDecodeError as error:
                cut = error.pos > len(self._text) - _MARGIN or error.msg.startswith("Unterminated")
                if cut and len(self._text) - self._position > self.source.record_limit:
                    raise self.source.oversize_error(self.line) from None
                if cut and self._extend():
                    continue
                self._position = error.pos
                raise self.source.error(_cause(error, cut), self.line) from None
            except (RecursionError, ValueError) as error:
                raise self.source.error(_cause(error), self.line) from None
            may_go_on = isinstance(value, int | float) and end > len(self._text) - _MARGIN
            if not (may_go_on and self._extend()):
                self._position = end
                return value

    def members(self, closer: str) -> Iterator[None]:
        """Enter the array or object here, and stop before each member for the caller to read."""
        self._position += 1
        while self.next_character() != closer:
            yield
            if self.next_character() != closer:
                self._expect(",")
        self._position += 1

    def key(self) -> str:
        """Read an object's key and its colon."""
        if self.next_character() != '"':
            self._expect('"')
        key = self.value()
        self._expect(":")
        return key

    def _extend(self) -> bool:
        """Drop the text that has been dealt with and read more. Returns False at the end."""
        # Doubling keeps the work linear in the size of a long record.
        more, self._chunks = take(self._chunks, max(1, len(self._text) - self._position), "")
        if more:
            self._line, self._dropped = self.line, self.offset
            self._text = self._text[self._position :] + more
            self._position = self._counted = 0
        return bool(more)

    def _expect(self, character: str) -> None:
        found = self.next_character()
        if found != character:
            cause = f"{character!r} was expected, not {found!r}" if found else "it is truncated"
            raise self.source.error(f"not valid JSON: {cause}.", self.line)
        self._position += 1


def _cause(error: Exception, cut: bool = False) -> str:
    """Word a failure of the json module for the user."""
    detail = str(error)
    if isinstance(error, json.JSONDecodeError):
        place = error.doc[error.pos : error.pos + 20]
        detail = f"{error.msg.removesuffix(' at')} at {repr(place) if place else 'the end'}"
    return f"not valid JSON: {detail}." + (" Is the file truncated?" if cut else "")
