"""Choosing a corpus's candidates, and counting what the measures need to know about them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..jobs.progress import Progress
from ..jobs.scanning import Scan
from ..lang.language import Language
from ..text.form import form_of
from .scan import Batch, Counts, Rows, read_definitions
from .words import MAX_LENGTH, Forms, Hashes, hash_rows, hash_words, split_words

LENGTHS = (2, 3, 4)
# From a corpus of this many words on, the cut-offs for phrases of up to 2, of 3, and of more words.
_CUT_OFFS = (
    (10_000_000, (10, 8, 6)),
    (1_000_000, (5, 4, 3)),
    (100_000, (3, 3, 2)),
    (0, (2, 2, 2)),
)
# Beside the commonest short form, a much rarer one is mostly a slip: `Cl` for `CI`.
_LEAST_SHARE = 0.05


@dataclass(frozen=True)
class Settings:
    lengths: tuple[int, ...]
    min_frequencies: Mapping[int, int]
    language: Language
    model: str | None
    min_documents: int

    def cut_offs(self, words: int) -> dict[int, int]:
        """Give each length's lowest frequency, in a corpus of this many words."""
        return usual_cut_offs(words) | dict(self.min_frequencies)


def usual_cut_offs(words: int) -> dict[int, int]:
    short, middle, long = next(cut_offs for size, cut_offs in _CUT_OFFS if words >= size)
    return dict.fromkeys(range(4, MAX_LENGTH + 1), long) | {1: short, 2: short, 3: middle}


class ScannedCorpus:
    """Reads a scan's files anew for each pass, so that only candidates are ever held as text."""

    def __init__(self, scan: Scan, progress: Progress, passes: int) -> None:
        self._parts = scan.parts
        self._progress = progress
        progress.start("Counting", (1 + passes) * len(scan.parts), "batches")
        self.words = sum(int(batch.word_counts()[1].sum()) for batch in self.batches())

    def batches(self) -> Iterator[Batch]:
        for part in self._parts:
            yield Batch(part)
            self._progress.advance(1)

    def definitions(self) -> Iterator[tuple[str, list[str]]]:
        """Give each definition's short form and its long form's words, unless it holds a mark."""
        for part in self._parts:
            for _, short_form, long_form in read_definitions(part):
                if words := split_words(long_form):
                    yield short_form, words


class Index:
    """The places of distinct hashes."""

    def __init__(self, hashes: Hashes) -> None:
        self._hashes, self.places = np.unique(hashes, return_inverse=True)

    def __len__(self) -> int:
        return len(self._hashes)

    def find(self, hashes: Hashes) -> tuple[NDArray[np.bool_], NDArray[np.intp]]:
        """Tell which hashes are known, and give the places of those."""
        if not len(self):
            return np.zeros(len(hashes), bool), np.zeros(0, np.intp)
        places = np.searchsorted(self._hashes, hashes).clip(max=len(self) - 1)
        known = self._hashes[places] == hashes
        return known, places[known]


class Watchlist:
    """Counts the given hashes only, so its memory does not grow with what it sees."""

    def __init__(self, hashes: Hashes) -> None:
        self._index = Index(hashes)
        self._counts = np.zeros(len(self._index), np.int64)

    def add(self, hashes: Hashes, counts: Counts | None = None) -> None:
        if counts is None:
            # Sorted hashes are found several times faster.
            hashes, counts = np.unique(hashes, return_counts=True)
        known, places = self._index.find(hashes)
        np.add.at(self._counts, places, counts[known])

    def counts(self) -> Counts:
        """Give a count for each of the hashes that it was made with."""
        return self._counts[self._index.places]


class Tally:
    """Counts every hash."""

    def __init__(self) -> None:
        self._runs: list[tuple[Hashes, Counts]] = [(np.zeros(0, np.uint64), np.zeros(0, np.int64))]

    def add(self, hashes: Hashes) -> None:
        self._runs.append(np.unique(hashes, return_counts=True))
        # Merging only when the news outweigh the rest keeps the total work near linear.
        if sum(len(run) for run, _ in self._runs[1:]) > len(self._runs[0][0]):
            self._merge()

    def at_least(self, count: int) -> Hashes:
        self._merge()
        hashes, counts = self._runs[0]
        return hashes[counts >= count]

    def _merge(self) -> None:
        hashes, counts = map(np.concatenate, zip(*self._runs, strict=True))
        distinct, places = np.unique(hashes, return_inverse=True)
        self._runs = [(distinct, np.bincount(places, counts, len(distinct)).astype(np.int64))]


class Candidate(NamedTuple):
    wording: str
    frequency: int
    hash: int


