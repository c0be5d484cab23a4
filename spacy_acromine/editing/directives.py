"""What a manuscript's source tells its typesetter: include a file, declare an acronym, call it."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import Any, Literal, NamedTuple

from ..text.edits import OPAQUE, Edit


class Role(IntEnum):
    """How much of a file belongs to the manuscript."""

    # Its declarations, which other manuscripts share, as a book's chapters do its settings.
    BORROWED = 0
    # Its declarations and calls, but not its words.
    LOADED = 1
    PRINTED = 2


class Include(NamedTuple):
    start: int
    end: int
    # The names that the file may have, in the order in which the typesetter tries them.
    names: tuple[str, ...]
    role: Role = Role.PRINTED
    # It may be absent, or lie among the typesetter's own files.
    is_optional: bool = False


class Declaration(NamedTuple):
    # Where its key stands.
    start: int
    end: int
    key: str
    short_form: str
    # A glossary's term has none.
    long_form: str


Shown = Literal["both", "short", "long", "nothing"]


class Call(NamedTuple):
    start: int
    end: int
    key: str
    # What it prints, if it is the first.
    shows: Shown = "both"
    # It may as well be something else, as Typst's `@key` may be a citation.
    is_doubtful: bool = False


# An `Edit` hides what is not printed. Directives inside it still count.
Directive = Include | Declaration | Call | Edit


def shown_by(name: str, signs: dict[Shown, re.Pattern[str]]) -> Shown:
    """Tell from a call's name what it prints."""
    for shown, sign in signs.items():
        if sign.search(name):
            return shown
    return "both"


def unread_parts(text: str, pattern: re.Pattern[str]) -> list[Edit]:
    """Hide comments and `code`. The pattern's group `kept` is what only looks like their start."""
    return [
        Edit(*match.span(), OPAQUE if match["code"] else "")
        for match in pattern.finditer(text)
        if not match["kept"]
    ]


def declarations_in(table: Any, text: str, position: int = 0) -> Iterator[Declaration]:
    """Read a list or a mapping of acronyms, which was parsed from the text after `position`."""
    if isinstance(table, dict):
        entries = list(table.items())
    else:
        entries = [("", entry) for entry in table] if isinstance(table, list) else []
    for name, entry in entries:
        if name and not isinstance(entry, dict):
            entry = {"long": entry[0] if isinstance(entry, list) and entry else entry}
        if not isinstance(entry, dict):
            continue
        short_form = _field(entry, "short", "shortname")
        key = _field(entry, "key") or str(name) or short_form
        if key:
            place = re.compile(rf"""(?<![\w-]){re.escape(key)}(?=["':,}}\]]| *(?:#|$))""", re.M)
            found = place.search(text, position)
            position = found.start() if found else position
            long_form = _field(entry, "long", "longname")
            # With a key and no short form, glossarium prints the long form alone.
            if not (short_form or name):
                short_form, long_form = long_form or key, ""
            yield Declaration(position, position, key, short_form or key, long_form)
            position += len(key) if found else 0


def _field(entry: dict[Any, Any], *names: str) -> str:
    values = (entry.get(name) for name in names)
    return next((str(value) for value in values if isinstance(value, str | int | float)), "")
