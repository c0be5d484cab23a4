"""Step 1: the short forms in parentheses, each with the sentence that leads up to it."""

from collections.abc import Iterator
from typing import NamedTuple

from ..text.text import Text

# The paper takes whole sentences. A bound keeps time linear where a text has no full stops.
_LONGEST_SENTENCE = 1000


class Occurrence(NamedTuple):
    short_form: str
    start: int
    context: str
    context_start: int


def is_paper_short_form(text: str) -> bool:
    """Apply the paper's rule: two words and 2 to 10 characters at most, with a letter."""
    return (
        2 <= len(text) <= 10
        and text[0].isalnum()
        and len(text.split()) <= 2
        and any(character.isalpha() for character in text)
    )


def find_occurrences(text: Text) -> Iterator[Occurrence]:
    """Yield each short form in parentheses, and the sentence up to them."""
    clean = text.clean
    for opening, closing in text.brackets:
        short_form = clean[opening + 1 : closing].strip()
        if clean[opening] == "(" and is_paper_short_form(short_form):
            start = text.sentence_start(opening, _LONGEST_SENTENCE)
            position = clean.index(short_form, opening + 1)
            yield Occurrence(short_form, position, clean[start:opening].rstrip(), start)
