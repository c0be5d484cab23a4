"""Choosing the long form at each site, and among sites that read the same words."""

from collections.abc import Iterable, Sequence
from math import exp
from typing import NamedTuple

from ..language.normaliser import Normaliser
from .candidates import long_form_end
from .features import CountsOf, Describer, Option, feature_names
from .short_cuts import plain_hit
from .site import Layout, Site
from .weights import Weights

# Under an "Abbreviations" heading the author vouches for the pair, whatever its letters.
_GLOSSED_SCORE = 0.95


class Match(NamedTuple):
    """A site's best long form, `site.context[start:]`, and the chance that it is right."""

    start: int
    score: float
    lacking: int = 0


class Scorer:
    """The learned matcher, shared by mining and resolving."""

    def __init__(self, weights: Weights, normaliser: Normaliser) -> None:
        self.weights = weights
        self._network = weights.network.for_features(feature_names())
        self._is_function_word = normaliser.function_word_flags
        self._describer = Describer(normaliser, weights.lexicon)

    def match(self, sites: Iterable[tuple[Site, CountsOf | None]]) -> list[Match | None]:
        """Give each site's best long form, however low its score."""
        matches: list[Match | None] = []
        undecided: list[tuple[int, list[Option]]] = []
        for site, counts_of in sites:
            match = None
            if (start := plain_hit(site, self._is_function_word)) is not None:
                match = Match(start, self.weights.plain_score)
            elif site.layout is Layout.GLOSSED:
                options = self._describer.options(site, None)
                whole = options[-1].lacking if options else len(site.short_form)
                match = Match(0, _GLOSSED_SCORE, whole)
            elif options := self._describer.options(site, counts_of):
                undecided.append((len(matches), options))
            matches.append(match)
        if undecided:
            rows = [option.features.values() for _, options in undecided for option in options]
            logits = iter(self._network.logits(rows))
            for index, options in undecided:
                matches[index] = _best(options, [next(logits) for _ in options])
        return matches


def _best(options: Sequence[Option], logits: list[float]) -> Match:
    top = max(logits)
    option = options[logits.index(top)]
    rivals = sum([exp(logit - top) for logit in logits]) + exp(min(-top, 50))
    # Rounded, so that a score does not depend on the batch that it was computed in.
    return Match(option.start, round(1 / rivals, 3), option.lacking)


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


def drop_rivals(pairings: Iterable[Pairing]) -> list[Pairing]:
    """Keep the best reading of each short form and of each bracket. Input is in text order."""
    kept: list[Pairing] = []
    for pairing in pairings:
        if not kept or not _conflict(kept[-1], pairing):
            kept.append(pairing)
        elif pairing.score > kept[-1].score:
            kept[-1] = pairing
    return kept


def _conflict(left: Pairing, right: Pairing) -> bool:
    if right.site.start < left.site.end:
        return True
    if not left.site.layout.is_short_first:
        return False
    (left_start, left_end), (right_start, right_end) = left.long_span, right.long_span
    return left_start <= right.site.start < left_end and right_start <= left.site.start < right_end
