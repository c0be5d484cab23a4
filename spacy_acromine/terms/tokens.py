"""The words and marks of a text. A hyphenated compound is one word, as in the paper."""

import re

from ..language.words import WORD

_PIECE = WORD.pattern.replace("(", "(?:", 1)
# A lower-case letter after a line break shows a wrapped line, across which a phrase goes on.
_LINE_BREAK = r"\n(?![ \t]*[a-z])"

TOKEN = re.compile(rf"{_PIECE}(?:(?:[-‐‑–]|(?<=\d)[.,](?=\d)){_PIECE})*|\S|{_LINE_BREAK}")


def is_word(token: str) -> bool:
    return token[0].isalnum()


def split_words(phrase: str) -> list[str]:
    """Give a phrase's words, or none if it holds a mark, as `Neoplasms, Breast` does."""
    tokens = TOKEN.findall(" ".join(phrase.split()))
    return tokens if all(map(is_word, tokens)) else []
