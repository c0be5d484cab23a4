"""The default method, for one short form: the learned scorer, with the corpus as its evidence."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from ..dictionary.entries import Evidence, Kind, Sense
from ..dictionary.evidence import counts_for
from ..matching.features import Counts
from ..matching.rivals import Pairing
from ..matching.scorer import Match, Scorer
from ..text.normaliser import Normaliser
from ..text.short_forms import singular
from ..text.words import squash, tidy
from .attested import AttestedPairs
from .senses import group_senses
from .settings import Settings
from .site_table import SiteTable, StoredSite
from .tally import Tally
from .word_counts import WordCounts

_BATCH = 1000


def learned_senses(
    table: SiteTable,
    key: str,
    evidence: Evidence | None,
    settings: Settings,
    scorer: Scorer,
    word_counts: WordCounts,
) -> list[tuple[Sense, Tally]]:
    """Give the senses that the scorer accepts, and the well-attested ones that it does not."""
    normaliser = settings.normaliser
    attested = AttestedPairs(evidence, settings)
    tallies: defaultdict[str, Tally] = defaultdict(Tally)
    matches = _match_sites(table.sites(key), evidence, normaliser, scorer)
    # One short form may have several readings, of which the best counts.
    for _, readings in groupby(matches, key=lambda each: (each[0].document, each[0].site.start)):
        stored, match = max(readings, key=lambda each: each[1].score if each[1] else 0)
        site = stored.site
        if match is None or match.score < scorer.weights.threshold:
            attested.add(stored)
            continue
        long_form = tidy(Pairing(site, match.start, match.score).long_form)
        unmatched = 2 * match.lacking >= len(key) or not set(key) & set(squash(long_form))
        tallies[long_form.lower()].add(
            site.short_form, long_form, stored.row, match.score, unmatched
        )
    for tally in attested.accepted(word_counts, tallies):
        tallies[tally.long_form.lower()].absorb(tally)
    groups = group_senses(tallies.values(), normaliser)
    return [
        (
            tally.to_sense(
                min(tally.thousandths / tally.count, 999) / 1000, _kind(tally, groups, settings)
            ),
            tally,
        )
        for tally in groups
    ]


def _match_sites(
    sites: Iterator[StoredSite], evidence: Evidence | None, normaliser: Normaliser, scorer: Scorer
) -> Iterator[tuple[StoredSite, Match | None]]:
    def counts_of(words: Sequence[str]) -> Counts | None:
        return evidence and Counts(evidence.sites, counts_for(evidence, words, normaliser))

    while batch := list(islice(sites, _BATCH)):
        yield from zip(batch, scorer.match((each.site, counts_of) for each in batch), strict=True)


def _kind(tally: Tally, groups: list[Tally], settings: Settings) -> Kind:
    if not _is_unmatched(tally):
        return "match"
    # Case matters here: `peripheral blood (PB)` does not make `lead (Pb)` a synonym.
    short_form = singular(tally.short_form)
    has_own_long_form = any(
        other.count >= settings.threshold
        and not _is_unmatched(other)
        and singular(other.short_form) == short_form
        for other in groups
    )
    return "synonym" if has_own_long_form else "unmatched"


def _is_unmatched(tally: Tally) -> bool:
    return 2 * tally.unmatched > tally.count
