"""Training the weights: the scorer on labelled sites, and the rest on unlabelled text."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from threadpoolctl import threadpool_limits

from ..detect.features import Describer, feature_names
from ..detect.lexicon import Lexicon
from ..detect.scorer import Match, Scorer
from ..detect.site import Site
from ..detect.sites import find_sites
from ..detect.weights import Weights, load_weights
from ..dictionary.dictionary import BUILTIN, DictionarySource, open_for_language, store_of
from ..errors import AcromineError
from ..evaluation.gold import GoldDocument
from ..jobs.progress import Progress
from ..lang.language import Language
from ..mining.run import mine
from ..resolve.definitions import make_queries
from ..resolve.known import known_forms
from ..text.view import clean_view
from .examples import ExampleMaker, JudgedText, Readings, gold_readings, judged_readings
from .fitting import Example, fit_network
from .inference import fit_inference
from .word_statistics import count_words, learn_lexicon

# Cross-validated F1 is nearly flat from 0.3 to 0.5, and precision is the more useful.
THRESHOLD = 0.4
# The corpus is held in memory, and more of it than this hardly changes the weights.
MOST_TEXTS = 200_000
# Below this, the built-in word statistics and inference network are better than new ones.
FEWEST_TEXTS = 5_000
_STEPS_PER_EXAMPLE = 0.04
_FEWEST_STEPS = 500
_BATCH = 2_000


class Trainer:
    """Fits weights to gold documents and to judged pairs, with a dictionary as their evidence."""

    def __init__(
        self,
        gold: Sequence[GoldDocument],
        language: Language,
        judged: Iterable[JudgedText] = (),
        dictionary: DictionarySource = BUILTIN,
    ) -> None:
        self._language = language
        self._gold = [gold_readings(document) for document in gold]
        self._judged = [readings for text in judged for readings in judged_readings(text)]
        large = open_for_language(dictionary, language.lang)
        self._large = known_forms(None if large is None else store_of(large))
        texts = [document.text for document in gold]
        own = mine(texts, lang=language.lang, function_words=language.function_words, jobs=1)
        self._own = known_forms(store_of(own))

    def examples(self, lexicon: Lexicon) -> tuple[list[list[Example]], list[Example]]:
        """Give the examples of each gold document, and those of the judged pairs."""
        maker = ExampleMaker(Describer(self._language, lexicon), self._large, self._own)

        def of(labelled: Iterable[Readings]) -> list[Example]:
            return [example for readings in labelled for example in maker.examples(readings)]

        return [of(document) for document in self._gold], of(self._judged)

    def fit(self, lexicon: Lexicon, examples: Sequence[Example] | None = None) -> Weights:
        """Fit the network to some of `self.examples(lexicon)`, or else to all."""
        if examples is None:
            gold, judged = self.examples(lexicon)
            examples = [*chain.from_iterable(gold), *judged]
        if not any(example.targets.any() for example in examples):
            raise AcromineError("The gold documents hold no definition to learn from.")
        steps = max(_FEWEST_STEPS, int(_STEPS_PER_EXAMPLE * len(examples)))
        with threadpool_limits(1):
            network = fit_network(examples, feature_names(), members=4, hidden=16, steps=steps)
        return Weights(network, lexicon, None, THRESHOLD, self._plain_score())

    def learn_lexicon(self, texts: Sequence[str]) -> Lexicon:
        """Label the texts with a first scorer, and count how words behave in its sure answers."""
        texts = [clean_view(text).text for text in texts]
        words = count_words(texts)
        matched = self._match(texts, Scorer(self.fit(words), self._language))
        return learn_lexicon(matched, Describer(self._language, words), words)

    def _match(self, texts: Sequence[str], scorer: Scorer) -> Iterator[tuple[Site, Match | None]]:
        distinct = {
            (site.short_form, site.context[-45:]): site
            for text in texts
            for site in find_sites(text)
            if site.layout.is_usual
        }
        sites = iter(distinct.values())
        while batch := list(islice(sites, _BATCH)):
            queries = [query for site in batch for query in make_queries([site], self._large)]
            yield from zip(batch, scorer.match(queries), strict=True)

    def _plain_score(self) -> float:
        """Give the share of the short cuts' answers that are right in the gold."""
        scorer = Scorer(load_weights(), self._language)
        verdicts = [
            readings.is_right(query.site, start)
            for readings in chain.from_iterable(self._gold)
            for query in make_queries(readings.sites, self._large)
            if (start := scorer.short_cut(query)) is not None
        ]
        # As if ten more had been 95% right, for gold that has few.
        return round((sum(verdicts) + 9.5) / (len(verdicts) + 10), 3)


def train_weights(
    gold: Sequence[GoldDocument], corpus: Iterable[str], language: Language, progress: Progress
) -> Weights:
    """Train all the weights. The same inputs give the same result."""
    progress.start("Training the scorer", None, "steps")
    texts = list(islice(corpus, MOST_TEXTS))
    trainer = Trainer(gold, language)
    if len(texts) < FEWEST_TEXTS:
        return trainer.fit(load_weights().lexicon)
    weights = trainer.fit(trainer.learn_lexicon(texts))
    progress.start("Training inference", None, "steps")
    return replace(weights, inference=fit_inference(texts, weights, language))
