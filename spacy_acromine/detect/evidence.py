"""What a dictionary or a corpus says about a site, and the features that pass it on."""

from collections.abc import Callable, Mapping, Sequence
from math import log1p
from typing import NamedTuple

from ..dictionary.entries import NodeCounts
from ..dictionary.entry import KnownWording
from .rows import AT, Row
from .site import Site

# Given a context's words, the corpus's counts of its endings, shortest first, as far as known.
CountsOf = Callable[[Sequence[str]], Sequence[NodeCounts]]
NO_WORDINGS: Mapping[int, KnownWording] = {}
# A pair that was mined less often is only the scorer's own earlier guess.
_ATTESTED = 4


class Query(NamedTuple):
    """A site, with a dictionary's wordings when resolving, or the corpus's counts when mining."""

    site: Site
    # The known wordings that end the context, by their starts.
    wordings: Mapping[int, KnownWording] = NO_WORDINGS
    # If the same words have other readings, the count of the best known one.
    rival: int | None = None
    counts_of: CountsOf | None = None


def describe_wording(query: Query, start: int, row: Row) -> None:
    """Describe the wording that starts here, beside the other known ones that end the context."""
    longer = shorter = 0
    for other, wording in query.wordings.items():
        if other < start:
            longer += wording.frequency
        elif other > start:
            shorter += wording.frequency
    row[AT["longer_known"]] = _scaled(longer)
    row[AT["shorter_known"]] = _scaled(shorter)
    row[AT["rival_known"]] = _scaled(query.rival or 0)
    if own := query.wordings.get(start):
        row[AT["is_known"]] = True
        row[AT["is_listed"]] = own.is_listed
        row[AT["is_trusted"]] = own.is_trusted
        row[AT["is_stated"]] = own.is_stated
        row[AT["is_trusted_unmatched"]] = own.kind == "unmatched" and _is_vouched_for(own)
        row[AT["is_synonym"]] = own.kind == "synonym"
        row[AT["known_count"]] = _scaled(own.frequency)
        row[AT["known_lead"]] = own.frequency / (own.frequency + longer + shorter + 1)


def _is_vouched_for(wording: KnownWording) -> bool:
    is_given = wording.is_stated or wording.is_listed
    return wording.is_trusted and (is_given or wording.frequency >= _ATTESTED)


def describe_counts(endings: Sequence[NodeCounts], length: int, row: Row) -> None:
    """Describe the counts of the ending of `length` words, mostly as ratios, which scale."""
    best = max([each.score for each in endings])
    if length > len(endings):
        row[AT["is_unattested"]] = _scaled(best)
        return
    frequency, score, longer = endings[length - 1]
    shorter = endings[length - 2].frequency if length > 1 else frequency
    weight = _scaled(frequency)
    row[AT["frequency"]] = weight
    row[AT["lf"]] = _scaled(score)
    row[AT["lf_share"]] = score / (frequency or 1)
    row[AT["lf_to_best"]] = weight * score / max(best, 0.1)
    row[AT["longer_share"]] = weight * longer / (frequency or 1)
    row[AT["shorter_share"]] = weight * frequency / (shorter or 1)


def favoured_length(endings: Sequence[NodeCounts]) -> int:
    """Give the length in words of the ending that the counts favour."""
    scores = [each.score for each in endings]
    return scores.index(max(scores)) + 1


def _scaled(count: float) -> float:
    """Above 50 or so, more of the same says no more."""
    return min(log1p(count), 4) / 3
