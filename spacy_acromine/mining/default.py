"""The default method, for one short form: the learned scorer, with the corpus as its evidence."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import groupby, islice

from ..detect.candidates import long_form_end
from ..detect.evidence import Query
from ..detect.scorer import Match, Scorer
from ..detect.site import Layout, Site
from ..dictionary.entries import Evidence, Sense
from ..dictionary.evidence import counts_for
from ..lang.language import Language
from ..lang.words import squash, tidy
from .passages import WordCounts
from .senses import Tally, make_senses
from .settings import Settings
from .site_files import SiteTable, StoredSite
from .unmatched import AttestedPairs

_FIRST_BATCH = 2
_LARGEST_BATCH = 256
# A wording that scored this well needs no scoring again, if so few are remembered.
_CERTAIN = 0.95
_REMEMBERED = 50


def learned_senses(
    table: SiteTable,
    key: str,
    evidence: Evidence | None,
    settings: Settings,
    scorer: Scorer,
    word_counts: WordCounts,
) -> list[tuple[Sense, Tally]]:
    """Give the senses that the scorer accepts, and the well-attested ones that it does not."""
    language = settings.language
    attested = AttestedPairs(evidence, settings, word_counts)
    tallies: defaultdict[str, Tally] = defaultdict(Tally)
    matches = _match_sites(table.sites(key), evidence, language, scorer)
    # One short form may have several readings, of which the best counts.
    for _, readings in groupby(matches, key=lambda each: (each[0].document, each[0].site.start)):
        stored, match = max(readings, key=lambda each: each[1].score if each[1] else 0)
        if match is None or match.score < scorer.weights.threshold:
            attested.add(stored)
            continue
        context = stored.site.context
        long_form = tidy(context[match.start : long_form_end(context)])
        wording = long_form.lower()
        unmatched = 2 * match.lacking >= len(key) or set(key).isdisjoint(squash(wording))
        tallies[wording].add(stored, long_form, match.score, unmatched)
    return make_senses(attested.complete(tallies), evidence, settings, word_counts.passages)


def _match_sites(
    sites: Iterator[StoredSite], evidence: Evidence | None, language: Language, scorer: Scorer
) -> Iterator[tuple[StoredSite, Match | None]]:
    counts_of = partial(counts_for, evidence, language=language) if evidence else None
    certain: dict[str, dict[str, float]] = defaultdict(dict)
    size = _FIRST_BATCH
    while batch := list(islice(sites, size)):
        recalled = [_recall(each.site, certain[each.site.short_form]) for each in batch]
        new = [each.site for each, match in zip(batch, recalled, strict=True) if match is None]
        scored = iter(scorer.match([Query(site, counts_of=counts_of) for site in new]))
        for stored, match in zip(batch, recalled, strict=True):
            if match is None and (match := next(scored)):
                _remember(stored.site, match, certain[stored.site.short_form])
            yield stored, match
        size = min(2 * size, _LARGEST_BATCH)


def _remember(site: Site, match: Match, certain: dict[str, float]) -> None:
    is_certain = match.score >= _CERTAIN and not match.lacking and site.layout is Layout.BEFORE
    if is_certain and len(certain) < _REMEMBERED:
        certain.setdefault(" " + site.context[match.start :], match.score)


def _recall(site: Site, certain: dict[str, float]) -> Match | None:
    if not site.layout.is_usual or site.touching or not site.context.endswith(tuple(certain)):
        return None
    ending = max(filter(site.context.endswith, certain), key=len)
    return Match(len(site.context) - len(ending) + 1, certain[ending])
