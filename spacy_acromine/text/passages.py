"""The words around a short form, which tell its senses apart."""

import re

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


def split_words(text: str) -> set[bytes]:
    """Give the distinct words in lower case. They are UTF-8, which splits fastest."""
    if not text.isascii():
        text = _WIDE_PUNCTUATION.sub(" ", text)
    return set(text.lower().encode().translate(_SPACES).split())
