"""Training the weights: the scorer on labelled sites, and the rest on unlabelled text."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, cycle, islice

from threadpoolctl import threadpool_limits

from ..detect.evidence import Query
from ..detect.features import Describer
from ..detect.lexicon import Lexicon
from ..detect.rows import FEATURES
from ..detect.scorer import Match, Scorer
from ..detect.short_cuts import short_cut
from ..detect.site import Site
from ..detect.sites import find_sites
from ..detect.weights import Weights, load_weights
from ..dictionary.dictionary import BUILTIN
from ..dictionary.layers import open_layers
from ..errors import AcromineError
from ..evaluation.gold import GoldDocument
from ..jobs.progress import Progress
from ..lang.language import Language
from ..mining.run import mine
from ..text.text import Text
from .examples import Attested, ExampleMaker, JudgedText, gold_readings, judged_readings
from .fitting import Example, fit_network
from .inference import fit_inference
from .word_statistics import count_words, learn_lexicon, shareable

# Cross-validated F1 is nearly flat from 0.3 to 0.5, and precision is the more useful.
THRESHOLD = 0.4
# The corpus is held in memory, and more of it than this hardly changes the weights.
MOST_TEXTS = 200_000
# Below this, the built-in word statistics and inference network are better than new ones.
FEWEST_TEXTS = 5_000
_STEPS_PER_EXAMPLE = 0.1
_FEWEST_STEPS = 500
_BATCH = 2_000


class Trainer:
    """Fits weights to gold documents and to judged pairs, with dictionaries as their evidence."""

    def __init__(
        self, gold: Sequence[GoldDocument], language: Language, judged: Iterable[JudgedText] = ()
    ) -> None:
        self.language = language
        self._golden = len(gold)
        # The sites of each labelled text, those of the gold first.
        self.labelled = [gold_readings(document, language) for document in gold]
        self.labelled += [list(judged_readings(text, language)) for text in judged]
        texts = [document.text for document in gold]
        own = mine(texts, lang=language.lang, function_words=language.function_words, jobs=1)
        builtin = open_layers(BUILTIN, language.lang)
        # The labelled texts take these in turn.
        self.attested = [Attested(builtin, builtin, [own])]

    def examples(self, lexicon: Lexicon) -> list[list[Example]]:
        """Give the examples of each labelled text."""
        maker = ExampleMaker(Describer(self.language, lexicon), self.language)
        return [
            [example for readings in text for example in maker.examples(readings, attested)]
            for text, attested in zip(self.labelled, cycle(self.attested))
        ]

    def fit(self, lexicon: Lexicon, by_text: Iterable[list[Example]] | None = None) -> Weights:
        """Fit the network to some of `self.examples(lexicon)`, or else to all."""
        examples = list(chain.from_iterable(self.examples(lexicon) if by_text is None else by_text))
        if not any(example.targets.any() for example in examples):
            raise AcromineError("The gold documents hold no definition to learn from.")
        steps = max(_FEWEST_STEPS, int(_STEPS_PER_EXAMPLE * len(examples)))
        with threadpool_limits(1):
            network = fit_network(examples, FEATURES, members=6, hidden=16, steps=steps)
        return Weights(network, lexicon, None, THRESHOLD, self._plain_score())

    def learn_lexicon(self, texts: Sequence[Text]) -> Lexicon:
        """Label the texts with a first scorer, and count how words behave in its sure answers."""
        words = count_words([text.clean for text in texts])
        matched = _match(texts, Scorer(self.fit(words), self.language))
        return learn_lexicon(matched, Describer(self.language, words), words)

    def _plain_score(self) -> float:
        """Give the share of the short cuts' answers that are right in the gold."""
        verdicts = [
            readings.is_right(query.site, start)
            for text, attested in zip(self.labelled[: self._golden], cycle(self.attested))
            for readings in text
            for query in attested.queries(readings.sites)
            if (start := short_cut(query, self.language)) is not None
        ]
        # As if ten more had been 95% right, for gold that has few.
        return round((sum(verdicts) + 9.5) / (len(verdicts) + 10), 3)


def _match(texts: Sequence[Text], scorer: Scorer) -> Iterator[tuple[Site, Match | None]]:
    distinct = {
        (site.short_form, site.context[-45:]): site
        for text in texts
        for site in find_sites(text)
        if site.layout.is_usual
    }
    sites = iter(distinct.values())
    while batch := list(islice(sites, _BATCH)):
        yield from zip(batch, scorer.match(list(map(Query, batch))), strict=True)


def train_weights(
    gold: Sequence[GoldDocument], corpus: Iterable[str], language: Language, progress: Progress
) -> Weights:
    """Train all the weights. The same inputs give the same result."""
    progress.start("Training the scorer", None, "steps")
    sources = list(islice(corpus, MOST_TEXTS))
    trainer = Trainer(gold, language)
    if len(sources) < FEWEST_TEXTS:
        return trainer.fit(load_weights().lexicon)
    lexicon = trainer.learn_lexicon([Text(source, language) for source in sources])
    weights = trainer.fit(shareable(lexicon, sources, language))
    progress.start("Training inference", None, "steps")
    return replace(weights, inference=fit_inference(sources, weights, language))
