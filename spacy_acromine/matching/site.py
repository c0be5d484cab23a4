"""A place where a definition may stand."""

from enum import IntEnum
from typing import NamedTuple


class Layout(IntEnum):
    """Where the long form stands beside the short form."""

    BEFORE = 0  # long (SHORT)
    WITH_TAIL = 1  # long (SHORT; n = 12)
    BURIED = 2  # long (EC 1.11.1.9; SHORT) and long (SHORT 0.71)
    INSIDE = 3  # (long, SHORT)
    REVERSED = 4  # SHORT (long)
    AFTER = 5  # (SHORT, long)
    LISTED = 6  # SHORT, long; SHORT, long
    GLOSSED = 7  # the same, under a heading that announces abbreviations


class Site(NamedTuple):
    """A short form and a stretch of text. Each ending of the stretch is a possible long form."""

    short_form: str
    start: int
    context: str
    context_start: int
    layout: Layout
    # How often the short form stands elsewhere nearby.
    repeats: int = 0
    # Sides of the bracket that touch a word: 1 in `exp(dx)`, 2 in `25(OH)D`.
    touching: int = 0
    # The length of the context's ending that was borrowed from elsewhere, in an elliptical pair.
    borrowed: int = 0

    @property
    def end(self) -> int:
        return self.start + len(self.short_form)
