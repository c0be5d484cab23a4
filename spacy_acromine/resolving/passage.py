"""The stretches of a text by which an undefined short form is judged."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import compress, repeat

import numpy as np
from numpy.typing import NDArray

from ..language.vectors import Floats, Rows, WordVectors
from ..text.passages import find_phrase, flatten, passage_number, passage_span, split_words

Span = tuple[int, int]

# In a book, "the document" is a stretch of three times this length, so that time stays linear.
_SECTION = 50_000
# The words near a short form are those within this many characters of its first few uses.
_NEAR = 90
_NEAR_USES = 4
_PLAIN_PHRASE = re.compile(r"[^\W\d_][\w' ]*[^\W_]")
_EDGE_MARKS = '()[]"“”,.;:?!'


class KnownWords:
    """The words of a dictionary's profiles, by id, and the vectors of its language."""

    def __init__(
        self, words: Sequence[str], vectors: WordVectors, function_words: Collection[str]
    ) -> None:
        self.vectors = vectors
        self.function_words = function_words
        self._ids = {word.encode(): index for index, word in enumerate(words)}
        self.rows = vectors.find(self._ids)

    def mark(self, words: Collection[bytes]) -> NDArray[np.bool_]:
        """Say, by id, which of the profile words are among these."""
        marks = np.zeros(len(self._ids) + 1, np.bool_)
        marks[np.fromiter(map(self._ids.get, words, repeat(-1)), np.intp, len(words))] = True
        return marks


class Passage:
    """A stretch of a text. Each of its descriptions is made when it is first needed."""

    def __init__(self, text: str, span: Span, known: KnownWords) -> None:
        self._start = span[0]
        self._text = text[span[0] : span[1]]
        self._known = known
        self.words = split_words(self._text)
        self.rows: Rows = known.vectors.find(self.words)
        self.vector: Floats = known.vectors.add(self.rows)

    @cached_property
    def present(self) -> NDArray[np.bool_]:
        return self._known.mark(self.words)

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
        tokens, content, initials = self._initials
        place = initials.find(letters)
        while place >= 0:
            first, last = content[place], content[place + len(letters) - 1]
            phrase = " ".join(tokens[first : last + 1]).rstrip(_EDGE_MARKS)
            if last - first < 3 * len(letters) // 2 and _PLAIN_PHRASE.fullmatch(phrase):
                yield phrase
            place = initials.find(letters, place + 1)

    @cached_property
    def _flat(self) -> str:
        return flatten(self._text)

    @cached_property
    def _initials(self) -> tuple[list[str], list[int], str]:
        """The tokens, the indexes of the content words among them, and their first letters."""
        tokens = self._flat.replace("(", "( ").split()
        function_words = self._known.function_words
        is_content = [token not in function_words for token in tokens]
        initials = "".join([token[0] for token in compress(tokens, is_content)])
        return tokens, list(compress(range(len(tokens)), is_content)), initials


class Reading:
    """One text, with the passages that its short forms have needed so far."""

    def __init__(self, text: str, known: KnownWords) -> None:
        self.text = text
        self._known = known
        self._passages: dict[Span, Passage] = {}

    def passage(self, position: int) -> Passage:
        return self._stretch(passage_span(self.text, passage_number(self.text, position)))

    def document(self, position: int) -> Passage:
        start = max(0, position // _SECTION - 1) * _SECTION
        return self._stretch((start, min(start + 3 * _SECTION, len(self.text))))

    def near(self, starts: Sequence[int]) -> Floats:
        """Give the vector of the words around these places."""
        windows = [self.text[max(0, each - _NEAR) : each + _NEAR] for each in starts[:_NEAR_USES]]
        return self._known.vectors.add(self._known.vectors.find(split_words(" ".join(windows))))

    def _stretch(self, span: Span) -> Passage:
        if span not in self._passages:
            # Short forms come in the order of their first use, so old passages are not needed.
            if len(self._passages) > _SECTION // 1000:
                self._passages.clear()
            self._passages[span] = Passage(self.text, span, self._known)
        return self._passages[span]
