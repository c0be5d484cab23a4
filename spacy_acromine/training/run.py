"""Training the weights: the scorer on gold definitions, and the rest on unlabelled text."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from threadpoolctl import threadpool_limits

from ..errors import AcromineError
from ..evaluation.gold import GoldDocument
from ..jobs.progress import Progress
from ..language.normaliser import Normaliser
from ..matching.features import Describer, feature_names
from ..matching.lexicon import Lexicon
from ..matching.scorer import Match, Scorer
from ..matching.short_cuts import plain_hit
from ..matching.site import Site
from ..matching.sites import find_sites
from ..matching.weights import Weights, load_weights
from ..mining.scan import mined_sites
from .examples import Survey, gold_examples, is_gold, training_surveys
from .fitting import Example, fit_network
from .inference import fit_inference
from .word_statistics import count_words, learn_lexicon

# Chosen by cross-validation; F1 is flat from 0.3 to 0.5.
THRESHOLD = 0.35
# The corpus is held in memory, and more of it than this hardly changes the weights.
MOST_TEXTS = 200_000
# Below this, the built-in word statistics and inference network are better than new ones.
FEWEST_TEXTS = 5_000
_BATCH = 2_000


class Trainer:
    """Fits weights to gold documents. What the corpus alone gives is computed once."""

    def __init__(
        self, gold: Sequence[GoldDocument], texts: Sequence[str], normaliser: Normaliser
    ) -> None:
        self._gold = gold
        self._normaliser = normaliser
        self._gold_sites = [find_sites(document.text) for document in gold]
        self._corpus_sites = [site for text in texts for site in mined_sites(text)]
        every_gold_site = [site for sites in self._gold_sites for site in sites]
        self._surveys = training_surveys(self._corpus_sites, every_gold_site, normaliser)
        self._words = count_words(texts) if len(texts) >= FEWEST_TEXTS else None

    def fit(self, chosen: Sequence[int]) -> Weights:
        """Fit the scorer and the word statistics, with the chosen documents' labels only."""
        if self._words is None:
            return self._fit_scorer(chosen, load_weights().lexicon)
        first = Scorer(self._fit_scorer(chosen, self._words), self._normaliser)
        matched = _match(self._corpus_sites, self._surveys[0], first)
        return self._fit_scorer(
            chosen, learn_lexicon(matched, Describer(self._normaliser, self._words), self._words)
        )

    def _fit_scorer(self, chosen: Sequence[int], lexicon: Lexicon) -> Weights:
        describer = Describer(self._normaliser, lexicon)
        examples: list[Example] = []
        plain_hits = []
        for index in chosen:
            document, sites = self._gold[index], self._gold_sites[index]
            examples += gold_examples(document, sites, self._surveys, describer)
            starts = [
                (site, plain_hit(site, self._normaliser.function_word_flags)) for site in sites
            ]
            plain_hits += [
                is_gold(document, site, start) for site, start in starts if start is not None
            ]
        if not any(example.targets.any() for example in examples):
            raise AcromineError("The gold documents hold no definition to learn from.")
        with threadpool_limits(1):
            network = fit_network(examples, feature_names(), members=4, hidden=16, steps=500)
        plain_score = round((sum(plain_hits) + 9.5) / (len(plain_hits) + 10), 3)
        return Weights(network, lexicon, None, THRESHOLD, plain_score)


def train_weights(
    gold: Sequence[GoldDocument], corpus: Iterable[str], normaliser: Normaliser, progress: Progress
) -> Weights:
    """Train all the weights. The same inputs give the same result."""
    progress.start("Training the scorer", None, "steps")
    texts = list(islice(corpus, MOST_TEXTS))
    weights = Trainer(gold, texts, normaliser).fit(range(len(gold)))
    if len(texts) < FEWEST_TEXTS:
        return weights
    progress.start("Training inference", None, "steps")
    return replace(weights, inference=fit_inference(texts, weights, normaliser))


def _match(
    sites: list[Site], survey: Survey, scorer: Scorer
) -> Iterator[tuple[Site, Match | None]]:
    distinct = list({(site.short_form, site.context[-45:]): site for site in sites}.values())
    for first in range(0, len(distinct), _BATCH):
        batch = distinct[first : first + _BATCH]
        yield from zip(
            batch, scorer.match((site, survey.counts_of(site)) for site in batch), strict=True
        )
