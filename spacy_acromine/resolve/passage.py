"""The stretches of a text by which an undefined short form is judged."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import filterfalse, repeat
from math import sqrt
from operator import itemgetter

import numpy as np

from ..lang.vectors import Floats, WordVectors
from ..text.passages import cased_words, find_phrase, flatten, passage_number, passage_span

Span = tuple[int, int]

# In a book, "the document" is a stretch of three times this length, so that time stays linear.
_SECTION = 50_000
_KEPT_PASSAGES = 50
_FIRST_BYTE = itemgetter(0)


class KnownWords:
    """Ids for the words of a dictionary's profiles, and after them for all that have a vector."""

    def __init__(
        self, profile_words: Sequence[str], vectors: WordVectors, function_words: Collection[str]
    ) -> None:
        self.vectors = vectors
        self.function_words = frozenset(map(str.encode, function_words))
        words = dict.fromkeys([*map(str.encode, profile_words), *vectors.rows])
        self.ids = {word: index for index, word in enumerate(words)}
        # Each id's row among the vectors. The last place, at id -1, is the unknown word's.
        self.rows = vectors.find([*words, b""])


class Passage:
    """A stretch of a text, with its words and their vector."""

    def __init__(self, text: str, span: Span, known: KnownWords) -> None:
        self._start = span[0]
        self._text = text[span[0] : span[1]]
        self._known = known
        self._tokens = cased_words(self._text.lower())
        self.words = set(self._tokens)
        ids = np.fromiter(map(known.ids.get, self.words, repeat(-1)), np.intp, len(self.words))
        # By id, whether the passage has the word.
        self.present = np.zeros(len(known.rows), np.bool_)
        self.present[ids] = True
        self.vector: Floats = known.vectors.add(known.rows.take(ids))

    def without(self, own: Floats) -> Floats:
        """Give the passage's direction, less a short form, which must not vouch for itself."""
        rest = self.vector - own
        return rest / (sqrt(rest.dot(rest)) + 1e-9)

    def find(self, wording: str) -> Span | None:
        """Find a long form, whatever its case, hyphens and number."""
        span = find_phrase(self._flat, flatten(wording))
        return span and (self._start + span[0], self._start + span[1])

    def count(self, wording: str) -> int:
        return self._flat.count(flatten(wording).removesuffix("s"))

    def is_in_title(self, span: Span) -> bool:
        return span[1] <= self._text.find("\n", 0, 400) and not self._start

    def phrases_with_initials(self, letters: bytes) -> Counter[str]:
        """Count the runs of words whose content words start with these letters."""
        phrases: Counter[str] = Counter()
        place = self._initials.find(letters)
        while place >= 0:
            first, last = self._content[place], self._content[place + len(letters) - 1]
            if last - first < 3 * len(letters) // 2:
                phrases[b" ".join(self._tokens[first : last + 1]).decode()] += 1
            place = self._initials.find(letters, place + 1)
        return phrases

    @cached_property
    def _flat(self) -> str:
        return flatten(self._text)

    @cached_property
    def _initials(self) -> bytes:
        is_function_word = self._known.function_words.__contains__
        return bytes(map(_FIRST_BYTE, filterfalse(is_function_word, self._tokens)))

    @cached_property
    def _content(self) -> list[int]:
        """The index among the tokens of each of the initials."""
        function_words = self._known.function_words
        return [index for index, token in enumerate(self._tokens) if token not in function_words]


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

    def _stretch(self, span: Span) -> Passage:
        if span not in self._passages:
            # Short forms come in the order of their first use, so old passages are not needed.
            if len(self._passages) > _KEPT_PASSAGES:
                self._passages.clear()
            self._passages[span] = Passage(self.text, span, self._known)
        return self._passages[span]
