"""A sense's typical context words."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from ..dictionary.entries import MAX_WEIGHT, PROFILE_SIZE, Profile
from ..text.normaliser import Normaliser
from .word_counts import WordCounts

# A word must stand in one of so many passages, which bounds a dictionary's vocabulary.
_RAREST = 20_000
_WORDS_PER_PASSAGE = 20


def make_profile(
    passages: Iterable[bytes], key: str, word_counts: WordCounts, normaliser: Normaliser
) -> Profile:
    """Weigh each word by its share of the sense's passages and by its rarity in the corpus."""
    counts: Counter[bytes] = Counter()
    size = 0
    for words in passages:
        counts.update(words.split())
        size += 1
    for form in (key, key + "s"):
        counts.pop(form.encode(), None)
    vocabulary = sorted(counts)
    overall = word_counts.of(vocabulary)
    shares = np.fromiter(map(counts.__getitem__, vocabulary), np.float64) / size
    weights = shares * np.log((word_counts.passages + 1) / np.maximum(overall, 1))
    weights[overall <= word_counts.passages // _RAREST] = 0
    scaled = np.minimum(np.rint(weights * 25), MAX_WEIGHT).astype(np.int64)
    wanted = min(PROFILE_SIZE, _WORDS_PER_PASSAGE * size)
    profile: dict[str, int] = {}
    order = np.argsort(-scaled, kind="stable")[: 2 * wanted + 20]
    for index, weight in zip(order.tolist(), scaled[order].tolist(), strict=True):
        if weight == 0 or len(profile) == wanted:
            break
        word = vocabulary[index].decode()
        if len(word) > 1 and not word[0].isdigit() and word not in normaliser.function_words:
            profile[word] = weight
    return profile
