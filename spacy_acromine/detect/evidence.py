"""What a dictionary says about a site, and the features that pass it on to the scorer."""

from collections.abc import Callable, Mapping, Sequence
from math import log1p
from types import MappingProxyType
from typing import NamedTuple

from ..dictionary.entries import Kind, NodeCounts
from .network import Features
from .site import Site


class Counts(NamedTuple):
    """Corpus counts of each ending of a context, shortest first, as far as any is known."""

    sites: int
    endings: Sequence[NodeCounts]


# Given a context's words, the corpus counts of its endings.
CountsOf = Callable[[Sequence[str]], Counts | None]


class Wording(NamedTuple):
    """A long form that the dictionary has for a short form."""

    frequency: int
    kind: Kind
    # Mining may have guessed wrongly at a pair that it met once and was unsure of.
    is_trusted: bool
    # Whether a user gave it, or a method that does not guess.
    is_stated: bool


class Query(NamedTuple):
    """A site, with what a dictionary says about it."""

    site: Site
    counts_of: CountsOf | None = None
    # The known wordings that end the context, by their starts.
    wordings: Mapping[int, Wording] = MappingProxyType({})
    # How often the dictionary's corpus defines the short form, in any sense.
    definitions: int = 0
    # If the same words have other readings, the count of the best known one.
    rival: int | None = None


def describe_wording(query: Query, start: int) -> Features:
    """Describe the wording that starts here, beside the other known ones that end the context."""
    own = query.wordings.get(start)
    longer = shorter = 0
    for other, wording in query.wordings.items():
        if other < start:
            longer += wording.frequency
        elif other > start:
            shorter += wording.frequency
    frequency = own.frequency if own else 0
    is_trusted = own is not None and own.is_trusted
    return {
        "is_known": own is not None,
        "is_trusted": is_trusted,
        "is_stated": own is not None and own.is_stated,
        "is_trusted_unmatched": own is not None and is_trusted and own.kind == "unmatched",
        "is_synonym": own is not None and own.kind == "synonym",
        "known_count": _scaled(frequency),
        "known_share": frequency / (query.definitions + 1),
        "known_lead": frequency / (frequency + longer + shorter + 1),
        "longer_known": _scaled(longer),
        "shorter_known": _scaled(shorter),
        "known_definitions": _scaled(query.definitions),
        "rival_known": _scaled(query.rival or 0),
    }


def describe_counts(counts: Counts | None, length: int) -> Features:
    """Describe the counts of the ending of `length` words, mostly as ratios, which scale."""
    sites, endings = counts or (0, ())
    best = max([each.score for each in endings], default=0)
    is_attested = length <= len(endings)
    frequency, score, longer = endings[length - 1] if is_attested else (0, 0, 0)
    shorter = endings[length - 2].frequency if is_attested and length > 1 else sites
    weight, best_weight = _scaled(frequency), _scaled(best)
    return {
        "corpus_sites": min(log1p(sites), 7) / 5,
        "best_lf": best_weight,
        "frequency": weight,
        "lf": _scaled(score),
        "lf_share": score / (frequency or 1),
        "lf_to_best": weight * score / max(best, 0.1),
        "has_best_lf": weight * (score == best),
        "longer_share": weight * longer / (frequency or 1),
        "shorter_share": weight * frequency / (shorter or 1),
        "site_share": frequency / (sites or 1),
        "is_unattested": 0 if is_attested else best_weight,
    }


def favoured_length(counts: Counts | None) -> int:
    """Give the length in words of the ending that the counts favour, if they favour any."""
    if counts is None or not counts.endings:
        return 0
    scores = [each.score for each in counts.endings]
    return scores.index(max(scores)) + 1


def _scaled(count: float) -> float:
    """Above 50 or so, more of the same says no more."""
    return min(log1p(count), 4) / 3
