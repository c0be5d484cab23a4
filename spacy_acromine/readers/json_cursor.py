"""Stepping through JSON of any size, one value at a time."""

import json
import re
from collections.abc import Iterator
from typing import Any

from .source import Source
from .window import Window

# Tabs and line ends typed straight into a string can mean one thing only.
DECODER = json.JSONDecoder(strict=False)
_NOT_SPACE = re.compile(r"[^ \t\n]")
# A number, literal or escape this close to the window's end may go on beyond it.
_MARGIN = 40


class JsonCursor(Window):
    """Walks the outer arrays and objects, and leaves the values in them to the json module."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.source = source

    def next_character(self) -> str:
        """Move to the next character that is not white space and show it; "" at the end."""
        while not (found := _NOT_SPACE.search(self.text, self.position)):
            self.position = len(self.text)
            if not self.extend():
                return ""
        self.position = found.start()
        return found[0]

    def value(self) -> Any:
        """Read one whole value."""
        self.next_character()
        while True:
            try:
                value, end = DECODER.raw_decode(self.text, self.position)
            except json.JSONDecodeError as error:
                cut = error.pos > len(self.text) - _MARGIN or error.msg.startswith("Unterminated")
                if cut and self.pending > self.source.record_limit:
                    raise self.source.oversize_error(self.line) from None
                if cut and self.extend():
                    continue
                self.position = error.pos
                raise self.source.error(json_cause(error, cut), self.line) from None
            except (RecursionError, ValueError) as error:
                raise self.source.error(json_cause(error), self.line) from None
            may_go_on = isinstance(value, int | float) and end > len(self.text) - _MARGIN
            if not (may_go_on and self.extend()):
                self.position = end
                return value

    def members(self, closer: str) -> Iterator[None]:
        """Enter the array or object here, and stop before each member for the caller to read."""
        self.position += 1
        while self.next_character() != closer:
            yield
            if self.next_character() != closer:
                self._expect(",")
        self.position += 1

    def key(self) -> str:
        """Read an object's key and its colon."""
        if self.next_character() != '"':
            self._expect('"')
        key = self.value()
        self._expect(":")
        return key

    def _expect(self, character: str) -> None:
        found = self.next_character()
        if found != character:
            cause = f"{character!r} was expected, not {found!r}" if found else "it is truncated"
            raise self.source.error(f"not valid JSON: {cause}.", self.line)
        self.position += 1


def json_cause(error: Exception, cut: bool = False) -> str:
    """Word a failure of the json module for the user."""
    detail = str(error)
    if isinstance(error, json.JSONDecodeError):
        place = error.doc[error.pos : error.pos + 20]
        detail = f"{error.msg.removesuffix(' at')} at {repr(place) if place else 'the end'}"
    return f"not valid JSON: {detail}." + (" Is the file truncated?" if cut else "")
