"""Inferring the long forms of short forms that a text never defines."""

import json
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..detect.network import Network
from ..detect.weights import Weights
from ..dictionary.entries import Sense, Variant
from ..dictionary.store import Store
from ..lang.language import Language
from ..text.short_forms import short_key, singular
from .choice_features import Choice, Question, feature_matrix, feature_names
from .choices import Chooser
from .mention import Mention, repeated
from .occurrences import find_occurrences
from .roles import has_other_role
from .undefined import Spotter, places_of

# Chosen by cross-validation, for a precision of 0.91 on short forms that authors left undefined.
INFERENCE_THRESHOLD = 0.75
_BUILTIN_PATH = Path(__file__).parents[1] / "data" / "inference.json"


class Asked(NamedTuple):
    """An undefined short form of a text: each start and spelling of it, and its choices."""

    places: list[tuple[int, str]]
    question: Question


class Inferrer:
    """Reads short forms by their context. It loads nothing until it is first asked."""

    def __init__(
        self,
        store: Store | None,
        weights: Weights,
        language: Language,
        *,
        min_score: float | None = None,
        ignore_case: bool = False,
    ) -> None:
        self._store = store
        self._weights = weights
        self._language = language
        self._min_score = INFERENCE_THRESHOLD if min_score is None else min_score
        self._ignore_case = ignore_case
        self._spotter = Spotter(store, language, ignore_case=ignore_case)
        self._own_network = weights.inference and weights.inference.for_features(feature_names())

    def infer(
        self,
        texts: Sequence[str],
        settled: Sequence[Container[str]],
        found: Sequence[Sequence[Mention]],
    ) -> list[list[Mention]]:
        """Resolve the short forms that are not `settled`, away from the mentions `found`."""
        asked = [list(self.ask(*each)) for each in zip(texts, settled, found, strict=True)]
        chances = self.chances([each.question for of_text in asked for each in of_text])
        results: list[list[Mention]] = []
        for text, of_text in zip(texts, asked, strict=True):
            results.append([])
            for (places, question), own in zip(of_text, chances, strict=False):
                if (score := max(own)) >= self._min_score:
                    choice = question.choices[own.index(score)]
                    results[-1] += _mentions(text, places, choice, score)
        return results

    def ask(self, text: str, settled: Container[str], found: Sequence[Mention]) -> Iterator[Asked]:
        """Find a text's undefined short forms. Each gets one sense throughout."""
        chooser = self.chooser
        forms = {
            form
            for form in self._spotter.forms(text)
            if form not in settled and chooser.may_resolve(form)
        }
        if not forms:
            return
        taken = places_of(found)
        places: defaultdict[str, list[tuple[int, str]]] = defaultdict(list)
        for start, form in find_occurrences(text, forms):
            end, stem = start + len(form), singular(form)
            # The roles of the later uses are tested only once there is an answer.
            if taken.isdisjoint(range(start, end)) and (
                stem in places or not has_other_role(text, start, end)
            ):
                places[stem].append((start, form))
        reading = chooser.read(text)
        for group in places.values():
            if question := chooser.ask(group[0][1], reading, [start for start, _ in group]):
                yield Asked(group, question)

    def chances(self, questions: Sequence[Question]) -> Iterator[list[float]]:
        """Yield the probabilities of each question's choices. What is left of 1 is "none"."""
        if not questions:
            return
        logits = (self._own_network or _builtin_network())(feature_matrix(questions))
        odds = iter(np.exp(np.minimum(logits, 50)).tolist())
        for question in questions:
            own = [next(odds) for _ in question.choices]
            total = sum(own) + 1
            yield [round(each / total, 3) for each in own]

    def senses(self, short_form: str, text: str) -> list[tuple[Sense, float]]:
        """Give the senses that fit a text, best first, each with its probability."""
        short_form = short_form.strip()
        if self._store is None or not short_form:
            return []
        starts = [start for start, _ in find_occurrences(text, [short_form, short_form + "s"])]
        if not starts:
            text, starts = f"{short_form} {text}", [0]
        stored = self._store.senses(short_key(short_form))
        # A caller who names a short form means one, in whatever case.
        if stored and not self.chooser.has_senses(short_form):
            short_form = stored[0].short_form
        question = self.chooser.ask(short_form, self.chooser.read(text), starts)
        if question is None:
            return []
        by_long_form = {sense.long_form: sense for sense in reversed(stored)}
        senses = []
        for choice, chance in zip(question.choices, *self.chances([question]), strict=True):
            long_form = choice.canonical
            unknown = Sense(short_form, long_form, 0, 0.0, (Variant(short_form, long_form, 0),))
            if chance:
                senses.append((by_long_form.get(long_form, unknown), chance))
        return sorted(senses, key=lambda each: -each[1])

    def fit(self, short_form: str, long_forms: Sequence[str], passage: str) -> list[float]:
        """Give rough log odds that a passage means each of these long forms."""
        return self.chooser.fit(short_form, long_forms, passage)

    @cached_property
    def chooser(self) -> Chooser:
        return Chooser(
            self._store, self._weights.lexicon, self._language, ignore_case=self._ignore_case
        )


def _mentions(
    text: str, places: list[tuple[int, str]], choice: Choice, score: float
) -> list[Mention]:
    long_start, long_end = choice.span or (None, None)
    long_form, canonical = choice.long_form, choice.canonical
    reading = Mention("", 0, 0, long_form, long_start, long_end, canonical, False, "context", score)
    return [
        repeated(reading, form, start)
        for start, form in places
        if not has_other_role(text, start, start + len(form), canonical)
    ]


@cache
def _builtin_network() -> Network:
    return Network.from_json(json.loads(_BUILTIN_PATH.read_bytes())).for_features(feature_names())
