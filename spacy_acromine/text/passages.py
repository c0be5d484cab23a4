"""The words around a short form, and finding a long form among them."""

import re

from ..lang.words import HYPHENS

# An abstract is one passage. A longer text has overlapping ones, each three strides long.
_STRIDE = 1000
_WHOLE = 4000
_SPACES = bytes(byte if byte > 127 or chr(byte).isalnum() else 32 for byte in range(256))
_WIDE_PUNCTUATION = re.compile(r"[^\x00-\x7f\w]")


def passage_number(text: str, position: int) -> int:
    """Give a number that is the same for all positions that share a passage."""
    return 0 if len(text) <= _WHOLE else position // _STRIDE


def passage_span(text: str, number: int) -> tuple[int, int]:
    """Give a passage's start and end, between words."""
    if len(text) <= _WHOLE:
        return 0, len(text)
    start, end = max(0, number - 1) * _STRIDE, (number + 2) * _STRIDE
    if start:
        start = max(start, text.find(" ", start, start + 50))
    return start, max(end, text.find(" ", end, end + 50))


def cased_words(text: str) -> list[bytes]:
    """Give the words in order. They are UTF-8, which splits fastest."""
    if not text.isascii():
        text = _WIDE_PUNCTUATION.sub(" ", text)
    return text.encode().translate(_SPACES).split()


def split_words(text: str) -> set[bytes]:
    """Give the distinct words in lower case."""
    return set(cased_words(text.lower()))


_AS_SPACES = dict.fromkeys(HYPHENS + "\n\xa0", " ") | {"’": "'"}


def flatten(text: str) -> str:
    """Lower the case and make hyphens spaces, keeping every offset."""
    lowered = text.lower()
    if len(lowered) != len(text):
        lowered = "".join([character.lower()[0] for character in text])
    for mark, plain in _AS_SPACES.items():
        lowered = lowered.replace(mark, plain)
    return lowered


def find_phrase(flat_text: str, flat_phrase: str) -> tuple[int, int] | None:
    """Find whole words in a flattened text, with or without a last `s`."""
    stem = flat_phrase.removesuffix("s")
    start = flat_text.find(stem)
    while start >= 0 and stem:
        end = start + len(stem)
        end += flat_text[end : end + 1] == "s"
        if not (flat_text[start - 1 : start].isalnum() or flat_text[end : end + 1].isalnum()):
            return start, end
        start = flat_text.find(stem, start + 1)
    return None
