"""Splitting text into words."""

import re
import unicodedata

# `\w` leaves out combining marks, which would cut words with decomposed accents or Indic vowels.
_LETTERS = r"[^\W_]+(?:[\u0300-\u036f\u0900-\u0963\u0980-\u0dff]+[^\W_]*)*"

# As the paper splits: on every character that is not a letter or a digit.
PLAIN_WORD = re.compile(f"({_LETTERS})")
# A possessive stays on its word, and a word broken at a line end or by a soft hyphen stays whole.
WORD = re.compile(
    rf"({_LETTERS}(?:(?:-[ \t]*\r?\n[ \t]*(?=[a-z])|\xad\s*){_LETTERS})*(?:['’]s\b)?)"
)

HYPHENS = "-‐‑‒–−"

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_LINE_END_HYPHEN = re.compile(r"(?<=[^\W\d_])-[ \t]*\r?\n[ \t]*(?=[a-z])|\xad\s*")


def squash(text: str) -> str:
    """Reduce text to its case-folded letters and digits, without accents."""
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text)
    return _NOT_ALPHANUMERIC.sub("", text.casefold())


def fold_word(word: str) -> str:
    """Squash one word, less its possessive ending."""
    return squash(word[:-2] if word.endswith(("'s", "’s")) else word)


def tidy(phrase: str) -> str:
    """Put a phrase on one line, as a dictionary shows it."""
    if "\n" in phrase or "\xad" in phrase:
        phrase = _LINE_END_HYPHEN.sub("", phrase)
    return " ".join(phrase.split())
