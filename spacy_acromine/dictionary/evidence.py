"""Looking up the raw counts for the endings of one context."""

from collections.abc import Sequence

from ..text.normaliser import Normaliser
from ..text.paths import candidate_paths
from .entries import Evidence


def counts_for(
    evidence: Evidence, words: Sequence[str], normaliser: Normaliser
) -> list[tuple[int, float, int]]:
    """Give the counts of each ending, shortest first, up to the first one that is unknown.

    An ending that starts with a function word, as `in vitro` does, has those of the rest of it.
    """
    endings: list[tuple[int, float, int]] = []
    nodes = evidence.nodes
    if not nodes:
        return endings
    for length, path in candidate_paths(words, normaliser):
        counts = nodes.get(path)
        filler = endings[-1] if endings else counts
        if filler is not None:
            endings += [filler] * (length - 1 - len(endings))
        if counts is None:
            break
        endings.append(counts)
    return endings
