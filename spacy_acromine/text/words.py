"""Splitting text into words."""

import re
import unicodedata
from collections.abc import Sequence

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
    elif text.isalnum():
        return text.lower()
    return _NOT_ALPHANUMERIC.sub("", text.casefold())


def fold_word(word: str) -> str:
    """Squash one word, less its possessive ending."""
    return squash(word[:-2] if word.endswith(("'s", "’s")) else word)


def tidy(phrase: str) -> str:
    """Put a phrase on one line, as a dictionary shows it."""
    if "\n" in phrase or "\xad" in phrase:
        phrase = _LINE_END_HYPHEN.sub("", phrase)
    return " ".join(phrase.split())


def shared_length(left: Sequence[str], right: Sequence[str]) -> int:
    """Give the length of the beginning that two words, or two lists of words, share."""
    length = 0
    for one, other in zip(left, right, strict=False):
        if one != other:
            break
        length += 1
    return length


def spells(letters: str, words: Sequence[str]) -> bool:
    """Say whether each word in turn gives its initial to the letters, and perhaps inner ones."""
    if not words or not letters:
        return not words and not letters
    word, place = words[0], 0
    if letters[0] != word[0]:
        return False
    for end in range(1, len(letters) - len(words) + 2):
        if spells(letters[end:], words[1:]):
            return True
        if end == len(letters) or (place := word.find(letters[end], place + 1)) < 0:
            break
    return False
