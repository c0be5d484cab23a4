"""Choosing the noun phrases that reach their cut-off, in their usual wording."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

import numpy as np

from .hashing import Hashes, Index, Tally, hash_rows
from .scan_files import Batch


def count_phrases(batches: Iterable[Batch], lengths: Iterable[int]) -> tuple[dict[int, Tally], int]:
    """Count the noun phrases of each length, and the corpus's words."""
    tallies = {length: Tally() for length in lengths}
    words = 0
    for batch in batches:
        words += int(batch.word_counts()[1].sum())
        for length, tally in tallies.items():
            tally.add(hash_rows(batch.keys(batch.phrases(length))))
    return tallies, words


def usual_wordings(batches: Iterable[Batch], chosen: Mapping[int, Hashes]) -> dict[int, list[str]]:
    """Give the commonest wording of each chosen phrase, by length."""
    indexes = {length: Index(hashes) for length, hashes in chosen.items()}
    wordings: dict[int, defaultdict[int, Counter[str]]] = {n: defaultdict(Counter) for n in chosen}
    for batch in batches:
        vocabulary = batch.vocabulary()
        for length, index in indexes.items():
            rows = batch.phrases(length)
            known, places = index.find(hash_rows(batch.keys(rows)))
            rows = rows[known]
            _, firsts, counts = np.unique(
                hash_rows(rows.astype(np.uint64)), return_index=True, return_counts=True
            )
            found = zip(
                places[firsts].tolist(), rows[firsts].tolist(), counts.tolist(), strict=True
            )
            for place, row, count in found:
                wordings[length][place][" ".join([vocabulary[word] for word in row])] += count
    return {n: sorted(map(commonest, by_place.values())) for n, by_place in wordings.items()}


def commonest(wordings: Counter[str]) -> str:
    """Break ties in favour of lower case, then of the shorter wording, such as the singular."""
    return min(
        wordings, key=lambda each: (-wordings[each], sum(map(str.isupper, each)), len(each), each)
    )
