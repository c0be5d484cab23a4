"""The stretches of a text by which a short form is judged."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import filterfalse, repeat
from math import sqrt
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from ..lang.domain_words import domain_words
from ..lang.language import Language
from ..lang.vectors import Floats
from ..text.passage import Passage
from ..text.text import Text
from . import domains

# In a book, "the document" is a stretch of three times this length, so that time stays linear.
_SECTION = 50_000
_KEPT_CONTEXTS = 50
_SENTENCE_REACH = 120


class Vocabulary:
    """Ids for the words of the layers' profiles, and after them for all others that are known."""

    def __init__(self, profile_words: Sequence[str], language: Language) -> None:
        self.vectors = language.vectors
        self.function_words = frozenset(map(str.encode, language.function_words))
        table = domain_words(language.lang)
        known = [
            *map(str.encode, profile_words),
            *self.vectors.rows,
            *(table.words if table else ()),
        ]
        self.ids = {word: index for index, word in enumerate(dict.fromkeys(known))}
        # In each array by id, the last place, at id -1, is the unknown word's.
        self.rows = self.vectors.find([*self.ids, b""])
        self.domain_odds = np.zeros((len(self.rows), len(domains.FIELDS)), np.float32)
        self.opens_name = np.zeros(len(self.rows), np.float32)
        if table:
            ids = list(map(self.ids.__getitem__, table.words))
            self.domain_odds[ids], self.opens_name[ids] = table.odds, table.opens_name

    def vector(self, words: set[bytes] | frozenset[bytes]) -> Floats:
        return self.vectors.add(self.vectors.find(sorted(words)))


class Context:
    """A passage, with what its words say of its topic and its field."""

    def __init__(self, passage: Passage, vocabulary: Vocabulary) -> None:
        self.passage = passage
        self.words = words = passage.vocabulary
        self._vocabulary = vocabulary
        # In order, since the rounding of a sum depends on it and a set's order changes.
        self._ids = np.fromiter(map(vocabulary.ids.get, words, repeat(-1)), np.intp, len(words))
        self._ids.sort()

    @cached_property
    def present(self) -> NDArray[np.bool_]:
        """By id, whether it has the word."""
        present = np.zeros(len(self._vocabulary.rows), np.bool_)
        present[self._ids] = True
        return present

    @cached_property
    def domain_odds(self) -> Floats:
        by_word = self._vocabulary.domain_odds.take(self._ids, axis=0)
        return domains.odds_by_words(np.ones(len(by_word), np.float32).dot(by_word), len(by_word))

    def direction(self, short_form: Floats) -> Floats:
        """Give its direction, less the vector of a short form, which must not vouch for itself."""
        rest = self._vector - short_form
        return rest / (sqrt(rest.dot(rest)) + 1e-9)

    def phrases_with_initials(self, letters: bytes) -> Counter[str]:
        """Count the runs of words whose content words start with these letters."""
        phrases: Counter[str] = Counter()
        place = self._initials.find(letters)
        while place >= 0:
            first, last = self._content[place], self._content[place + len(letters) - 1]
            if last - first < 3 * len(letters) // 2:
                phrases[b" ".join(self.passage.words[first : last + 1]).decode()] += 1
            place = self._initials.find(letters, place + 1)
        return phrases

    @cached_property
    def _initials(self) -> bytes:
        is_function_word = self._vocabulary.function_words.__contains__
        return bytes(map(itemgetter(0), filterfalse(is_function_word, self.passage.words)))

    @cached_property
    def _content(self) -> list[int]:
        """The index among the words of each of the initials."""
        skipped = self._vocabulary.function_words
        return [index for index, word in enumerate(self.passage.words) if word not in skipped]

    @cached_property
    def _vector(self) -> Floats:
        return self._vocabulary.vectors.add(self._vocabulary.rows.take(self._ids))


class Reading:
    """One text, with the contexts that its short forms have needed so far."""

    def __init__(self, text: Text, vocabulary: Vocabulary, domain: Floats | None) -> None:
        self.text = text
        self._vocabulary = vocabulary
        self._domain = domain
        self.has_domain = domain is not None
        self._by_forms: Floats | float = 0
        self._contexts: dict[tuple[int, int], Context] = {}
        self._latest: Context | None = None
        self._domains: dict[int, Floats] = {}

    def sentence(self, position: int) -> Context:
        return self._stretch(*self.text.sentence(position, _SENTENCE_REACH))

    def near_words(self, position: int) -> set[bytes]:
        """Give the words of a sentence, which is quicker than making its context."""
        start, end = self.text.sentence(position, _SENTENCE_REACH)
        return Passage(self.text.clean[start:end]).vocabulary

    def passage(self, position: int) -> Context:
        if not (self._latest and self._latest.passage.start <= position < self._latest.passage.end):
            passage = self.text.passage(position)
            self._latest = self._stretch(passage.start, passage.end, passage)
        return self._latest

    def document(self, position: int) -> Context:
        if len(self.text.passages) == 1:
            return self.passage(position)
        start = max(0, position // _SECTION - 1) * _SECTION
        return self._stretch(start, start + 3 * _SECTION)

    def note_forms(self, odds: Sequence[Floats | None]) -> None:
        """Let the text's short forms have their say on its field."""
        self._by_forms = domains.odds_by_forms([each for each in odds if each is not None])
        self._domains.clear()

    def domains(self, position: int) -> Floats:
        """Give the probability of each domain."""
        if self._domain is not None:
            return self._domain
        context = self.passage(position)
        start = context.passage.start
        if start not in self._domains:
            self._domains[start] = domains.probabilities(context.domain_odds + self._by_forms)
        return self._domains[start]

    def _stretch(self, start: int, end: int, passage: Passage | None = None) -> Context:
        # Short forms come in order, so the context that was used longest ago is needed least.
        context = self._contexts.pop((start, end), None) or Context(
            passage or Passage(self.text.clean[start:end], start), self._vocabulary
        )
        if len(self._contexts) > _KEPT_CONTEXTS:
            del self._contexts[next(iter(self._contexts))]
        self._contexts[start, end] = context
        return context
