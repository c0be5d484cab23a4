"""Counting millions of words and phrases in NumPy, as 64-bit hashes."""

from collections.abc import Iterable
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from .settings import MAX_LENGTH

Hashes = NDArray[np.uint64]
Counts = NDArray[np.int64]


def hash_words(words: Iterable[str]) -> Hashes:
    digests = (blake2b(word.encode(errors="replace"), digest_size=8).digest() for word in words)
    return np.frombuffer(b"".join(digests), "<u8")


_SLOT_FACTORS = hash_words(map(str, range(MAX_LENGTH))) | np.uint64(1)


def hash_rows(rows: Hashes) -> Hashes:
    """Hash phrases, given as rows of their words' hashes."""
    return rows @ _SLOT_FACTORS[: rows.shape[1]]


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
