"""The one judge of which sense a short form has at a place.

Senses that a definition, the glossary or an upper layer vouches for are compared with each other.
Those of the layer at the bottom may all be wrong, and a network weighs them against that chance.
"""

import json
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from math import exp, log
from pathlib import Path
from typing import cast

import numpy as np

from ..detect.network import Network
from ..detect.weights import Weights
from ..dictionary.entry import KnownSense
from ..dictionary.layers import Layers
from ..lang.language import Language
from ..lang.vectors import Floats
from ..memo import Memo
from ..text.form import form_of
from ..text.passage import Passage
from ..text.text import Text
from . import domains
from .choice_features import Choice, FitFacts, Question, feature_matrix, feature_names
from .context import Context, Reading, Vocabulary
from .known_forms import FormReader, KnownForm, Tier
from .options import Option, Options
from .questions import Asker, Use, choice_of, use_of

_BUILTIN_PATH = Path(__file__).parents[1] / "data" / "inference.json"

# Log odds of a sense for what a context shows.
_PER_COSINE = 4.5
_PER_OVERLAP = 1
_PER_COVERAGE = 2
_PER_CUE = 1.5
_SPELLED_OUT = 4
# With fewer words than this, a sentence resembles a long form partly by chance.
_TELLING_WORDS = 6
# The share of the evidence that a mention takes from its sentence, and not from its passage.
_OF_SENTENCE = 0.6
# Log odds for a layer against the one below it, which only plain evidence outweighs.
_ON_TOP = 5.3
# The chance that one of a user's own senses is meant, where nothing speaks against them.
_TRUST = 0.97
# The weight of a given long form that is not known to be used in the text's field.
_UNHEARD_OF = 0.04

# The start and the spelling of each occurrence of a short form.
Places = list[tuple[int, str]]
# Choices with their probabilities, best first. What is left of 1 is "none of these".
Weighed = list[tuple[Choice, float]]


