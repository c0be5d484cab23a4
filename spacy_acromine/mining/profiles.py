"""A sense's typical context words."""

from collections import Counter
from collections.abc import Iterable
from operator import neg

import numpy as np
from numpy.typing import NDArray

from ..dictionary.entries import MAX_WEIGHT, PROFILE_SIZE, Profile
from .word_counts import WordCounts

# A word must stand in one of so many passages, which bounds a dictionary's vocabulary.
_RAREST = 20_000
_WORDS_PER_PASSAGE = 18
_SCALE = 25


def make_profile(passages: Iterable[bytes], key: str, word_counts: WordCounts) -> Profile:
    """Weigh each word by its share of the sense's passages and by its rarity in the corpus."""
    sample = list(passages)
    if len(sample) == 1:
        vocabulary = sample[0].split()
        shares: float | NDArray[np.float64] = 1.0
    else:
        counts = Counter(b" ".join(sample).split())
        vocabulary = list(counts)
        shares = np.fromiter(counts.values(), np.float64, len(counts)) / len(sample)
    overall = word_counts.of(vocabulary)
    weights = shares * np.log((word_counts.passages + 1) / np.maximum(overall, 1))
    weights[overall <= word_counts.passages // _RAREST] = 0
    wanted = min(PROFILE_SIZE, _WORDS_PER_PASSAGE * len(sample))
    # Some of the heaviest words are struck out below, so take more than are wanted.
    spare = len(weights) - wanted - wanted // 8 - 3
    floor = max(np.partition(weights, spare)[spare] if spare > 0 else 0, 1 / _SCALE)
    chosen = (weights >= floor).nonzero()[0]
    scaled = np.minimum(weights[chosen] * _SCALE + 0.5, MAX_WEIGHT).astype(np.int64).tolist()
    words = [vocabulary[index].decode() for index in chosen.tolist()]
    itself = (key, key + "s")
    ranked = sorted(zip(map(neg, scaled), words, strict=True))
    kept = [(word, -weight) for weight, word in ranked if not (word[0].isdigit() or word in itself)]
    return dict(kept[:wanted])
