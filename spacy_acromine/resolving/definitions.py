"""Finding the definitions of texts: the dictionary first, then the matcher."""

from collections.abc import Callable, Sequence
from operator import attrgetter

from ..matching.scorer import Pairing, Scorer, drop_rivals
from ..matching.sites import find_sites
from .known import Known
from .mention import Mention

_SITE_START = attrgetter("site.start")


class DefinitionFinder:
    def __init__(
        self,
        scorer: Scorer,
        known: Callable[[str], Known | None],
        *,
        letter_fallback: bool,
        min_score: float,
    ) -> None:
        self._scorer = scorer
        self._known = known
        self._letter_fallback = letter_fallback
        self._min_score = min_score

    def __call__(self, texts: Sequence[str]) -> list[list[Mention]]:
        """Give each text's defining mentions, in order. All texts are scored in one batch."""
        found: list[list[Pairing]] = [[] for _ in texts]
        owners, unsettled = [], []
        for pairings, text in zip(found, texts, strict=True):
            for site in find_sites(text):
                known = self._known(site.short_form)
                if known and site.touching < 2 and (ending := known.trusted_ending(site)):
                    if ending[1] >= self._min_score:
                        pairings.append(Pairing(site, *ending))
                elif known or self._letter_fallback:
                    owners.append(pairings)
                    unsettled.append((site, known.counts_of if known else None))
        matches = self._scorer.match(unsettled) if unsettled else []
        for pairings, (site, _), match in zip(owners, unsettled, matches, strict=True):
            if match is not None and match.score >= self._min_score:
                pairings.append(Pairing(site, match.start, match.score))
        return [self._definitions(pairings) if pairings else [] for pairings in found]

    def _definitions(self, pairings: list[Pairing]) -> list[Mention]:
        if len(pairings) > 1:
            pairings = drop_rivals(sorted(pairings, key=_SITE_START))
        definitions = []
        for pairing in pairings:
            site, long_form = pairing.site, pairing.long_form
            known = self._known(site.short_form)
            canonical = known.canonical(long_form) if known else None
            if canonical or self._letter_fallback:
                definitions.append(
                    Mention(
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
                )
        return definitions