class Chooser:
    """Weighs long forms by their context. It loads nothing until it is first asked."""

    def __init__(
        self,
        layers: Layers,
        weights: Weights,
        language: Language,
        *,
        domain: str = "auto",
        ignore_case: bool = False,
    ) -> None:
        self._layers = layers
        self._language = language
        self._domain = None if domain == "auto" else domains.only(domain)
        self._own_network = _usable_network(weights, language)
        self.ask = Asker(weights.lexicon)
        self.known: Memo[str, KnownForm | None] = Memo(
            lambda form: self._reader.read(form, in_any_case=ignore_case), 20_000
        )
        self._in_any_case: Memo[str, KnownForm | None] = Memo(
            lambda form: self._reader.read(form, in_any_case=True, is_named=True), 5_000
        )
        self._given: Memo[tuple[str, ...], Options] = Memo(self._given_options, 2_000)

    def read(self, text: Text) -> Reading:
        return Reading(text, self._vocabulary, self._domain)

    def use(self, reading: Reading, places: Places) -> Use:
        """Describe a `known` short form's occurrences in a text."""
        form = places[0][1]
        return use_of(
            form, cast(KnownForm, self.known[form]), [start for start, _ in places], reading
        )

    def weigh(self, uses: Sequence[Use]) -> list[Weighed]:
        """Weigh the senses that the layers have for each use, all in one batch."""
        asked = [
            [None if tier.is_trusted else self.ask(use, tier) for tier in use.known.tiers]
            for use in uses
        ]
        judged = self._judge([question for own in asked for question in own if question])
        results = []
        for use, questions in zip(uses, asked, strict=True):
            by_tier = [next(judged) if question else [] for question in questions]
            is_plain = len(by_tier) == 1 and not use.known.tiers[0].is_trusted
            weighed = by_tier[0] if is_plain else self._through_tiers(use, by_tier)
            results.append(sorted(weighed, key=lambda each: -each[1]))
        return results

    def rank(self, short_form: str, words: str = "") -> list[tuple[KnownSense, float]]:
        """Give the layers' senses of a short form in any case, best first, for a few words."""
        weighed = self.senses(short_form, words)
        return [(choice.known, chance) for choice, chance in weighed if choice.known]

    def senses(self, short_form: str, source: str) -> Weighed:
        """Weigh the senses of a short form that a caller names, and so means in whatever case."""
        if not self._layers:
            return []
        known = self.known[short_form] if form_of(short_form).is_abbreviated else None
        if not (known and known.has_senses):
            known = self._in_any_case[short_form] or known
        if known is None:
            return []
        text = Text(source, self._language)
        found = text.occurrences([short_form, short_form + "s"])
        if not found:
            text, found = Text(f"{short_form} {source}", self._language), [(0, short_form)]
        reading = self.read(text)
        others = [self.known[form.text] for _, form in text.forms if form.text != short_form]
        reading.note_forms([each.domain_odds for each in [known, *others] if each])
        use = use_of(short_form, known, [start for start, _ in found], reading)
        if reading.passage(0).words <= Passage(short_form).vocabulary and known.has_senses:
            by_tier = [self._by_priors(use, tier) for tier in known.tiers]
            return sorted(self._through_tiers(use, by_tier), key=lambda each: -each[1])
        return self.weigh([use])[0]

    def among(
        self, form: str, long_forms: Sequence[str], reading: Reading, start: int
    ) -> list[float]:
        """Give log odds for each of some long forms at a place, by its field and its context."""
        options = self._given[form, *long_forms]
        known = self._in_any_case[form] if self._layers else None
        usual = _field_priors(known.tiers, reading.domains(start)) if known else {}
        evidence = self._evidence(options, form, reading, start)
        return [
            log(_UNHEARD_OF + usual.get(_bottom(option.sense), 0)) + own
            for option, own in zip(options, evidence, strict=True)
        ]

    def fit(self, form: str, long_forms: Sequence[str], words: str) -> list[float]:
        """Give `among` for a short form and a few words."""
        return self.among(form, long_forms, self.read(Text(f"{form} {words}", self._language)), 0)

    def in_sentence(
        self, form: str, long_forms: Sequence[str], reading: Reading, start: int
    ) -> list[float]:
        """Give log odds for each of some long forms by a place's sentence alone."""
        return self._sentence_fit(self._given[form, *long_forms], form, reading, start)

    def _judge(self, questions: Sequence[Question]) -> Iterator[Weighed]:
        if not questions:
            return
        logits = (self._own_network or _builtin_network())(feature_matrix(questions))
        odds = iter(np.exp(np.minimum(logits, 50)).tolist())
        for question in questions:
            own = [next(odds) for _ in question.choices]
            total = sum(own) + 1
            yield list(zip(question.choices, [each / total for each in own], strict=True))

    def _by_priors(self, use: Use, tier: Tier) -> Weighed:
        """With no context, a sense is as likely as it is usual."""
        if not (tier.options and tier.priors):
            return []
        priors = tier.priors.table.dot(use.domains).tolist()
        choices = [choice_of(option, use, FitFacts()) for option in tier.options]
        return list(zip(choices, priors, strict=False))

    def _through_tiers(self, use: Use, by_tier: Sequence[Weighed]) -> Weighed:
        """Let each tier answer as far as it outweighs the others, by its place and the context."""
        tiers, start = use.known.tiers, use.starts[0]
        answers, weights = [], []
        for place, (tier, weighed) in enumerate(zip(tiers, by_tier, strict=True)):
            by_sense: dict[KnownSense | None, float] = {}
            if tier.options:
                evidence = self._evidence(tier.options, use.form, use.reading, start)
                by_sense = dict(zip([each.sense for each in tier.options], evidence, strict=True))
                if tier.is_trusted:
                    weighed = _compare(use, tier.options, tiers[place:], evidence)
            # A phrase of the text is spelled out.
            odds = [
                chance * exp(by_sense.get(each.known, _SPELLED_OUT)) for each, chance in weighed
            ]
            answers.append(weighed)
            weights.append(sum(odds) * exp(-_ON_TOP * place))
        totals: dict[object, tuple[Choice, float]] = {}
        for weighed, weight in zip(answers, weights, strict=True):
            for choice, chance in weighed:
                meaning = _bottom(choice.known) or choice.canonical
                first, total = totals.get(meaning, (choice, 0))
                totals[meaning] = first, total + chance * weight / (sum(weights) + 1e-12)
        return list(totals.values())

    def _evidence(self, options: Options, form: str, reading: Reading, start: int) -> list[float]:
        """Give log odds by a place's sentence and passage, whatever is usual."""
        passage = reading.passage(start)
        near, far = (
            self._sentence_fit(options, form, reading, start),
            self._fit(options, form, passage),
        )
        return [
            _OF_SENTENCE * one + (1 - _OF_SENTENCE) * other + _SPELLED_OUT * option.is_in(passage)
            for option, one, other in zip(options, near, far, strict=True)
        ]

    def _sentence_fit(
        self, options: Options, form: str, reading: Reading, start: int
    ) -> list[float]:
        fits = self._fit(options, form, reading.sentence(start))
        cues = options.cues_at(reading, start, form)
        return [fit + _PER_CUE * count for fit, count in zip(fits, cues, strict=True)]

    def _fit(self, options: Options, form: str, context: Context) -> list[float]:
        own_words = Passage(form).vocabulary
        direction = context.direction(self._vocabulary.vector(own_words & context.words))
        cosines, _, overlaps = options.fits(context, direction)
        weight = min(1, len(context.words - own_words) / _TELLING_WORDS)
        return [
            weight * _PER_COSINE * (cosine + float(option.direction.dot(direction)))
            + _PER_OVERLAP * overlap
            + _PER_COVERAGE * option.coverage(context.words)
            for option, cosine, overlap in zip(options, cosines, overlaps, strict=True)
        ]

    def _given_options(self, forms: tuple[str, ...]) -> Options:
        """Describe long forms by the layers' senses of that wording, or else as they are."""
        entry, vocabulary = self._layers.entry_of(forms[0]), self._vocabulary
        options = [Option(each, entry.sense_of(each), vocabulary) for each in forms[1:]]
        return Options(options, vocabulary)

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(self._layers.words, self._language)

    @cached_property
    def _reader(self) -> FormReader:
        return FormReader(self._layers, self._vocabulary, self._language)


