"""Word vectors from a truncated SVD of a corpus's tf-idf.

python -m spacy_acromine.training.word_vectors OUTPUT.npz INPUT...
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from itertools import count, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..io.corpus import read_corpus
from ..lang.language import get_language
from ..lang.vectors import DIMENSIONS, Floats, WordVectors, directions
from ..mining.passages import is_content_word
from ..text.passage import cut_passages

_WORDS = 60_000
# The last dimensions of a randomised SVD are the least exact, so more are computed than kept.
_SPARE_DIMENSIONS = 32
_ROUNDS = 4
# Two steps to a standard deviation. Rounding cancels out in sums, and leaves 3 bits a number.
_STEPS = 2 * DIMENSIONS**0.5


class _Sparse(NamedTuple):
    """A matrix of ones, as the column of each and the place where each row's begin."""

    columns: NDArray[np.int32]
    starts: NDArray[np.intp]

    def times(self, dense: Floats) -> Floats:
        spans = pairwise(self.starts.tolist())
        return np.stack([dense.take(self.columns[start:end], 0).sum(0) for start, end in spans])

    def transposed(self) -> "_Sparse":
        rows = np.arange(len(self.starts) - 1, dtype=np.int32).repeat(np.diff(self.starts))
        order = self.columns.argsort(kind="stable")
        return _Sparse(rows[order], np.append(0, np.bincount(self.columns).cumsum()))


def learn_vectors(texts: Iterable[str], function_words: Collection[str]) -> WordVectors:
    """Learn vectors for the commonest words, from the passages that they share."""
    words, by_passage, lower_case = _occurrences(texts, function_words)
    by_word = by_passage.transposed()
    rarity = np.log((len(by_passage.starts) - 1) / np.diff(by_word.starts)).astype(np.float32)
    idf = rarity[:, None]
    squared_lengths = by_passage.times(idf**2) + 1e-9
    shape = len(words), DIMENSIONS + _SPARE_DIMENSIONS
    product = np.random.default_rng(0).standard_normal(shape, np.float32)
    for _ in range(_ROUNDS):
        basis = np.linalg.qr(product).Q
        product = idf * by_word.times(by_passage.times(idf * basis) / squared_lengths)
    axes, squares, _ = np.linalg.svd(product, full_matrices=False)
    # The first axis only tells a word's frequency. The rest count by their singular values' roots.
    vectors = directions((axes * squares**0.25)[:, 1 : DIMENSIONS + 1])
    return WordVectors(words, np.round(vectors * _STEPS).astype(np.int8), rarity, lower_case)


def _occurrences(
    texts: Iterable[str], function_words: Collection[str]
) -> tuple[list[bytes], _Sparse, Floats]:
    """Give the words, the passages that hold each, and the share that has it in lower case."""
    ids: defaultdict[bytes, int] = defaultdict(count().__next__)
    as_written: Counter[bytes] = Counter()
    bags = []
    for text in texts:
        for passage in cut_passages(text):
            bags.append(np.fromiter(map(ids.__getitem__, passage.vocabulary), np.int32))
            as_written.update(set(passage.cased_words()))
    counts = np.bincount(np.concatenate(bags)).tolist()
    content = (word for word in ids if is_content_word(word.decode(), function_words))
    words = sorted(content, key=lambda word: (-counts[ids[word]], word))[:_WORDS]
    columns = np.full(len(ids), -1, np.int32)
    columns[[ids[word] for word in words]] = range(len(words))
    bags = [np.sort(kept[kept >= 0]) for kept in map(columns.take, bags)]
    lower_case = np.array([as_written[word] / counts[ids[word]] for word in words], np.float32)
    return words, _Sparse(np.concatenate(bags), np.cumsum([0, *map(len, bags)])), lower_case


if __name__ == "__main__":
    output, *inputs = sys.argv[1:]
    corpus = (document.text for document in read_corpus(inputs))
    learn_vectors(corpus, get_language().function_words).save(Path(output))
