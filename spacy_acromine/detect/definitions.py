"""A text to its definitions: every reading is scored, with the dictionary as evidence."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ..dictionary.entry import Entry
from ..lang.language import Language
from ..text.text import Text
from .candidates import long_form_end
from .evidence import NO_WORDINGS, Query
from .scorer import Match, Scorer
from .site import Site
from .sites import find_sites
from .weights import Weights

EntryOf = Callable[[str], Entry | None]
# Letters must be this sure to overrule a long form's clear edges.
_SETTLED_RANK = 0.95


class Definition(NamedTuple):
    """A short form and its long form, with their offsets in `Text.clean`."""

    short_form: str
    start: int
    end: int
    long_form: str
    # For a long form that borrows its last words from elsewhere, those of its first piece.
    long_start: int
    long_end: int
    score: float


class DefinitionFinder:
    def __init__(
        self,
        weights: Weights,
        language: Language,
        entry_of: EntryOf | None = None,
        min_score: float | None = None,
    ) -> None:
        self._scorer = Scorer(weights, language)
        self._entry_of = entry_of
        self._min_score = weights.threshold if min_score is None else min_score

    def __call__(self, texts: Sequence[Text]) -> list[list[Definition]]:
        """Give each text's definitions, in order. All texts are scored in one batch."""
        sites = list(map(find_sites, texts))
        queries = [make_queries(own, self._entry_of) for own in sites]
        matches = self._scorer.match([query for own in queries for query in own])
        definitions, first = [], 0
        for own in queries:
            definitions.append(choose(own, matches[first : first + len(own)], self._min_score))
            first += len(own)
        return definitions


def make_queries(sites: Sequence[Site], entry_of: EntryOf | None) -> list[Query]:
    """Add to each of a text's sites what the dictionary says about it and about its rivals."""
    queries = []
    for site in sites:
        entry = entry_of(site.short_form) if entry_of else None
        queries.append(Query(site, entry.wordings_ending(site.context) if entry else NO_WORDINGS))
    for group in group_rivals(sites):
        counts = {
            index: max([each.frequency for each in queries[index].wordings.values()], default=0)
            for index in group
        }
        for index in group:
            best = max([count for other, count in counts.items() if other != index])
            queries[index] = Query(sites[index], queries[index].wordings, best)
    return queries


def choose(
    queries: Sequence[Query], matches: Sequence[Match | None], min_score: float
) -> list[Definition]:
    """Keep the best reading of each short form and of each bracket, if it scores enough."""
    kept: list[Definition] = []
    last = None
    for index, match in enumerate(matches):
        if match is None or match.score < min_score:
            continue
        site = queries[index].site
        new = _define(site, match)
        if last is None or not _conflict(last, site, new):
            kept.append(new)
        elif _rank(site, new) > _rank(last, kept[-1]):
            kept[-1] = new
        else:
            continue
        last = site
    return kept


def _rank(site: Site, definition: Definition) -> tuple[float, bool]:
    score = _SETTLED_RANK if site.layout.is_settled else definition.score
    return score, site.layout.is_usual


def _define(site: Site, match: Match) -> Definition:
    context, start = site.context, site.start
    end = len(context) if site.layout.is_settled else long_form_end(context)
    own_end = long_form_end(context[: -site.borrowed]) if site.borrowed else end
    return Definition(
        site.short_form,
        start,
        start + len(site.short_form),
        context[match.start : end],
        site.context_start + match.start,
        site.context_start + own_end,
        match.score,
    )


def group_rivals(sites: Sequence[Site]) -> Iterator[range]:
    """Yield the runs of a text's sites that may read the same words in different ways."""
    first = 0
    for index in range(1, len(sites) + 1):
        if index == len(sites) or not _may_conflict(sites[index - 1], sites[index]):
            if index - first > 1:
                yield range(first, index)
            first = index


def _conflict(left: Site, right: Site, definition: Definition) -> bool:
    """Say whether two short forms overlap, or each lies in the other's long form."""
    return _may_conflict(left, right) and (
        right.start < left.end or definition.long_start <= left.start
    )


def _may_conflict(left: Site, right: Site) -> bool:
    return right.start < left.start + len(left.short_form) or (
        left.layout.is_short_first
        and left.context_start <= right.start < left.context_start + len(left.context)
        and right.context_start <= left.start < right.context_start + len(right.context)
    )