def shares(log_odds: Sequence[float]) -> list[float]:
    """Turn log odds into probabilities that add up to 1."""
    best = max(log_odds)
    odds = [exp(each - best) for each in log_odds]
    return [each / sum(odds) for each in odds]


def _compare(
    use: Use, options: Options, tiers: Sequence[Tier], evidence: Sequence[float]
) -> Weighed:
    """Share a trusted tier's probability out. It is the first of `tiers`."""
    own, usual = _field_priors(tiers[:1], use.domains), _field_priors(tiers[1:], use.domains)
    choices, log_odds = [], []
    for option, fit in zip(options, evidence, strict=True):
        near, far = (option.coverage(each.words) for each in (use.passage, use.document))
        choices.append(choice_of(option, use, FitFacts(coverage=near, document_coverage=far)))
        sense = _bottom(option.sense)
        log_odds.append(log(own[sense] + 1e-6) + log(_UNHEARD_OF + usual.get(sense, 0)) + fit)
    return list(zip(choices, [_TRUST * each for each in shares(log_odds)], strict=True))


def _field_priors(tiers: Sequence[Tier], in_domains: Floats) -> dict[KnownSense | None, float]:
    """Give how usual each sense is in a field, by the uppermost of these tiers that has it."""
    return {
        _bottom(sense): prior
        for tier in reversed(tiers)
        if tier.priors
        for sense, prior in zip(
            tier.priors.senses, tier.priors.table.dot(in_domains).tolist(), strict=False
        )
    }


def _bottom(sense: KnownSense | None) -> KnownSense | None:
    """Give what stands for a sense in all layers."""
    while sense and sense.below:
        sense = sense.below
    return sense


def _usable_network(weights: Weights, language: Language) -> Network | None:
    """An English network that knows nothing of fields would not answer from the lists."""
    network = weights.inference
    if network is None or (language.lang == "en" and "field_prior" not in network.names):
        return None
    return network.for_features(feature_names())


@cache
def _builtin_network() -> Network:
    return Network.from_json(json.loads(_BUILTIN_PATH.read_bytes())).for_features(feature_names())
