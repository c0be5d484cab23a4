"""Adding raw evidence together, and taking a pair's share out of it."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

from ..text.normaliser import STEP, Normaliser
from ..text.paths import tree_path
from ..text.words import WORD
from .entries import Evidence


def add_evidence(parts: Sequence[Evidence]) -> Evidence | None:
    """Add frequencies and LF scores. The latter is exact where the corpora are alike."""
    if len(parts) < 2:
        return parts[0] if parts else None
    sums: dict[str, tuple[int, float, int]] = {}
    for part in parts:
        for path, (frequency, score, child) in part.nodes.items():
            before = sums.get(path, (0, 0.0, 0))
            sums[path] = before[0] + frequency, round(before[1] + score, 1), max(before[2], child)
    largest = _largest_children({path: counts[0] for path, counts in sums.items()})
    nodes = {
        path: (frequency, score, max(child, largest[path]))
        for path, (frequency, score, child) in sums.items()
    }
    return Evidence(sum(part.sites for part in parts), nodes)


def without_long_forms(
    evidence: Evidence, deleted: Iterable[str], kept: Iterable[str], normaliser: Normaliser
) -> Evidence:
    """Uncount the sites at which the longest of these long forms is a deleted one."""
    kept_paths = {tree_path(WORD.findall(each), normaliser) for each in kept}
    deleted_paths = {tree_path(WORD.findall(each), normaliser) for each in deleted} - kept_paths
    old = evidence.nodes
    lost: Counter[str] = Counter()
    left_to_children: Counter[str] = Counter()
    # A child's path is longer than its parent's, so children come first.
    for path in sorted(old, key=len, reverse=True):
        if _is_within(path, deleted_paths, kept_paths):
            lost[path] = old[path][0] - left_to_children[path]
        lost[_parent(path)] += lost[path]
        left_to_children[_parent(path)] += old[path][0] - lost[path]
    frequencies = {path: old[path][0] - lost[path] for path in old if old[path][0] > lost[path]}
    largest = _largest_children(frequencies)
    nodes = {
        path: (frequency, min(old[path][1], frequency - largest[path]), largest[path])
        if lost[path]
        else old[path]
        for path, frequency in frequencies.items()
    }
    return Evidence(evidence.sites, nodes)


def _is_within(path: str, deleted: Collection[str], kept: Collection[str]) -> bool:
    while path and path not in deleted and path not in kept:
        path = _parent(path)
    return bool(path) and path in deleted


def _largest_children(frequencies: Mapping[str, int]) -> Counter[str]:
    largest: Counter[str] = Counter()
    for path, frequency in frequencies.items():
        largest[_parent(path)] = max(largest[_parent(path)], frequency)
    return largest


def _parent(path: str) -> str:
    return path.rpartition(STEP)[0]
