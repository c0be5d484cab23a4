"""The default method, for one short form: the learned scorer, with the corpus as its evidence."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, islice

from ..dictionary.entries import Evidence, Kind, Sense
from ..dictionary.evidence import counts_for
from ..language.normaliser import STEP, Normaliser
from ..language.tables import CHEMICAL_LABELS, UNITS
from ..language.words import WORD, squash, tidy
from ..matching.candidates import long_form_end
from ..matching.features import Counts
from ..matching.scorer import Match, Pairing, Scorer
from ..matching.site import Layout, Site
from ..text.brackets import is_balanced
from ..text.passages import split_words
from ..text.short_forms import ROMAN_NUMERAL, singular
from .contexts import WordCounts
from .senses import Tally, group_senses, without_fragments
from .settings import Settings
from .site_files import SiteTable, StoredSite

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
    normaliser = settings.normaliser
    attested = AttestedPairs(evidence, settings)
    tallies: defaultdict[str, Tally] = defaultdict(Tally)
    partial: set[str] = set()
    matches = _match_sites(table.sites(key), evidence, normaliser, scorer)
    # One short form may have several readings, of which the best counts.
    for _, readings in groupby(matches, key=lambda each: (each[0].document, each[0].site.start)):
        stored, match = max(readings, key=lambda each: each[1].score if each[1] else 0)
        if match is None or match.score < scorer.weights.threshold:
            attested.add(stored)
            continue
        long_form = tidy(Pairing(stored.site, match.start, match.score).long_form)
        wording = long_form.lower()
        unmatched = 2 * match.lacking >= len(key) or set(key).isdisjoint(squash(wording))
        tallies[wording].add(
            stored.site.short_form, long_form, stored.passage, match.score, unmatched
        )
        if match.lacking:
            partial.add(wording)
    for tally in attested.accepted(word_counts, tallies):
        tallies[tally.long_form.lower()].absorb(tally)
        partial.add(tally.long_form.lower())
    groups = [
        tally
        for tally in without_fragments(
            group_senses(tallies.values(), normaliser), partial, normaliser
        )
        if tally.count >= settings.threshold or not _is_unmatched(tally)
    ]
    return [
        (
            tally.to_sense(tally.thousandths / tally.count / 1000, _kind(tally, groups, settings)),
            tally,
        )
        for tally in groups
    ]


def _match_sites(
    sites: Iterator[StoredSite], evidence: Evidence | None, normaliser: Normaliser, scorer: Scorer
) -> Iterator[tuple[StoredSite, Match | None]]:
    def counts_of(words: Sequence[str]) -> Counts | None:
        return evidence and Counts(evidence.sites, counts_for(evidence, words, normaliser))

    certain: dict[str, dict[str, float]] = defaultdict(dict)
    size = _FIRST_BATCH
    while batch := list(islice(sites, size)):
        recalled = [_recall(each.site, certain[each.site.short_form]) for each in batch]
        new = [each.site for each, match in zip(batch, recalled, strict=True) if match is None]
        scored = iter(scorer.match([(site, counts_of) for site in new]))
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


_MOST_WORDS = 5
# The share of a candidate's sites that the scorer must have left, or it is part of another one.
_LEFT_OVER = 0.6
# Of the passages that hold the candidate's rarest word, the share that pair it with this form.
_SPECIFIC = 0.03
# Words that head a figure or a label, which the bracket after them does not name.
_GENERIC = frozenset(
    """
    mean means median average range ratio rate score scores value values level levels age group
    groups patient patients control controls subjects participants study studies trial trials
    arm cohort model method test gene genes protein cell cells line lines day days week weeks month
    months year years difference change analysis identifier number registration
    """.split()  # noqa: SIM905
)


class AttestedPairs:
    """Gathers the sites that the scorer rejects, under the candidate with the best LF score."""

    def __init__(self, evidence: Evidence | None, settings: Settings) -> None:
        self._threshold = settings.threshold
        self._nodes = {
            path: counts
            for path, counts in (evidence.nodes.items() if evidence else ())
            if counts.score >= settings.threshold and len(path.split()) <= _MOST_WORDS
        }
        self._tallies: defaultdict[str, Tally] = defaultdict(Tally)

    def add(self, stored: StoredSite) -> None:
        site = stored.site
        is_plain = site.layout is Layout.BEFORE and not site.touching
        if not (self._nodes and is_plain and _is_symbol(site.short_form)):
            return
        steps = stored.path.split(STEP)
        paths = (STEP.join(steps[:depth]) for depth in range(1, len(steps) + 1))
        known = [path for path in paths if path in self._nodes]
        if not known:
            return
        path = max(known, key=lambda each: self._nodes[each].score)
        frequency, score, _ = self._nodes[path]
        start = list(WORD.finditer(site.context))[-len(path.split())].start()
        long_form = tidy(site.context[start : long_form_end(site.context)])
        if is_balanced(long_form):
            self._tallies[path].add(
                site.short_form, long_form, stored.passage, score / frequency, True
            )

    def accepted(self, word_counts: WordCounts, matched: Mapping[str, Tally]) -> Iterator[Tally]:
        for path, tally in self._tallies.items():
            long_form = tally.long_form.lower()
            same = matched[long_form].count if long_form in matched else 0
            words = [word for word in split_words(long_form) if word.isalpha() and len(word) > 2]
            if (
                words
                and tally.count + same
                >= max(self._threshold, _LEFT_OVER * self._nodes[path].frequency)
                and WORD.findall(long_form)[-1] not in _GENERIC
                and tally.count + same >= _SPECIFIC * word_counts.of(words).min()
            ):
                yield tally


def _is_symbol(short_form: str) -> bool:
    """Rule out words, units and numerals, which follow the same words again and again."""
    return not (
        short_form.islower()
        or (short_form.istitle() and short_form.isalpha() and len(short_form) > 3)
        or len(short_form) == 1
        or " " in short_form
        or short_form in UNITS
        or short_form in CHEMICAL_LABELS
        or ROMAN_NUMERAL.fullmatch(short_form)
    )
