"""Raw evidence: looking it up, adding it together, and taking a pair's share out of it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from ..lang.language import STEP, Language, candidate_paths, tree_path
from ..lang.words import WORD
from ..paper.long_forms import lf_score, walk_tree
from .entries import Evidence, NodeCounts

# A candidate needs one in this many of its short form's sites to be kept as evidence.
_SITES_PER_OCCURRENCE = 20_000


def longest_evidence(key: str) -> int:
    """The most words of a candidate that is kept as evidence. It never amounts to a sentence."""
    return min(len(key) + 3, 10)


def gather_evidence(sorted_paths: Iterable[str], sites: int, key: str) -> Evidence:
    """Keep the candidates that recur and are short enough to be a long form."""
    fewest = max(2, sites // _SITES_PER_OCCURRENCE)
    longest = longest_evidence(key)
    nodes = {
        node.path: NodeCounts(node.frequency, round(float(lf_score(node)), 1), node.largest_child)
        for node in walk_tree(sorted_paths)
        if node.frequency >= fewest and node.length <= longest
    }
    return Evidence(sites, nodes)


def counts_for(evidence: Evidence, words: Sequence[str], language: Language) -> list[NodeCounts]:
    """Give the counts of each ending, shortest first, up to the first one that is unknown.

    An ending that starts with a function word, as `in vitro` does, has those of the rest of it.
    """
    endings: list[NodeCounts] = []
    nodes = evidence.nodes
    if not nodes:
        return endings
    for length, path in candidate_paths(words, language):
        counts = nodes.get(path)
        filler = endings[-1] if endings else counts
        if filler is not None:
            endings += [filler] * (length - 1 - len(endings))
        if counts is None:
            break
        endings.append(counts)
    return endings


def add_evidence(parts: Sequence[Evidence]) -> Evidence | None:
    """Add frequencies and LF scores. The latter is exact where the corpora are alike."""
    if len(parts) < 2:
        return parts[0] if parts else None
    frequencies: Counter[str] = Counter()
    scores: defaultdict[str, float] = defaultdict(float)
    largest: Counter[str] = Counter()
    for part in parts:
        for path, counts in part.nodes.items():
            frequencies[path] += counts.frequency
            scores[path] += counts.score
            largest[path] = max(largest[path], counts.largest_child)
    largest |= _largest_children(frequencies)
    nodes = {
        path: NodeCounts(frequency, round(scores[path], 1), largest[path])
        for path, frequency in frequencies.items()
    }
    return Evidence(sum(part.sites for part in parts), nodes)


def without_long_forms(
    evidence: Evidence, deleted: Iterable[str], kept: Iterable[str], language: Language
) -> Evidence:
    """Uncount the sites at which the longest of these long forms is a deleted one."""
    kept_paths = {tree_path(WORD.findall(each), language) for each in kept}
    deleted_paths = {tree_path(WORD.findall(each), language) for each in deleted} - kept_paths
    old = evidence.nodes
    lost: Counter[str] = Counter()
    left_to_children: Counter[str] = Counter()
    # A child's path is longer than its parent's, so children come first.
    for path in sorted(old, key=len, reverse=True):
        if _is_within(path, deleted_paths, kept_paths):
            lost[path] = old[path].frequency - left_to_children[path]
        lost[_parent(path)] += lost[path]
        left_to_children[_parent(path)] += old[path].frequency - lost[path]
    frequencies = {
        path: old[path].frequency - lost[path] for path in old if old[path].frequency > lost[path]
    }
    largest = _largest_children(frequencies)
    nodes = {
        path: NodeCounts(frequency, min(old[path].score, frequency - largest[path]), largest[path])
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
