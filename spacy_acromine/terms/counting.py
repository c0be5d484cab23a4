"""All that the measures need to know about some phrases of one length."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from .forms import Forms, Key
from .hashing import Counts, Hashes, Watchlist, hash_rows, hash_words
from .scan_files import Batch


def selections(length: int) -> list[tuple[int, ...]]:
    """Give the slots that each selection blanks, fewest first."""
    return [slots for k in range(1, length + 1) for slots in combinations(range(length), k)]


class PhraseCounts:
    """Add every batch, then read the counts: a row for each of the `wordings`."""

    def __init__(self, length: int, wordings: Sequence[str], forms: Forms) -> None:
        self.length = length
        self.wordings = wordings
        self._forms = forms
        words = [wording.split() for wording in wordings]
        self.keys = [forms.key_of_words(each) for each in words]
        rows = hash_words(word for key in self.keys for word in key).reshape(-1, length)
        self._whole = Watchlist(hash_rows(rows))
        self._nested = Watchlist(hash_rows(rows))
        self._selections = {
            slots: Watchlist(_hash_selection(rows, slots)) for slots in selections(length)
        }
        self._words = Watchlist(hash_words(forms.heads[word] for each in words for word in each))

    def add(self, batch: Batch) -> None:
        rows = batch.keys(batch.phrases(self.length))
        self._whole.add(hash_rows(rows))
        self._nested.add(hash_rows(batch.keys(batch.nested_phrases(self.length))))
        for slots, watchlist in self._selections.items():
            watchlist.add(_hash_selection(rows, slots))
        self._words.add(*batch.word_counts())

    def parts(self, length: int) -> Iterator[set[Key]]:
        """Give the keys of the shorter phrases of this length that each contains."""
        for words in map(str.split, self.wordings):
            starts = range(self.length - length + 1)
            yield {self._forms.key_of_words(words[start : start + length]) for start in starts}

    def frequencies(self) -> Counts:
        """How often each is a whole noun phrase."""
        return self._whole.counts()

    def total_frequencies(self) -> Counts:
        """How often each occurs, whole or inside a longer noun phrase."""
        return self._whole.counts() + self._nested.counts()

    def selection_frequencies(self) -> Counts:
        """A column for each of `selections(length)`."""
        return np.column_stack([each.counts() for each in self._selections.values()])

    def word_frequencies(self) -> Counts:
        """A column for each word."""
        return self._words.counts().reshape(-1, self.length)


def _hash_selection(rows: Hashes, blanks: tuple[int, ...]) -> Hashes:
    return hash_rows(np.delete(rows, blanks, axis=1))
