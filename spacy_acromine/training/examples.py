"""Training examples: gold sites, each seen with several kinds of corpus evidence."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial

import numpy as np

from ..dictionary.entries import Evidence
from ..dictionary.evidence import counts_for, gather_evidence
from ..evaluation.gold import GoldDocument, normal_pair
from ..language.normaliser import Normaliser
from ..matching.features import Counts, CountsOf, Describer, Option
from ..matching.scorer import Pairing
from ..matching.site import Site
from ..mining.scan import evidence_path
from ..text.short_forms import short_key
from .fitting import Example


class Survey:
    """The evidence that a dictionary mined from some sites would hold, `scale` times over."""

    def __init__(self, sites: Iterable[Site], normaliser: Normaliser, scale: int = 1) -> None:
        self._normaliser = normaliser
        self._scale = scale
        self._sites: defaultdict[str, list[Site]] = defaultdict(list)
        self._evidence: dict[str, Evidence] = {}
        for site in sites:
            self._sites[short_key(site.short_form)].append(site)

    def counts_of(self, site: Site) -> CountsOf | None:
        key = short_key(site.short_form)
        sites = self._sites.get(key, ())
        if len(sites) < 2:
            return None
        if key not in self._evidence:
            paths = sorted(evidence_path(each, self._normaliser) for each in sites)
            self._evidence[key] = gather_evidence(paths, len(sites), key)
        return partial(self._counts, self._evidence[key])

    def _counts(self, evidence: Evidence, words: Sequence[str]) -> Counts:
        scale = self._scale
        endings = counts_for(evidence, words, self._normaliser)
        return Counts(
            evidence.sites * scale, [(a * scale, b * scale, c * scale) for a, b, c in endings]
        )


def training_surveys(corpus: list[Site], gold: list[Site], normaliser: Normaliser) -> list[Survey]:
    """Stand in for the dictionaries that users have. The first is that of the corpus alone."""
    return [
        Survey(corpus, normaliser),
        Survey([], normaliser),
        Survey([], normaliser),
        # Mined with the very document that is being read, from much and from little else.
        Survey(corpus + gold, normaliser),
        Survey(corpus[::20] + gold, normaliser),
        # Huge; and full of duplicates, whose counts say nothing.
        Survey(corpus + gold, normaliser, scale=40),
        Survey(corpus[::50] + gold * 6, normaliser),
    ]


def gold_examples(
    document: GoldDocument, sites: Sequence[Site], surveys: Sequence[Survey], describer: Describer
) -> list[Example]:
    examples = []
    for site in sites:
        for survey in surveys:
            if options := describer.options(site, survey.counts_of(site)):
                targets = [is_gold(document, site, option.start) for option in options]
                examples.append(Example(feature_rows(options), np.array(targets, np.float32)))
    return examples


def is_gold(document: GoldDocument, site: Site, start: int) -> bool:
    return normal_pair(site.short_form, Pairing(site, start, 0).long_form) in document.pairs


def feature_rows(options: Sequence[Option]) -> np.ndarray:
    return np.array([[*option.features.values()] for option in options], np.float32)