def find_candidates(
    corpus: ScannedCorpus,
    phrases: Callable[[Batch], Iterable[tuple[Rows, Hashes]]],
    cut_offs: Mapping[int, int],
) -> dict[int, list[Candidate]]:
    """Count phrases of one hash together, and give by length those that reach their cut-off.

    The commonest wording stands for them all, and decides their length.
    """
    tally = Tally()
    for batch in corpus.batches():
        for _, hashes in phrases(batch):
            tally.add(hashes)
    frequent = tally.at_least(min(cut_offs.values()))
    del tally
    index = Index(frequent)
    wordings: list[Counter[str]] = [Counter() for _ in frequent]
    for batch in corpus.batches():
        vocabulary = batch.vocabulary()
        for rows, hashes in phrases(batch):
            _, firsts, counts = np.unique(
                hash_rows(rows.astype(np.uint64)), return_index=True, return_counts=True
            )
            known, places = index.find(hashes[firsts])
            found = places.tolist(), rows[firsts[known]].tolist(), counts[known].tolist()
            for place, row, count in zip(*found, strict=True):
                wordings[place][" ".join([vocabulary[word] for word in row])] += count
    candidates: dict[int, list[Candidate]] = {length: [] for length in cut_offs}
    for hash, variants in zip(frequent.tolist(), wordings, strict=True):
        wording, frequency = commonest(variants), variants.total()
        length = len(wording.split())
        if length in cut_offs and frequency >= cut_offs[length]:
            candidates[length].append(Candidate(wording, frequency, hash))
    return candidates


def commonest(wordings: Counter[str]) -> str:
    """Break ties in favour of lower case, then of the shorter wording, such as the singular."""
    return min(
        wordings, key=lambda each: (-wordings[each], sum(map(str.isupper, each)), len(each), each)
    )


def usual_short_forms(short_forms: Iterable[str]) -> tuple[str, ...]:
    """Give each short form once, in its usual spelling, commonest first."""
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for form in map(form_of, short_forms):
        spellings[form.key][form.singular] += 1
    ranked = sorted((-each.total(), commonest(each)) for each in spellings.values())
    return tuple(form for count, form in ranked if count / ranked[0][0] >= _LEAST_SHARE)


def selections(length: int) -> list[tuple[int, ...]]:
    """Give the slots that each selection blanks, fewest first."""
    return [slots for k in range(1, length + 1) for slots in combinations(range(length), k)]


class PhraseCounts:
    """Add every batch, then read the counts: a row for each of the `wordings`, of one length.

    With `pairs`, two noun phrases that a link joins count as a phrase too.
    """

    def __init__(
        self, length: int, wordings: Sequence[str], forms: Forms, *, pairs: bool = False
    ) -> None:
        self.length = length
        self.wordings = wordings
        self._pairs = pairs
        words = [wording.split() for wording in wordings]
        self.keys = [forms.key_of_words(each) for each in words]
        rows = hash_words(word for key in self.keys for word in key).reshape(-1, length)
        self._hashes = hash_rows(rows)
        self._whole = Watchlist(self._hashes)
        self._selections = {
            slots: Watchlist(_hash_selection(rows, slots)) for slots in selections(length)
        }
        self._words = Watchlist(hash_words(forms.heads[word] for each in words for word in each))

    def add(self, batch: Batch) -> None:
        rows = batch.keys(batch.phrases(self.length, pairs=self._pairs))
        self._whole.add(hash_rows(rows))
        for slots, watchlist in self._selections.items():
            watchlist.add(_hash_selection(rows, slots))
        self._words.add(*batch.word_counts())

    def frequencies(self) -> Counts:
        """How often each is a whole noun phrase."""
        return self._whole.counts()

    def selection_frequencies(self) -> Counts:
        """A column for each of `selections(length)`."""
        return np.column_stack([each.counts() for each in self._selections.values()])

    def log_modifiabilities(self) -> NDArray[np.float64]:
        """ln(f(phrase) / f(selection)), with a column for each selection."""
        return np.log(self.frequencies()[:, None] / self.selection_frequencies())

    def word_frequencies(self) -> Counts:
        """A column for each word."""
        return self._words.counts().reshape(-1, self.length)


class NestedCounts(PhraseCounts):
    """Also counts the phrases inside longer ones."""

    @cached_property
    def _total(self) -> Watchlist:
        return Watchlist(self._hashes)

    def add(self, batch: Batch) -> None:
        super().add(batch)
        self._total.add(hash_rows(batch.keys(batch.runs(self.length, pairs=self._pairs))))

    def total_frequencies(self) -> Counts:
        """How often each occurs, whole or inside a longer noun phrase."""
        return self._total.counts()


def _hash_selection(rows: Hashes, blanks: tuple[int, ...]) -> Hashes:
    return hash_rows(np.delete(rows, blanks, axis=1))
