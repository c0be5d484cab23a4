"""Splitting text into words, and comparing their letters."""

import re
import unicodedata
from collections.abc import Sequence

from .tables import GREEK

# `\w` leaves out combining marks, which would cut words with decomposed accents or Indic vowels.
_LETTERS = r"[^\W_]+(?:[\u0300-\u036f\u0900-\u0963\u0980-\u0dff]+[^\W_]*)*"

# As the paper splits: on every character that is not a letter or a digit.
PLAIN_WORD = re.compile(f"({_LETTERS})")
# A possessive stays on its word, and a word broken at a line end or by a soft hyphen stays whole.
WORD = re.compile(
    rf"({_LETTERS}(?:(?:-[ \t]*\r?\n[ \t]*(?=[a-z])|\xad\s*){_LETTERS})*(?:['’]s\b)?)"
)

# The same for one line of ASCII, and twice as quick.
_ASCII_WORD = re.compile(r"([A-Za-z0-9]++(?:'s\b)?)")

# The letters of Thai, Japanese, Chinese and Korean, beside which a Latin word needs no space.
UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
HYPHENS = "-‐‑‒–−"

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_LINE_END_HYPHEN = re.compile(r"(?<=[^\W\d_])-[ \t]*\r?\n[ \t]*(?=[a-z])|\xad\s*")


def split_at_words(text: str) -> list[str]:
    """Give the gap before the first word, and then each word and the gap after it."""
    return (_ASCII_WORD if text.isascii() and "\n" not in text else WORD).split(text)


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
    size = len(letters)
    # Bit k is set where the words so far can give the first k letters.
    reached = 1
    for word in words:
        starts, reached = reached, 0
        while starts:
            index = starts.bit_length() - 1
            starts ^= 1 << index
            place = 0 if index < size and letters[index] == word[0] else -1
            while place >= 0:
                index += 1
                reached |= 1 << index
                place = word.find(letters[index], place + 1) if index < size else -1
        if not reached:
            return False
    return reached >> size == 1


_GREEK_NAME = re.compile("|".join(GREEK) + "|" + "|".join(map(str.title, GREEK)))
_GREEK_LETTER = re.compile(f"[{''.join(GREEK.values())}]")
_GREEK_NAMES = {letter: name for name, letter in GREEK.items()}


def with_greek_letters(text: str) -> str:
    """Write the names of Greek letters as the letters."""
    return _GREEK_NAME.sub(lambda name: GREEK[name[0].lower()], text)


def with_greek_names(text: str) -> str:
    return text if text.isascii() else _GREEK_LETTER.sub(lambda each: _GREEK_NAMES[each[0]], text)
