"""A place where a definition may stand, and what the finders of such places share."""

from enum import IntEnum
from typing import NamedTuple, Self

from ..text.brackets import after_unclosed_bracket
from ..text.edits import OPAQUE, PAIR_CLOSE, PAIR_DIVIDE, PAIR_OPEN
from ..text.text import Text

QUOTES = "\"'“”‘’«»„‹›「」『』《》*`"
EDGES = QUOTES + " \t\n"
_BARRIERS = (OPAQUE, PAIR_OPEN, PAIR_DIVIDE, PAIR_CLOSE)
_NEARBY = 2000


class Layout(IntEnum):
    """Where the long form stands beside the short form.

    A layout is a number and the names of its properties. Work directories store the numbers, so a
    new layout takes the next free one. Other code asks for properties, and never compares numbers.
    """

    # The short form opens a bracket, and the long form ends where the bracket starts.
    is_usual: bool
    # The context starts where a bracket, a piece of one or an entry does, as the long form may.
    is_enclosed: bool
    is_short_first: bool
    # The short form heads an entry that the long form fills, with only a separator between them.
    is_entry: bool
    is_unbracketed: bool
    # A phrase says that this is a definition.
    is_cued: bool
    # A heading or markup says that these are abbreviations.
    is_vouched: bool
    # The whole context is the long form, whatever its letters: a cue or a clear edge has shown it.
    is_settled: bool
    # Only a dictionary that has the pair can show that this is a definition.
    is_doubtful: bool

    BEFORE = 0, "usual"  # long (SHORT)
    WITH_TAIL = 1, "usual"  # long (SHORT; n = 12)
    BURIED = 2, ""  # long (EC 1.11.1.9; SHORT) and long (SHORT 0.71)
    INSIDE = 3, "enclosed"  # (long, SHORT)
    REVERSED = 4, "enclosed short_first"  # SHORT (long)
    AFTER = 5, "enclosed short_first entry"  # (SHORT, long)
    LISTED = 6, "enclosed short_first entry"  # SHORT, long; SHORT, long
    GLOSSED = 7, "enclosed short_first entry vouched"  # the same, under "Abbreviations"
    SET_OFF = 8, "unbracketed"  # long, or SHORT, and long — SHORT —
    SET_OFF_REVERSED = 9, "unbracketed enclosed short_first"  # SHORT — long —
    NAMED = 10, "unbracketed cued"  # long, abbreviated as SHORT
    SPELT_OUT = 11, "unbracketed cued enclosed short_first"  # SHORT stands for long
    DECLARED = 12, "enclosed short_first entry vouched"  # <abbr title="long">SHORT</abbr>
    LONE = 13, "enclosed short_first entry doubtful"  # SHORT: long, outside any list
    SETTLED = 14, "enclosed settled"  # 世界卫生组织（WHO） and Long Name, a firm ("SHORT")
    UNCUT = 15, "doubtful"  # the same, where nothing shows at which character the long form starts

    def __new__(cls, number: int, properties: str = "") -> Self:
        layout = int.__new__(cls, number)
        layout._value_ = number
        for name in cls.__annotations__:
            setattr(layout, name, name.removeprefix("is_") in properties.split())
        return layout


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


def context_before(text: Text, end: int, short_form: str) -> tuple[int, int]:
    """Give the stretch before `end` that may hold a long form of this short form."""
    # Room for a few words a letter, and for the word before the long form.
    reach = 45 + 20 * len(short_form) if len(short_form) < 8 else 200
    start = after_unclosed_bracket(text.clean, text.sentence_start(end, reach), end)
    context = text.clean[start:end].rstrip(EDGES + ",;:" + OPAQUE)
    cut = 0 if context.isascii() else max(map(context.rfind, _BARRIERS)) + 1
    return start + cut, start + len(context)


def count_repeats(text: str, short_form: str, start: int) -> int:
    return text.count(short_form, max(0, start - _NEARBY), start + _NEARBY) - 1
