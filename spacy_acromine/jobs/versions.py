"""Settling which documents a later version of their PMID, or a deletion, has replaced."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .batches import DELETION
from .parts import OUTPUT, Part, read_pmids, read_receipt
from .shards import Shard

# PubMed is near 40 million. The bitmap's 32 MB are taken only where they are written to.
BITMAP_SIZE = 2**28


def settle_parts(shards: Iterable[Shard]) -> list[Part]:
    """Give the parts of complete shards, each knowing its superseded documents."""
    documents: dict[Path, int] = {}
    # (the file's rank, the batch's place, its folder, the file's first row there and its last + 1)
    runs: list[tuple[int, int, Path, int, int]] = []
    for shard in shards:
        for place, folder in enumerate(shard.batch_folders()):
            receipt = read_receipt(folder)
            documents[folder] = receipt.documents
            start = 0
            for file, count in receipt.pmid_counts:
                runs.append((shard.sources[file].rank, place, folder, start, start + count))
                start += count

    # Walking backwards, the first sight of a PMID is its last word.
    seen = _PmidSet()
    bits: dict[Path, NDArray[np.uint8]] = {}
    for _, _, folder, start, stop in sorted(runs, reverse=True):
        pmids, indexes = read_pmids(folder)[start:stop][::-1].T
        superseded = indexes[seen.add(pmids) & (indexes != DELETION)]
        if len(superseded):
            flags = np.zeros(documents[folder], bool)
            flags[superseded] = True
            bits[folder] = np.packbits(flags) | bits.get(folder, np.uint8(0))
    return [
        Part(folder / OUTPUT, count, bits[folder].tobytes() if folder in bits else b"")
        for folder, count in documents.items()
        if count
    ]


class _PmidSet:
    def __init__(self) -> None:
        self._bitmap = np.zeros(BITMAP_SIZE // 8, np.uint8)
        self._outliers: set[int] = set()

    def add(self, pmids: NDArray[np.int64]) -> NDArray[np.bool_]:
        """Add the PMIDs in order, and tell for each whether it was there already."""
        distinct, first = np.unique(pmids, return_index=True)
        was_there = np.ones(len(pmids), bool)
        fits = distinct < BITMAP_SIZE
        places, masks = distinct[fits] >> 3, (1 << (distinct[fits] & 7)).astype(np.uint8)
        was_there[first[fits]] = (self._bitmap[places] & masks) != 0
        np.bitwise_or.at(self._bitmap, places, masks)
        outliers = distinct[~fits].tolist()
        was_there[first[~fits]] = [pmid in self._outliers for pmid in outliers]
        self._outliers.update(outliers)
        return was_there
