"""The record of one resolved short form."""

from dataclasses import dataclass
from typing import Literal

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
    )
