"""The words around definitions: their counts in the corpus, and each sense's typical ones."""

from collections import Counter
from collections.abc import Iterable
from operator import neg
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from ..dictionary.entries import MAX_WEIGHT, PROFILE_SIZE, Profile
from ..jobs.parts import Part
from .site_files import BUCKETS, read_sites, reading_part

_SLOTS = 1 << 22
_NAME = "words.npy"
# Every passage counts the empty word, which so gives their number.
_EVERY_PASSAGE = b""


class WordCounts:
    """The settled counts of a whole corpus."""

    def __init__(self, path: Path) -> None:
        self._counts = np.asarray(np.load(path, mmap_mode="r"))
        self.passages = int(self.of([_EVERY_PASSAGE])[0])

    def of(self, words: Iterable[bytes]) -> NDArray[np.int32]:
        return self._counts[_slots(words)]


def write_word_counts(folder: Path, passages: Iterable[Iterable[bytes]]) -> None:
    np.save(folder / _NAME, _count(passages))


def settle_word_counts(parts: Iterable[Part], path: Path) -> None:
    """Add up the parts' counts, less those of superseded documents."""
    total = np.zeros(_SLOTS, np.int32)
    for part in parts:
        with reading_part(part):
            np.add.at(total, *np.load(part.folder / _NAME))
        if len(part.superseded()):
            rows = read_sites(part, range(BUCKETS), superseded=True)
            passages = {(row.document, row.passage): row.words for row in rows}
            np.subtract.at(total, *_count(words.split() for words in passages.values()))
    np.save(path, total)


def _count(passages: Iterable[Iterable[bytes]]) -> NDArray[np.int32]:
    counts: Counter[bytes] = Counter()
    for words in passages:
        counts.update(words)
        counts[_EVERY_PASSAGE] += 1
    return np.array([_slots(counts), list(counts.values())], np.int32)


def _slots(words: Iterable[bytes]) -> NDArray[np.int64]:
    return np.fromiter(map(crc32, words), np.int64) % _SLOTS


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
