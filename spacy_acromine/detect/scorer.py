"""Choosing the long form at each site, and among sites that read the same words."""

from collections.abc import Iterable, Iterator, Sequence
from math import exp
from typing import NamedTuple

from ..lang.language import Language
from .candidates import long_form_end
from .evidence import Query
from .features import Describer, Option, feature_names
from .short_cuts import known_hit, plain_hit
from .site import Site
from .weights import Weights


class Match(NamedTuple):
    """A site's best long form, `site.context[start:]`, and the chance that it is right."""

    start: int
    score: float
    lacking: int = 0


class Scorer:
    """The learned matcher, shared by mining and resolving."""

    def __init__(self, weights: Weights, language: Language) -> None:
        self.weights = weights
        self._network = weights.network.for_features(feature_names())
        self._is_function_word = language.function_word_flags
        self._describer = Describer(language, weights.lexicon)

    def match(self, queries: Sequence[Query]) -> list[Match | None]:
        """Give each site's best long form, however low its score."""
        starts = list(map(self.short_cut, queries))
        rest = [query for query, start in zip(queries, starts, strict=True) if start is None]
        judged, score = iter(self.judge(rest)), self.weights.plain_score
        return [next(judged) if start is None else Match(start, score) for start in starts]

    def judge(self, queries: Sequence[Query]) -> list[Match | None]:
        """Do as `match` does, with no short cut."""
        described = list(map(self._describer.options, queries))
        rows = [option.features.values() for options in described for option in options]
        logits = iter(self._network.logits(rows) if rows else ())
        return [
            _best(query, options, [next(logits) for _ in options]) if options else None
            for query, options in zip(queries, described, strict=True)
        ]

    def short_cut(self, query: Query) -> int | None:
        """Give the start of a long form so plain that the network would only confirm it."""
        if query.rival is not None:
            return None
        start = known_hit(query) if query.wordings else None
        if start is None:
            start = plain_hit(query.site, self._is_function_word)
            if start is not None and any([known < start for known in query.wordings]):
                return None
        return start


def _best(query: Query, options: Sequence[Option], logits: list[float]) -> Match:
    odds = [exp(min(logit, 50)) for logit in logits]
    total = sum(odds) + 1
    # A user's own pair competes with the other readings, but never with "no definition".
    if query.rival is None or query.site.layout.is_usual:
        stated = [index for index, each in enumerate(options) if each.features["is_stated"]]
        if stated:
            odds[stated[-1]] += 1
    top = max(odds)
    option = options[odds.index(top)]
    # Rounded, so that a score does not depend on the batch that it was computed in.
    return Match(option.start, round(top / total, 3), option.lacking)


class Pairing(NamedTuple):
    """A site with its long form, which starts at `site.context[offset]`."""

    site: Site
    offset: int
    score: float

    @property
    def long_form(self) -> str:
        return self.site.context[self.offset : long_form_end(self.site.context)]

    @property
    def long_span(self) -> tuple[int, int]:
        """Where the long form stands in the text; for an elliptical one, its first piece."""
        site = self.site
        own = site.context[: -site.borrowed] if site.borrowed else site.context
        return site.context_start + self.offset, site.context_start + long_form_end(own)


def group_rivals(sites: Sequence[Site]) -> Iterator[range]:
    """Yield the runs of a text's sites that may read the same words in different ways."""
    first = 0
    for index in range(1, len(sites) + 1):
        if index == len(sites) or not _may_conflict(sites[index - 1], sites[index]):
            if index - first > 1:
                yield range(first, index)
            first = index


def drop_rivals(pairings: Iterable[Pairing]) -> list[Pairing]:
    """Keep the best reading of each short form and of each bracket. Input is in text order."""
    kept: list[Pairing] = []
    for pairing in pairings:
        if not kept or not _conflict(kept[-1], pairing):
            kept.append(pairing)
        elif _rank(pairing) > _rank(kept[-1]):
            kept[-1] = pairing
    return kept


def _rank(pairing: Pairing) -> tuple[float, bool]:
    return pairing.score, pairing.site.layout.is_usual


def _conflict(left: Pairing, right: Pairing) -> bool:
    """Say whether two short forms overlap, or each lies in the other's long form."""
    return _may_conflict(left.site, right.site) and (
        right.site.start < left.site.end or right.long_span[0] <= left.site.start
    )


def _may_conflict(left: Site, right: Site) -> bool:
    return right.start < left.end or (
        left.layout.is_short_first
        and left.context_start <= right.start < left.context_start + len(left.context)
        and right.context_start <= left.start < right.context_start + len(right.context)
    )
