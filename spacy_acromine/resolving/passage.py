"""The stretch of a text by which an undefined short form is judged."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..text.passages import find_phrase, flatten, passage_span, split_words

Span = tuple[int, int]

_PLAIN_PHRASE = re.compile(r"[^\W\d_][\w' ]*[^\W\d_]")
_EDGE_MARKS = '()[]"“”,.;:?!'


class ProfileWords:
    """The ids of the words in a dictionary's profiles."""

    def __init__(self, words: Sequence[str]) -> None:
        self._ids = {word.encode(): index for index, word in enumerate(words)}

    def mark(self, words: set[bytes]) -> NDArray[np.bool_]:
        """Say, by id, which of the profile words are among these."""
        marks = np.zeros(len(self._ids), np.bool_)
        marks[[self._ids[word] for word in words if word in self._ids]] = True
        return marks


class Passage:
    def __init__(
        self, text: str, number: int, profile_words: ProfileWords, function_words: Collection[str]
    ) -> None:
        self._start, end = passage_span(text, number)
        self._text = text[self._start : end]
        self._flat = flatten(self._text)
        self._function_words = function_words
        self._tokens: list[str] = []
        self._content: list[int] = []
        self._initials: str | None = None
        self._profile_words = profile_words

    @cached_property
    def words(self) -> set[bytes]:
        return split_words(self._text)

    @cached_property
    def present(self) -> NDArray[np.bool_]:
        return self._profile_words.mark(self.words)

    def find(self, wording: str) -> Span | None:
        """Find a long form, whatever its case, hyphens and number."""
        span = find_phrase(self._flat, flatten(wording))
        return span and (self._start + span[0], self._start + span[1])

    def count(self, phrase: str) -> int:
        return self._flat.count(phrase)

    def is_in_title(self, span: Span) -> bool:
        return span[1] <= self._text.find("\n", 0, 400) and not self._start

    def phrases_with_initials(self, letters: str) -> Iterator[str]:
        """Yield the flattened phrases whose content words start with these letters."""
        if self._initials is None:
            tokens = self._tokens = self._flat.split()
            self._content = [
                i for i, token in enumerate(tokens) if token not in self._function_words
            ]
            self._initials = "".join([tokens[index][0] for index in self._content])
        place = self._initials.find(letters)
        while place >= 0:
            first, last = self._content[place], self._content[place + len(letters) - 1]
            phrase = " ".join(self._tokens[first : last + 1]).rstrip(_EDGE_MARKS)
            if last - first < 3 * len(letters) // 2 and _PLAIN_PHRASE.fullmatch(phrase):
                yield phrase
            place = self._initials.find(letters, place + 1)
