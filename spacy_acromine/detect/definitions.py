"""A text to its definitions: every reading is scored, with the dictionary as evidence."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..dictionary.entry import Entry
from ..lang.language import Language
from ..text.text import Text
from .evidence import Query, Wording
from .scorer import Pairing, Scorer, drop_rivals, group_rivals
from .site import Site
from .sites import find_sites
from .weights import Weights

EntryOf = Callable[[str], Entry | None]


class Definition(NamedTuple):
    """A short form and its long form, with their offsets in `Text.clean`."""

    short_form: str
    start: int
    end: int
    long_form: str
    # For a long form that borrows its last words from elsewhere, those of its first piece.
    long_start: int
    long_end: int
    score: float


class DefinitionFinder:
    def __init__(
        self,
        weights: Weights,
        language: Language,
        entry_of: EntryOf | None = None,
        min_score: float | None = None,
    ) -> None:
        self._scorer = Scorer(weights, language)
        self._entry_of = entry_of
        self._min_score = weights.threshold if min_score is None else min_score

    def __call__(self, texts: Sequence[Text]) -> list[list[Definition]]:
        """Give each text's definitions, in order. All texts are scored in one batch."""
        queries = [make_queries(find_sites(text.clean), self._entry_of) for text in texts]
        matches = iter(self._scorer.match([query for own in queries for query in own]))
        definitions = []
        for own in queries:
            pairings = [
                Pairing(query.site, match.start, match.score)
                for query, match in zip(own, matches, strict=False)
                if match is not None and match.score >= self._min_score
            ]
            definitions.append(list(map(_definition, drop_rivals(pairings))))
        return definitions


def _definition(pairing: Pairing) -> Definition:
    site, long_form = pairing.site, pairing.long_form
    return Definition(
        site.short_form, site.start, site.end, long_form, *pairing.long_span, pairing.score
    )


def make_queries(sites: Sequence[Site], entry_of: EntryOf | None) -> list[Query]:
    """Add to each of a text's sites what the dictionary says about it and about its rivals."""
    queries = []
    for site in sites:
        entry = entry_of(site.short_form) if entry_of else None
        known = entry.wordings_ending(site.context) if entry else {}
        wordings = {start: Wording(*each[:4]) for start, each in known.items()}
        queries.append(Query(site, None, wordings, sum(each[0] for each in wordings.values())))
    for group in group_rivals(sites):
        counts = {
            index: max([each.frequency for each in queries[index].wordings.values()], default=0)
            for index in group
        }
        for index in group:
            best = max([count for other, count in counts.items() if other != index])
            queries[index] = queries[index]._replace(rival=best)
    return queries
