"""Word vectors, by which two stretches of text are compared though they share no word."""

from collections.abc import Iterable
from functools import cache
from itertools import repeat
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Rows = NDArray[np.intp]

DIMENSIONS = 192
_BUILTIN_PATH = Path(__file__).parents[1] / "data" / "word-vectors-en.npz"


class WordVectors:
    """The commonest words of a broad corpus. Row 0 of each array is the unknown word's."""

    def __init__(
        self, words: list[bytes], table: NDArray[np.int8], rarity: Floats, lower_case: Floats
    ) -> None:
        self.rows = {word: row for row, word in enumerate(words, 1)}
        # Directions, all of about one length.
        self._table = np.concatenate([np.zeros((1, DIMENSIONS), np.int8), table])
        # The inverse document frequency.
        self.rarity = np.concatenate([[0], rarity], dtype=np.float32)
        # The share of the word's passages that have it in lower case.
        self.lower_case = np.concatenate([[0], lower_case], dtype=np.float32)

    @classmethod
    def load(cls, path: Path) -> "WordVectors":
        with np.load(path) as file:
            words = file["words"].tobytes().split()
            return cls(words, file["table"], file["rarity"], file["lower_case"])

    def save(self, path: Path) -> None:
        np.savez_compressed(
            path,
            words=np.frombuffer(b" ".join(self.rows), np.uint8),
            table=self._table[1:],
            rarity=self.rarity[1:].astype(np.float16),
            lower_case=self.lower_case[1:].astype(np.float16),
        )

    def find(self, words: Iterable[bytes]) -> Rows:
        """Give the row of each word, which is in lower case and UTF-8."""
        return np.fromiter(map(self.rows.get, words, repeat(0)), np.intp)

    def add(self, rows: Rows, weights: Floats | None = None) -> Floats:
        """Sum these words' vectors, by default weighted by their rarity."""
        weights = self.rarity.take(rows) if weights is None else weights
        return weights.dot(self._table.take(rows, axis=0).astype(np.float32))


@cache
def word_vectors(lang: str) -> WordVectors:
    """Load a language's vectors. Only English has any."""
    if lang == "en":
        return WordVectors.load(_BUILTIN_PATH)
    nothing = np.zeros(0, np.float32)
    return WordVectors([], np.zeros((0, DIMENSIONS), np.int8), nothing, nothing)


def directions(vectors: Floats) -> Floats:
    """Scale each vector to length 1, so that products are cosines. A zero vector stays zero."""
    return vectors / (np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True)) + 1e-9)
