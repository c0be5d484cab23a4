"""The words around a short form, which tell its senses apart."""

import re

# An abstract is one passage. A longer text has overlapping ones, each three strides long.
_STRIDE = 1200
_WHOLE = 4000
_SPACES = bytes(byte if byte > 127 or chr(byte).isalnum() else 32 for byte in range(256))
_WIDE_PUNCTUATION = re.compile(r"[^\x00-\x7f\w]")


def passage_number(text: str, position: int) -> int:
    """Give a number that is the same for all positions that share a passage."""
    return 0 if len(text) <= _WHOLE else position // _STRIDE


def passage_words(text: str, number: int) -> set[bytes]:
    """Give a passage's distinct words in lower case. They are UTF-8, which splits fastest."""
    if len(text) > _WHOLE:
        cut = text[max(0, number - 1) * _STRIDE : (number + 2) * _STRIDE]
        text = cut.partition(" ")[2].rpartition(" ")[0] or cut
    if not text.isascii():
        text = _WIDE_PUNCTUATION.sub(" ", text)
    return set(text.lower().encode().translate(_SPACES).split())
