"""The record of one resolved short form."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from ..text.view import View

Source = Literal["dictionary", "letters", "context", "glossary"]


@dataclass(frozen=True, slots=True)
class Mention:
    """A short form at one place in a text, and what it stands for there."""

    short_form: str
    start_char: int
    end_char: int
    long_form: str
    long_start_char: int | None
    long_end_char: int | None
    canonical: str
    is_definition: bool
    source: Source
    score: float
    # An id of the meaning, the same for all its short forms and wordings.
    concept: str | None = None


def places_of(mentions: Iterable[Mention]) -> set[int]:
    return {place for each in mentions for place in range(each.start_char, each.end_char)}


def repeated(mention: Mention, short_form: str, start_char: int) -> Mention:
    """Give the same reading at another place, where it is no definition."""
    return Mention(
        short_form,
        start_char,
        start_char + len(short_form),
        mention.long_form,
        mention.long_start_char,
        mention.long_end_char,
        mention.canonical,
        False,
        mention.source,
        mention.score,
        mention.concept,
    )


def in_original(mention: Mention, view: View, text: str) -> Mention:
    """Map a mention of a text's clean view back to the text. `canonical` stays clean."""
    start, end = view.span(mention.start_char, mention.end_char)
    long_form, long_start, long_end = (
        mention.long_form,
        mention.long_start_char,
        mention.long_end_char,
    )
    if long_start is not None and long_end is not None:
        # An elliptical long form goes on with words that stand elsewhere.
        borrowed = long_form[long_end - long_start :]
        long_start, long_end = view.span(long_start, long_end)
        long_form = text[long_start:long_end] + borrowed
    return Mention(
        text[start:end],
        start,
        end,
        long_form,
        long_start,
        long_end,
        mention.canonical,
        mention.is_definition,
        mention.source,
        mention.score,
        mention.concept,
    )
