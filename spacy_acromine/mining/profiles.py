"""A sense's typical context words."""

from collections import Counter
from collections.abc import Iterable
from operator import neg

import numpy as np
from numpy.typing import NDArray

from ..dictionary.entries import MAX_WEIGHT, PROFILE_SIZE, Profile
from ..text.normaliser import Normaliser
from .word_counts import WordCounts

# A word must stand in one of so many passages, which bounds a dictionary's vocabulary.
_RAREST = 20_000
_WORDS_PER_PASSAGE = 18
_SCALE = 25


def make_profile(
    passages: Iterable[bytes], key: str, word_counts: WordCounts, normaliser: Normaliser
) -> Profile:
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
    spare = len(weights) - wanted - wanted // 4 - 6
    floor = max(np.partition(weights, spare)[spare] if spare > 0 else 0, 0.5 / _SCALE)
    chosen = np.flatnonzero(weights >= floor)
    scaled = np.clip(weights[chosen] * _SCALE, 1, MAX_WEIGHT).astype(np.int64).tolist()
    ranked = sorted(
        zip(
            map(neg, scaled), [vocabulary[index].decode() for index in chosen.tolist()], strict=True
        )
    )
    unwanted = normaliser.function_words
    kept = [
        (word, -weight)
        for weight, word in ranked
        if len(word) > 1
        and not word[0].isdigit()
        and word not in unwanted
        and word.removesuffix("s") != key != word
    ]
    return dict(kept[:wanted])
