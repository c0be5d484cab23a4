"""Finding the definitions of texts: every reading is scored, with the dictionary as evidence."""

from collections.abc import Iterator, Sequence

from ..detect.evidence import Query
from ..detect.scorer import Pairing, Scorer, drop_rivals, group_rivals
from ..detect.site import Site
from ..detect.sites import find_sites
from .known import KnownForms
from .mention import Mention


class DefinitionFinder:
    def __init__(
        self, scorer: Scorer, known: KnownForms, *, letter_fallback: bool, min_score: float
    ) -> None:
        self._scorer = scorer
        self._known = known
        self._letter_fallback = letter_fallback
        self._min_score = min_score

    def __call__(self, texts: Sequence[str]) -> list[list[Mention]]:
        """Give each text's defining mentions, in order. All texts are scored in one batch."""
        queries = [make_queries(find_sites(text), self._known) for text in texts]
        matches = iter(self._scorer.match([_if_known(query) for own in queries for query in own]))
        definitions = []
        for own in queries:
            pairings = [
                Pairing(query.site, match.start, match.score)
                for query, match in zip(own, matches, strict=False)
                if match is not None and match.score >= self._min_score
            ]
            definitions.append(list(self._mentions(drop_rivals(pairings))))
        return definitions

    def _mentions(self, pairings: list[Pairing]) -> Iterator[Mention]:
        for pairing in pairings:
            site, long_form = pairing.site, pairing.long_form
            known = self._known(site.short_form)
            canonical = known.canonical(long_form) if known else None
            if canonical or self._letter_fallback:
                yield Mention(
                    site.short_form,
                    site.start,
                    site.end,
                    long_form,
                    *pairing.long_span,
                    canonical or long_form,
                    True,
                    "dictionary" if canonical else "letters",
                    pairing.score,
                )


def _if_known(query: Query) -> Query:
    """Let a dictionary speak only of its own wordings: others do not tell against a new sense.

    Training keeps the whole query, since mining scores sites by counts alone.
    """
    return query if query.wordings else Query(query.site, rival=query.rival)


def make_queries(sites: Sequence[Site], known: KnownForms) -> list[Query]:
    """Add to each of a text's sites what the dictionary says about it and about its rivals."""
    queries = [
        entry.query(site) if (entry := known(site.short_form)) else Query(site) for site in sites
    ]
    for group in group_rivals(sites):
        counts = {
            index: max([each.frequency for each in queries[index].wordings.values()], default=0)
            for index in group
        }
        for index in group:
            best = max([count for other, count in counts.items() if other != index])
            queries[index] = queries[index]._replace(rival=best)
    return queries
