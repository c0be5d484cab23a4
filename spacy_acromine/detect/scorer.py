"""Choosing the long form at each site."""

from collections.abc import Sequence
from math import exp
from typing import NamedTuple

from ..lang.language import Language
from ..lang.words import squash
from ..text.form import form_of
from .evidence import Query
from .features import Describer, Option
from .rows import AT, FEATURES
from .short_cuts import is_hopeless, short_cut
from .weights import Weights

# No gold that may be trained on has the layouts in which letters are not asked for.
_UNLEARNED_SCORE = 0.85


class Match(NamedTuple):
    """A site's best long form, `site.context[start:]`, and the chance that it is right."""

    start: int
    score: float
    # How many letters of the short form it does not supply.
    lacking: int = 0


class Scorer:
    """The learned matcher, shared by mining and resolving."""

    def __init__(self, weights: Weights, language: Language) -> None:
        self.weights = weights
        self._language = language
        self._network = weights.network.for_features(FEATURES)
        self._describer = Describer(language, weights.lexicon)

    def match(self, queries: Sequence[Query]) -> list[Match | None]:
        """Give each site's best long form, however low its score."""
        matches: list[Match | None] = [None] * len(queries)
        rest = []
        for index, query in enumerate(queries):
            layout = query.site.layout
            if layout.is_settled or layout.is_doubtful:
                matches[index] = _match_without_letters(query)
            elif (start := short_cut(query, self._language)) is not None:
                matches[index] = Match(start, self.weights.plain_score)
            elif not is_hopeless(query, self._language):
                rest.append(index)
        judged = self.judge([queries[index] for index in rest])
        for index, match in zip(rest, judged, strict=True):
            matches[index] = match
        return matches

    def judge(self, queries: Sequence[Query]) -> list[Match | None]:
        """Do as `match` does, with no short cut."""
        described = [self._describer.options(query) for query in queries]
        rows = [option.row for options in described for option in options]
        logits = self._network.logits(rows) if rows else []
        matches, first = [], 0
        for index, options in enumerate(described):
            own = logits[first : first + len(options)]
            matches.append(_best_option(queries[index], options, own) if options else None)
            first += len(options)
        return matches


def _match_without_letters(query: Query) -> Match | None:
    """Accept a long form whose edges are clear, or else the longest that a layer is sure of."""
    site, start = query.site, 0
    if site.layout.is_doubtful:
        sure = [
            place
            for place, each in query.wordings.items()
            if each.is_stated or (each.is_trusted and (each.is_listed or each.frequency > 1))
        ]
        if not sure or (site.layout.is_enclosed and 0 not in sure):
            return None
        start = min(sure)
    supplied = squash(site.context[start:])
    lacking = sum([letter not in supplied for letter in form_of(site.short_form).letters])
    return Match(start, _UNLEARNED_SCORE, lacking)


def _best_option(query: Query, options: list[Option], logits: list[float]) -> Match:
    odds = [exp(min(logit, 50.0)) for logit in logits]
    total = sum(odds) + 1
    # A user's own pair competes with the other readings, but never with "no definition".
    if query.wordings and (query.rival is None or query.site.layout.is_usual):
        stated = [index for index, each in enumerate(options) if each.row[AT["is_stated"]]]
        if stated:
            odds[stated[-1]] += 1
    top = max(odds)
    option = options[odds.index(top)]
    # Rounded, so that a score does not depend on the batch that it was computed in.
    return Match(option.start, round(top / total, 3), option.lacking)
