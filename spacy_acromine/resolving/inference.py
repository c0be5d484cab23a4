"""Inferring the long forms of short forms that a text never defines."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from functools import partial
from math import exp

from ..matching.network import Network
from ..memo import Memo
from ..text.passages import passage_number
from ..text.short_forms import singular
from .choices import Choice, Chooser, feature_row
from .mention import Mention, repeated
from .occurrences import find_occurrences
from .passage import Passage
from .undefined import Spotter

# Chosen on masked abstracts, for a precision of 0.96 or more.
INFERENCE_THRESHOLD = 0.74
# In a long text, a short form is judged in its first few passages, and keeps one sense throughout.
_MOST_PASSAGES = 4


class Inferrer:
    def __init__(
        self, chooser: Chooser, spotter: Spotter, network: Network, min_score: float
    ) -> None:
        self._chooser = chooser
        self._spotter = spotter
        self._network = network
        self._min_score = min_score

    def __call__(
        self, text: str, settled: Container[str], found: Sequence[Mention]
    ) -> list[Mention]:
        """Resolve the short forms other than the `settled` ones, away from the mentions `found`."""
        places = self._places(text, settled, found)
        if not places:
            return []
        passages: Memo[int, Passage] = Memo(
            partial(self._chooser.passage, text), 2 * _MOST_PASSAGES
        )
        judged = []
        for group in places.values():
            numbers = list(dict.fromkeys([passage_number(text, start) for start, _ in group]))
            views = [
                self._chooser.choices(group[0][1], passages[each])
                for each in numbers[:_MOST_PASSAGES]
            ]
            if any(views):
                judged.append((group, views))
        if not judged:
            return []
        logits = iter(
            self._network.logits(
                [
                    feature_row(each, self._network.names)
                    for _, views in judged
                    for view in views
                    for each in view
                ]
            )
        )
        mentions = []
        for group, views in judged:
            choice, score = _choose(views, logits)
            if score >= self._min_score:
                first = _mention(text, *group[0], choice, score)
                mentions += [first, *[repeated(first, form, start) for start, form in group[1:]]]
        return mentions

    def _places(
        self, text: str, settled: Container[str], found: Sequence[Mention]
    ) -> dict[str, list[tuple[int, str]]]:
        forms = {
            form
            for form in self._spotter.forms(text)
            if form not in settled and self._chooser.may_resolve(form)
        }
        if not forms:
            return {}
        taken = {place for each in found for place in range(each.start_char, each.end_char)}
        places: defaultdict[str, list[tuple[int, str]]] = defaultdict(list)
        for start, form in find_occurrences(text, forms):
            overlaps = not taken.isdisjoint(range(start, start + len(form)))
            if not (overlaps or self._spotter.is_ordinary_here(text, start, form)):
                places[singular(form)].append((start, form))
        return places


def _mention(text: str, start: int, form: str, choice: Choice, score: float) -> Mention:
    long_start, long_end = choice.span or (None, None)
    long_form = text[long_start:long_end] if choice.span else choice.canonical or ""
    canonical = choice.canonical or long_form
    end = start + len(form)
    return Mention(
        form, start, end, long_form, long_start, long_end, canonical, False, "context", score
    )


def _choose(views: list[list[Choice]], logits: Iterator[float]) -> tuple[Choice, float]:
    """Give the choice with the highest mean chance over the passages."""
    chances: defaultdict[object, float] = defaultdict(float)
    best: dict[object, Choice] = {}
    for choices in views:
        odds = [exp(min(next(logits), 50)) for _ in choices]
        for choice, each in zip(choices, odds, strict=True):
            name = choice.canonical or choice.span
            chances[name] += each / (sum(odds) + 1) / len(views)
            if name not in best or (choice.span and not best[name].span):
                best[name] = choice
    winner = max(chances, key=chances.__getitem__)
    return best[winner], round(chances[winner], 3)
