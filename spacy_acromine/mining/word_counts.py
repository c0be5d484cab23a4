"""In how many passages each word stands. Words are hashed, so memory is the same for any corpus."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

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
