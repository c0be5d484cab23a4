"""Inferring the long forms of short forms that a text never defines."""

from collections import defaultdict
from collections.abc import Sequence
from math import exp

import numpy as np

from ..matching.network import Network
from ..text.passages import passage_number
from ..text.short_forms import singular
from .choices import Choice, Passage, SenseIndex
from .mention import Mention
from .undefined import Spotter

INFERENCE_THRESHOLD = 0.8
# In a long text, a short form is judged in its first few passages, and keeps one sense throughout.
_MOST_PASSAGES = 5


class Inferrer:
    def __init__(
        self, index: SenseIndex, spotter: Spotter, network: Network, min_score: float
    ) -> None:
        self._index = index
        self._spotter = spotter
        self._network = network
        self._min_score = min_score

    def forms(self, text: str) -> list[str]:
        """List the text's possible short forms that the dictionary has senses for."""
        return [form for form in self._spotter.forms(text) if self._index[form].senses]

    def __call__(self, text: str, occurrences: Sequence[tuple[int, str]]) -> list[Mention]:
        places: defaultdict[str, list[tuple[int, str]]] = defaultdict(list)
        for start, form in occurrences:
            if not self._spotter.is_ordinary_here(text, start, form):
                places[singular(form)].append((start, form))
        passages: dict[int, Passage] = {}
        mentions = []
        for found in places.values():
            judged = []
            numbers = dict.fromkeys(passage_number(text, start) for start, _ in found)
            for number in list(numbers)[:_MOST_PASSAGES]:
                if number not in passages:
                    passages[number] = self._index.passage(text, number)
                judged.append(self._index[found[0][1]].choices(passages[number]))
            choice, score = self._choose(judged)
            if score >= self._min_score:
                canonical = choice.sense.long_form
                span = choice.span or (None, None)
                long_form = text[span[0] : span[1]] if choice.span else canonical
                mentions += [
                    Mention(
                        form,
                        start,
                        start + len(form),
                        long_form,
                        *span,
                        canonical,
                        False,
                        "context",
                        score,
                    )
                    for start, form in found
                ]
        return mentions

    def _choose(self, judged: list[list[Choice]]) -> tuple[Choice, float]:
        """Give the sense with the highest mean chance over the passages."""
        chances: defaultdict[str, float] = defaultdict(float)
        best: dict[str, Choice] = {}
        for choices in judged:
            logits = self._network(np.array([choice.features for choice in choices])).tolist()
            odds = [exp(min(logit, 50)) for logit in logits]
            for choice, each in zip(choices, odds, strict=True):
                name = choice.sense.long_form
                chances[name] += each / (sum(odds) + 1) / len(judged)
                if name not in best or (choice.span and not best[name].span):
                    best[name] = choice
        name = max(chances, key=chances.__getitem__)
        return best[name], round(chances[name], 3)
