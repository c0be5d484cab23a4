"""Choosing the long form at each site."""

from collections.abc import Iterable, Sequence
from math import exp
from typing import NamedTuple

from ..language.normaliser import Normaliser
from .describing import CountsOf, Describer, Option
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
        self._describer = Describer(normaliser, weights.lexicon)

    def match(self, sites: Iterable[tuple[Site, CountsOf | None]]) -> list[Match | None]:
        """Give each site's best long form, however low its score."""
        matches: list[Match | None] = []
        undecided: list[tuple[int, list[Option]]] = []
        for site, counts_of in sites:
            match = None
            if (start := self._describer.plain_hit(site)) is not None:
                match = Match(start, self.weights.plain_score)
            elif site.layout is Layout.GLOSSED:
                options = self._describer.options(site, None)
                whole = options[-1].lacking if options else len(site.short_form)
                match = Match(0, _GLOSSED_SCORE, whole)
            elif options := self._describer.options(site, counts_of):
                undecided.append((len(matches), options))
            matches.append(match)
        if undecided:
            rows = [option.features for _, options in undecided for option in options]
            logits = iter(self.weights.network.logits(rows))
            for index, options in undecided:
                matches[index] = _best(options, [next(logits) for _ in options])
        return matches


def _best(options: Sequence[Option], logits: list[float]) -> Match:
    top = max(logits)
    option = options[logits.index(top)]
    rivals = sum([exp(logit - top) for logit in logits]) + exp(min(-top, 50))
    # Rounded, so that a score does not depend on the batch that it was computed in.
    return Match(option.start, round(1 / rivals, 3), option.lacking)
