"""The stretch of a text that tells a short form's topic, in mining and in resolving alike."""

import re
from functools import cached_property
from itertools import pairwise

from ..lang.words import HYPHENS

# An abstract is one passage, and a longer text is cut into equal ones.
_WHOLE = 4000
_LENGTH = 2500
_SPACES = bytes(byte if byte > 127 or chr(byte).isalnum() else 32 for byte in range(256))
_WIDE_PUNCTUATION = re.compile(r"[^\x00-\x7f\w]")
_AS_SPACES = dict.fromkeys(HYPHENS + "\n\xa0", " ") | {"’": "'"}


class Passage:
    """A stretch of a clean view, as a bag of words. They are UTF-8, which splits fastest."""

    def __init__(self, text: str, start: int = 0) -> None:
        self.text = text
        self.start = start
        self.end = start + len(text)

    def cased_words(self) -> list[bytes]:
        return _split(self.text)

    @cached_property
    def words(self) -> list[bytes]:
        """Its words in lower case, in order."""
        return _split(self.text.lower())

    @cached_property
    def vocabulary(self) -> set[bytes]:
        return set(self.words)

    def find(self, phrase: str) -> tuple[int, int] | None:
        """Give a phrase's offsets in the clean view, whatever its case, hyphens and last `s`."""
        flat, stem = self._flat, _flatten(phrase).removesuffix("s")
        start = flat.find(stem) if stem else -1
        while start >= 0:
            end = start + len(stem)
            end += flat[end : end + 1] == "s"
            if not (flat[start - 1 : start].isalnum() or flat[end : end + 1].isalnum()):
                return self.start + start, self.start + end
            start = flat.find(stem, start + 1)
        return None

    def count(self, phrase: str) -> int:
        return self._flat.count(_flatten(phrase).removesuffix("s"))

    @cached_property
    def _flat(self) -> str:
        return _flatten(self.text)


def cut_passages(text: str) -> list[Passage]:
    """Cut a text into passages, at spaces where it has them."""
    if len(text) <= _WHOLE:
        return [Passage(text)]
    number = -(-len(text) // _LENGTH)
    places = (len(text) * index // number for index in range(1, number))
    cuts = [max(place, text.find(" ", place, place + 50)) for place in places]
    return [Passage(text[start:end], start) for start, end in pairwise([0, *cuts, len(text)])]


def _split(text: str) -> list[bytes]:
    if not text.isascii():
        text = _WIDE_PUNCTUATION.sub(" ", text)
    return text.encode(errors="replace").translate(_SPACES).split()


def _flatten(text: str) -> str:
    """Lower the case and make hyphens spaces, keeping every offset."""
    lowered = text.lower()
    if len(lowered) != len(text):
        lowered = "".join([character.lower()[0] for character in text])
    for mark, plain in _AS_SPACES.items():
        lowered = lowered.replace(mark, plain)
    return lowered
